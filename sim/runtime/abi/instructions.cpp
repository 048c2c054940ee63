// The kernel's calls that issue an instruction or use a register.
#include <fmt/core.h>

#include <algorithm>

#include "models/isa/operation.h"
#include "models/ops/acceptance.h"
#include "models/ops/catalogue.h"
#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/operands.h"
#include "sim/runtime/abi/other_cores.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

/// A tensor that refers to no memory is a fault only if the call touches it. Until that is known, it lies in UB.
Operand operand_or_stand_in(const Issuer& issuer, const ascsim_abi::Operand& given) {
    if (given.tensor == nullptr || has_memory(*given.tensor)) return operand_from(issuer, given);
    return {.space = Space::Ub, .dtype = given.dtype, .bounds = {{0}, {kBlockBytes}}};
}

void fill_in(Instruction& instruction, const ascsim_abi::Call& call, const Lanes& lanes, Block& block) {
    instruction.operation = &operation_of(call.operation.opcode);
    instruction.name = call.api;
    instruction.site = block.issuer.site();
    instruction.pipe = instruction.operation->pipe;
    for (std::size_t each = 0; each < Instruction::kMaxOperands; ++each) {
        const bool stays_unused = call.operands[each].dtype == DType::None && call.operands[each].tensor == nullptr &&
                                  instruction.operands[each].dtype == DType::None &&
                                  instruction.operands[each].space == Space::None;
        if (!stays_unused) instruction.operands[each] = operand_or_stand_in(block.issuer, call.operands[each]);
    }
    instruction.listed.resize(call.listed_count);
    for (std::size_t each = 0; each < call.listed_count; ++each)
        instruction.listed[each] = operand_from(block.issuer, call.listed[each]);
    instruction.lanes = lanes;
    instruction.repeats = call.repeats;
    instruction.modes = block.registers.modes();
    instruction.scalar = call.scalar;
    instruction.parameters = parameters_for(call.operation.opcode, call.operation.parameters);
    instruction.footprint.clear();
    instruction.clash.reset();
    instruction.unit_flag = UnitFlag::Off;
    instruction.rounds = 0;
    instruction.fault.reset();
    instruction.program.reset();
}

void warn_of_missing_core(const Instruction& instruction, const LaunchState& state) {
    state.findings.add(Code::BadParameter, Severity::Warning, instruction.site, SiteId::None, [&] {
        const bool on_cube = state.type.cube_cores > 0;
        return Diagnostic{
            .message = fmt::format("this {} does nothing: it needs a {} core, and the kernel runs on {} cores only",
                                   instruction.name, on_cube ? "vector" : "cube", on_cube ? "cube" : "vector"),
            .hint = "a kernel that uses both kinds needs KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2)",
            .locations = {state.sites.locate(instruction.site)}};
    });
}

/// False for an instruction that is meant for the other kind of core. Throws Fault if no kind can execute it.
bool runs_here(const Instruction& instruction, const Issuer& issuer) {
    const auto can_execute = [&](const CoreSpec& core) {
        return core.has(instruction.pipe) &&
               std::ranges::all_of(instruction.footprint, [&](const Access& access) { return core.has(access.space); });
    };
    if (can_execute(issuer.core_spec())) return true;
    if (std::ranges::any_of(issuer.state().spec.cores, can_execute)) {
        if (!issuer.state().type.mixed()) warn_of_missing_core(instruction, issuer.state());
        return false;
    }
    throw Fault(FaultKind::BadParameter,
                fmt::format("no core of this chip has the {} pipe and the memories that this {} needs",
                            name_of(instruction.pipe), instruction.name),
                {}, Effect::Skipped);
}

