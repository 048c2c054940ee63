#include "sim/explore/sweep/merge.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/text.h"

namespace ascsim {
namespace {

bool is_complete(const SweepRecord& shard) {
    const std::uint64_t points = (shard.grid.size() + shard.shard.count - shard.shard.number) / shard.shard.count;
    return shard.finished && shard.rows.size() == points;
}

/// Adds the shard's inputs to those of the shards before it, and names one that they saw otherwise.
std::optional<std::string> differing_input(std::map<std::pair<std::string, Aspect>, std::string>& digests,
                                           const SweepRecord& shard) {
    for (const KnownInput& input : shard.inputs) {
        if (!input.installed() &&
            digests.try_emplace({input.name, input.aspect}, input.digest).first->second != input.digest)
            return input.name;
    }
    return std::nullopt;
}

void absorb(SweepRecord& whole, SweepRecord& shard) {
    whole.rows.merge(shard.rows);
    for (const ShrunkFailure& failure : shard.failures) {
        const auto known = std::ranges::find(whole.failures, failure.cause, &ShrunkFailure::cause);
        if (known == whole.failures.end()) {
            whole.failures.push_back(failure);
        } else if (failure.size < known->size) {
            *known = failure;
        }
    }
    std::ranges::sort(whole.failures, {}, &ShrunkFailure::cause);
}

std::string missing_shards(const std::set<std::uint64_t>& present, std::uint64_t count) {
    constexpr std::size_t kMostNamed = 20;
    std::vector<std::string> names;
    for (std::uint64_t number = 1; number <= count && names.size() < kMostNamed; ++number) {
        if (!present.contains(number)) names.push_back(fmt::format("{}/{}", number, count));
    }
    const std::uint64_t unnamed = count - present.size() - names.size();
    if (names.size() == 1) return fmt::format("shard {} is missing", names.front());
    return fmt::format("shards {}{} are missing", join(names), unnamed > 0 ? fmt::format(" and {} more", unnamed) : "");
}

}  // namespace

SweepRecord merge_shards(const std::vector<std::filesystem::path>& folders) {
    std::vector<std::string> problems;
    std::vector<std::pair<std::string, SweepRecord>> shards;
    for (const std::filesystem::path& folder : folders) {
        if (std::optional<SweepRecord> shard = read_journal(folder)) {
            shards.emplace_back(folder.string(), std::move(*shard));
        } else {
            problems.push_back(fmt::format("{} does not contain a sweep", folder.string()));
        }
    }
    if (shards.empty())
        throw Error(Code::InvalidInput, join(problems, "; "), {}, "give the --out folder of each shard");

    const SweepRecord& first = shards.front().second;
    SweepRecord whole{.fingerprint = first.fingerprint,
                      .grid = first.grid,
                      .has_edges = first.has_edges,
                      .finished = true,
                      .shortcut = first.shortcut};
    std::map<std::pair<std::string, Aspect>, std::string> digests;
    std::set<std::uint64_t> present;
    for (auto& [folder, shard] : shards) {
        const std::string name = fmt::format("shard {}/{} in {}", shard.shard.number, shard.shard.count, folder);
        if (shard.fingerprint != first.fingerprint || shard.shard.count != first.shard.count) {
            problems.push_back(fmt::format("{} belongs to a different sweep than {}", name, shards.front().first));
        } else if (!present.insert(shard.shard.number).second) {
            problems.push_back(name + " is given twice");
        } else if (!is_complete(shard)) {
            problems.push_back(name + " is unfinished");
        } else if (const std::optional<std::string> input = differing_input(digests, shard)) {
            problems.push_back(
                fmt::format("{} belongs to a different sweep: it ran with a different {}", name, *input));
        } else {
            absorb(whole, shard);
        }
    }
    if (present.size() < first.shard.count) problems.push_back(missing_shards(present, first.shard.count));
    if (!problems.empty()) {
        throw Error(Code::InvalidInput, join(problems, "; "), {},
                    "every shard needs the same ascsim, run file, sources and options; run an unfinished one again to "
                    "resume it");
    }
    return whole;
}

}  // namespace ascsim
