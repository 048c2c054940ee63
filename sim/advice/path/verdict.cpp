#include "sim/advice/path/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

constexpr std::size_t kPathLinesKept = 32;

void sort_by_share(std::vector<PathShare>& shares) {
    std::stable_sort(shares.begin(), shares.end(),
                     [](const PathShare& a, const PathShare& b) { return a.share > b.share; });
}

std::vector<PathShare> shares_by_resource(const Path& path) {
    std::vector<PathShare> shares;
    for (std::size_t each = 0; each < kResourceCount; ++each) {
        const auto resource = static_cast<Resource>(each);
        if (path.share(resource) <= 0) continue;
        PathShare& share = shares.emplace_back();
        share.resource = name_of(resource);
        share.share = path.share(resource);
    }
    sort_by_share(shares);
    return shares;
}

std::vector<PathShare> shares_by_line(const Path& path, SiteTable& sites) {
    std::vector<PathShare> shares;
    for (const PathPart& part : path.parts) {
        PathShare share{std::string(name_of(part.resource)), sites.locate(part.site), path.share_of(part.time)};
        if (share.at.file.empty()) continue;
        const auto known = std::ranges::find_if(
            shares, [&](const PathShare& other) { return other.at == share.at && other.resource == share.resource; });
        if (known == shares.end()) {
            shares.push_back(std::move(share));
        } else {
            known->share += share.share;
        }
    }
    sort_by_share(shares);
    shares.resize(std::min(shares.size(), kPathLinesKept));
    return shares;
}

/// The memory's roof is that of the launch's own mix of L2 hits and misses.
std::optional<Roofline> roofline_of(const ChipSpec& chip, const Path& path, const LaunchTotals& totals) {
    const auto real = [](auto quantity) { return static_cast<double>(quantity.value); };
    Bytes from_hbm;
    for (const TensorUse& tensor : totals.tensors)
        from_hbm += std::min(tensor.read, chip.memory.granule * tensor.misses);
    const double bytes = real(totals.gm_bytes());
    const double memory_time =
        real(std::max(chip.memory.hbm_rate.time(from_hbm), chip.memory.l2_rate.time(totals.gm_bytes() - from_hbm)));

    // At best, a vector core completes one repeat a cycle.
    Roofline roofline{"vector operations", static_cast<double>(totals.vector_lanes), bytes};
    double compute_time = static_cast<double>(totals.vector_repeats) / chip.core(CoreKind::Vector).count;
    const double cube_time =
        real(totals.cube_time) / chip.core(chip.coupled() ? CoreKind::Vector : CoreKind::Cube).count;
    if (cube_time > compute_time) {
        roofline = {"cube FLOP", static_cast<double>(totals.cube_flop), bytes};
        compute_time = cube_time;
    }
    if (memory_time == 0 && compute_time == 0) return std::nullopt;
    if (compute_time > 0) roofline.peak_operations_per_us = roofline.operations / compute_time * chip.clock_mhz;
    if (memory_time > 0) roofline.peak_bytes_per_us = bytes / memory_time * chip.clock_mhz;
    roofline.attained = std::min(1.0, std::max(memory_time, compute_time) / real(path.duration));
    return roofline;
}

std::string_view in_words(Resource resource) {
    constexpr std::array<std::string_view, kResourceCount> kWords{
        "the scalar unit",
        "moving data from L1 to the cube (MTE1)",
        "the cube unit",
        "writing the cube's results out (FIXP)",
        "the rate at which a core loads from GM (MTE2)",
        "the vector unit",
        "the rate at which a core stores to GM (MTE3)",
        "the GM bandwidth that all cores share",
        "waiting for copies and signals to arrive",
        "the fixed cost of launching and starting the kernel",
    };
    return kWords[index_of(resource)];
}

std::string sentences(const Path& path, const std::optional<Roofline>& roofline) {
    const Resource bound = path.bound();
    const std::string text =
        fmt::format("Bound by {}: {:.0f}% of the critical path", in_words(bound), 100 * path.share(bound));
    const std::string attained = !roofline                   ? ""
                                 : roofline->attained < 0.01 ? "under 1%"
                                                             : fmt::format("{:.0f}%", 100 * roofline->attained);
    return text + (roofline ? fmt::format(". The launch reaches {} of the chip's roofline.", attained) : ".");
}

}  // namespace

Analysis describe_bound(const ChipSpec& chip, const Path& path, const LaunchTotals& totals, SiteTable& sites) {
    Analysis analysis{.bound = std::string(name_of(path.bound())),
                      .by_resource = shares_by_resource(path),
                      .by_line = shares_by_line(path, sites),
                      .roofline = roofline_of(chip, path, totals)};
    analysis.verdict = sentences(path, analysis.roofline);
    return analysis;
}

}  // namespace ascsim
