#include "sim/checks/threads/thread_races.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/runtime/threads/thread_memory.h"

namespace ascsim {
namespace {

constexpr int kShadowPageBits = 12;
constexpr std::int64_t kShadowPage = 1 << kShadowPageBits;
constexpr int kWidestElementBits = 4;
constexpr std::size_t kMostEarlyReads = 1 << 16;

template <class Cell>
void split_cells(std::vector<Cell>& cells, int by) {
    std::vector<Cell> finer(cells.size() << by);
    for (std::size_t each = 0; each < finer.size(); ++each) finer[each] = cells[each >> by];
    cells = std::move(finer);
}

/// Gives the page cells of at most `1 << widest` bytes.
template <class Page>
void fit_cells(Page& page, int widest) {
    if (page.writes.empty()) {
        page.shift = widest;
        page.writes.resize(static_cast<std::size_t>(kShadowPage >> widest));
    } else if (widest < page.shift) {
        split_cells(page.writes, page.shift - widest);
        split_cells(page.reads, page.shift - widest);
        split_cells(page.updates, page.shift - widest);
        page.shift = widest;
    }
}

}  // namespace

void ThreadRaces::launch_started() {
    cores_.assign(static_cast<std::size_t>(context_.chip.core_count()), {});
    order_.clear();
    regions_.clear();
}

void ThreadRaces::block_started(const BlockEvent& event) { cores_[index_of(event.core)].block = event.block; }

void ThreadRaces::threads_started(CoreId core, const Command& command, const Clock& clock) {
    CoreThreads& own = cores_[index_of(core)];
    own.function = order_.add_function({.core = core, .block = own.block, .stamp = stamp_of(command), .clock = clock});
    own.ub = {.range = {Address{0}, Address{0} + context_.chip.core(CoreKind::Vector).capacity[index_of(Space::Ub)]}};
    open(own.ub);
}

ThreadRaces::Region* ThreadRaces::region_of(CoreId core, Space space, Address address) {
    if (space == Space::Ub) return &cores_[index_of(core)].ub;
    const auto after = regions_.upper_bound(address);
    if (after != regions_.end() && after->second.range.begin <= address) return &after->second;
    const Allocation* allocation = context_.memory.find(address);
    if (allocation == nullptr) return nullptr;
    return &regions_.try_emplace(allocation->range.end, Region{.range = allocation->range}).first->second;
}

void ThreadRaces::open(Region& region) {
    region.pages.resize(static_cast<std::size_t>(region.range.size().value >> kShadowPageBits) + 1);
    for (const auto& [bytes, mark] : std::exchange(region.early_reads, {})) visit(region, bytes, mark, false);
}

ThreadRaces::Mark ThreadRaces::last_write(CoreId core, Space space, Address address) {
    const Region* region = region_of(core, space, address);
    if (region == nullptr || region->pages.empty() || !region->range.contains({address, address + Bytes(1)})) return {};
    const std::int64_t at = (address - region->range.begin).value;
    const Page& page = region->pages[static_cast<std::size_t>(at >> kShadowPageBits)];
    if (page.writes.empty()) return {};
    const auto cell = static_cast<std::size_t>((at & (kShadowPage - 1)) >> page.shift);
    return page.updates.empty() || page.updates[cell][0].round == 0 ? page.writes[cell] : page.updates[cell][0];
}

void ThreadRaces::note_words(const WarpRound& round, const WarpAccess& access, std::uint32_t number) {
    const ThreadPoint& point = *access.point;
    const std::uint64_t owner = access.space == Space::Gm ? 0 : std::uint64_t{order_.round(number).function + 1} << 40U;
    for (std::size_t slot = 0; slot < access.used().size(); ++slot) {
        const Handovers::Word word = owner | static_cast<std::uint64_t>(access.addresses[slot].value);
        if (point.is_atomic() || (point.is_volatile && point.writes()) || (access.signals >> slot & 1) != 0)
            order_.changed(word, number);
        if (!point.awaited && point.use != ThreadUse::FreshLoad) continue;
        const Mark flag = last_write(round.core, access.space, access.addresses[slot]);
        const bool is_plain = static_cast<Use>(flag.use) < Use::Update;
        if (flag.round != 0) order_.changed(word, flag.round);
        order_.read(word, is_plain && point.awaited && !point.writes());
    }
}

void ThreadRaces::warp_ran(const WarpRound& round) {
    const std::uint32_t number = order_.add_round(cores_[index_of(round.core)].function, round.warp, round.phase,
                                                  round.end == WarpRound::End::Fence);
    variables_ = &round.variables;
    for (const WarpAccess& access : round.accesses) {
        if (order_.any_fence()) note_words(round, access, number);
    }
    std::uint32_t stamp = ThreadCache::stamp_of(number, false);
    for (const WarpAccess& access : round.accesses) {
        const ThreadPoint& point = *access.point;
        if (point.awaited || point.use == ThreadUse::FreshLoad) stamp = ThreadCache::stamp_of(number, true);
        if (point.awaited && !point.writes()) continue;
        if (point.use == ThreadUse::Load && access.space == Space::Gm) check_line(round, access, stamp);
        check_access(round, access, number);
    }
}

void ThreadRaces::check_access(const WarpRound& round, const WarpAccess& access, std::uint32_t number) {
    const ThreadPoint& point = *access.point;
    constexpr std::array kUses{Use::Read, Use::Fresh, Use::Write, Use::Update, Use::Signal};
    // What a whole warp stores after a fence is more often data.
    const Use after_fence = point.is_volatile || access.count == 1 ? Use::Signal : Use::Flag;
    space_ = access.space;
    Region* region = nullptr;
    for (std::size_t slot = 0; slot < access.used().size(); ++slot) {
        const Range bytes{access.addresses[slot], access.addresses[slot] + Bytes(access.bytes)};
        if (region == nullptr || !region->range.contains(bytes)) region = region_of(round.core, space_, bytes.begin);
        if (region == nullptr || !region->range.contains(bytes)) continue;
        Use use = (access.unchanged >> slot & 1) != 0 ? Use::Same : kUses.at(index_of(point.use));
        if ((access.signals >> slot & 1) != 0) use = use == Use::Same ? Use::Signal : after_fence;
        // A volatile store may open a lock that an exchange has taken.
        if (point.is_volatile && point.writes() &&
            static_cast<Use>(last_write(round.core, space_, bytes.begin).use) == Use::Signal) {
            use = Use::Signal;
        }
        const Mark mark{number, static_cast<std::uint32_t>(point.site) & 0xFFFFFF, access.lanes[slot] & 31U,
                        static_cast<std::uint32_t>(use) & 7U};
        if (region->pages.empty() && point.writes()) open(*region);
        if (!region->pages.empty()) {
            visit(*region, bytes, mark, true);
        } else if (region->early_reads.size() < kMostEarlyReads) {
            region->early_reads.emplace_back(bytes, mark);
        } else {
            break;
        }
    }
}

// The load follows another block's store, but the earlier load that filled its line may not.
void ThreadRaces::check_line(const WarpRound& round, const WarpAccess& access, std::uint32_t stamp) {
    const Region* region = region_of(round.core, Space::Gm, access.addresses[0]);
    if (region == nullptr || region->pages.empty()) return;
    const std::uint32_t now = stamp / 2;
    for (std::size_t slot = 0; slot < access.used().size(); ++slot) {
        const Address address = access.addresses[slot];
        const std::uint32_t filled = round.variables.cache.filled_at(address.value >> kThreadLineBits);
        if (filled == 0 || filled >= stamp) continue;
        const Mark store = last_write(round.core, Space::Gm, address);
        if (store.round == 0 || order_.function_of(store.round).block == order_.function_of(now).block) continue;
        const std::uint32_t fill = filled / 2;
        if (order_.is_ordered(store.round, fill, fill - 1 + filled % 2) || !order_.is_ordered(store.round, now, now))
            continue;
        const bool is_own = order_.round(fill).function == order_.round(now).function;
        const SiteId site = access.point->site;
        context_.findings.add(Code::StaleCache, is_own ? Severity::Error : Severity::Warning, site, SiteId::None, [&] {
            const auto stored_at = static_cast<SiteId>(store.site);
            return Diagnostic{
                .message = fmt::format("{} reads {}, and {} may have brought their line into the data cache before {} "
                                       "wrote them, so it may get the old value",
                                       actor({.round = now, .lane = access.lanes[slot] & 31U}),
                                       context_.global_bytes({address, address + Bytes(access.bytes)}),
                                       is_own ? "this function" : "an earlier function", actor(store)),
                .hint = "read them with asc_ldcg or through a volatile pointer, or call asc_dcci_entire first",
                .locations = {context_.sites.locate(site), context_.sites.locate(stored_at, "they are written here")}};
        });
    }
}

void ThreadRaces::keep(std::vector<Marks>& cells, std::size_t count, std::size_t cell, Mark mark) const {
    if (cells.empty()) cells.resize(count);
    auto& [latest, other] = cells[cell];
    // Another warp's access is worth more: a meeting of this warp would order those of its own lanes.
    const bool is_rival = other.round != 0 && other.round != mark.round && !is_ordered(other, mark);
    if (!is_rival && (latest.round != mark.round || latest.lane != mark.lane)) other = latest;
    latest = mark;
}

void ThreadRaces::visit(Region& region, Range bytes, Mark mark, bool checks) {
    const auto use = static_cast<Use>(mark.use);
    const bool writes = use >= Use::Write;
    const std::int64_t end = (bytes.end - region.range.begin).value;
    std::int64_t at = (bytes.begin - region.range.begin).value;
    const int widest = std::countr_zero(static_cast<std::uint64_t>(at | end | 1 << kWidestElementBits));
    while (at < end) {
        Page& page = region.pages[static_cast<std::size_t>(at >> kShadowPageBits)];
        fit_cells(page, widest);
        const auto cell = static_cast<std::size_t>((at & (kShadowPage - 1)) >> page.shift);
        at += std::int64_t{1} << page.shift;
        const auto meet_all = [&](const std::vector<Marks>& cells) {
            if (cells.empty()) return;
            for (const Mark old : cells[cell]) meet(old, mark, bytes);
        };
        Mark& written = page.writes[cell];
        // A round comes instruction by instruction, but ran lane by lane, and that decided which stores are `Same`.
        const bool ran_before = writes && written.round == mark.round && written.lane > mark.lane;
        const auto [earlier, later] = ran_before ? std::pair(mark, written) : std::pair(written, mark);
        if (checks && written.round != 0) meet(earlier, later, bytes);
        if (checks && use != Use::Update) meet_all(page.updates);
        if (writes) meet_all(page.reads);
        if (!writes || use == Use::Update) {
            keep(writes ? page.updates : page.reads, page.writes.size(), cell, mark);
        } else if (!ran_before) {
            written = mark;
            if (!page.updates.empty()) page.updates[cell] = {};
        }
    }
}

bool ThreadRaces::is_ordered(Mark old, Mark mark) const {
    return old.round == mark.round ? old.lane == mark.lane : order_.is_ordered(old.round, mark.round, mark.round);
}

void ThreadRaces::meet(Mark old, Mark mark, Range bytes) {
    // A bit for each Use that conflicts with the earlier one.
    constexpr std::array<unsigned, 7> kConflicts{0b1010100, 0b0000100, 0b1110111, 0b0010100,
                                                 0b0001101, 0b0000100, 0b0000101};
    if (old.round == 0 || (kConflicts[old.use] >> mark.use & 1) == 0 || is_ordered(old, mark)) return;
    const auto first = static_cast<SiteId>(old.site);
    const auto second = static_cast<SiteId>(mark.site);
    context_.findings.add(Code::ThreadRace, Severity::Error, std::min(first, second), std::max(first, second), [&] {
        const auto verb = [](Mark each) {
            const auto use = static_cast<Use>(each.use);
            return use < Use::Write ? "reads" : use == Use::Update ? "updates" : "writes";
        };
        const Handovers::Function& earlier = order_.function_of(old.round);
        const Handovers::Function& later = order_.function_of(mark.round);
        const bool both_write = std::min(static_cast<Use>(old.use), static_cast<Use>(mark.use)) >= Use::Write;
        return Diagnostic{
            .message = fmt::format("{} {} {}, which {} {} at {}, with no synchronisation between the two", actor(mark),
                                   verb(mark), name_of_bytes(later.core, bytes), actor(old), verb(old),
                                   context_.line_of(first, second)),
            .hint = fmt::format("{}{}", both_write ? "give each thread its own element, use an atomic, or " : "",
                                &earlier == &later
                                    ? "put asc_syncthreads between the two accesses"
                                    : "do the second part in another launch, because blocks can run in any order"),
            .locations = {context_.sites.locate(second),
                          context_.sites.locate(first, fmt::format("{} {} them here", actor(old), verb(old)))}};
    });
}

std::string ThreadRaces::name_of_bytes(CoreId core, Range bytes) const {
    if (space_ == Space::Gm) return context_.global_bytes(bytes);
    const ThreadMemory::Variable* variable = variables_->variable_at(bytes.begin);
    if (variable == nullptr) return context_.local_bytes(core, Space::Ub, bytes);
    const std::int64_t first = (bytes.begin - variable->range.begin).value;
    return fmt::format("bytes {} to {} of '{}'", first, first + bytes.size().value - 1, variable->name);
}

std::string ThreadRaces::actor(Mark mark) const {
    return fmt::format("thread {} of block {}", order_.round(mark.round).warp * kWarpSize + static_cast<int>(mark.lane),
                       order_.function_of(mark.round).block);
}

std::optional<std::pair<SiteId, CoreId>> ThreadRaces::last_store(Address address) {
    const Mark mark = last_write({}, Space::Gm, address);
    if (mark.round == 0) return {};
    return std::pair(static_cast<SiteId>(mark.site), order_.function_of(mark.round).core);
}

}  // namespace ascsim
