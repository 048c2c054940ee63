#include "sim/runtime/worker.h"

#include "models/arch/lookup.h"
#include "models/isa/rule_text.h"
#include "sim/include/ascsim/rules/core_rules.h"
#include "sim/runtime/abi/raw_access.h"
#include "sim/runtime/guard.h"
#include "sim/runtime/threads/thread_function.h"

std::int64_t ascsim_block_idx = 0;
std::int64_t ascsim_block_num = 0;
/// For the conditions of breakpoints: the name of the core that is running.
ASCSIM_EXPORT const char* ascsim_core = "";

namespace ascsim {

Worker::Worker(LaunchState& state, CoreId core, std::int64_t first_block, int sub_block)
    : state_(state),
      core_(core),
      core_name_(state.spec.core_name(core)),
      block_number_(first_block),
      sub_block_(sub_block),
      fiber_([this] { run_blocks(); }),
      calls_(state.sites, state.recent_sites, fiber_),
      meter_(state, core, calls_) {}

void Worker::resume() {
    running = this;
    ScalarMeter::running = block_ && block_->function.recording() ? nullptr : &meter_;
    publish();
    fiber_.resume();
    running = nullptr;
    ScalarMeter::running = nullptr;
    watch_raw_accesses(nullptr);
}

void Worker::publish() const {
    ascsim_core = core_name_.c_str();
    ascsim_block_idx = block_number_;
    ascsim_block_num = state_.launch.block_dim;
    if (block_) watch_raw_accesses(&block_->issuer.scalar().state());
}

void Worker::run_blocks() {
    if (sigsetjmp(way_out_, 1) != 0) {
        const Diagnostic cause = Guard::explain_interruption(*this);
        // Without values tensors have no pages, so this is how memcpy and the like show that they need them.
        if (cause.code == Code::KernelCrash) require_values();
        exception_ = std::make_exception_ptr(Error(cause));
        fail();
    }
    try {
        for (; block_number_ < state_.launch.block_dim; block_number_ += state_.blocks_at_once) run_block();
        finished_ = true;
        return;
    } catch (...) {
        note_exception();
    }
    fail();
}

void Worker::run_block() {
    if (state_.outcome != LaunchOutcome::Completed) abandon();
    const LoadedKernel code = state_.launch.code->fresh_instance(core_, state_.spec.kind_of(core_));
    calls_.set_code(code);
    block_.emplace(state_, core_, calls_, meter_);
    set_constants();
    ScalarPort& scalar = block_->issuer.scalar();
    if (thread_memory_ && !thread_memory_->functions.empty()) scalar.spend(state_.spec.threads.next_block);
    thread_memory_.reset();
    scalar.begin_block(static_cast<std::int64_t>(block_->registers[Registers::Name::BlockIdx]));
    if (block_number_ < state_.blocks_at_once) meter_.begin_launch();
    publish();

    in_kernel = 1;
    for (void (*const construct)() : code.constructors) construct();
    if (!state_.launch.threads.block) code.entry(state_.launch.arguments);
    in_kernel = 0;
    if (const auto& threads = state_.launch.threads.block) {
        calls_.enter({});
        ThreadFunction::issue(
            *this, [this] { calls_.code().entry(state_.launch.arguments); }, *threads, "the launch");
    }
    if (state_.outcome != LaunchOutcome::Completed) abandon();

    // A TPipe that is a global, or that the kernel never destroyed, ends with the block.
    calls_.enter({});
    meter_.settle();
    block_->pipes.end();
    block_->mutexes.end();
    report_modes_left_on();
    scalar.end_block();
}

void Worker::report_modes_left_on() const {
    constexpr std::array kAtomicCalls{"", "SetAtomicAdd", "SetAtomicMax", "SetAtomicMin"};
    const Registers& registers = block_->registers;
    if (const std::uint64_t mode = registers[Registers::Name::AtomicMode]; mode != 0)
        state_.report(breach_of(rules::kAtomicTurnedOff, kAtomicCalls.at(mode), {}), registers.atomic_mode_site);
    // A cube core drops the vector calls that would end the mode, and has no use for a mask.
    if (registers[Registers::Name::MaskIsCounter] != 0 && block_->issuer.core_spec().has(Pipe::Vector))
        state_.report(breach_of(rules::kCounterTurnedOff, "SetMaskCount", {}), registers.mask_mode_site);
    for (const bool loads : {false, true}) {
        if (registers[loads ? Registers::Name::LoadsLoop : Registers::Name::StoresLoop] != 0)
            state_.report(breach_of(rules::kLoopModeTurnedOff, "SetLoopModePara", {}),
                          registers.loop_mode_sites[loads]);
    }
}

void Worker::set_constants() {
    using Name = Registers::Name;
    const ChipSpec& spec = state_.spec;
    const int siblings = spec.kind_of(core_) == CoreKind::Vector ? state_.type.vector_cores : 1;
    const Bytes system_part = state_.launch.workspace_is_user_part ? Bytes(0) : spec.system_workspace;
    const std::pair<Name, std::int64_t> constants[] = {
        {Name::BlockIdx, block_number_ * siblings + sub_block_},
        {Name::BlockNum, state_.launch.block_dim},
        {Name::SubBlockIdx, sub_block_},
        {Name::SubBlockNum, siblings},
        {Name::TaskRatio, siblings},
        {Name::CubeCoresPerBlock, state_.type.cube_cores},
        {Name::VectorCoresPerBlock, state_.type.vector_cores},
        {Name::UserWorkspaceOffset, system_part.value},
        {Name::UbCapacity, spec.core(CoreKind::Vector).capacity[index_of(Space::Ub)].value},
        {Name::ReservedUb, spec.reserved_ub.value},
        {Name::SystemWorkspace, reinterpret_cast<std::int64_t>(state_.launch.system_workspace)},
        {Name::Control, generation_of(spec).limits.control | (spec.inf_nan ? Modes::kInfNanBit : 0)},
    };
    for (const auto& [name, value] : constants) block_->registers[name] = static_cast<std::uint64_t>(value);
    block_->registers.reset_modes();
    block_->registers.counts_leave_mask = generation_of(spec).units.vector_functions;
}

[[gnu::noinline]] void Worker::note_exception() { exception_ = std::current_exception(); }

void Worker::fail() {
    in_kernel = 0;
    try {
        meter_.end_runs();
        std::rethrow_exception(exception_);
    } catch (const Fault& fault) {
        state_.stop(state_.describe(fault, calls_.site()));
    } catch (const Error& error) {
        state_.stop(error.diagnostic);
    } catch (...) {
        state_.board.machine().fail(exception_);
    }
    abandon();
}

void Worker::require_values() {
    if (state_.options.values) return;
    state_.outcome = LaunchOutcome::NeedsValues;
    state_.board.machine().stopped = true;
    abandon();
}

void Worker::abandon() {
    for (;;) fiber_.suspend();
}

}  // namespace ascsim
