#include "sim/data/elements.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <stdexcept>
#include <utility>

#include "models/ops/elements.h"
#include "models/ops/simd.h"

namespace ascsim {
namespace {

static_assert(std::endian::native == std::endian::little, "tensors are little-endian, as on the chip");

template <class Stored, class Convert>
void widen_elements(const std::byte* elements, std::span<double> values, Convert convert) {
    run_vectorised([=] {
        for (std::size_t i = 0; i < values.size(); ++i) {
            Stored element;
            std::memcpy(&element, elements + i * sizeof element, sizeof element);
            values[i] = static_cast<double>(convert(element));
        }
    });
}

template <class Stored>
void widen_elements(const std::byte* elements, std::span<double> values) {
    widen_elements<Stored>(elements, values, [](Stored element) { return element; });
}

void widen_narrow_floats(DType type, const std::byte* elements, std::span<double> values) {
    std::array<float, kBatchLanes> floats;
    for_each_chunk(std::ssize(values), kBatchLanes, [&](std::int64_t first, std::int64_t count) {
        load_elements(type, elements + first * element_bytes(type), floats.data(), static_cast<int>(count));
        widen_elements<float>(std::as_bytes(std::span(floats)).data(), values.subspan(first, count));
    });
}

template <class Convert>
void narrow_values(std::span<const double> values, std::byte* elements, Convert convert) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto element = convert(values[i]);
        std::memcpy(elements + i * sizeof element, &element, sizeof element);
    }
}

/// Without branches on the data: adding and taking away a large power of two makes the hardware round at the right bit.
void round_to_format(FloatFormat format, std::span<double> values) {
    constexpr std::uint64_t kExponentBits = 0x7ffULL << 52;
    const double least_normal = std::ldexp(1.0, 1 - format.bias());
    const double overflow = std::ldexp(2.0, format.bias());
    const double shift = std::ldexp(1.0, 52 - format.fraction_bits);
    // What rounds past the largest finite value overflows when it is scaled up, and stays infinite.
    const double headroom = std::ldexp(1.0, 1023 - format.bias());
    run_vectorised([=] {
        for (double& value : values) {
            const auto power = std::bit_cast<double>(std::bit_cast<std::uint64_t>(value) & kExponentBits);
            const double raised = power > least_normal ? power : least_normal;
            const double large = (raised < overflow ? raised : overflow) * shift;
            const double rounded = (std::abs(value) + large) - large;
            value = std::copysign(rounded * headroom * (1 / headroom), value);
        }
    });
}

std::uint64_t round_to_integer(DType type, double value) {
    if (type == DType::Bool) return value != 0 ? 1 : 0;
    if (!std::isfinite(value)) return 0;
    double magnitude = std::rint(std::abs(value));
    if (magnitude >= 0x1p64) magnitude = std::fmod(magnitude, 0x1p64);
    const auto bits = static_cast<std::uint64_t>(magnitude);
    return wrap_integer(type, value < 0 ? 0 - bits : bits);
}

void round_to_integers(DType type, std::span<double> values) {
    const bool is_signed = is_signed_integer(type);
    for (double& value : values) {
        if (!std::isfinite(value) && type != DType::Bool) continue;
        // The largest 64-bit integers become a power of two as doubles, and must not wrap around for that.
        if (bits_of(type) == 64 && value == (is_signed ? 0x1p63 : 0x1p64)) continue;
        const std::uint64_t bits = round_to_integer(type, value);
        value = is_signed ? static_cast<double>(static_cast<std::int64_t>(bits)) : static_cast<double>(bits);
    }
}

/// What is too large becomes infinite, whether or not the type has such a value.
void round_to_tiny_float(DType type, std::span<double> values) {
    const double limit = tiny_float_limit(type);
    for (double& value : values) {
        if (std::isnan(value)) continue;
        value = std::abs(value) >= limit ? std::copysign(std::numeric_limits<double>::infinity(), value)
                                         : tiny_to_float(type, tiny_from_double(type, value));
    }
}

