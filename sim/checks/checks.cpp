#include "sim/checks/checks.h"

#include <cstring>

#include "models/arch/lookup.h"
#include "sim/checks/operands/input_ranges.h"
#include "sim/checks/operands/operand_overlap.h"
#include "sim/checks/operands/reserved_ub.h"
#include "sim/checks/races/back_pressure.h"
#include "sim/checks/races/gm_races.h"
#include "sim/checks/races/local_races.h"
#include "sim/checks/races/messages.h"
#include "sim/checks/races/repeated_fills.h"
#include "sim/checks/threads/thread_races.h"
#include "sim/checks/uninitialised/scalar_uninit.h"
#include "sim/checks/uninitialised/undefined_causes.h"

namespace ascsim {
namespace {

/// Only such a read can race, unless the kernel overwrites an input.
bool reads_writable_gm(const AddressSpace& memory, const Instruction& instruction) {
    if (instruction.src().space != Space::Gm) return false;
    const Allocation* source = memory.find(instruction.src().address);
    return source != nullptr && (source->role == AllocationRole::Output || source->role == AllocationRole::Scratch);
}

}  // namespace

struct Checks::Tracking {
    Tracking(Checks& owner, const CheckOptions& options)
        : trials(owner.context_.memory,
                 options.subject == Subject::Program ? AllocationRole::Scratch : AllocationRole::Output,
                 options.in_copy),
          local(owner.context_, ordering, owner.flags_, owner.bounds_),
          messages(owner.context_.chip, ordering),
          lost(owner.context_.findings, options.subject == Subject::Program),
          global(owner.context_, ordering, owner.flags_, trials, lost),
          uninit(owner.context_, owner.bounds_),
          scalar_uninit(owner.context_, trials, uninit, owner.bounds_),
          counters(owner.context_, ordering),
          reserved(owner.context_),
          ranges(owner.context_),
          threads(owner.context_),
          fills(owner.context_) {}

