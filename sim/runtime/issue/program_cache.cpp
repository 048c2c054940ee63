#include "sim/runtime/issue/program_cache.h"

#include <algorithm>
#include <cstring>

namespace ascsim {
namespace {

/// A step without its padding.
std::array<std::uint64_t, 6> words_of(const reg::RecordedStep& step) {
    const auto pair = [](std::uint32_t low, std::uint32_t high) { return low | std::uint64_t{high} << 32U; };
    const RegisterCall& call = step.call;
    return {index_of(call.op) | index_of(call.type) << 8U | index_of(call.lane) << 16U |
                std::uint64_t{call.mode} << 24U | std::uint64_t{call.slot} << 32U | std::uint64_t{call.flags} << 40U |
                std::uint64_t{call.length} << 48U,
            pair(call.a, call.b),
            pair(call.c, call.mask),
            pair(call.link, static_cast<std::uint32_t>(step.address)),
            call.scalar,
            index_of(step.site)};
}

}  // namespace

std::uint64_t ProgramCache::Key::hash() const {
    constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15ULL;
    std::uint64_t hash = 0;
    const auto mix = [&hash](std::uint64_t word) { hash = (std::rotl(hash, 23) ^ word) * kOdd; };
    for (const reg::RecordedStep& step : steps) {
        const auto words = words_of(step);
        mix(words[0] + words[1] * 3 + words[2] * 5 + words[3] * 7 + words[4] * 11);
    }
    std::ranges::for_each(setting, mix);
    return hash;
}

PreparedInstruction* ProgramCache::find(const Key& key, std::uint64_t hash) {
    for (auto [entry, end] = entries_.equal_range(hash); entry != end; ++entry) {
        if (std::ranges::equal(entry->second.setting, key.setting) &&
            std::ranges::equal(entry->second.steps, key.steps, {}, words_of, words_of)) {
            return &entry->second.prepared->share();
        }
    }
    return nullptr;
}

void ProgramCache::add(const Key& key, std::uint64_t hash, PreparedInstruction& prepared) {
    // About 100 MB.
    constexpr std::size_t kMostSteps = 512 << 10;
    if (steps_ + key.steps.size() > kMostSteps) clear();
    steps_ += key.steps.size() + 1;
    entries_.emplace(
        hash, Entry{{key.steps.begin(), key.steps.end()}, {key.setting.begin(), key.setting.end()}, &prepared.share()});
}

void ProgramCache::clear() {
    for (const auto& [hash, entry] : entries_) entry.prepared->release();
    entries_.clear();
    steps_ = 0;
}

}  // namespace ascsim
