#include "models/ops/acceptance.h"

#include <fmt/core.h>

#include <string>

#include "models/isa/rule_text.h"

namespace ascsim {
namespace {

Fault fault_of(const Instruction& instruction, Effect effect, std::string_view complaint, std::string_view hint) {
    return {FaultKind::BadParameter, fmt::format("{} {}", instruction.name, complaint), std::string(hint), effect};
}

std::string outside_range(std::string_view what, std::int64_t value, std::int64_t low, std::int64_t high) {
    return fmt::format("takes {} from {} to {}, not {}", what, low, high, value);
}

/// What comes of a type that the device does not check, because it runs the call on 16-bit elements in any case.
std::optional<Effect> effect_of_16_bits(const Instruction& instruction, const ChipSpec& chip) {
    if (!generation_of(chip).features.casts_to_16_bits) return std::nullopt;
    if (instruction.operation->has(Trait::AlwaysOn16Bits))
        return bits_of(instruction.dst().dtype) == 16 ? Effect::Harmless : Effect::Altered;
    if (instruction.lanes.counted && instruction.operation->has(Trait::CountFormOn16Bits)) return Effect::Harmless;
    return std::nullopt;
}

}  // namespace

std::string names_in(DTypeSet types) {
    std::string names;
    for (std::size_t i = 0; i < kDTypeCount; ++i) {
        const auto type = static_cast<DType>(i);
        if (types.contains(type)) names += fmt::format("{}{}", names.empty() ? "" : ", ", name_of(type));
    }
    return names;
}

void require_type(Instruction& instruction, const ChipSpec& chip) {
    const DType type = instruction.dst().dtype;
    if (instruction.operation->types.empty() || instruction.operation->types.contains(type)) return;
    const DTypeSet types =
        instruction.operation->types | generation_of(chip).types.added(instruction.operation->opcode);
    if (types.contains(type)) return;
    const std::optional<Effect> effect = effect_of_16_bits(instruction, chip);
    if (!effect) {
        throw Fault(FaultKind::BadParameter,
                    fmt::format("this chip does not support {} for {}", instruction.name, name_of(type)),
                    fmt::format("the supported types are {}; Cast the data first", names_in(types)));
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
    const DTypeSet* types = generation_of(chip).types.sources(instruction.operation->opcode);
    const DType type = instruction.src().space != Space::None ? instruction.src().dtype : instruction.dst().dtype;
    if (types == nullptr || types->contains(type)) return;
    if (types->empty()) skip_call(instruction, fmt::format("does not exist on {}", chip.name));
    reject_call(instruction, fmt::format("does not take {} on {}", name_of(type), chip.name),
                "it takes " + names_in(*types));
}

bool hold(Instruction& instruction, const ChipSpec& chip, const CallRule& rule, bool holds, std::string_view found) {
    if (holds || !rule.applies_to(generation_of(chip).names.soc_version)) return true;
    if (rule.effect <= Effect::Skipped) throw breach_of(rule, instruction.name, found);
    instruction.note(breach_of(rule, instruction.name, found));
    return false;
}

bool hold_value(Instruction& instruction, const ChipSpec& chip, const CallRule& rule, std::int64_t value) {
    return rule.allowed.contains(value) || hold(instruction, chip, rule, false, fmt::format("it is {}", value));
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

}  // namespace ascsim
