// Register instructions that choose or move lanes, and those that only keep order or count.
#include <cstring>

#include "models/ops/elements.h"
#include "models/ops/register/patterns.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {
namespace moving {

void select_lanes(const Operands& each) {
    const int width = width_of(each.step.call.type);
    const ByteSet first = each.enabled(width);
    each.out.bytes = each.b.bytes;
    first.for_each_run(
        [&](int begin, int end) { std::copy_n(&each.a.bytes[begin], end - begin, &each.out.bytes[begin]); });
    each.out.uninit = (each.a.uninit & first) | (each.b.uninit & ~first) | each.mask.uninit.lanes_on(width);
}

void shuffle_lanes(const Operands& each) {
    const Wide sources(each.a, each.b);
    const Shuffle shuffle = shuffle_of(each.step.call);
    shuffle.apply(sources, 0, each.out);
    if (shuffle.pattern == LanePattern::Split || shuffle.pattern == LanePattern::Zip)
        shuffle.apply(sources, 1, each.second);
}

void mask_from_bits(const Operands& each) {
    const auto first = static_cast<int>(each.step.call.scalar);
    Wide bits;
    for (int bit = 0; bit < kRegisterBytes && first + bit / 8 < kRegisterBytes; ++bit) {
        if ((std::to_integer<int>(each.a.bytes[first + bit / 8]) >> (bit % 8) & 1) != 0)
            bits.bytes[bit] = std::byte{0xff};
        if (each.a.uninit.has(first + bit / 8)) bits.uninit[0].add(bit);
    }
    shuffle_of(each.step.call).apply(bits, 0, each.out);
}

void permute_lanes(const Operands& each) {
    const int width = width_of(each.step.call.type);
    each.out.uninit = each.b.uninit.lanes_touched(width);
    for (int to = 0; to < kRegisterBytes; to += width) {
        // An index wraps around at the number of lanes, so its lowest byte decides.
        const int from = std::to_integer<int>(each.b.bytes[to]) * width % kRegisterBytes;
        std::copy_n(&each.a.bytes[from], width, &each.out.bytes[to]);
        if (each.a.uninit.has_any(from, width)) each.out.uninit.add(to, width);
    }
}

void squeeze_lanes(const Operands& each) {
    const int width = width_of(each.step.call.type);
    const ByteSet enabled = each.enabled(width);
    const int unknown = each.mask.uninit.lanes_on(width).next(0);
    each.out = {};
    int to = 0;
    for (int from = 0; from < kRegisterBytes; from += width) {
        if (from == unknown) each.out.uninit |= ByteSet::between(to, kRegisterBytes);
        if (!enabled.has(from)) continue;
        std::copy_n(&each.a.bytes[from], width, &each.out.bytes[to]);
        if (each.a.uninit.has_any(from, width)) each.out.uninit.add(to, width);
        to += width;
    }
    if (each.step.call.mode != 0) each.run->file.squeezed.push_back(to);
}

void count_enabled(const Operands& each) {
    const int width = width_of(each.step.call.type);
    const ByteSet enabled = each.enabled(width);
    std::uint64_t before = 0;
    for (int lane = 0; lane < kRegisterBytes; lane += width) {
        std::memcpy(&each.out.bytes[lane], &before, static_cast<std::size_t>(width));
        before += enabled.has(lane) ? 1 : 0;
    }
    each.out.uninit = ByteSet::between(each.mask.uninit.lanes_on(width).next(0) + width, kRegisterBytes);
}

void clear_ar(const Operands& each) { each.run->core.set_result(ResultRegister::GatheredCount, 0, 0); }

void nothing(const Operands& /*each*/) {}

constexpr Row kRows[] = {
    {RegisterOp::Select, Flow::Select, Cost::Simple, Cost::Simple, select_lanes},
    {RegisterOp::Shuffle, Flow::Shuffle, Cost::Shuffle, Cost::Shuffle, shuffle_lanes},
    {RegisterOp::MaskFromBits, Flow::Across, Cost::Permute, Cost::Permute, mask_from_bits},
    {RegisterOp::Permute, Flow::Across, Cost::Permute, Cost::Permute, permute_lanes},
    {RegisterOp::Squeeze, Flow::Across, Cost::Squeeze, Cost::Squeeze, squeeze_lanes},
    {RegisterOp::Unsqueeze, Flow::Across, Cost::Permute, Cost::Permute, count_enabled},
    {RegisterOp::ClearAr, Flow::Effect, Cost::Count, Cost::Count, clear_ar},
    {RegisterOp::CountLanes, Flow::Effect, Cost::Count, Cost::Count, nothing},
    {RegisterOp::Barrier, Flow::Effect, Cost::Barrier, Cost::Barrier, nothing},
    // A stream's loads and stores move all their bytes themselves, and the scalar unit has made its own accesses.
    {RegisterOp::BeginStream, Flow::Effect, Cost::Load, Cost::Load, nothing},
    {RegisterOp::EndStream, Flow::Effect, Cost::Store, Cost::Store, nothing},
    {RegisterOp::ScalarLoad, Flow::Effect, Cost::Load, Cost::Load, nothing},
    {RegisterOp::ScalarStore, Flow::Effect, Cost::Store, Cost::Store, nothing},
};

}  // namespace moving
}  // namespace

std::span<const Row> movement_rows() { return moving::kRows; }

}  // namespace ascsim::reg