Elements with_imaginary_zeros(Elements reals, DType type) {
    return {type, [from = std::move(reals)](std::int64_t first, std::int64_t count, std::byte* out) {
                const std::int64_t width = element_bytes(from.dtype);
                from.read(first, count, out);
                for (std::int64_t i = count; i-- > 0;) {
                    std::memmove(out + 2 * i * width, out + i * width, static_cast<std::size_t>(width));
                    std::fill_n(out + (2 * i + 1) * width, width, std::byte{0});
                }
            }};
}

}  // namespace

std::uint64_t wrap_integer(DType type, std::uint64_t bits) {
    if (type == DType::Bool) return bits != 0 ? 1 : 0;
    const int spare = 64 - bits_of(type);
    if (is_signed_integer(type)) return static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare);
    return bits << spare >> spare;
}

std::uint64_t integer_at(DType type, const std::byte* element) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, element, static_cast<std::size_t>(element_bytes(type)));
    return wrap_integer(type, bits);
}

void to_doubles(DType type, const std::byte* elements, std::span<double> values) {
    switch (type) {
        case DType::None:
        case DType::Uint1:
        case DType::Uint8: return widen_elements<std::uint8_t>(elements, values);
        case DType::Bool: return widen_elements<std::uint8_t>(elements, values, [](auto byte) { return byte != 0; });
        case DType::Int4:
        case DType::Int8: return widen_elements<std::int8_t>(elements, values);
        case DType::Int16: return widen_elements<std::int16_t>(elements, values);
        case DType::Uint16: return widen_elements<std::uint16_t>(elements, values);
        case DType::Int32: return widen_elements<std::int32_t>(elements, values);
        case DType::Uint32: return widen_elements<std::uint32_t>(elements, values);
        case DType::Int64: return widen_elements<std::int64_t>(elements, values);
        case DType::Uint64: return widen_elements<std::uint64_t>(elements, values);
        case DType::Half:
        case DType::Bfloat16: return widen_narrow_floats(type, elements, values);
        case DType::Fp8E4M3:
        case DType::Fp8E5M2:
        case DType::Fp8E8M0:
        case DType::Hifloat8:
        case DType::Fp4E2M1:
        case DType::Fp4E1M2:
            return widen_elements<std::uint8_t>(elements, values, [=](auto bits) { return tiny_to_float(type, bits); });
        case DType::Float: return widen_elements<float>(elements, values);
        case DType::Double: return widen_elements<double>(elements, values);
        case DType::Complex32:
        case DType::Complex64:
        case DType::Complex128: throw std::logic_error("a complex number is read as its two parts");
    }
}

void read_doubles(const Elements& source, std::int64_t first, std::span<double> values) {
    std::array<std::byte, kChunkElements * sizeof(double)> raw;
    source.read(first, std::ssize(values), raw.data());
    to_doubles(source.dtype, raw.data(), values);
}

double largest_finite(std::span<const double> values) {
    double largest = 0;
    for (const double value : values) largest = std::isfinite(value) ? std::max(largest, std::abs(value)) : largest;
    return largest;
}

void from_doubles(DType type, std::span<const double> values, std::byte* elements) {
    const auto as_integers = [&]<class Stored>(Stored /*type*/) {
        narrow_values(values, elements,
                      [&](double value) { return static_cast<Stored>(round_to_integer(type, value)); });
    };
    if (is_tiny_float(type))
        return narrow_values(values, elements, [=](double x) { return tiny_from_double(type, x); });
    if (type == DType::Half) return narrow_values(values, elements, half_from_double);
    if (type == DType::Bfloat16) return narrow_values(values, elements, bfloat16_from_double);
    if (type == DType::Float) return narrow_values(values, elements, [](double x) { return static_cast<float>(x); });
    if (type == DType::Double) return narrow_values(values, elements, [](double x) { return x; });
    switch (element_bytes(type)) {
        case 1: return as_integers(std::uint8_t{});
        case 2: return as_integers(std::uint16_t{});
        case 4: return as_integers(std::uint32_t{});
        default: return as_integers(std::uint64_t{});
    }
}

