// The generator is SplitMix64, whose n-th word can be computed directly. That is what lets a check derive any part of
// an input again, instead of keeping a copy.
#include "sim/data/random.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include "models/ops/elements.h"
#include "models/ops/simd.h"
#include "models/ops/vector/sweep.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

class RandomWords {
public:
    RandomWords(std::uint64_t seed, std::string_view name) : key_(mix(seed + kStep)) {
        for (const char c : name) key_ = mix(key_ + kStep + static_cast<unsigned char>(c));
    }

    std::uint64_t at(std::int64_t position) const { return mix(key_ + static_cast<std::uint64_t>(position) * kStep); }

private:
    static constexpr std::uint64_t kStep = 0x9E3779B97F4A7C15ULL;

    static std::uint64_t mix(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9ULL;
        bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBULL;
        return bits ^ (bits >> 31);
    }

    std::uint64_t key_;
};

struct RealRange {
    double low = -1;
    double high = 1;

    /// For a fraction between 0 and 1. In this form the width of the range cannot overflow.
    double at(double fraction) const { return std::clamp(low * (1 - fraction) + high * fraction, low, high); }
};

double decode_narrow_bits(DType type, std::uint32_t bits) {
    double value = 0;
    to_doubles(type, std::as_bytes(std::span(&bits, 1)).data(), {&value, 1});
    return value;
}

/// The ends move inwards to values of the type, so that rounding cannot carry an element outside.
RealRange real_range(const TensorSpec& tensor) {
    if (tensor.values.empty()) return tensor.dtype == DType::Fp8E8M0 ? RealRange{0.25, 4} : RealRange{};
    std::array<std::byte, sizeof(double)> scratch{};
    for (const Value& end : tensor.values) store_value(end, tensor.dtype, scratch.data());
    const RealRange given{tensor.values[0].as_number(), tensor.values[1].as_number()};
    if (tensor.dtype == DType::Double) return given;
    const auto rounded = [type = tensor.dtype](double end, Rounding mode) {
        return decode_narrow_bits(type, is_tiny_float(type) ? tiny_from_double(type, end, mode, Overflow::Saturate)
                                                            : encode_double(float_format_of(type), end, mode));
    };
    const RealRange inner{rounded(given.low, Rounding::Ceiling), rounded(given.high, Rounding::Floor)};
    return inner.low <= inner.high ? inner : given;
}

/// Each 16 bits of a word pick one of 65,536 evenly spaced points of the range, which is then rounded to the type.
void write_narrow_floats(DType type, RandomWords words, RealRange range, std::int64_t first, int count,
                         std::byte* out) {
    constexpr int kPerWord = 4;
    std::array<std::uint16_t, kBatchLanes + 2 * kPerWord> points;
    const std::int64_t skipped = first % kPerWord;
    for (std::int64_t word = 0; word * kPerWord < skipped + count; ++word) {
        const std::uint64_t bits = words.at(first / kPerWord + word);
        std::memcpy(&points[word * kPerWord], &bits, sizeof bits);
    }
    std::array<float, kBatchLanes> floats;
    run_vectorised([count, from = &points[skipped], to = floats.data(), low = static_cast<float>(range.low),
                    high = static_cast<float>(range.high)] {
        for (int i = 0; i < count; ++i) {
            const float fraction = (static_cast<float>(from[i]) + 0.5F) * 0x1p-16F;
            to[i] = low * (1 - fraction) + high * fraction;
        }
    });
    store_elements(type, floats.data(), out, count, false);
}

Elements random_narrow_floats(const TensorSpec& tensor, RandomWords words) {
    return {tensor.dtype, [type = tensor.dtype, words, range = real_range(tensor)](std::int64_t first,
                                                                                   std::int64_t total, std::byte* out) {
                for_each_chunk(total, kBatchLanes, [&](std::int64_t done, std::int64_t count) {
                    write_narrow_floats(type, words, range, first + done, static_cast<int>(count),
                                        out + done * element_bytes(type));
                });
            }};
}

/// An element from each word.
template <class Stored, class Make>
Elements from_words(DType type, RandomWords words, Make make) {
    return {type, [words, make](std::int64_t first, std::int64_t count, std::byte* out) {
                for (std::int64_t i = 0; i < count; ++i) {
                    const auto element = static_cast<Stored>(make(words.at(first + i)));
                    std::memcpy(out + i * std::int64_t{sizeof element}, &element, sizeof element);
                }
            }};
}

/// The 64 bits of each end. The default is small enough that sums and products of a few elements mean something.
std::pair<std::uint64_t, std::uint64_t> integer_range(const TensorSpec& tensor) {
    if (tensor.values.empty()) {
        if (tensor.dtype == DType::Bool || tensor.dtype == DType::Uint1) return {0, 1};
        if (tensor.dtype == DType::Int4) return {static_cast<std::uint64_t>(-8), 7};
        return {is_signed_integer(tensor.dtype) ? static_cast<std::uint64_t>(-100) : 0, 100};
    }
    const auto bits_of_end = [&](const Value& end) {
        std::array<std::byte, sizeof(std::uint64_t)> element{};
        store_value(end, tensor.dtype, element.data());
        return integer_at(tensor.dtype, element.data());
    };
    return {bits_of_end(tensor.values[0]), bits_of_end(tensor.values[1])};
}

Elements random_integers(const TensorSpec& tensor, RandomWords words) {
    const auto range = integer_range(tensor);
    const auto make = [low = range.first, span = range.second - range.first](std::uint64_t word) {
        __extension__ using Wide = unsigned __int128;
        return low + static_cast<std::uint64_t>((Wide{word} * span + word) >> 64);
    };
    switch (element_bytes(tensor.dtype)) {
        case 1: return from_words<std::uint8_t>(tensor.dtype, words, make);
        case 2: return from_words<std::uint16_t>(tensor.dtype, words, make);
        case 4: return from_words<std::uint32_t>(tensor.dtype, words, make);
        default: return from_words<std::uint64_t>(tensor.dtype, words, make);
    }
}

}  // namespace

Elements random_elements(const TensorSpec& tensor, std::uint64_t seed) {
    const RandomWords words(seed, tensor.name);
    if (!is_real(tensor.dtype)) return random_integers(tensor, words);
    if (element_bytes(tensor.dtype) == 2) return random_narrow_floats(tensor, words);
    const auto make = [range = real_range(tensor)](std::uint64_t word) {
        return range.at(static_cast<double>(static_cast<std::int64_t>(word >> 11)) * 0x1p-53);
    };
    if (is_tiny_float(tensor.dtype)) {
        return from_words<std::uint8_t>(tensor.dtype, words, [make, type = tensor.dtype](std::uint64_t word) {
            return tiny_from_double(type, make(word), Rounding::NearestAway, Overflow::Saturate);
        });
    }
    if (tensor.dtype == DType::Float) return from_words<float>(tensor.dtype, words, make);
    return from_words<double>(tensor.dtype, words, make);
}

}  // namespace ascsim
