#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <utility>
#include <vector>

#include "models/isa/fault.h"
#include "models/isa/narrow_float.h"
#include "models/isa/rule_text.h"
#include "models/ops/acceptance.h"
#include "models/ops/copy/copy.h"
#include "models/ops/copy/copy_rules.h"
#include "models/ops/elements.h"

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
    // Minus zero counts as less than zero.
    if (present == arriving) return std::signbit(present) == (mode == AtomicMode::Min) ? present : arriving;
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

void combine(const Modes& modes, DType type, std::byte* target, const std::byte* source, std::size_t bytes) {
    const AtomicMode mode = modes.atomic;
    const auto same = [](auto value) { return value; };
    // Hosts differ in the sign and the payload of the NaN that a sum gives.
    const auto one_nan = [](float value) {
        return std::isnan(value) ? std::bit_cast<float>(kFloatFormat.nan()) : value;
    };
    const auto to_integer = [](auto value) { return static_cast<std::int64_t>(value); };
    const auto from_half = [](std::uint16_t bits) { return static_cast<double>(half_to_float(bits)); };
    const auto from_bfloat16 = [](std::uint16_t bits) { return static_cast<double>(bfloat16_to_float(bits)); };
    const auto to_half = [&](double value) { return encode_narrow(kHalfFormat, value, modes.saturates()); };
    const auto to_bfloat16 = [&](double value) { return encode_narrow(kBfloat16Format, value, modes.saturates()); };
    switch (type) {
        case DType::Int8: return combine_run<std::int8_t>(mode, target, source, bytes, to_integer, same);
        case DType::Int16: return combine_run<std::int16_t>(mode, target, source, bytes, to_integer, same);
        case DType::Int32: return combine_run<std::int32_t>(mode, target, source, bytes, to_integer, same);
        case DType::Half: return combine_run<std::uint16_t>(mode, target, source, bytes, from_half, to_half);
        case DType::Bfloat16:
            return combine_run<std::uint16_t>(mode, target, source, bytes, from_bfloat16, to_bfloat16);
        default: return combine_run<float>(mode, target, source, bytes, same, one_nan);
    }
}

constexpr DTypeSet kOlderAtomicTypes{DType::Int16, DType::Half, DType::Float};
constexpr std::pair<const CallRule*, DTypeSet> kAtomicTypes[] = {
    {&rules::kAtomicTypesOnA2, kOlderAtomicTypes | DTypeSet{DType::Int8, DType::Int32, DType::Bfloat16}},
    {&rules::kAtomicTypesOn310B, kOlderAtomicTypes | DTypeSet{DType::Int32}},
    {&rules::kAtomicTypesOn310P, kOlderAtomicTypes},
    {&rules::kAtomicTypesOn910A, {DType::Float}},
};

}  // namespace

void require_aligned(const Instruction& instruction, const Operand& operand, const char* role, std::int64_t alignment) {
    if (operand.space == Space::BiasTable || operand.space == Space::FixpipeBuffer) alignment = 2 * kBlockBytes;
    if (operand.address.value % alignment == 0) return;
    throw breach_of(rules::kCopyLocalAlignment, instruction.name,
                    fmt::format("its {} is at {} address {}, which is not a multiple of {}", role,
                                name_of(operand.space), operand.address.value, alignment));
}

void check_copy_address(Instruction& instruction, const ChipSpec& chip, const Operand& operand, const char* role,
                        bool typed) {
    if (operand.space != Space::Gm) return require_aligned(instruction, operand, role);
    const std::int64_t element = size_of(operand.dtype).value;
    if (operand.address.value % element == 0) return;
    hold(instruction, chip, typed ? rules::kCopyTypedGmAlignment : rules::kCopyGmAlignment, false,
         fmt::format("the address of its {} is not a multiple of {}", role, element));
}

AccessMode destination_mode(Instruction& instruction, const ChipSpec& chip) {
    if (!is_atomic(instruction)) return AccessMode::Write;
    const AtomicMode mode = instruction.modes.atomic;
    hold(instruction, chip, rules::kAtomicExtremeAbsent, mode == AtomicMode::Add,
         mode == AtomicMode::Max ? "SetAtomicMax is enabled" : "SetAtomicMin is enabled");
    const DType type = atomic_type(instruction);
    for (const auto& [rule, types] : kAtomicTypes) {
        if (!types.contains(type))
            hold(instruction, chip, *rule, false, fmt::format("the element type is {}", name_of(type)));
    }
    return AccessMode::Atomic;
}

bool overwrites_itself(const Instruction& instruction) {
    // No local memory has more blocks.
    constexpr std::int64_t kMostRuns = 1 << 15;
    std::vector<Range> runs;
    for (const Access& access : instruction.footprint) {
        if (access.mode == AccessMode::Write && std::ssize(runs) + access.runs() <= kMostRuns)
            access.for_each_run([&](Range run) { runs.push_back(run); });
    }
    std::sort(runs.begin(), runs.end(), [](Range a, Range b) { return a.begin < b.begin; });
    return std::adjacent_find(runs.begin(), runs.end(), [](Range a, Range b) { return b.begin < a.end; }) != runs.end();
}

void deliver(const Instruction& instruction, Storage& target, Address to, const Storage& source, Range from) {
    if (!is_atomic(instruction)) return target.copy_from(to, source, from);
    combine(instruction.modes, atomic_type(instruction), target.at(to), source.at(from.begin),
            static_cast<std::size_t>(from.size().value));
    // A sum is uninitialised if either part is.
    source.for_each_uninit_run(from, [&](Range run) {
        target.set_uninit({to + (run.begin - from.begin), to + (run.end - from.begin)}, true);
    });
}

}  // namespace ascsim