    Trials trials;
    Ordering ordering;
    LocalRaces local;
    ScalarMessages messages;
    LostStores lost;
    GmRaces global;
    UninitTrail uninit;
    ScalarUninit scalar_uninit;
    BackPressure counters;
    ReservedUb reserved;
    InputRanges ranges;
    ThreadRaces threads;
    RepeatedFills fills;
};

Checks::Checks(const ChipSpec& chip, AddressSpace& memory, SiteTable& sites, Findings& findings,
               const CheckOptions& options)
    : context_(chip, memory, sites, findings),
      bounds_(context_, options.tracking),
      flags_(context_),
      // Shipped operators work in place on inputs, and their callers know.
      inputs_(context_, options.subject == Subject::Operator ? Severity::Warning : Severity::Error) {
    if (options.tracking) tracking_ = std::make_unique<Tracking>(*this, options);
}

Checks::~Checks() = default;

Trial* Checks::trial() const { return tracking_ ? tracking_->trials.running() : nullptr; }

bool Checks::finds_races() const { return tracking_ && tracking_->trials.running() == nullptr; }

void Checks::check_output(const Output& output) {
    if (!tracking_) return;
    tracking_->lost.note_read(output.range);
    check_output_uninit(context_, tracking_->uninit, bounds_, output);
}

void Checks::finish() {
    bounds_.finish();
    if (tracking_) tracking_->lost.finish();
}

void Checks::add_last_store(Diagnostic& mismatch, Address element) {
    std::optional<GmMark> store = tracking_ ? tracking_->global.last_store(element) : std::nullopt;
    if (const auto by_thread = tracking_ && !store ? tracking_->threads.last_store(element) : std::nullopt)
        store = GmMark{.site = by_thread->first, .core = by_thread->second, .use = GmUse::Write};
    if (!store || store->site == SiteId::None) return;
    const char* verb = store->use == GmUse::Atomic ? " is one of the cores that updated" : " stored";
    mismatch.locations.push_back(context_.sites.locate(
        store->site, context_.chip.core_name(store->core) + verb + " the first wrong element here"));
}

void Checks::launch_started(const LaunchStart& event) {
    context_.auto_sync = event.launch.auto_sync;
    context_.orders_vector_calls = context_.auto_sync || generation_of(context_.chip).features.orders_vector_calls;
    if (!tracking_) return;
    tracking_->trials.launch_started(event.launch);
    tracking_->ordering.begin_launch(event.cores);
    tracking_->local.launch_started();
    tracking_->messages.launch_started();
    tracking_->global.launch_started(event);
    tracking_->counters.launch_started();
    tracking_->threads.launch_started();
}

void Checks::launch_finished(const LaunchEnd& event) {
    if (trial() != nullptr) trial()->launch_finished(event);
    inputs_.launch_finished();
    if (!tracking_) return;
    tracking_->global.launch_finished();
    tracking_->scalar_uninit.launch_finished(event.outcome, tracking_->global.polling());
    tracking_->trials.launch_finished();
    if (event.outcome == LaunchOutcome::Completed) tracking_->counters.launch_completed();
}

void Checks::block_started(const BlockEvent& event) {
    context_.forget_buffers(event.core);
    flags_.block_started(event.core);
    if (!tracking_) return;
    tracking_->ordering.begin_block(event.core);
    tracking_->global.block_started(event.core);
    tracking_->local.block_started(event.core);
    tracking_->uninit.block_started(event.core);
    tracking_->reserved.block_started(event.core);
    tracking_->ranges.block_started(event.core);
    tracking_->threads.block_started(event);
    tracking_->fills.block_started(event.core);
}

void Checks::block_finished(const BlockEvent& event) {
    flags_.block_finished(event.core);
    if (trial() != nullptr) trial()->block_finished(event);
}

void Checks::buffer_declared(CoreId core, const Buffer& buffer, Cycles /*time*/) { context_.add_buffer(core, buffer); }

void Checks::buffer_released(CoreId core, const Buffer& buffer, Cycles /*time*/) {
    context_.remove_buffer(core, buffer);
}

void Checks::issued(CoreId core, const Command& command) {
    if (trial() != nullptr) trial()->issued(core, command);
    if (finds_races()) tracking_->ordering.issued(core, command);
    if (finds_races()) tracking_->fills.issued(core, command);
    if (command.kind == CommandKind::Instruction) {
        context_.name_call(command.site, command.instruction->name, command.instruction);
        if (command.instruction->program != nullptr) functions_.issued(*command.instruction, finds_races());
        bounds_.instruction_issued(core, command);
        check_operand_overlap(context_, *command.instruction);
        if (finds_races()) tracking_->local.instruction_issued(core);
        if (finds_races()) tracking_->reserved.instruction_issued(core, *command.instruction, command.site);
        if (finds_races()) tracking_->ranges.instruction_issued(core, command);
    } else {
        flags_.issued(core, command);
        if (finds_races() && command.kind == CommandKind::CrossCoreSet) tracking_->global.cross_core_set_issued(core);
    }
}

void Checks::dispatched(const Step& step) {
    if (!finds_races()) return;
    tracking_->ordering.dispatched(step.core, step.command);
    if (step.command.kind == CommandKind::CrossCoreWait) tracking_->counters.waited(step.core, step.command);
    const bool is_flag = step.command.kind == CommandKind::SetFlag || step.command.kind == CommandKind::WaitFlag;
    if (is_flag && step.command.pipe == Pipe::Scalar && step.command.cause == Cause::Kernel)
        tracking_->local.scalar_synchronised(step.core, step.command);
    const bool is_own = step.command.cause == Cause::Kernel || step.command.cause == Cause::Queue;
    if (is_own && step.command.kind == CommandKind::SetFlag && step.command.pipe == Pipe::Vector)
        tracking_->local.vector_set_flag(step.core, step.command);
    if (step.command.kind != CommandKind::Instruction) return;
    tracking_->local.instruction_dispatched(step.core, step.command);
    tracking_->global.instruction_dispatched(step.core, step.command);
}

// A snapshot may be taken during this event and the scalar unit's below, so its trial hears the event after that.
void Checks::executing(const Step& step, CoreState& state) {
    const Instruction& instruction = *step.command.instruction;
    inputs_.executing(instruction);
    if (instruction.program != nullptr) functions_.executing(state);
    if (!tracking_) return;
    if (tracking_->trials.may_checkpoint_reads() && reads_writable_gm(context_.memory, instruction))
        tracking_->trials.checkpoint_read();
    if (finds_races()) tracking_->global.instruction_executing(step.core, step.command);
    if (finds_races()) tracking_->ranges.executing(step, state);
    if (trial() != nullptr) trial()->executing(step, state);
    tracking_->scalar_uninit.executing(instruction);
    tracking_->uninit.executing(step.core, instruction, state);
}

void Checks::bytes_chosen(const Step& step, const std::vector<Range>& bytes) {
    const Instruction& instruction = *step.command.instruction;
    // Data chooses either where a gather reads, or where the others write.
    const bool writes =
        instruction.program == nullptr && std::ranges::none_of(instruction.footprint, [](const Access& access) {
            return access.writes() && !access.approximate;
        });
    if (writes) bounds_.bytes_written(step.core, instruction, bytes);
    if (writes && tracking_) tracking_->uninit.bytes_written(step.core, instruction, bytes);
    if (finds_races()) tracking_->local.bytes_chosen(step.core, step.command, bytes);
}

void Checks::retired(const Step& step) {
    if (step.command.instruction->program != nullptr)
        functions_.retired(step.core, *step.command.instruction, finds_races(),
                           tracking_ ? &tracking_->uninit : nullptr);
    if (tracking_) tracking_->uninit.retired(step.core, *step.command.instruction);
    if (trial() != nullptr) trial()->retired(step);
}

void Checks::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    if (!finds_races()) return;
    tracking_->ordering.signalled(target, setter, set, last);
    if (last) tracking_->counters.rose(target, set);
}

