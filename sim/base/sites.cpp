#include "sim/base/sites.h"

#include <algorithm>
#include <utility>

namespace ascsim {

SiteTable::SiteTable(Resolver resolver) : resolver_(std::move(resolver)), sites_(1), slots_(1024) {}

SiteId& SiteTable::slot_for(std::span<const CodeAddress> stack) {
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15ULL;
    std::uint64_t hash = 0;
    for (const CodeAddress address : stack) hash = (hash + address.offset) * kMultiplier;
    for (std::size_t position = hash >> 32;; ++position) {
        SiteId& slot = slots_[position & (slots_.size() - 1)];
        if (slot == SiteId::None || std::ranges::equal(sites_[index_of(slot)].stack, stack)) return slot;
    }
}

SiteId SiteTable::intern(std::span<const CodeAddress> stack) {
    if (stack.empty()) return SiteId::None;
    SiteId& slot = slot_for(stack);
    if (slot != SiteId::None) return slot;

    const auto site = static_cast<SiteId>(sites_.size());
    sites_.push_back({{stack.begin(), stack.end()}, std::nullopt});
    slot = site;
    if (sites_.size() * 2 > slots_.size()) {
        slots_.assign(slots_.size() * 2, SiteId::None);
        for (std::size_t each = 1; each < sites_.size(); ++each) {
            if (!sites_[each].stack.empty()) slot_for(sites_[each].stack) = static_cast<SiteId>(each);
        }
    }
    return site;
}

SiteId SiteTable::intern(const std::string& file, int line) {
    const auto [known, is_new] = lines_.try_emplace({file, line}, static_cast<SiteId>(sites_.size()));
    if (is_new) sites_.push_back({{}, std::vector<SourceFrame>{{file, line, {}}}});
    return known->second;
}

const std::vector<SourceFrame>& SiteTable::frames(SiteId site) {
    Site& entry = sites_[index_of(site)];
    if (!entry.frames) {
        entry.frames.emplace();
        for (const CodeAddress address : entry.stack) {
            for (SourceFrame& frame : resolver_(address)) entry.frames->push_back(std::move(frame));
        }
    }
    return *entry.frames;
}

Location SiteTable::locate(SiteId site, std::string note) {
    const std::vector<SourceFrame>& stack = frames(site);
    if (stack.empty()) return {{}, 0, std::move(note)};
    return {stack.front().file, stack.front().line, std::move(note)};
}

}  // namespace ascsim
