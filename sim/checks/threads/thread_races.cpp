#include "sim/checks/threads/thread_races.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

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
        page.shift = widest;
    }
}

template <class Page, class Mark>
void keep_read(Page& page, std::size_t cell, Mark mark) {
    if (page.reads.empty()) page.reads.resize(page.writes.size());
    // The second is the latest read by another thread than the first.
    std::array<Mark, 2>& reads = page.reads[cell];
    if (reads[0].round != mark.round || reads[0].lane != mark.lane) reads[1] = reads[0];
    reads[0] = mark;
}

}  // namespace

void ThreadRaces::launch_started() {
    cores_.assign(static_cast<std::size_t>(context_.chip.core_count()), {});
    functions_.clear();
    rounds_.assign(1, {});
    regions_.clear();
    has_fences_ = false;
}

void ThreadRaces::block_started(const BlockEvent& event) { cores_[index_of(event.core)].block = event.block; }

void ThreadRaces::threads_started(CoreId core, const Command& command, const Clock& clock) {
    CoreThreads& own = cores_[index_of(core)];
    own.function = static_cast<std::uint32_t>(functions_.size());
    functions_.push_back({.core = core, .block = own.block, .stamp = stamp_of(command), .clock = clock});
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
    return page.writes.empty() ? Mark{} : page.writes[static_cast<std::size_t>((at & (kShadowPage - 1)) >> page.shift)];
}

/// The function has read a word with this last write. Gives the round before which that tells it of fenced stores.
std::uint32_t ThreadRaces::hear(Function& function, Mark flag, bool is_awaited_load) {
    const auto use = static_cast<Use>(flag.use);
    if (use != Use::Signal) {
        // A counter has many writers. A word that a loop has waited for may come from another unit.
        const bool is_relayed = use != Use::Update && is_awaited_load;
        const std::uint32_t round = is_relayed ? static_cast<std::uint32_t>(rounds_.size() - 1) : flag.round;
        function.heard_from_any = std::max(function.heard_from_any, round);
        return round;
    }
    const Function& writer = functions_[rounds_[flag.round].function];
    if (&writer == &function) return flag.round;
    std::uint32_t& heard = function.heard[writer.block];
    heard = std::max(heard, flag.round);
    function.heard_from_any = std::max(function.heard_from_any, writer.acquiring);
    return flag.round;
}

void ThreadRaces::note_handover(const WarpRound& round, Function& function) {
    if (std::exchange(function.phase, round.phase) != round.phase) function.acquired = function.acquiring;
    has_fences_ = has_fences_ || round.end == WarpRound::End::Fence;
    if (!has_fences_) return;
    std::uint32_t acquired = 0;
    for (const WarpAccess& access : round.accesses) {
        const ThreadPoint& point = *access.point;
        if (!point.awaited && point.use != ThreadUse::FreshLoad) continue;
        for (const Address address : access.used()) {
            const Mark flag = last_write(round.core, access.space, address);
            acquired = std::max(acquired, hear(function, flag, !point.writes() && point.awaited));
        }
    }
    if (acquired == 0 && round.end != WarpRound::End::Fence) return;
    function.warps.resize(kMostThreads / kWarpSize);
    Handover& warp = function.warps[static_cast<std::size_t>(round.warp)];
    warp.acquired = std::max(warp.acquired, acquired);
    function.acquiring = std::max(function.acquiring, acquired);
    if (round.end != WarpRound::End::Fence) return;
    warp.released = static_cast<std::uint32_t>(rounds_.size() - 1);
    function.released_phase = round.phase;
}

