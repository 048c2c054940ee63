// Converts packed elements to and from the two types that all arithmetic is done in: float and int64_t.
// A call takes at most kBatchLanes of them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "models/isa/instruction.h"
#include "models/isa/narrow_float.h"
#include "models/isa/tiny_float.h"

namespace ascsim {

constexpr int kBatchLanes = 512;

template <class T>
T element_at(const std::byte* elements, std::int64_t index) {
    T value;
    std::memcpy(&value, elements + index * static_cast<std::int64_t>(sizeof(T)), sizeof(T));
    return value;
}

template <class T>
void set_element(std::byte* elements, std::int64_t index, T value) {
    std::memcpy(elements + index * static_cast<std::int64_t>(sizeof(T)), &value, sizeof(T));
}

/// The other bits of the CTRL register that the vector unit obeys.
constexpr bool integer_arithmetic_saturates(const Modes& modes) { return (modes.control >> 53 & 1) != 0; }
constexpr bool integer_casts_saturate(const Modes& modes) { return (modes.control >> 59 & 1) == 0; }
constexpr bool keeps_nan(const Modes& modes) { return (modes.control >> 50 & 1) != 0; }

/// From a floating-point type of at most 32 bits, exactly.
void load_elements(DType type, const void* elements, float* values, int count);
/// From an integer type.
void load_elements(DType type, const void* elements, std::int64_t* values, int count);

/// To any type. Every NaN becomes the chip's own. With `saturate` an integer, half or bfloat16 that is out of range
/// becomes the nearest finite value, and NaN zero.
void store_elements(DType type, const float* values, void* elements, int count, bool saturate,
                    Rounding rounding = Rounding::NearestEven);
/// To an integer type. Without `saturate` the high bits are dropped.
void store_elements(DType type, const std::int64_t* values, void* elements, int count, bool saturate);

constexpr Overflow overflow_for(bool saturate, bool keep_nan) {
    return !saturate ? Overflow::Ieee : keep_nan ? Overflow::SaturateKeepNan : Overflow::Saturate;
}
/// To a floating-point type of 8 or 4 bits.
void store_tiny_floats(DType type, const float* values, void* elements, int count, Overflow overflow,
                       Rounding rounding);
/// To hifloat8, as CAST_HYBRID does with values of the type `source`.
void store_hybrid(DType source, const float* values, void* elements, int count, Overflow overflow);

/// The bits of one value as a half or a bfloat16, with `saturate` as above.
std::uint16_t encode_narrow(FloatFormat format, double value, bool saturate, Rounding rounding = Rounding::NearestEven);

/// Rounds in place, as storing to half and loading again would.
void round_to_half(float* values, int count, bool saturate);
void round_to_integral(float* values, int count, Rounding rounding);

}  // namespace ascsim