void Checks::element_accessed(const ElementAccess& access) {
    context_.name_call(access.site, access.call);
    bounds_.element_accessed(access);
}

void Checks::scalar_accessed(const ScalarAccess& access) {
    const std::optional<CallOperand> overrun = bounds_.scalar_accessed(access);
    inputs_.scalar_accessed(access);
    if (!tracking_) return;
    if (finds_races() && access.space == Space::Gm) {
        tracking_->global.scalar_accessed(access);
    } else if (finds_races() && access.space == Space::SsBuffer) {
        tracking_->messages.accessed(access);
    } else if (finds_races()) {
        tracking_->local.scalar_accessed(access);
        tracking_->reserved.scalar_accessed(access);
        if (access.mode == AccessMode::Read) tracking_->global.scalar_read_local(access.core);
    }
    if (trial() != nullptr) trial()->scalar_accessed(access);
    if (access.mode == AccessMode::Read) return note_uninit(access, overrun);
    if (access.space == Space::Gm) tracking_->scalar_uninit.stored_in_gm(access.range);
}

// The rest of the checks find the same in one wide access as in its elements.
bool Checks::allows_run(const ScalarAccess& window) {
    if (bounds_.follows_overrun(window.core)) return false;
    if (!tracking_) return true;
    if (trial() != nullptr || !tracking_->global.allows_run(window)) return false;
    return window.space != Space::Ub || !tracking_->reserved.covers(window.range);
}

void Checks::note_uninit(const ScalarAccess& access, std::optional<CallOperand> overrun) {
    const UninitOrigin* origin = tracking_->uninit.origin_of(access, overrun);
    if (origin == nullptr) return;
    tracking_->scalar_uninit.loaded(access.site, origin);
    if (trial() != nullptr) trial()->uninit_loaded(access, overrun ? bounds_.tensor_overrun_by(access) : access.range);
}

void Checks::result_read(const ResultRead& read) {
    if (!tracking_) return;
    if (read.site != SiteId::None) context_.name_call(read.site, "the read of a result register");
    if (finds_races()) tracking_->global.scalar_read_local(read.core);
    if (read.uninit_bits != 0) tracking_->scalar_uninit.loaded(read.site, tracking_->uninit.origin_of(read));
    if (trial() != nullptr) trial()->result_read(read);
}

void Checks::undefined_value_made(const UndefinedValue& value) {
    if (tracking_) {
        tracking_->scalar_uninit.loaded(value.site, tracking_->uninit.origin_of(value));
        if (trial() != nullptr) trial()->undefined_value_made(value);
    } else if (value.cause != UndefinedCause::UnsetVariable) {
        warn_of_undefined(context_, value.site, value.cause, "and --no-checks cannot tell whether the result is used");
    }
}

void Checks::elements_limited(const LimitedElements& elements) {
    if (finds_races()) tracking_->ranges.elements_limited(elements);
}

void Checks::library_waits(CoreId core, Range word) {
    inputs_.holds_barrier(word.begin);
    if (finds_races()) tracking_->global.library_waits(core, word);
}

void Checks::threads_started(CoreId core, const Command& command) {
    if (!finds_races()) return;
    tracking_->ordering.dispatched(core, command);
    tracking_->global.threads_started();
    tracking_->threads.threads_started(core, command, tracking_->ordering.clock(core, Pipe::Vector));
}

void Checks::warp_ran(const WarpRound& round) {
    if (finds_races()) tracking_->threads.warp_ran(round);
}

void Checks::thread_strayed(const StrayAccess& stray) {
    const ScalarAccess& access = stray.access;
    element_accessed({access.core, "a thread", stray.tensor, access.mode, access.range, access.site});
    const std::optional<CallOperand> overrun = bounds_.scalar_accessed(access);
    inputs_.scalar_accessed(access);
    if (!tracking_ || access.mode == AccessMode::Write) return;
    note_uninit(access, overrun);
    if (trial() == nullptr) return;
    // The trial has changed the memory for this one load, and its next event puts it back.
    std::memcpy(stray.value, access.held_in.at(access.held_at), static_cast<std::size_t>(access.range.size().value));
    trial()->scalar_accessed(access);
}

void Checks::threads_touched(const ThreadFootprint& footprint) {
    context_.name_call(footprint.part.site, footprint.part.name);
    if (!tracking_) return;
    tracking_->scalar_uninit.executing(footprint.part);
    if (trial() != nullptr) trial()->threads_touched(footprint);
    if (!finds_races() || !footprint.mixed) return;
    tracking_->local.threads_touched(footprint);
    tracking_->global.threads_touched(footprint);
}

void Checks::cache_line_moved(const CacheLineEvent& event) {
    if (finds_races()) tracking_->global.cache_line_moved(event);
    if (trial() != nullptr) trial()->cache_line_moved(event);
}

}  // namespace ascsim