/// Whether the call's memories show that it is meant for the other kind of core, before anything else is held against
/// it.
bool meant_for_other_core(const ascsim_abi::Call& call, const Issuer& issuer) {
    if (!issuer.state().type.mixed()) return false;
    return std::ranges::all_of(call.operands, [&](const ascsim_abi::Operand& operand) {
        const Space space = operand.tensor == nullptr ? Space::None : operand.tensor->space;
        // A buffer at a position that the chip lacks is on neither kind.
        if (space == Space::None && operand.tensor != nullptr && operand.tensor->buffer != 0) return false;
        return space == Space::Gm || index_of(space) >= kSpaceCount || !issuer.core_spec().has(space);
    });
}

void check_stand_ins(Instruction& instruction, const ascsim_abi::Call& call, bool prepared) {
    for (std::size_t each = 0; each < Instruction::kMaxOperands; ++each) {
        const ascsim_abi::Tensor* tensor = call.operands[each].tensor;
        if (tensor == nullptr || has_memory(*tensor)) continue;
        if (!prepared || std::ranges::count(instruction.footprint, each, &Access::operand) > 0)
            fail_without_memory(*tensor);
        if (tensor->buffer == 0)
            tolerate(instruction, Effect::Harmless, "is given a tensor that refers to no memory, but does not use it");
    }
}

/// Throws Fault for a call that cannot be prepared, or that traps. False for one that touches nothing here.
bool prepare_here(Instruction& instruction, const ascsim_abi::Call& call, const Issuer& issuer) {
    try {
        const ChipSpec& chip = call.operation.stands_in ? issuer.state().library_spec : issuer.state().spec;
        require_type(instruction, chip);
        instruction.operation->prepare(instruction, chip);
    } catch (const Fault&) {
        check_stand_ins(instruction, call, false);
        throw;
    }
    check_stand_ins(instruction, call, true);
    if (instruction.footprint.empty() || !runs_here(instruction, issuer)) return false;
    if (instruction.has_fault(Effect::Skipped)) throw Fault(*instruction.fault);
    require_other_cores(instruction, issuer);
    for (Access& access : instruction.footprint) {
        // Data chooses among these bytes, and may well keep to those that exist.
        const Bytes room = Address{0} + issuer.core_spec().capacity[index_of(access.space)] - access.address;
        if (access.approximate && room > Bytes(0)) access.length = std::min(access.length, room);
        require_reachable(issuer, instruction.name, instruction.operand_of(access), access.mode, access.hull());
        // Data can make the first kind fault, and the second changes what the scalar unit reads without values.
        if (access.approximate || (access.writes() && !holds_tensor_data(issuer, instruction.operand_of(access))))
            Worker::current()->require_values();
    }
    if (instruction.operation->has(Trait::NeedsValues)) Worker::current()->require_values();
    return true;
}

/// The fault to report for a call that is left out because of `thrown`. Throws Fault if the launch cannot go on.
Fault reason_to_skip(const Instruction& instruction, const Fault& thrown) {
    // What a length that is out of range would reach says nothing of what the chip reaches.
    const bool follows = instruction.has_fault(Effect::Undefined) && thrown.kind == FaultKind::LocalOutOfBounds;
    const Fault& cause = follows ? *instruction.fault : thrown;
    // The other end of a unit flag would wait forever.
    if (cause.effect == Effect::Stops || instruction.unit_flag != UnitFlag::Off) throw Fault(cause);
    return cause;
}

/// Null for a call that issues nothing here.
[[gnu::noinline]] PreparedInstruction* prepare_call(const ascsim_abi::Call& call, const Lanes& lanes, Block& block) {
    const LaunchState& state = block.issuer.state();
    Instruction& instruction = state.board.instructions().draft();
    fill_in(instruction, call, lanes, block);
    try {
        if (prepare_here(instruction, call, block.issuer)) return &state.board.instructions().seal();
        if (instruction.fault != nullptr && instruction.footprint.empty()) {
            Fault idle = *instruction.fault;
            if (idle.effect != Effect::Altered) idle.effect = Effect::Harmless;
            state.report(idle, instruction.site);
        }
    } catch (const Fault& fault) {
        state.report(reason_to_skip(instruction, fault), instruction.site);
    }
    return nullptr;
}

