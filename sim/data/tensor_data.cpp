#include "sim/data/tensor_data.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <utility>

#include "models/parallel/host_threads.h"
#include "sim/base/files.h"
#include "sim/data/data_file.h"
#include "sim/data/fit.h"
#include "sim/data/lazy_bytes.h"
#include "sim/data/random.h"

namespace ascsim {
namespace {

void store_real(const Value& value, DType type, std::byte* element) {
    const double number = value.as_number();
    double rounded = number;
    round_to(type, {&rounded, 1});
    if (std::isinf(rounded) && std::isfinite(number))
        throw value.error(fmt::format("{} is too large for {}", value.text, run_file_name(type)));
    if (type == DType::Fp8E8M0 && number < 0)
        throw value.error(fmt::format("{} is negative, and {} has no sign", value.text, run_file_name(type)));
    if (is_tiny_float(type) && bits_of(type) == 4 && !std::isfinite(number))
        throw value.error(fmt::format("{} has no {}", run_file_name(type), value.text));
    from_doubles(type, {&number, 1}, element);
}

std::uint64_t integer_bits_of(const Value& value, DType type) {
    if (type == DType::Bool) return value.as_boolean() ? 1 : 0;
    if (const std::optional<bool> truth = value.boolean()) return *truth ? 1 : 0;
    if (type == DType::Uint64) return value.as_unsigned();
    const auto high = static_cast<std::int64_t>(UINT64_MAX >> (64 - bits_of(type) + (is_signed_integer(type) ? 1 : 0)));
    return static_cast<std::uint64_t>(value.as_integer(is_signed_integer(type) ? -high - 1 : 0, high));
}

Elements constant_elements(const TensorSpec& tensor) {
    std::array<std::byte, kWidestElement> element{};
    store_value(tensor.values.front(), tensor.dtype, element.data());
    return {tensor.dtype,
            [element, width = element_bytes(tensor.dtype)](std::int64_t, std::int64_t count, std::byte* out) {
                if (count > 0) std::copy_n(element.data(), width, out);
                // Each copy doubles what is there, up to a size that stays in the cache.
                for (std::int64_t done = 1; done < count;) {
                    const std::int64_t more = std::min({done, count - done, 4 * kChunkElements});
                    std::copy_n(out, more * width, out + done * width);
                    done += more;
                }
            }};
}

Elements listed_elements(const TensorSpec& tensor) {
    const std::int64_t width = element_bytes(tensor.dtype);
    const auto store = [&](std::int64_t first, std::int64_t count, std::byte* out) {
        for (std::int64_t i = 0; i < count; ++i)
            store_value(tensor.values[static_cast<std::size_t>(first + i)], tensor.dtype, out + i * width);
    };
    return in_memory({tensor.dtype, store}, tensor.elements());
}

void write_positions(std::int64_t first, std::int64_t count, std::byte* out) {
    for (std::int64_t i = 0; i < count; ++i) {
        const auto position = static_cast<double>(first + i);
        std::memcpy(out + i * element_bytes(DType::Double), &position, sizeof position);
    }
}

Elements position_elements(const TensorSpec& tensor) {
    const Elements positions{DType::Double, write_positions};
    const auto last = static_cast<double>(std::max<std::int64_t>(tensor.elements() - 1, 0));
    double held = last;
    round_to(tensor.dtype, {&held, 1});
    if (is_real(tensor.dtype) ? std::isinf(held) : held != last)
        require_fit(positions, tensor, "arange", tensor.source.at("init"));
    return converted(positions, tensor.dtype);
}

/// A tensor that is all zeros by accident would let almost any kernel pass.
void refuse_vanishing_values(const TensorSpec& tensor) {
    const Value* vanishing = nullptr;
    for (const Value& value : tensor.values) {
        const double number = value.as_number();
        double held = number;
        round_to(tensor.dtype, {&held, 1});
        if (held != 0) return;
        if (number != 0) vanishing = &value;
    }
    if (vanishing == nullptr) return;
    throw vanishing->error(fmt::format("{} is too small for {}, so the tensor would hold only zeros", vanishing->text,
                                       run_file_name(tensor.dtype)));
}

/// Both parts are random, or listed. Anything else gives the real parts.
Elements complex_contents(const TensorSpec& tensor, std::uint64_t seed) {
    TensorSpec real = tensor.parts();
    const bool has_pairs = tensor.contents == Contents::Values && std::ssize(tensor.values) == real.elements();
    if (has_pairs || tensor.contents == Contents::Random)
        return joined_from_parts(initial_contents(real, seed), tensor.dtype);
    real.shape = tensor.shape;
    return converted(initial_contents(real, seed), tensor.dtype);
}

Elements shared_contents(const TensorSpec& tensor, std::uint64_t seed) {
    const TensorSpec& owner = *tensor.same_as;
    if (owner.dtype == tensor.dtype) return initial_contents(owner, seed);
    const LazyBytes bytes(owner.size().value, [owner, seed](std::byte* out) {
        fill_tensor(owner, seed, {out, static_cast<std::size_t>(owner.size().value)});
    });
    return unpack(tensor.dtype, [bytes](std::int64_t offset, std::int64_t size, std::byte* out) {
        std::copy_n(bytes.get() + offset, size, out);
    });
}

/// For elements of less than a byte. The one with the lower position is in the lower bits.
void pack_elements(const Elements& source, DType type, std::int64_t start, std::int64_t total, std::byte* out) {
    const int width = bits_of(type);
    const auto mask = static_cast<std::byte>((1 << width) - 1);
    std::fill_n(out, size_of(type, total).value, std::byte{0});
    for_each_chunk(total, kChunkElements, [&](std::int64_t first, std::int64_t count) {
        std::array<std::byte, kChunkElements> wide{};
        source.read(start + first, count, wide.data());
        for (std::int64_t i = 0; i < count; ++i) {
            const std::int64_t bit = (first + i) * width;
            out[bit / 8] |= (wide[i] & mask) << (bit % 8);
        }
    });
}

}  // namespace

void store_value(const Value& value, DType type, std::byte* element) {
    if (is_complex(type)) std::fill_n(element, element_bytes(type), std::byte{0});
    if (is_real(part_of(type))) return store_real(value, part_of(type), element);
    const std::uint64_t bits = integer_bits_of(value, type);
    std::memcpy(element, &bits, static_cast<std::size_t>(element_bytes(type)));
}

Elements initial_contents(const TensorSpec& tensor, std::uint64_t seed) {
    if (is_complex(tensor.dtype) && tensor.contents != Contents::File && tensor.contents != Contents::Shared)
        return complex_contents(tensor, seed);
    if (is_real(tensor.dtype)) refuse_vanishing_values(tensor);
    switch (tensor.contents) {
        case Contents::Random: return random_elements(tensor, seed);
        case Contents::Arange: return position_elements(tensor);
        case Contents::Constant: return constant_elements(tensor);
        case Contents::Values: return listed_elements(tensor);
        case Contents::File:
            return open_data_file({tensor.file, tensor.file.filename(), tensor.source.at("file")}, tensor,
                                  DataUse::Contents);
        case Contents::Shared: return shared_contents(tensor, seed);
        case Contents::Uninit: break;
    }
    throw tensor.source.error("the tensor has no contents before the launch");
}

void fill_tensor(const TensorSpec& tensor, std::uint64_t seed, std::span<std::byte> bytes) {
    if (tensor.contents == Contents::Uninit) return;
    const Elements contents = initial_contents(tensor, seed);
    constexpr std::int64_t kPieceBits = std::int64_t{8} * (4 << 20);
    for_each_piece(tensor.elements(), kPieceBits / bits_of(tensor.dtype), [&](std::int64_t first, std::int64_t count) {
        const Elements own = contents;  // NOLINT(performance-unnecessary-copy-initialization): reading changes it.
        std::byte* const out = bytes.data() + size_of(tensor.dtype, first).value;
        if (bits_of(tensor.dtype) < 8) return pack_elements(own, tensor.dtype, first, count, out);
        own.read(first, count, out);
    });
}

void save_tensor(const TensorSpec& tensor, std::span<const std::byte> bytes, const std::filesystem::path& folder) {
    if (tensor.save.empty()) return;
    const std::filesystem::path path = folder / tensor.save;
    make_folder(path.parent_path());
    if (has_npy_extension(path)) return write_npy(path, tensor, elements_in(tensor.dtype, bytes));
    write_atomically(path, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

}  // namespace ascsim
