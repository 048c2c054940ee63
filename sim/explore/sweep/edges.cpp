#include "sim/explore/sweep/edges.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace ascsim {
namespace {

/// A repeat count has eight bits.
constexpr std::int64_t kMostRepeats = 255;

/// The largest buffers are the tiles; small ones hold scalars and masks.
Units tile_bytes_of(const LaunchReport& launch) {
    constexpr std::size_t kTileSizes = 3;
    Units sizes;
    for (const BufferReport& buffer : launch.buffers) sizes.insert(buffer.range.size().value);
    while (sizes.size() > kTileSizes) sizes.erase(sizes.begin());
    return sizes;
}

std::vector<std::int64_t> smaller_sizes(std::int64_t size, std::int64_t low, const Units& units) {
    std::set<std::int64_t> sizes{low + 1};
    for (std::int64_t cut = size - low; cut > 0; cut /= 2) sizes.insert(size - cut);
    // The remainder by some unit is often what matters.
    for (const std::int64_t unit : units) sizes.insert({size % unit, size % unit + unit, size - unit});
    return {sizes.lower_bound(low), sizes.lower_bound(size)};
}

}  // namespace

Units units_of(const RunSpec& run, const RunResult& launch) {
    Units bytes{kBlockBytes, kRepeatBytes};
    Units cores{1, run.block_dim.value_or(1)};
    for (const LaunchReport& each : launch.launches) {
        bytes.merge(tile_bytes_of(each));
        cores.insert({each.block_dim, std::ssize(each.cores)});
    }
    Units units = cores;
    std::set<int> widths;
    for (const TensorSpec* tensor : run.all_tensors()) widths.insert(bits_of(tensor->dtype));
    // A program does not say what its elements are.
    if (widths.empty()) widths = {16, 32};
    for (const int bits : widths) {
        units.insert(kMostRepeats * kRepeatBytes * 8 / bits);
        for (const std::int64_t size : bytes) {
            for (const std::int64_t count : cores) units.insert(size * 8 / bits * count);
        }
    }
    std::erase_if(units, [](std::int64_t unit) { return unit < 2; });
    return units;
}

std::vector<std::int64_t> edge_sizes(const SizeRange& range, const Units& units) {
    std::set<std::int64_t> sizes{range.low, range.low + 1, range.high - 1, range.high};
    for (const std::int64_t unit : units) {
        const std::int64_t first = round_up(std::max<std::int64_t>(range.low, 1), unit);
        for (const std::int64_t multiple : {first, first + unit, range.high / unit * unit}) {
            sizes.insert({multiple - 1, multiple, multiple + 1});
        }
    }
    return {sizes.lower_bound(range.low), sizes.upper_bound(range.high)};
}

std::int64_t shrink_size(std::int64_t failing, std::int64_t low, const Units& units, const FailureTest& fails) {
    constexpr std::size_t kMostTries = 96;
    constexpr std::size_t kTriesAtOnce = 4;
    std::set<std::int64_t> tried;
    while (tried.size() < kMostTries) {
        std::vector<std::int64_t> sizes = smaller_sizes(failing, low, units);
        std::erase_if(sizes, [&](std::int64_t size) { return tried.contains(size); });
        if (sizes.empty()) break;
        sizes.resize(std::min(sizes.size(), kTriesAtOnce));
        tried.insert(sizes.begin(), sizes.end());
        const std::vector<bool> failed = fails(sizes);
        const auto first = std::find(failed.begin(), failed.end(), true);
        if (first != failed.end()) failing = sizes[static_cast<std::size_t>(first - failed.begin())];
    }
    return failing;
}

std::optional<std::string> pattern_of(const std::set<std::int64_t>& passing, const std::set<std::int64_t>& failing) {
    if (passing.empty() || failing.empty()) return std::nullopt;
    if (*passing.rbegin() < *failing.begin())
        return fmt::format("Every size tried from {} up fails.", *failing.begin());
    if (*failing.rbegin() < *passing.begin()) return fmt::format("Every size tried below {} fails.", *passing.begin());
    std::int64_t divisor = 0;
    for (const std::int64_t size : passing) divisor = std::gcd(divisor, size);
    if (divisor < 2 || passing.size() < 2) return std::nullopt;
    const auto with_remainder = std::find_if(failing.upper_bound(*passing.begin()), failing.end(),
                                             [&](std::int64_t size) { return size % divisor != 0; });
    if (with_remainder == failing.end()) return std::nullopt;
    return fmt::format("Only multiples of {} pass, so the kernel does not handle a remainder: {} passes and {} fails.",
                       divisor, *std::prev(passing.lower_bound(*with_remainder)), *with_remainder);
}

}  // namespace ascsim