void issue_call(const ascsim_abi::Call& call, Block& block) {
    Issuer& issuer = block.issuer;
    if (meant_for_other_core(call, issuer)) return;
    const Lanes lanes = block.registers.take_lanes(call);
    const CallKey key(call, issuer.site(), issuer.code(), issuer.core_kind(), lanes, block.registers.modes());
    InstructionCache& cache = issuer.state().instructions;
    PlacedInstruction placed = cache.find(key);
    if (placed.prepared == nullptr) {
        placed.prepared = prepare_call(call, lanes, block);
        if (placed.prepared == nullptr) return;
        if (!block.pipes.has_spills()) cache.add(key, *placed.prepared);
    }
    const Instruction& instruction = placed.prepared->get();
    if (instruction.fault != nullptr) [[unlikely]]
        issuer.state().report(*instruction.fault, instruction.site);
    issuer.instruction(placed);
}

/// For a chip whose cores share memories.
void issue_within_group(const ascsim_abi::Call& call, Block& block) {
    const Space space = destination_space(call, block.issuer);
    if (space == call.operands[0].tensor->space) return issue_call(call, block);
    ascsim_abi::Tensor dst = *call.operands[0].tensor;
    dst.space = space;
    ascsim_abi::Call redirected = call;
    redirected.operands[0].tensor = &dst;
    issue_call(redirected, block);
}

}  // namespace

}  // namespace ascsim

using namespace ascsim;

void ascsim_issue(const ascsim_abi::Call* call) {
    api_call([&](Block& block) {
        if (block.issuer.state().spec.shares_memories() && call->operands[0].tensor != nullptr)
            return issue_within_group(*call, block);
        issue_call(*call, block);
    });
}

void ascsim_set_register(ascsim_abi::Register which, uint64_t value) {
    api_call([&](Block& block) {
        block.issuer.scalar().spend(block.issuer.state().spec.scalar.register_access);
        block.registers[which] = value;
        if (which == ascsim_abi::Register::AtomicMode) block.registers.atomic_mode_site = block.issuer.site();
        if (which == ascsim_abi::Register::MaskIsCounter) block.registers.mask_mode_site = block.issuer.site();
        if (which == ascsim_abi::Register::StoresLoop) block.registers.loop_mode_sites[0] = block.issuer.site();
        if (which == ascsim_abi::Register::LoadsLoop) block.registers.loop_mode_sites[1] = block.issuer.site();
    });
}

uint64_t ascsim_get_register(ascsim_abi::Register which) {
    if (ThreadFunction::running != nullptr && which != ascsim_abi::Register::SystemCycle)
        return ThreadFunction::running->worker().block().registers[which];
    return api_call([&](Block& block) {
        if (which != ascsim_abi::Register::SystemCycle) return block.registers[which];
        // Reading the clock takes a cycle, so that a loop which waits for it ends.
        const ChipSpec& chip = block.issuer.state().spec;
        block.issuer.scalar().spend(Cycles(1));
        return static_cast<uint64_t>(block.issuer.scalar().time().value * generation_of(chip).limits.system_clock_mhz /
                                     chip.clock_mhz);
    });
}

uint64_t ascsim_get_result(ascsim_abi::Result which) {
    static_assert(index_of(ascsim_abi::Result::MergeCounts) == index_of(ResultRegister::MergeCounts));
    return api_call([&](Block& block) {
        Worker::current()->require_values();
        block.issuer.order(Pipe::Vector, Pipe::Scalar, Cause::Library);
        block.issuer.scalar().catch_up();
        ResultValue result = block.issuer.scalar().result(static_cast<ResultRegister>(which));
        block.issuer.state().announce(
            &RuntimeListener::result_read,
            ResultRead{block.issuer.core(), block.issuer.site(), result.value, result.uninit_bits});
        return result.value;
    });
}
