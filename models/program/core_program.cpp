#include "models/program/core_program.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/ops/acceptance.h"
#include "models/ops/catalogue.h"

namespace ascsim {

void CoreProgram::require(Pipe pipe) const {
    if (!spec_.has(pipe))
        throw Fault(FaultKind::BadParameter, fmt::format("{} has no {} pipe", chip_.core_name(core_), name_of(pipe)));
}

void CoreProgram::require(Space space, Range range) const {
    const Bytes capacity = spec_.capacity[index_of(space)];
    if (space != Space::Gm && !Range{Address{0}, Address{0} + capacity}.contains(range)) {
        throw Fault(FaultKind::LocalOutOfBounds,
                    fmt::format("bytes {} to {} are outside {} of {}, which has {} bytes", range.begin.value,
                                range.end.value - 1, name_of(space), chip_.core_name(core_), capacity.value));
    }
    if (space == Space::Gm && !scalar_.reaches(range)) {
        throw Fault(FaultKind::GmOutOfBounds, fmt::format("addresses {:#x} to {:#x} are in no allocation of GM",
                                                          range.begin.value, range.end.value - 1));
    }
}

void CoreProgram::issue(const Instruction& wanted) {
    Instruction& instruction = pool_.draft();
    instruction = wanted;
    instruction.pipe = instruction.operation->pipe;
    require_type(instruction, chip_);
    instruction.operation->prepare(instruction, chip_);
    if (instruction.fault != nullptr && instruction.fault->effect != Effect::Harmless) throw Fault(*instruction.fault);
    if (instruction.footprint.empty()) return;
    require(instruction.pipe);
    for (const Access& access : instruction.footprint) require(access.space, access.hull());
    scalar_.issue_instruction({&pool_.seal()});
}

void CoreProgram::copy(const Operand& dst, const Operand& src, std::int64_t bytes) {
    if (bytes < 0 || bytes % kBlockBytes != 0)
        throw Fault(FaultKind::BadParameter, fmt::format("a copy moves whole blocks of 32 bytes, not {} bytes", bytes));
    issue({.operation = &operation_of(Opcode::DataCopy),
           .name = "DataCopy",
           .operands = {dst, src},
           .parameters = CopyParameters{.bursts = 1, .length = bytes}});
}

void CoreProgram::compute(Opcode opcode, std::initializer_list<Operand> operands, std::int64_t count) {
    Instruction instruction{.operation = &operation_of(opcode),
                            // The name is a string literal.
                            .name = name_of(opcode).data(),
                            .lanes = {.counted = true, .count = count},
                            .modes = {.control = chip_.inf_nan ? Modes::kInfNanBit : 0},
                            .parameters = parameters_for(opcode)};
    if (operands.size() > Instruction::kMaxOperands)
        throw Fault(FaultKind::BadParameter,
                    fmt::format("{} cannot take {} operands", instruction.name, operands.size()));
    std::ranges::copy(operands, instruction.operands.begin());
    issue(instruction);
}

Flag CoreProgram::flag(Pipe from, Pipe to, int id) const {
    require(from);
    require(to);
    if (from == to || id < 0 || id >= chip_.event_ids)
        throw Fault(FaultKind::BadParameter,
                    fmt::format("{} has no flag {} id {}", chip_.name, event_name(from, to), id));
    return {from, to, static_cast<std::uint8_t>(id)};
}

void CoreProgram::barrier(Pipe pipe) {
    require(pipe);
    scalar_.issue({.kind = CommandKind::Barrier, .pipe = pipe});
}

void CoreProgram::access(const Operand& place, AccessMode mode, void* bytes, std::size_t size) {
    if (place.space != Space::Gm && place.space != Space::Ub)
        throw Fault(FaultKind::BadParameter, fmt::format("the scalar unit cannot access {}", name_of(place.space)));
    const Range range{place.address, place.address + Bytes(size)};
    require(place.space, range);
    scalar_.access(place.space, mode, range, bytes, chip_.scalar.library_access, SiteId::None);
}

}  // namespace ascsim
