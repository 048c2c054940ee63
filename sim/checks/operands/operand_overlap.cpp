#include "sim/checks/operands/operand_overlap.h"

#include <fmt/core.h>

#include "models/isa/operation.h"
#include "sim/checks/overlap.h"

namespace ascsim {
namespace {

constexpr const char* kOverlapHint =
    "use a separate destination, or one that exactly coincides with a source of the same element size";

/// Whether repeats may build on one another in this operation, if a repeat stride of zero keeps them in one place.
bool can_accumulate(const Instruction& instruction, const Operand& source) {
    constexpr DTypeSet kTypes{DType::Half, DType::Float, DType::Int32};
    return instruction.operation->has(Trait::AccumulatesOverRepeats) && kTypes.contains(instruction.dst().dtype) &&
           (source.repeat_stride == 0 || instruction.dst().repeat_stride == 0);
}

/// Whether a Copy repeats the blocks that lie before its destination. Each repeat then replaces the doubtful rest of
/// the one before, so only what the last repeat writes beyond its step is in doubt.
bool spreads_its_start(const Instruction& instruction, const Operand& source) {
    const Operand& dst = instruction.dst();
    return instruction.operation->opcode == Opcode::Copy && source.repeat_stride == 0 && source.block_stride == 1 &&
           dst.block_stride == 1 && dst.repeat_stride > 0 && source.block(0, dst.repeat_stride) == dst.address;
}

void report_clash(CheckContext& context, const Instruction& instruction, const OperandClash& clash) {
    const Operand& source = instruction.operands[clash.operand];
    const bool within_repeat = clash.reading_repeat == clash.writing_repeat;
    const bool accumulates = !within_repeat && can_accumulate(instruction, source);
    if (accumulates && clash.operand == 2) return;
    // Kernels that work accumulate on the first source too, although the vendor vouches only for the second.
    const bool suspect = accumulates && source.address == instruction.dst().address;
    const bool spreads = spreads_its_start(instruction, source);
    context.findings.add(
        Code::OperandOverlap, suspect || spreads ? Severity::Warning : Severity::Error, instruction.site, SiteId::None,
        [&] {
            Diagnostic diagnostic{.hint = kOverlapHint, .locations = {context.sites.locate(instruction.site)}};
            diagnostic.message = within_repeat
                                     ? fmt::format(
                                           "the destination and a source of {} partly overlap within repeat {}: they "
                                           "start {} bytes apart",
                                           instruction.name, clash.reading_repeat,
                                           std::abs((source.address - instruction.dst().address).value))
                                     : fmt::format("repeat {} of {} reads bytes that repeat {} has already overwritten",
                                                   clash.reading_repeat, instruction.name, clash.writing_repeat);
            if (suspect)
                diagnostic.hint =
                    "swap the sources: the manual allows only the second source to accumulate over repeats";
            if (spreads) diagnostic.hint = "limit the mask to the blocks that come before the destination";
            if (bits_of(source.dtype) < bits_of(instruction.dst().dtype)) {
                diagnostic.hint =
                    "the wider result overwrites input that has not been read yet: use a separate destination, or put "
                    "the input in the upper part of the destination";
            }
            return diagnostic;
        });
}

/// It reads in rising order, and writes as fast as it reads.
bool overtakes_its_input(const Instruction& instruction) {
    return instruction.operation->opcode == Opcode::DataCopy && instruction.dst().address > instruction.src().address;
}

}  // namespace

void check_operand_overlap(CheckContext& context, const Instruction& instruction) {
    if (instruction.clash) return report_clash(context, instruction, *instruction.clash);
    if (instruction.pipe != Pipe::Vector || instruction.footprint.size() != 2) return;
    const Access& written = instruction.footprint[0];
    const Access& read = instruction.footprint[1];
    if (written.space != read.space || !written.hull().overlaps(read.hull()) || !overtakes_its_input(instruction))
        return;
    const std::optional<Range> bytes = shared_bytes(written, read, read.hull());
    if (!bytes) return;
    context.findings.add(Code::OperandOverlap, Severity::Error, instruction.site, SiteId::None, [&] {
        return Diagnostic{.message = fmt::format("{} overwrites its source from byte {} on, before it has read it",
                                                 instruction.name, (bytes->begin - read.address).value),
                          .hint = "use a separate destination",
                          .locations = {context.sites.locate(instruction.site)}};
    });
}

}  // namespace ascsim