double tiny_float_limit(DType type) {
    const auto below = [type](double value) -> double {
        return tiny_to_float(type, tiny_from_double(type, value, Rounding::Truncate, Overflow::Saturate));
    };
    const double largest = below(std::numeric_limits<double>::max());
    return largest + (largest - below(std::nextafter(largest, 0))) / 2;
}

void round_to(DType type, std::span<double> values) {
    if (is_tiny_float(type)) round_to_tiny_float(type, values);
    if (type == DType::Half) round_to_format(kHalfFormat, values);
    if (type == DType::Bfloat16) round_to_format(kBfloat16Format, values);
    if (type == DType::Float) round_to_format(kFloatFormat, values);
    if (!is_real(type)) round_to_integers(type, values);
}

Elements unpack(DType type, std::function<void(std::int64_t, std::int64_t, std::byte*)> read_bytes) {
    return {type, [type, read = std::move(read_bytes)](std::int64_t first, std::int64_t count, std::byte* out) {
                if (count == 0) return;
                const int width = bits_of(type);
                if (width >= 8) return read(first * element_bytes(type), count * element_bytes(type), out);
                const std::int64_t skipped = first * width % 8;
                std::vector<std::byte> packed(static_cast<std::size_t>(divide_up(skipped + count * width, 8)));
                read(first * width / 8, std::ssize(packed), packed.data());
                for (std::int64_t i = 0; i < count; ++i) {
                    const auto bit = static_cast<std::size_t>(skipped + i * width);
                    const auto bits = std::to_integer<std::uint64_t>(packed[bit / 8]) >> (bit % 8);
                    out[i] = static_cast<std::byte>(wrap_integer(type, bits));
                }
            }};
}

Elements elements_in(DType type, std::span<const std::byte> packed) {
    return unpack(type, [packed](std::int64_t offset, std::int64_t size, std::byte* out) {
        std::copy_n(packed.data() + offset, size, out);
    });
}

Elements in_memory(const Elements& source, std::int64_t count) {
    const std::int64_t width = element_bytes(source.dtype);
    auto bytes = std::make_shared<std::vector<std::byte>>(static_cast<std::size_t>(count * width));
    source.read(0, count, bytes->data());
    return {source.dtype, [bytes, width](std::int64_t first, std::int64_t length, std::byte* out) {
                std::copy_n(bytes->data() + first * width, length * width, out);
            }};
}

Elements split_into_parts(Elements source) {
    if (!is_complex(source.dtype)) return source;
    const DType part = part_of(source.dtype);
    return {part, [from = std::move(source), width = element_bytes(part)](std::int64_t first, std::int64_t count,
                                                                          std::byte* out) {
                const std::int64_t whole = divide_up(first % 2 + count, 2);
                std::vector<std::byte> pairs(static_cast<std::size_t>(2 * whole * width));
                from.read(first / 2, whole, pairs.data());
                std::copy_n(pairs.data() + first % 2 * width, count * width, out);
            }};
}

Elements joined_from_parts(Elements parts, DType type) {
    if (!is_complex(type)) return parts;
    return {type, [from = std::move(parts)](std::int64_t first, std::int64_t count, std::byte* out) {
                from.read(2 * first, 2 * count, out);
            }};
}

Elements converted(Elements source, DType type) {
    if (source.dtype == type) return source;
    if (is_complex(source.dtype))
        return joined_from_parts(converted(split_into_parts(std::move(source)), part_of(type)), type);
    if (is_complex(type)) return with_imaginary_zeros(converted(std::move(source), part_of(type)), type);
    return {type, [type, from = std::move(source)](std::int64_t first, std::int64_t total, std::byte* out) {
                std::array<double, kChunkElements> buffer;
                for_each_chunk(total, kChunkElements, [&](std::int64_t done, std::int64_t count) {
                    const std::span values(buffer.data(), static_cast<std::size_t>(count));
                    read_doubles(from, first + done, values);
                    from_doubles(type, values, out + done * element_bytes(type));
                });
            }};
}

}  // namespace ascsim
