#include "models/ops/acceptance.h"

#include <fmt/core.h>

#include <span>
#include <string>

#include "models/isa/fault.h"

namespace ascsim {
namespace {

struct ChipTypes {
    std::string_view operation;
    DTypeSet types;
};

constexpr DTypeSet kAbsent;
constexpr DTypeSet kOnlyHalf{DType::Half};
constexpr DTypeSet kRealsAndInt32 = kRealTypes | DTypeSet{DType::Int32};
constexpr DTypeSet kWithoutBfloat16 = kIntegerTypes | kRealTypes;

/// A chip that has no row of its own for an operation takes Atlas A2's.
constexpr ChipTypes kTypesOnA2[] = {
    {"Abs", kRealTypes},
    {"MulAddDst", kRealTypes},
    {"AddReluCast", kRealTypes | DTypeSet{DType::Int16}},
    {"SubReluCast", kRealTypes | DTypeSet{DType::Int16}},
    {"Compare", kRealsAndInt32},
    {"Compares", kRealsAndInt32},
    {"CompareToRegister", kRealTypes},
    {"Gather", kMovableTypes},
    {"Gatherb", {DType::Uint16, DType::Uint32}},
    {"Scatter", kAbsent},
    {"ProposalConcat", kAbsent},
    {"ProposalExtract", kAbsent},
    {"RpSort16", kAbsent},
    {"MrgSort4", kAbsent},
};

constexpr ChipTypes kTypesOn310B[] = {
    {"Abs", kRealTypes | DTypeSet{DType::Int16}},
    {"MulAddDst", kWithoutBfloat16},
    {"AddRelu", kRealTypes},
    {"SubRelu", kRealTypes},
    {"AddReluCast", kRealTypes},
    {"SubReluCast", kRealTypes},
    {"AddDeqRelu", kAbsent},
    {"CastDequant", kAbsent},
    {"Compare", kRealTypes},
    {"Compares", kWithoutBfloat16},
    {"CompareToRegister", kAbsent},
    {"GetCmpMask", kAbsent},
    {"SetCmpMask", kAbsent},
    {"Brcb", kAbsent},
    {"Gather", kWithoutBfloat16 | kByteTypes},
    {"Gatherb", kMovableTypes | kByteTypes | DTypeSet{DType::Int64}},
    {"GatherMask", kWithoutBfloat16},
    {"Scatter", kWithoutBfloat16 | kByteTypes},
    {"TransposeChannels", kAbsent},
};

constexpr ChipTypes kTypesOn310P[] = {
    {"ShiftLeft", kAbsent},
    {"ShiftRight", kAbsent},
    {"CastDequant", {DType::Int16}},
    {"Copy", kAbsent},
    {"Gatherb", kAbsent},
    {"Compare", kRealTypes},
    {"Compares", kRealTypes},
    {"Brcb", kWithoutBfloat16},
    {"Gather", kWithoutBfloat16},
    {"GatherMask", kWithoutBfloat16},
    {"Scatter", kRealTypes | DTypeSet{DType::Uint16, DType::Uint32}},
    {"Sort32", kAbsent},
    {"MrgSort", kAbsent},
    {"ProposalConcat", kRealTypes},
    {"ProposalExtract", kRealTypes},
    {"RpSort16", kRealTypes},
    {"MrgSort4", kRealTypes},
};

constexpr ChipTypes kTypesOn910A[] = {
    {"Add", kRealsAndInt32},
    {"Sub", kRealsAndInt32},
    {"Mul", kRealsAndInt32},
    {"Max", kRealsAndInt32},
    {"Min", kRealsAndInt32},
    {"Adds", kRealTypes},
    {"Muls", kRealTypes},
    {"Maxs", kAbsent},
    {"Mins", kAbsent},
    {"LeakyRelu", kAbsent},
    {"Relu", kOnlyHalf},
    {"ShiftLeft", kAbsent},
    {"ShiftRight", kAbsent},
    {"AddRelu", kAbsent},
    {"SubRelu", kAbsent},
    {"AddReluCast", kAbsent},
    {"SubReluCast", kAbsent},
    {"MulCast", kAbsent},
    {"MulAddDst", kAbsent},
    {"FusedMulAdd", kAbsent},
    {"MulAddRelu", kAbsent},
    {"AddDeqRelu", kAbsent},
    {"CastDequant", kAbsent},
    {"CreateVecIndex", kAbsent},
    {"Compare", kRealTypes},
    {"Compares", kAbsent},
    {"CompareToRegister", kAbsent},
    {"GetCmpMask", kAbsent},
    {"SetCmpMask", kAbsent},
    {"ReduceRepeat", kOnlyHalf},
    {"ReduceDataBlock", kOnlyHalf},
    {"ReducePairElem", kOnlyHalf},
    {"Copy", kAbsent},
    {"Brcb", kAbsent},
    {"Gather", kAbsent},
    {"Gatherb", kAbsent},
    {"GatherMask", kAbsent},
    {"TransDataTo5HD", kByteTypes | kShortTypes | kOnlyHalf},
    {"TransposeChannels", kAbsent},
    {"Sort32", kAbsent},
    {"MrgSort", kAbsent},
    {"ProposalConcat", kOnlyHalf},
    {"ProposalExtract", kOnlyHalf},
    {"RpSort16", kOnlyHalf},
    {"MrgSort4", kOnlyHalf},
};

const DTypeSet* find_types(std::span<const ChipTypes> rows, std::string_view operation) {
    for (const ChipTypes& row : rows) {
        if (row.operation.size() == operation.size() && row.operation[1] == operation[1] &&
            row.operation == operation) {
            return &row.types;
        }
    }
    return nullptr;
}

std::span<const ChipTypes> differences_from_a2(int arch) {
    switch (arch) {
        case kArch310B: return kTypesOn310B;
        case kArch310P: return kTypesOn310P;
        case kArch910A: return kTypesOn910A;
        default: return {};
    }
}

Fault fault_of(const Instruction& instruction, Effect effect, std::string_view complaint, std::string_view hint) {
    return {FaultKind::BadParameter, fmt::format("{} {}", instruction.name, complaint), std::string(hint), effect};
}

std::string outside_range(std::string_view what, std::int64_t value, std::int64_t low, std::int64_t high) {
    return fmt::format("takes {} from {} to {}, not {}", what, low, high, value);
}

/// What comes of a type that an Atlas A2 does not check, because it runs the call on 16-bit elements in any case.
std::optional<Effect> effect_of_16_bits(const Instruction& instruction) {
    const std::string_view name = instruction.operation->name;
    if (name == "Transpose") return bits_of(instruction.dst().dtype) == 16 ? Effect::Harmless : Effect::Altered;
    if (instruction.lanes.counted && (name == "And" || name == "Or" || name == "Not")) return Effect::Harmless;
    return std::nullopt;
}

}  // namespace

const DTypeSet* types_on_chip(const Operation& operation, int arch) {
    const DTypeSet* own = find_types(differences_from_a2(arch), operation.name);
    return own != nullptr ? own : find_types(kTypesOnA2, operation.name);
}

std::string names_in(DTypeSet types) {
    std::string names;
    for (std::size_t i = 0; i < kDTypeCount; ++i) {
        const auto type = static_cast<DType>(i);
        if (types.contains(type)) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(type));
    }
    return names;
}

