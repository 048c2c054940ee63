#include "models/simt/thread_timer.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

constexpr std::int64_t kFine = Rate::kScale;
/// A phase asks the shared bandwidths for about this many lines at a time, so that other cores get their turns.
constexpr std::int64_t kLinesInPart = 256;
/// UB's groups of banks have 32 sub-banks in all, and each gives one word a pass.
constexpr std::int64_t kSubBanks = 32;
constexpr int kSubBankWordBits = 3;

/// The units of `1 << bits` bytes that an access touches, each once.
void distinct_units(const WarpAccess& access, int bits, std::vector<std::int64_t>& units) {
    units.clear();
    std::int64_t highest = -1;
    std::array<std::uint64_t, 8> seen{};
    for (const Address address : access.used()) {
        const std::int64_t last = (address.value + access.bytes - 1) >> bits;
        for (std::int64_t unit = address.value >> bits; unit <= last; ++unit) {
            if (unit == highest) continue;
            std::uint64_t& word = seen[static_cast<std::size_t>(unit >> 6) % seen.size()];
            const std::uint64_t bit = 1ULL << (unit & 63);
            if (unit < highest && (word & bit) != 0 && std::ranges::find(units, unit) != units.end()) continue;
            word |= bit;
            highest = std::max(highest, unit);
            units.push_back(unit);
        }
    }
}

/// The most threads that share an address, of those that `counts`.
template <class Test>
std::int64_t most_sharing(const WarpAccess& access, Test counts) {
    std::int64_t most = 0;
    for (const Address address : access.used()) {
        if (counts(address)) most = std::max<std::int64_t>(most, std::ranges::count(access.used(), address));
        if (most == access.count) break;
    }
    return most;
}

bool is_evenly_spaced(const WarpAccess& access) {
    const auto& at = access.addresses;
    return access.count > 3 && at[1] - at[0] == at[2] - at[1] && at[2] - at[1] == at[3] - at[2];
}

}  // namespace

std::int64_t phase_time(const ThreadCosts& costs, const ThreadTotals& phase) {
    const std::int64_t busy = std::max(phase.issue / costs.schedulers, phase.transfer);
    return std::max(busy, phase.latency) + std::min(busy, phase.latency) * costs.exposed / kFine;
}

ThreadTimer::ThreadTimer(const ChipSpec& chip, ThreadCache& cache, DirectMemory& memory, int warps)
    : costs_(chip.threads), cache_(cache), memory_(memory), warps_(static_cast<std::size_t>(warps)) {
    counted_ = costs_.start + Cycles(costs_.warp_start * warps / kFine);
    phases_.emplace_back().time = counted_;
}

ThreadLine& ThreadTimer::line_of(const ThreadPoint& point) {
    if (index_of(point.site) >= by_site_.size()) by_site_.resize(index_of(point.site) + 1);
    ThreadLine*& known = by_site_[index_of(point.site)];
    if (known == nullptr) known = &lines_[point.site];
    return *known;
}

void ThreadTimer::add_work(int warp, const ThreadPoint& point, std::int64_t passes) {
    ThreadLine& line = line_of(point);
    const std::int64_t time = point.issue * passes;
    line.instructions += passes;
    line.issue += time;
    open_.issue += time;
    warps_[static_cast<std::size_t>(warp)].chain += time * costs_.dependence / kFine;
}

void ThreadTimer::wait(WarpTime& warp, const ThreadPoint& point, Cycles latency, ThreadLine& line) {
    if (!point.overlaps) warp.last_wait = 0;
    const std::int64_t more = std::max<std::int64_t>(latency.value * kFine - warp.last_wait, 0);
    warp.last_wait += more;
    warp.chain += more;
    line.waiting += more;
}

void ThreadTimer::add_access(int warp, const WarpAccess& access) {
    add_work(warp, *access.point, 1);
    ThreadLine& line = line_of(*access.point);
    const std::int64_t before = line.transfer;
    WarpTime& time = warps_[static_cast<std::size_t>(warp)];
    access.space == Space::Gm ? add_global(time, access, line) : add_local(time, access, line);
    open_.transfer += line.transfer - before;
}

void ThreadTimer::add_local(WarpTime& warp, const WarpAccess& access, ThreadLine& line) {
    const ThreadPoint& point = *access.point;
    distinct_units(access, kSubBankWordBits, numbers_);
    std::array<std::int32_t, kSubBanks> queued{};
    std::int32_t passes = 0;
    for (const std::int64_t word : numbers_)
        passes = std::max(passes, ++queued[static_cast<std::size_t>(word % kSubBanks)]);
    line.transfer += passes * costs_.bank_pass;
    if (point.is_atomic()) line.transfer += most_sharing(access, [](Address) { return true; }) * costs_.local_atomic;
    if (!point.writes() || point.awaited) wait(warp, point, costs_.local_latency, line);
}

