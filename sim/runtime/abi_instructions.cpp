// The kernel's calls that issue an instruction or use a register.
#include <fmt/core.h>

#include <algorithm>

#include "models/isa/operation.h"
#include "models/numerics/acceptance.h"
#include "models/numerics/catalogue.h"
#include "sim/runtime/api_call.h"
#include "sim/runtime/operands.h"

namespace ascsim {
namespace {

/// Looks an operation up by the address of its name, which stays the same from call to call.
const Operation& operation_named(const char* name, const char* api) {
    struct Entry {
        const char* name;
        const Operation* operation;
    };
    constexpr std::size_t kEntries = 509;
    static std::array<Entry, kEntries> recent{};
    Entry& entry = recent[reinterpret_cast<std::uintptr_t>(name) % kEntries];
    if (entry.name != name) {
        const Operation* found = find_operation(name);
        if (found == nullptr) throw Fault(FaultKind::Unsupported, fmt::format("{} is not supported", api));
        entry = {name, found};
    }
    return *entry.operation;
}

[[noreturn]] void fail_type(const Instruction& instruction) {
    throw Fault(FaultKind::BadParameter,
                fmt::format("this chip has no {} of {}", instruction.name, name_of(instruction.dst().dtype)),
                fmt::format("it takes {}; Cast the data first", names_in(instruction.operation->types)));
}

void fill_in(Instruction& instruction, const ascsim_abi::Call& call, const Lanes& lanes, Block& block) {
    instruction.operation = &operation_named(call.operation, call.api);
    instruction.name = call.api;
    instruction.site = block.issuer.site();
    instruction.pipe = instruction.operation->pipe;
    for (std::size_t each = 0; each < Instruction::kMaxOperands; ++each) {
        const bool stays_unused =
            call.operands[each].dtype == ascsim_abi::DType::None && call.operands[each].tensor == nullptr &&
            instruction.operands[each].dtype == DType::None && instruction.operands[each].space == Space::None;
        if (!stays_unused) instruction.operands[each] = operand_from(block.issuer, call.operands[each]);
    }
    instruction.listed.resize(call.listed_count);
    for (std::size_t each = 0; each < call.listed_count; ++each)
        instruction.listed[each] = operand_from(block.issuer, call.listed[each]);
    instruction.lanes = lanes;
    instruction.repeats = call.repeats;
    instruction.modes = block.registers.modes();
    instruction.scalar = call.scalar;
    instruction.parameters = {};
    std::copy_n(call.parameters, std::min<std::size_t>(call.parameter_count, Instruction::kMaxParameters),
                instruction.parameters.begin());
    instruction.footprint.clear();
    instruction.clash.reset();
    instruction.unit_flag = UnitFlag::Off;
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
                            name_of(instruction.pipe), instruction.name));
}

/// Whether the call's memories show that it is meant for the other kind of core, before anything else is held against
/// it.
bool meant_for_other_core(const ascsim_abi::Call& call, const Issuer& issuer) {
    if (!issuer.state().type.mixed()) return false;
    return std::ranges::all_of(call.operands, [&](const ascsim_abi::Operand& operand) {
        const Space space = operand.tensor == nullptr ? Space::None : static_cast<Space>(operand.tensor->space);
        return space == Space::Gm || index_of(space) >= kSpaceCount || !issuer.core_spec().has(space);
    });
}

/// Null for a call that issues nothing here.
[[gnu::noinline]] SharedInstruction* prepare_call(const ascsim_abi::Call& call, const Lanes& lanes, Block& block) {
    const Issuer& issuer = block.issuer;
    InstructionPool& pool = issuer.state().chip.instructions();
    SharedInstruction& instruction = pool.take();
    fill_in(instruction, call, lanes, block);
    const Operation& operation = *instruction.operation;
    if (!operation.types.empty() && !operation.types.contains(instruction.dst().dtype)) fail_type(instruction);
    operation.prepare(instruction, issuer.state().spec);
    if (instruction.footprint.empty() || !runs_here(instruction, issuer)) {
        pool.give_back(instruction);
        return nullptr;
    }
    for (const Access& access : instruction.footprint) {
        require_reachable(issuer, instruction.name, instruction.operand_of(access), access.mode, access.hull());
        // Data can make the first kind fault, and the second changes what the scalar unit reads without values.
        if (access.approximate || (access.writes() && !holds_tensor_data(issuer, instruction.operand_of(access))))
            Worker::current()->require_values();
    }
    return &instruction;
}

void issue_call(const ascsim_abi::Call& call, Block& block) {
    Issuer& issuer = block.issuer;
    if (meant_for_other_core(call, issuer)) return;
    const Lanes lanes = block.registers.take_lanes(call);
    const CallKey key(call, issuer.site(), issuer.code(), issuer.core_kind(), lanes, block.registers.modes());
    InstructionCache& cache = issuer.state().instructions;
    SharedInstruction* instruction = cache.find(key);
    if (instruction == nullptr) {
        instruction = prepare_call(call, lanes, block);
        if (instruction == nullptr) return;
        cache.add(key, *instruction);
    }
    issuer.instruction(*instruction);
}

}  // namespace

}  // namespace ascsim

using namespace ascsim;

void ascsim_issue(const ascsim_abi::Call* call) {
    api_call([&](Block& block) { issue_call(*call, block); });
}

void ascsim_set_register(ascsim_abi::Register which, uint64_t value) {
    api_call([&](Block& block) {
        block.issuer.scalar().spend(block.issuer.state().spec.scalar.register_access);
        block.registers[which] = value;
    });
}

uint64_t ascsim_get_register(ascsim_abi::Register which) {
    return api_call([&](Block& block) {
        if (which != ascsim_abi::Register::SystemCycle) return block.registers[which];
        // Reading the clock takes a cycle, so that a loop which waits for it ends.
        constexpr std::int64_t kSystemClockMhz = 50;
        block.issuer.scalar().spend(Cycles(1));
        return static_cast<uint64_t>(block.issuer.scalar().time().value * kSystemClockMhz /
                                     block.issuer.state().spec.clock_mhz);
    });
}

uint64_t ascsim_get_result(ascsim_abi::Result which) {
    static_assert(index_of(ascsim_abi::Result::MergeCounts) == index_of(ResultRegister::MergeCounts));
    return api_call([&](Block& block) {
        Worker::current()->require_values();
        block.issuer.order(Pipe::Vector, Pipe::Scalar, Cause::Library);
        block.issuer.scalar().catch_up();
        return block.issuer.scalar().state().results[index_of(which)];
    });
}
