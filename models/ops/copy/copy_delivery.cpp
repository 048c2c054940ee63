#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "models/isa/fault.h"
#include "models/isa/narrow_float.h"
#include "models/ops/copy/copy.h"

namespace ascsim {
namespace {

bool is_atomic(const Instruction& instruction) {
    return instruction.dst().space == Space::Gm && instruction.modes.atomic != AtomicMode::None;
}

/// SetAtomicAdd<T> gives the type. Kernels that never set one mean their tensor's.
DType atomic_type(const Instruction& instruction) {
    return instruction.modes.atomic_type == DType::None ? instruction.dst().dtype : instruction.modes.atomic_type;
}

template <class Number>
Number combined(AtomicMode mode, Number present, Number arriving) {
    if (mode == AtomicMode::Add) return present + arriving;
    if (std::isnan(static_cast<double>(arriving))) return arriving;
    return mode == AtomicMode::Max ? std::max(present, arriving) : std::min(present, arriving);
}

template <class Stored, class Widen, class Narrow>
void combine_run(AtomicMode mode, std::byte* target, const std::byte* source, std::size_t bytes, Widen widen,
                 Narrow narrow) {
    for (std::size_t offset = 0; offset + sizeof(Stored) <= bytes; offset += sizeof(Stored)) {
        Stored present;
        Stored arriving;
        std::memcpy(&present, target + offset, sizeof(Stored));
        std::memcpy(&arriving, source + offset, sizeof(Stored));
        present = static_cast<Stored>(narrow(combined(mode, widen(present), widen(arriving))));
        std::memcpy(target + offset, &present, sizeof(Stored));
    }
}

void combine(AtomicMode mode, DType type, std::byte* target, const std::byte* source, std::size_t bytes) {
    const auto same = [](auto value) { return value; };
    // Hosts differ in the sign and the payload of the NaN that a sum gives.
    const auto one_nan = [](float value) {
        return std::isnan(value) ? std::bit_cast<float>(kFloatFormat.nan()) : value;
    };
    const auto to_integer = [](auto value) { return static_cast<std::int64_t>(value); };
    const auto from_half = [](std::uint16_t bits) { return static_cast<double>(half_to_float(bits)); };
    const auto from_bfloat16 = [](std::uint16_t bits) { return static_cast<double>(bfloat16_to_float(bits)); };
    switch (type) {
        case DType::Int8: return combine_run<std::int8_t>(mode, target, source, bytes, to_integer, same);
        case DType::Int16: return combine_run<std::int16_t>(mode, target, source, bytes, to_integer, same);
        case DType::Int32: return combine_run<std::int32_t>(mode, target, source, bytes, to_integer, same);
        case DType::Half: return combine_run<std::uint16_t>(mode, target, source, bytes, from_half, half_from_double);
        case DType::Bfloat16:
            return combine_run<std::uint16_t>(mode, target, source, bytes, from_bfloat16, bfloat16_from_double);
        default: return combine_run<float>(mode, target, source, bytes, same, one_nan);
    }
}

}  // namespace

void require_aligned(const Instruction& instruction, const Operand& operand, const char* role, std::int64_t alignment) {
    if (operand.space == Space::BiasTable || operand.space == Space::FixpipeBuffer) alignment = 2 * kBlockBytes;
    if (operand.address.value % alignment == 0) return;
    throw Fault(FaultKind::Misaligned,
                fmt::format("{}'s {} is at {} address {}, which is not a multiple of {}", instruction.name, role,
                            name_of(operand.space), operand.address.value, alignment),
                "offset a local tensor by whole blocks only");
}

void check_copy_address(Instruction& instruction, const Operand& operand, const char* role, bool typed) {
    if (operand.space != Space::Gm) return require_aligned(instruction, operand, role);
    const std::int64_t element = size_of(operand.dtype).value;
    if (operand.address.value % element == 0) return;
    instruction.note(
        {FaultKind::Misaligned,
         fmt::format("{}'s {} is at a GM address that is not a multiple of {}", instruction.name, role, element),
         "use DataCopyPad, which takes any GM address", typed ? Effect::Undefined : Effect::Harmless});
}

AccessMode destination_mode(Instruction& instruction) {
    if (!is_atomic(instruction)) return AccessMode::Write;
    constexpr DTypeSet kTypes{DType::Int8, DType::Int16, DType::Int32, DType::Half, DType::Bfloat16, DType::Float};
    if (!kTypes.contains(atomic_type(instruction))) {
        instruction.note({FaultKind::BadParameter,
                          fmt::format("the chip has no atomic write of {}", name_of(atomic_type(instruction))),
                          "atomic writes take int8_t, int16_t, int32_t, half, bfloat16_t or float", Effect::Undefined});
    }
    return AccessMode::Atomic;
}

void deliver(const Instruction& instruction, Storage& target, Address to, const Storage& source, Range from) {
    if (!is_atomic(instruction)) return target.copy_from(to, source, from);
    combine(instruction.modes.atomic, atomic_type(instruction), target.at(to), source.at(from.begin),
            static_cast<std::size_t>(from.size().value));
    // A sum is uninitialised if either part is.
    source.for_each_uninit_run(from, [&](Range run) {
        target.set_uninit({to + (run.begin - from.begin), to + (run.end - from.begin)}, true);
    });
}

}  // namespace ascsim