void ThreadRaces::warp_ran(const WarpRound& round) {
    const std::uint32_t function = cores_[index_of(round.core)].function;
    const auto number = static_cast<std::uint32_t>(rounds_.size());
    rounds_.push_back({function, round.phase, static_cast<std::uint8_t>(round.warp)});
    note_handover(round, functions_[function]);
    variables_ = &round.variables;
    for (const WarpAccess& access : round.accesses) {
        const ThreadPoint& point = *access.point;
        if (point.awaited && !point.writes()) continue;
        constexpr std::array kUses{Use::Read, Use::Fresh, Use::Write, Use::Update, Use::Signal};
        space_ = access.space;
        Region* region = nullptr;
        for (std::size_t slot = 0; slot < access.used().size(); ++slot) {
            const Range bytes{access.addresses[slot], access.addresses[slot] + Bytes(access.bytes)};
            if (region == nullptr || !region->range.contains(bytes))
                region = region_of(round.core, space_, bytes.begin);
            if (region == nullptr || !region->range.contains(bytes)) continue;
            const Use use = (access.signals >> slot & 1) != 0     ? Use::Signal
                            : (access.unchanged >> slot & 1) != 0 ? Use::Same
                                                                  : kUses.at(index_of(point.use));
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
}

void ThreadRaces::visit(Region& region, Range bytes, Mark mark, bool checks) {
    const bool writes = static_cast<Use>(mark.use) >= Use::Write;
    const std::int64_t end = (bytes.end - region.range.begin).value;
    std::int64_t at = (bytes.begin - region.range.begin).value;
    const int widest = std::countr_zero(static_cast<std::uint64_t>(at | end | 1 << kWidestElementBits));
    while (at < end) {
        Page& page = region.pages[static_cast<std::size_t>(at >> kShadowPageBits)];
        fit_cells(page, widest);
        const auto cell = static_cast<std::size_t>((at & (kShadowPage - 1)) >> page.shift);
        at += std::int64_t{1} << page.shift;
        Mark& written = page.writes[cell];
        // A round comes instruction by instruction, but ran lane by lane, and that decided which stores are `Same`.
        const bool ran_before = writes && written.round == mark.round && written.lane > mark.lane;
        if (checks && written.round != 0) meet(ran_before ? mark : written, ran_before ? written : mark, bytes);
        if (writes) {
            if (!ran_before) written = mark;
            if (page.reads.empty()) continue;
            for (const Mark read : page.reads[cell]) {
                if (read.round != 0) meet(read, mark, bytes);
            }
            continue;
        }
        keep_read(page, cell, mark);
    }
}

bool ThreadRaces::is_ordered(Mark old, Mark mark) const {
    if (old.round == mark.round) return old.lane == mark.lane;
    const Round& then = rounds_[old.round];
    const Round& now = rounds_[mark.round];
    if (then.function == now.function && (then.phase != now.phase || then.warp == now.warp)) return true;
    const Function& earlier = functions_[then.function];
    const Function& later = functions_[now.function];
    if (then.function != now.function && earlier.core == later.core && earlier.block == later.block) return true;
    if (later.clock.was_told(earlier.core, Pipe::Vector, earlier.stamp)) return true;
    // A fence, and then a word that the other thread has read past the cache.
    if (earlier.warps.empty() || later.warps.empty()) return false;
    const bool released = earlier.warps[then.warp].released >= old.round || earlier.released_phase > then.phase;
    if (!released || std::max(later.warps[now.warp].acquired, later.acquired) <= old.round) return false;
    if (earlier.block == later.block || later.heard_from_any > old.round) return true;
    const auto heard = later.heard.find(earlier.block);
    return heard != later.heard.end() && heard->second > old.round;
}

void ThreadRaces::meet(Mark old, Mark mark, Range bytes) {
    // A bit for each Use that conflicts with the earlier one.
    constexpr std::array<unsigned, 6> kConflicts{0b010100, 0b000100, 0b110111, 0b010100, 0b001101, 0b000100};
    if ((kConflicts[old.use] >> mark.use & 1) == 0 || is_ordered(old, mark)) return;
    const auto first = static_cast<SiteId>(old.site);
    const auto second = static_cast<SiteId>(mark.site);
    context_.findings.add(Code::ThreadRace, Severity::Error, std::min(first, second), std::max(first, second), [&] {
        const auto verb = [](Mark each) {
            const auto use = static_cast<Use>(each.use);
            return use < Use::Write ? "reads" : use == Use::Update ? "updates" : "writes";
        };
        const Function& earlier = functions_[rounds_[old.round].function];
        const Function& later = functions_[rounds_[mark.round].function];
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
    const Round& round = rounds_[mark.round];
    return fmt::format("thread {} of block {}", round.warp * kWarpSize + static_cast<int>(mark.lane),
                       functions_[round.function].block);
}

std::optional<std::pair<SiteId, CoreId>> ThreadRaces::last_store(Address address) {
    const Mark mark = last_write({}, Space::Gm, address);
    if (mark.round == 0) return {};
    return std::pair(static_cast<SiteId>(mark.site), functions_[rounds_[mark.round].function].core);
}

}  // namespace ascsim
