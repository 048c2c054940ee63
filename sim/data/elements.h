// Elements of any dtype as a stream that can be read at any position, and their conversion to and from numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "models/isa/dtype.h"
#include "models/isa/tiny_float.h"

namespace ascsim {

/// How many elements are worked on at a time. A few such chunks of doubles fit the first-level cache.
constexpr std::int64_t kChunkElements = 1024;

/// An element of 4 bits takes a whole byte here, an int4 sign-extended. It is packed only in device memory and in raw
/// files.
struct Elements {
    DType dtype = DType::None;
    /// Writes `count` little-endian elements from position `first` on. It may be called in any order, and
    /// copies of it on several threads at once.
    std::function<void(std::int64_t first, std::int64_t count, std::byte* out)> read;
};

/// The bytes that an element takes in Elements.
constexpr std::int64_t element_bytes(DType type) { return size_of(type).value; }
constexpr std::size_t kWidestElement = size_of(DType::Complex128).value;
/// For half, bfloat16 and float.
constexpr FloatFormat float_format_of(DType type) {
    return type == DType::Half ? kHalfFormat : type == DType::Float ? kFloatFormat : kBfloat16Format;
}

/// From a stream of bytes, as in device memory or a raw file, where two elements of 4 bits share a byte.
Elements unpack(DType type, std::function<void(std::int64_t offset, std::int64_t size, std::byte* out)> read_bytes);
/// The bytes must outlive the result.
Elements elements_in(DType type, std::span<const std::byte> packed);
/// Reads all `count` elements once, and serves them from memory from then on.
Elements in_memory(const Elements& source, std::int64_t count);
/// Complex elements as twice as many real ones, and back. Other elements stay as they are.
Elements split_into_parts(Elements source);
Elements joined_from_parts(Elements parts, DType type);
/// Each element rounded to another type. A real one gets an imaginary part of zero, if the type has one.
Elements converted(Elements source, DType type);

/// Calls `visit(first, count)` for each chunk of `total` elements.
template <class Visit>
void for_each_chunk(std::int64_t total, std::int64_t chunk, Visit&& visit) {
    for (std::int64_t first = 0; first < total; first += chunk)
        visit(first, total - first < chunk ? total - first : chunk);
}

void to_doubles(DType type, const std::byte* elements, std::span<double> values);
/// As many as `values` holds, which is at most kChunkElements.
void read_doubles(const Elements& source, std::int64_t first, std::span<double> values);
/// The largest magnitude, leaving out NaN and the infinities.
double largest_finite(std::span<const double> values);
/// Rounds to nearest, ties to even. An integer that does not fit wraps around, as in NumPy's arithmetic.
void from_doubles(DType type, std::span<const double> values, std::byte* elements);
/// Replaces each value by the one that the type would hold. Infinities and NaN stay, even for an integer type.
void round_to(DType type, std::span<double> values);

/// For a floating-point type of 8 or 4 bits: half a step above its largest value, from where on a number does not fit.
double tiny_float_limit(DType type);

/// For integer types: the 64 bits of an element's value, and of that value wrapped into the type.
std::uint64_t integer_at(DType type, const std::byte* element);
std::uint64_t wrap_integer(DType type, std::uint64_t bits);

}  // namespace ascsim