void ThreadTimer::add_global(WarpTime& warp, const WarpAccess& access, ThreadLine& line) {
    const ThreadPoint& point = *access.point;
    distinct_units(access, kThreadLineBits, numbers_);
    const std::int64_t before = line.transfer;
    const std::int64_t misses = phase_.traffic.misses;
    Cycles latency = costs_.local_latency;
    std::size_t sent = 0;
    for (const std::int64_t number : numbers_) {
        if (point.use == ThreadUse::Load && cache_.load(number)) {
            line.transfer += costs_.hit_line;
            continue;
        }
        if (point.is_atomic()) add_atomics(access, number, line);
        line.transfer += point.writes() ? costs_.store_line : costs_.miss_line;
        latency = costs_.load_latency;
        numbers_[sent++] = number;
    }
    memory_.look_up_lines({numbers_.data(), sent}, kThreadLine, point.writes(), phase_.traffic);
    if (phase_.traffic.misses > misses) latency += costs_.miss_latency;
    if (!point.writes() || point.awaited) wait(warp, point, latency, line);
    // An answer from L2 comes after the warp's earlier stores have landed.
    if (sent > 0) warp.has_stores = point.writes() && !point.awaited;

    const Bytes bytes(std::int64_t{access.bytes} * access.count);
    (point.writes() ? line.gm_written : line.gm_read) += bytes;
    const std::int64_t lines = std::ssize(numbers_);
    const std::int64_t needed = std::min(lines, divide_up(bytes.value, kThreadLine.value));
    ++line.accesses;
    line.stores += point.writes() ? 1 : 0;
    line.lines += lines;
    line.needed_lines += needed;
    if (lines <= needed + 1 || !is_evenly_spaced(access)) return;
    line.scatter += (line.transfer - before) * (lines - needed) / lines;
}

void ThreadTimer::add_atomics(const WarpAccess& access, std::int64_t number, ThreadLine& line) {
    const auto in_line = [number](Address address) { return address.value >> kThreadLineBits == number; };
    // L2 takes the words of a line side by side, unless they are long or it must send each one's old value back.
    const bool posted = !access.point->awaited && access.bytes <= 4;
    const std::int64_t count = posted ? most_sharing(access, in_line) : std::ranges::count_if(access.used(), in_line);
    const Cycles turn = posted ? costs_.posted_atomic : costs_.returned_atomic;
    Turns& turns = phase_.atomics[number];
    turns.line += turn * count;
    turns.own += (turn + costs_.atomic_trip) * count;
    if (!posted) turns.l2_line += costs_.l2_line_atomic * count;
    line.waiting += turn.value * count * kFine;
    cache_.drop(number);
}

void ThreadTimer::fence(int warp) {
    if (std::exchange(warps_[static_cast<std::size_t>(warp)].has_stores, false)) add_wait(warp, costs_.store_latency);
}

void ThreadTimer::end_phase(bool at_barrier) {
    for (int warp = 0; warp < std::ssize(warps_); ++warp) {
        fence(warp);
        open_.latency = std::max(open_.latency, std::exchange(warps_[static_cast<std::size_t>(warp)], {}).chain);
    }
    phase_.time = Cycles(divide_up(phase_time(costs_, open_), kFine)) + (at_barrier ? costs_.barrier : Cycles(0));
    for (const auto& [number, turns] : phase_.atomics) phase_.time = std::max(phase_.time, turns.own);
    totals_ = {totals_.issue + open_.issue, totals_.transfer + open_.transfer, totals_.latency + open_.latency};
    counted_ += phase_.time;
    open_ = {};
    const bool stays_in_core = phase_.traffic.reads + phase_.traffic.writes == 0;
    if (stays_in_core && !phases_.empty() && phases_.back().traffic.reads + phases_.back().traffic.writes == 0) {
        phases_.back().time += std::exchange(phase_, {}).time;
    } else {
        phases_.push_back(std::exchange(phase_, {}));
    }
}

Cycles ThreadTimer::elapsed(int warp) const {
    return counted_ + Cycles(std::max(warps_[static_cast<std::size_t>(warp)].chain, open_.transfer) / kFine);
}

Cycles ThreadTimer::play(Cycles now) {
    Phase& phase = phases_.front();
    for (const auto& [number, turns] : std::exchange(phase.atomics, {})) {
        const Address line{number << kThreadLineBits};
        phase.time = std::max(phase.time, memory_.serve_atomics(line, turns.line, turns.l2_line, now));
    }
    LineTraffic& left = phase.traffic;
    const std::int64_t parts = std::max<std::int64_t>((left.reads + left.writes) / kLinesInPart, 1);
    const auto take = [parts](std::int64_t& whole) {
        const std::int64_t part = whole / parts;
        whole -= part;
        return part;
    };
    const LineTraffic part{take(left.reads), take(left.misses), take(left.writes), take(left.write_backs)};
    const Cycles own(take(phase.time.value));
    if (parts == 1) phases_.pop_front();
    return now + std::max({own, memory_.serve_lines(part, kThreadLine, now), Cycles(1)});
}

const std::map<SiteId, ThreadLine>& ThreadTimer::lines(Cycles duration) {
    // Each line gets what it adds to the part that sets the time, and a share of the part that is exposed.
    const bool issue_bound = totals_.issue / costs_.schedulers > totals_.transfer;
    const auto weight = [&](const ThreadLine& line) {
        const std::int64_t chain = (line.waiting + line.issue * costs_.dependence / kFine) / std::ssize(warps_);
        return static_cast<double>((issue_bound ? line.issue / costs_.schedulers : line.transfer) + chain);
    };
    double whole = 0;
    for (const auto& [site, line] : lines_) whole += weight(line);
    const auto shared = static_cast<double>(std::max(duration - costs_.start, Cycles(0)).value);
    for (auto& [site, line] : lines_) line.time = Cycles(whole == 0 ? 0 : shared * weight(line) / whole);
    return lines_;
}

}  // namespace ascsim
