// Cast on registers. It converts as many elements as the wider type has lanes, or two for each lane of a 4-bit type.
#include <cmath>

#include "models/isa/tiny_float.h"
#include "models/ops/elements.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {
namespace casting {

constexpr int kHybridMode = 7;

using Packed = std::array<std::byte, kRegisterBytes>;

Rounding rounding_of(const RegisterCall& call) {
    if (call.mode == 0 || call.mode >= kHybridMode || call.type == DType::Fp8E8M0) return usual_rounding(call.type);
    return static_cast<Rounding>(call.mode - 1);
}

/// While bit 60 of CTRL is set, its other bits decide, and not the call.
bool saturates(const RegisterCall& call, const Modes& modes) {
    if (call.lane == DType::Half && call.type == DType::Bfloat16) return false;
    if ((modes.control >> 60 & 1) == 0) return has(call, kSaturates);
    return is_real(call.type) ? modes.saturates() : integer_casts_saturate(modes);
}

void store_tiny(const Operands& each, const float* values, int count, Packed& out) {
    const RegisterCall& call = each.step.call;
    const Overflow saturated = (each.modes.control >> 50 & 1) != 0 ? Overflow::SaturateKeepNan : Overflow::Saturate;
    const Overflow overflow = saturates(call, each.modes) ? saturated : Overflow::Ieee;
    const bool hybrid = call.type == DType::Hifloat8 && call.mode == kHybridMode;
    const int bits = bits_of(call.type);
    for (int i = 0; i < count; ++i) {
        const std::uint8_t code = hybrid ? hifloat8_hybrid(call.lane, values[i], overflow)
                                         : tiny_from_double(call.type, values[i], rounding_of(call), overflow);
        out[i * bits / 8] |= static_cast<std::byte>(code << (i * bits % 8));
    }
}

void from_reals(const Operands& each, const Packed& in, int count, Packed& out) {
    const RegisterCall& call = each.step.call;
    std::array<float, kRegisterBytes> values;
    load_elements(call.lane, in.data(), values.data(), count);
    const int bits = bits_of(call.lane);
    if (is_tiny_float(call.type)) return store_tiny(each, values.data(), count, out);
    const bool saturate = saturates(call, each.modes) && (!is_real(call.type) || bits >= 16);
    store_elements(call.type, values.data(), out.data(), count, saturate, rounding_of(call));
    if (saturate || is_real(call.type) || call.type == DType::Int4) return;
    // Infinity has no low bits to keep, and saturates in either mode.
    for (int i = 0, byte = 0; i < count; ++i, byte += width_of(call.type)) {
        if (std::isinf(values[i])) store_elements(call.type, &values[i], &out[byte], 1, true);
    }
}

void from_integers(const Operands& each, const Packed& in, int count, Packed& out) {
    const RegisterCall& call = each.step.call;
    std::array<std::int64_t, kRegisterBytes> integers;
    load_elements(call.lane, in.data(), integers.data(), count);
    if (!is_real(call.type)) {
        const bool widens = bits_of(call.type) > bits_of(call.lane);
        return store_elements(call.type, integers.data(), out.data(), count, widens || saturates(call, each.modes));
    }
    const Rounding rounding = rounding_of(call);
    std::array<float, kRegisterBytes> values;
    for (int i = 0; i < count; ++i) {
        values[i] = rounding == Rounding::NearestEven
                        ? static_cast<float>(integers[i])
                        : std::bit_cast<float>(encode_integer(kFloatFormat, integers[i], rounding));
    }
    store_elements(call.type, values.data(), out.data(), count, true, rounding);
}

template <int kBytes>
void copy_spaced(std::byte* to, int to_step, const std::byte* from, int from_step, int count) {
    for (int i = 0; i < count; ++i, to += to_step, from += from_step) std::memcpy(to, from, kBytes);
}

constexpr auto copier_of(int bytes) {
    return bytes == 1 ? copy_spaced<1> : bytes == 2 ? copy_spaced<2> : bytes == 4 ? copy_spaced<4> : copy_spaced<8>;
}

/// The bytes from `offset` on in each lane.
ByteSet slots_of(int wide, int offset, int bytes) {
    ByteSet slots;
    for (int lane = 0; lane < kRegisterBytes; lane += wide) slots.add(lane + offset, bytes);
    return slots;
}

void cast_lanes(const Operands& each) {
    const RegisterCall& call = each.step.call;
    const auto [wide, from, to] = layout_of_cast(call);
    const int lanes = kRegisterBytes / wide;
    const int per_lane = bits_of(call.type) == 4 || bits_of(call.lane) == 4 ? 2 : 1;
    const int from_bytes = per_lane * bits_of(call.lane) / 8;
    const int to_bytes = per_lane * bits_of(call.type) / 8;
    Packed in;
    Packed out{};
    copier_of(from_bytes)(in.data(), from_bytes, &each.a.bytes[from], wide, lanes);
    (is_real(call.lane) ? from_reals : from_integers)(each, in, lanes * per_lane, out);
    each.out = {};
    copier_of(to_bytes)(&each.out.bytes[to], wide, out.data(), to_bytes, lanes);

    const ByteSet enabled = each.step.all_lanes ? ByteSet::all() : each.mask_bits().lanes_on(wide, from);
    (~enabled).for_each_run(
        [&](int begin, int end) { std::fill_n(&each.out.bytes[begin], end - begin, std::byte{0}); });
    if (!(each.a.uninit | each.mask.uninit).any()) return;
    const ByteSet tainted = (each.a.uninit & slots_of(wide, from, from_bytes)).lanes_touched(wide) & enabled;
    each.out.uninit = (tainted | each.mask.uninit.lanes_on(wide, from)) & slots_of(wide, to, to_bytes);
}

constexpr Row kRows[] = {{RegisterOp::Cast, Flow::Cast, Cost::Convert, Cost::Integer, cast_lanes}};

}  // namespace casting
}  // namespace

CastLayout layout_of_cast(const RegisterCall& call) {
    if (bits_of(call.lane) == 4) return {4, call.slot, 0};
    if (bits_of(call.type) == 4) return {4, 0, call.slot};
    const int wide = std::max(width_of(call.type), width_of(call.lane));
    return {wide, call.slot * width_of(call.lane) % wide, call.slot * width_of(call.type) % wide};
}

std::span<const Row> conversion_rows() { return casting::kRows; }

}  // namespace ascsim::reg