void require_type(Instruction& instruction, const ChipSpec& chip) {
    const DTypeSet types = instruction.operation->types;
    const DType type = instruction.dst().dtype;
    if (types.empty() || types.contains(type)) return;
    const std::optional<Effect> effect = chip.npu_arch == kArchA2 ? effect_of_16_bits(instruction) : std::nullopt;
    if (!effect) {
        throw Fault(FaultKind::BadParameter, fmt::format("this chip has no {} of {}", instruction.name, name_of(type)),
                    fmt::format("it takes {}; Cast the data first", names_in(types)));
    }
    const Lanes& lanes = instruction.lanes;
    const std::string extent =
        lanes.counted ? fmt::format(": a count of {} covers {} bytes", lanes.count, 2 * lanes.count) : "";
    tolerate(instruction, *effect,
             fmt::format("does not take {}, and runs on 16-bit elements{}", name_of(type), extent),
             "use ReinterpretCast<uint16_t>() on the operands, and count 16-bit elements");
    for (Operand& operand : instruction.operands) {
        if (operand.dtype == type) operand.dtype = DType::Uint16;
    }
}

void require_on_chip(const Instruction& instruction, const ChipSpec& chip) {
    const DTypeSet* types = types_on_chip(*instruction.operation, chip.npu_arch);
    const DType type = instruction.src().space != Space::None ? instruction.src().dtype : instruction.dst().dtype;
    if (types == nullptr || types->contains(type)) return;
    if (types->empty()) skip_call(instruction, fmt::format("does not exist on {}", chip.name));
    reject_call(instruction, fmt::format("does not take {} on {}", name_of(type), chip.name),
                "it takes " + names_in(*types));
}

void reject_call(const Instruction& instruction, std::string_view complaint, std::string_view hint) {
    throw fault_of(instruction, Effect::Stops, complaint, hint);
}

void skip_call(const Instruction& instruction, std::string_view complaint, std::string_view hint) {
    throw fault_of(instruction, Effect::Skipped, complaint, hint);
}

void tolerate(Instruction& instruction, Effect effect, std::string_view complaint, std::string_view hint) {
    instruction.note(fault_of(instruction, effect, complaint, hint));
}

void require_choice(const Instruction& instruction, std::string_view what, std::int64_t value, std::int64_t low,
                    std::int64_t high) {
    if (value < low || value > high) skip_call(instruction, outside_range(what, value, low, high));
}

void check_amount(Instruction& instruction, std::string_view what, std::int64_t value, std::int64_t most, bool used) {
    if (value >= 0 && value <= most) return;
    if (value < 0 && used) skip_call(instruction, outside_range(what, value, 0, most));
    tolerate(instruction, used ? Effect::Undefined : Effect::Harmless, outside_range(what, value, 0, most),
             used ? "" : "this call does not use the value");
}

void wrap_repeats(Instruction& instruction) {
    const std::int64_t kept = instruction.repeats & kMaxRepeats;
    if (kept == instruction.repeats) return;
    tolerate(instruction, Effect::Altered, outside_range("a repeatTime", instruction.repeats, 0, kMaxRepeats),
             fmt::format("the chip keeps eight bits of it, and runs {} repeats; split the call", kept));
    instruction.repeats = kept;
}

}  // namespace ascsim
