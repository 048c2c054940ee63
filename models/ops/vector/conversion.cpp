// Cast, and the conversions that scale as they go.
#include <fmt/core.h>

#include <cmath>
#include <span>
#include <string>

#include "models/ops/acceptance.h"
#include "models/ops/elements.h"
#include "models/ops/vector/sweep.h"
#include "models/ops/vector/vector_rules.h"

namespace ascsim {
namespace {
namespace conversion {

using Mode = CastParameters::Mode;

Mode mode_of(const Instruction& instruction) { return std::get<CastParameters>(instruction.parameters).mode; }

/// The device has code for each pair of types, which issues nothing for a mode that the pair lacks.
void complain_of_cast(Instruction& instruction, const ChipSpec& chip, CastModes modes) {
    const DType from = instruction.src().dtype;
    const std::string pair = fmt::format("from {} to {}", name_of(from), name_of(instruction.dst().dtype));
    std::string choices;
    const auto offer = [&](std::string_view choice) {
        choices += fmt::format("{}{}", choices.empty() ? "" : ", ", choice);
    };
    if (modes.empty()) {
        for (const DTypeRow& other : kDTypeRows) {
            if (!generation_of(chip).types.cast_modes(from, other.type).empty()) offer(other.name);
        }
        reject_call(instruction, fmt::format("{} does not exist on {}", pair, chip.name),
                    choices.empty() ? "" : fmt::format("{} converts to {}", name_of(from), choices));
    }
    for (std::size_t mode = 0; mode < kRoundModeNames.size(); ++mode) {
        if (modes.contains(static_cast<Mode>(mode))) offer(kRoundModeNames[mode]);
    }
    const std::string_view given = kRoundModeNames[index_of(mode_of(instruction))];
    tolerate(instruction, Effect::Skipped,
             fmt::format("{} does not take {} on {}, and does nothing", pair, given, chip.name), "it takes " + choices);
}

bool casts_onto_itself(const Operand& dst, const Operand& src) {
    return dst.dtype == src.dtype && dst.address == src.address && dst.block_stride == src.block_stride &&
           dst.repeat_stride == src.repeat_stride;
}

bool splits_a_pair(LaneMask lanes) {
    constexpr std::uint64_t kEven = 0x5555555555555555;
    return ((lanes ^ lanes >> 1) & mask_of(kEven, kEven)) != 0;
}

/// The scale is one until it is set. Without global saturation, the tensor calls ask for saturation themselves.
void follow_950_controls(Instruction& instruction) {
    constexpr std::uint64_t kWrapsIntegers = 1ULL << 59;
    if (instruction.scalar == 0) instruction.scalar = half_from_double(1);
    if ((instruction.modes.control & Modes::kGlobalSaturationBit) == 0)
        instruction.modes.control &= ~(Modes::kInfNanBit | kWrapsIntegers);
}

void prepare_cast(Instruction& instruction, const ChipSpec& chip) {
    const Generation& generation = generation_of(chip);
    const Mode mode = mode_of(instruction);
    require_choice(instruction, "a RoundMode", static_cast<std::int64_t>(mode), 0, kRoundModeNames.size() - 1);
    const CastModes modes = generation.types.cast_modes(instruction.src().dtype, instruction.dst().dtype);
    if (!modes.contains(mode)) {
        complain_of_cast(instruction, chip, modes);
        // With CAST_NONE, no change is what was asked for.
        if (mode == Mode::None && casts_onto_itself(instruction.dst(), instruction.src())) return;
    }
    if (generation.units.vector_functions) follow_950_controls(instruction);
    if (!generation.units.deq_scale_register) instruction.scalar = half_from_double(1);
    const Sweep sweep(instruction, 1);
    if (bits_of(instruction.src().dtype) == 4 || bits_of(instruction.dst().dtype) == 4)
        hold(instruction, chip, rules::kNibblePairs, sweep.lanes().repeats == 0 || !splits_a_pair(sweep.lanes().last));
    sweep.prepare(instruction);
}

Rounding rounding_of(const Instruction& instruction) {
    return static_cast<Rounding>(std::max<std::int64_t>(static_cast<std::int64_t>(mode_of(instruction)) - 1, 0));
}

void store_cast(const Batch& batch, const float* values) {
    const Instruction& instruction = batch.instruction;
    const DType to = instruction.dst().dtype;
    const bool saturate = is_real(to) ? instruction.modes.saturates() : integer_casts_saturate(instruction.modes);
    if (!is_tiny_float(to))
        return store_elements(to, values, batch.out, batch.count, saturate, rounding_of(instruction));
    const Overflow overflow = overflow_for(saturate, keeps_nan(instruction.modes) && kFp8Types.contains(to));
    if (mode_of(instruction) == Mode::Hybrid)
        return store_hybrid(instruction.src().dtype, values, batch.out, batch.count, overflow);
    store_tiny_floats(to, values, batch.out, batch.count, overflow, rounding_of(instruction));
}

void cast_reals(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    std::array<float, kBatchLanes> values;
    load_elements(instruction.src().dtype, batch.in[0], values.data(), batch.count);
    if (instruction.src().dtype == instruction.dst().dtype) {
        // The chip turns -0 into +0.
        for (int i = 0; i < batch.count; ++i) values[i] += 0.0F;
        round_to_integral(values.data(), batch.count, rounding_of(instruction));
    }
    store_cast(batch, values.data());
}

std::uint16_t scale_to_half(const Instruction& instruction, std::int64_t value) {
    const double scale = half_to_float(static_cast<std::uint16_t>(instruction.scalar));
    return encode_narrow(kHalfFormat, static_cast<double>(value) * scale, instruction.modes.saturates());
}

void scale_int32s(Batch& batch) {
    for (int i = 0; i < batch.count; ++i) {
        set_element(batch.out, i, scale_to_half(batch.instruction, element_at<std::int32_t>(batch.in[0], i)));
    }
}

void cast_integers(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const DType to = instruction.dst().dtype;
    if (instruction.src().dtype == DType::Int32 && to == DType::Half) return scale_int32s(batch);
    std::array<std::int64_t, kBatchLanes> integers;
    load_elements(instruction.src().dtype, batch.in[0], integers.data(), batch.count);
    if (!is_real(to)) {
        return store_elements(to, integers.data(), batch.out, batch.count, integer_casts_saturate(instruction.modes));
    }
    // Whatever goes on to half is exact as a float, so nothing is rounded twice.
    const Rounding rounding = rounding_of(instruction);
    std::array<float, kBatchLanes> values;
    std::transform(integers.begin(), integers.begin() + batch.count, values.begin(), [rounding](std::int64_t integer) {
        return rounding == Rounding::NearestEven
                   ? static_cast<float>(integer)
                   : std::bit_cast<float>(encode_integer(kFloatFormat, integer, rounding));
    });
    store_cast(batch, values.data());
}

/// To the nearest double in the direction that the mode gives.
double round_to_double(std::int64_t integer, Rounding rounding) {
    const auto nearest = static_cast<double>(integer);
    const auto excess = static_cast<__int128_t>(nearest) - integer;
    if (excess == 0 || rounding == Rounding::NearestEven) return nearest;
    const double other = std::nextafter(nearest, excess > 0 ? -HUGE_VAL : HUGE_VAL);
    const double outer = std::fabs(other) > std::fabs(nearest) ? other : nearest;
    if (rounding == Rounding::NearestAway) return static_cast<__int128_t>(other) - integer == -excess ? outer : nearest;
    const bool down = rounding == Rounding::Floor || (rounding == Rounding::Truncate && integer > 0);
    return down ? std::min(nearest, other) : std::max(nearest, other);
}

void cast_doubles(Batch& batch) {
    const DType to = batch.instruction.dst().dtype;
    const Rounding rounding = rounding_of(batch.instruction);
    for (int i = 0; i < batch.count; ++i) {
        const auto value = element_at<double>(batch.in[0], i);
        if (to == DType::Double) {
            set_element(batch.out, i, round_to_double(element_at<std::int64_t>(batch.in[0], i), rounding));
        } else if (to == DType::Float) {
            set_element<std::uint32_t>(batch.out, i, encode_double(kFloatFormat, value, rounding));
        } else if (to == DType::Bfloat16) {
            set_element(batch.out, i, encode_narrow(kBfloat16Format, value, false, rounding));
        } else {
            const std::int64_t whole = std::fabs(value) < 0x1p63 ? static_cast<std::int64_t>(value)
                                       : std::isnan(value)       ? 0
                                       : value < 0               ? INT64_MIN
                                                                 : INT64_MAX;
            store_elements(to, &whole, batch.out + size_of(to, i).value, 1, true);
        }
    }
}

void cast_complex(Batch& batch) {
    const Instruction& instruction = batch.instruction;
    const DType from = instruction.src().dtype;
    const DType to = instruction.dst().dtype;
    for (int i = 0; i < batch.count; ++i) {
        std::array<float, 2> parts{};
        load_elements(part_of(from), batch.in[0] + size_of(from, i).value, parts.data(), 2);
        if (from == to) round_to_integral(parts.data(), 2, rounding_of(instruction));
        store_elements(part_of(to), parts.data(), batch.out + size_of(to, i).value, 2, instruction.modes.saturates(),
                       rounding_of(instruction));
    }
}

void execute_cast(const Instruction& instruction, CoreState& core) {
    if (is_complex(instruction.src().dtype)) return Sweep(instruction, 1).run(instruction, core, cast_complex);
    if (instruction.src().dtype == DType::Double || instruction.dst().dtype == DType::Double)
        return Sweep(instruction, 1).run(instruction, core, cast_doubles);
    Sweep(instruction, 1).run(instruction, core, is_real(instruction.src().dtype) ? cast_reals : cast_integers);
}

void require_source(const Instruction& instruction, DType type) {
    if (instruction.src().dtype == type) return;
    reject_call(instruction, fmt::format("cannot produce {} from {}", name_of(instruction.dst().dtype),
                                         name_of(instruction.src().dtype)));
}

/// The scalar is the DEQSCALE register.
void prepare_add_scale(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    require_source(instruction, DType::Int32);
    Sweep(instruction, 2).prepare(instruction);
}

void execute_add_scale(const Instruction& instruction, CoreState& core) {
    Sweep(instruction, 2).run(instruction, core, [](Batch& batch) {
        for (int i = 0; i < batch.count; ++i) {
            const auto sum = element_at<std::uint32_t>(batch.in[0], i) + element_at<std::uint32_t>(batch.in[1], i);
            const std::uint16_t scaled = scale_to_half(batch.instruction, static_cast<std::int32_t>(sum));
            set_element<std::uint16_t>(batch.out, i, (scaled & kHalfFormat.sign_bit()) != 0 ? 0 : scaled);
        }
    });
}

constexpr int kDequantLanes = 16;

std::uint8_t quantise(std::int16_t value, std::uint64_t setting) {
    // The scale has only ten bits of fraction, and the offset and the scaled value nine bits in all.
    const double scale = std::bit_cast<float>(static_cast<std::uint32_t>(setting) & 0xffffe000U);
    const auto offset = static_cast<double>(static_cast<std::int64_t>(setting << 18) >> 55);
    const double scaled = std::nearbyint(value * scale);
    const double sum = (std::isnan(scaled) ? 0 : std::clamp(scaled, -256.0, 255.0)) + offset;
    const bool is_signed = (setting >> 46 & 1) != 0;
    return static_cast<std::uint8_t>(
        static_cast<int>(is_signed ? std::clamp(sum, -128.0, 127.0) : std::clamp(sum, 0.0, 255.0)));
}

void quantise_int16s(Batch& batch) {
    const Operand& table = batch.instruction.src(1);
    for (int i = 0; i < batch.count; ++i) {
        const std::uint64_t setting =
            table.space == Space::None
                ? batch.instruction.scalar
                : element_at<std::uint64_t>(batch.core.memory(table).at(table.address), i % kDequantLanes);
        set_element(batch.out, i, quantise(element_at<std::int16_t>(batch.in[0], i), setting));
    }
}

Sweep dequant_sweep(const Instruction& instruction) {
    if (instruction.dst().dtype == DType::Half) return {instruction, 1};
    Layout out = Layout::of(instruction, 0);
    out.lanes_per_block = kDequantLanes;
    if (std::get<DequantParameters>(instruction.parameters).upper_half != 0)
        out.address = out.address + Bytes(kDequantLanes);
    Sweep sweep(LaneSet::of(instruction, kMaxLanes), out);
    sweep.read(Layout::of(instruction, 1));
    return sweep;
}

void prepare_dequant(Instruction& instruction, const ChipSpec& chip) {
    require_on_chip(instruction, chip);
    require_source(instruction, instruction.dst().dtype == DType::Half ? DType::Int32 : DType::Int16);
    dequant_sweep(instruction).prepare(instruction);
    if (instruction.src(1).space != Space::None && instruction.repeats > 0) {
        touch_start(instruction, 2, AccessMode::Read, size_of(DType::Uint64, kDequantLanes));
    }
}

void execute_dequant(const Instruction& instruction, CoreState& core) {
    dequant_sweep(instruction)
        .run(instruction, core, instruction.dst().dtype == DType::Half ? scale_int32s : quantise_int16s);
}

constexpr DTypeSet kCastResults = kFp8Types | kFp4Types | DTypeSet{DType::Hifloat8} | kArithmeticTypes | kByteTypes |
                                  DTypeSet{DType::Int4, DType::Bfloat16, DType::Int64};

constexpr Operation kRows[] = {
    {Opcode::Cast, Pipe::Vector, kCastResults, "cast", prepare_cast, execute_cast},
    {Opcode::CastDequant, Pipe::Vector, kByteTypes | DTypeSet{DType::Half}, "cast", prepare_dequant, execute_dequant},
    {Opcode::AddDeqRelu,
     Pipe::Vector,
     {DType::Half},
     "multiply_add",
     prepare_add_scale,
     execute_add_scale,
     {Trait::UsesReservedUb}},
};

}  // namespace conversion
}  // namespace

std::span<const Operation> conversion_operations() { return conversion::kRows; }

}  // namespace ascsim
