// Register instructions that fold lanes: sums, extremes and histograms.
#include <limits>
#include <numeric>

#include "models/ops/elements.h"
#include "models/ops/register/rows.h"
#include "models/ops/vector/elementary.h"

namespace ascsim::reg {
namespace {
namespace folding {

/// The lanes of the source, with `neutral` for those that are off.
template <class T>
struct Groups {
    const Operands& each;
    const RegisterCall& call = each.step.call;
    int width = width_of(call.lane);
    int count = kRegisterBytes / width;
    ByteSet enabled = each.enabled(width);
    std::array<T, kRegisterBytes> values{};

    Groups(const Operands& operands, T neutral) : each(operands) {
        load_elements(call.lane, each.a.bytes.data(), values.data(), count);
        (~enabled).for_each_run(
            [&](int begin, int end) { std::fill_n(&values[begin / width], (end - begin) / width, neutral); });
    }

    /// The results are at the start of `values`. `lanes` is how many of the destination's each one takes.
    void store(int lanes = 1) const {
        const int groups = count / call.length;
        each.out = {};
        store_elements(call.type, values.data(), each.out.bytes.data(), groups,
                       is_real(call.type) && call.op == RegisterOp::ReduceSum && each.modes.saturates());
        const ByteSet tainted = (each.a.uninit & enabled) | each.mask.uninit.lanes_on(width);
        const int bytes = lanes * width_of(call.type);
        for (int group = 0; group < groups && tainted.any(); ++group) {
            if (tainted.next(group * call.length * width) < (group + 1) * call.length * width)
                each.out.uninit.add(group * bytes, bytes);
        }
    }
};

/// Neighbours are added in pairs, level by level, and each level rounds.
void sum_reals(const Operands& each) {
    Groups<float> groups(each, 0);
    for (int left = groups.count / 2; left >= groups.count / groups.call.length; left /= 2) {
        for (int i = 0, pair = 0; i < left; ++i, pair += 2)
            groups.values[i] = groups.values[pair] + groups.values[pair + 1];
        if (groups.call.type == DType::Half) round_to_half(groups.values.data(), left, each.modes.saturates());
        if (left == 1) break;
    }
    groups.store();
}

void sum_integers(const Operands& each) {
    Groups<std::int64_t> groups(each, 0);
    const int length = groups.call.length;
    for (int group = 0, first = 0; first < groups.count; ++group, first += length) {
        // Unsigned, so that it wraps.
        std::uint64_t sum = 0;
        for (int lane = first; lane < first + length; ++lane) sum += static_cast<std::uint64_t>(groups.values[lane]);
        groups.values[group] = static_cast<std::int64_t>(sum);
    }
    groups.store();
}

void sum_lanes(const Operands& each) { is_real(each.step.call.lane) ? sum_reals(each) : sum_integers(each); }

/// `beats(a, b)` says whether a later lane replaces the best so far.
template <class T, class Beats>
void find_extremes(const Operands& each, T neutral, Beats beats) {
    Groups<T> groups(each, neutral);
    const int length = groups.call.length;
    int best = 0;
    for (int group = 0, first = 0; first < groups.count; ++group, first += length) {
        best = first;
        for (int lane = first + 1; lane < first + length; ++lane) {
            const bool first_enabled =
                !groups.enabled.has(best * groups.width) && groups.enabled.has(lane * groups.width);
            if (first_enabled || beats(groups.values[lane], groups.values[best])) best = lane;
        }
        groups.values[group] = groups.values[best];
    }
    const bool whole = length == groups.count;
    groups.store(whole ? 2 : 1);
    if (whole) each.out.bytes[groups.width] = static_cast<std::byte>(best);
}

template <bool kLargest>
void extreme_of_lanes(const Operands& each) {
    const DType type = each.step.call.lane;
    if (is_real(type)) {
        constexpr float kInfinity = std::numeric_limits<float>::infinity();
        return find_extremes(each, kLargest ? -kInfinity : kInfinity, [](float a, float b) {
            const float winner = kLargest ? lane_max(a, b) : lane_min(a, b);
            return !std::isnan(b) && std::bit_cast<std::uint32_t>(winner) != std::bit_cast<std::uint32_t>(b);
        });
    }
    const bool has_sign = is_signed_integer(type);
    const auto most = static_cast<std::int64_t>(~0ULL >> (64 - bits_of(type) + (has_sign ? 1 : 0)));
    const std::int64_t least = has_sign ? -most - 1 : 0;
    find_extremes(each, kLargest ? least : most, [has_sign](std::int64_t a, std::int64_t b) {
        if (!kLargest) std::swap(a, b);
        return has_sign ? a > b : static_cast<std::uint64_t>(a) > static_cast<std::uint64_t>(b);
    });
}

void count_values(const Operands& each) {
    constexpr int kBins = kRegisterBytes / 2;
    const ByteSet enabled = each.enabled(1);
    std::array<int, kRegisterBytes> counts{};
    for (int lane = 0; lane < kRegisterBytes; ++lane)
        counts[std::to_integer<int>(each.a.bytes[lane])] += enabled.has(lane) ? 1 : 0;
    if (each.step.call.mode != 0) std::partial_sum(counts.begin(), counts.end(), counts.begin());
    for (int bin = 0; bin < kBins; ++bin) {
        const int sum = element_at<std::uint16_t>(each.c.bytes.data(), bin) + counts[each.step.call.slot * kBins + bin];
        set_element(each.out.bytes.data(), bin, static_cast<std::uint16_t>(sum));
    }
    each.out.uninit = ((each.a.uninit & enabled) | each.mask.uninit).any() ? ByteSet::all() : each.c.uninit;
}

constexpr DTypeSet kFolded = kRealTypes | kIntegerTypes | DTypeSet{DType::Int64, DType::Uint64};

constexpr Row kRows[] = {
    {RegisterOp::ReduceSum, Flow::Groups, Cost::ReduceSum, Cost::ReduceSum, sum_lanes, kFolded},
    {RegisterOp::ReduceMax, Flow::Groups, Cost::ReduceExtreme, Cost::ReduceExtreme, extreme_of_lanes<true>, kFolded},
    {RegisterOp::ReduceMin, Flow::Groups, Cost::ReduceExtreme, Cost::ReduceExtreme, extreme_of_lanes<false>, kFolded},
    {RegisterOp::Histogram, Flow::Across, Cost::Histogram, Cost::Histogram, count_values, {DType::Uint16}},
};

}  // namespace folding
}  // namespace

std::span<const Row> reduction_rows() { return folding::kRows; }

}  // namespace ascsim::reg
