// Where threads wait for one another: barriers, warp calls and polls.
//
// The lanes of a warp that have gone different ways meet again as on the chip: those that are furthest behind go first.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "sim/runtime/threads/thread_function.h"
#include "sim/runtime/threads/thread_values.h"

namespace ascsim {
namespace {

using ascsim_abi::WarpCall;

/// For the result of a shuffle from a lane that takes no part.
constexpr std::uint32_t kNoSource = ~0U;
/// A thread is waiting for a word if a loop branches on it this often with no store in between.
constexpr std::uint8_t kPollsBeforeWaiting = 8;
/// Or if it reads the word this often, whatever else it does.
constexpr std::uint8_t kRereadsBeforeWaiting = 128;

/// As a tree of neighbouring pairs.
std::uint64_t reduce_lanes(WarpCall call, DType type, std::array<std::uint64_t, kWarpSize> values, std::uint32_t mask) {
    using ascsim_abi::ThreadAtomic;
    const auto operation = call == WarpCall::Sum   ? ThreadAtomic::Add
                           : call == WarpCall::Max ? ThreadAtomic::Max
                                                   : ThreadAtomic::Min;
    for (std::size_t step = 1; step < kWarpSize; step *= 2) {
        for (std::size_t lane = 0; lane < kWarpSize; lane += 2 * step) {
            if ((mask >> (lane + step) & 1) == 0) continue;
            const std::uint64_t other = values[lane + step];
            values[lane] = (mask >> lane & 1) != 0 ? combine_bits(operation, type, values[lane], other) : other;
            mask |= 1U << lane;
        }
    }
    return values[0];
}

}  // namespace

int ThreadFunction::compare_places(const SimtThread& a, const SimtThread& b) {
    if (a.call == nullptr || b.call == nullptr) return 0;
    for (std::uint32_t level = 0;; ++level) {
        const auto word = [level](const SimtThread& thread) {
            return level < thread.call->depth ? thread.loops[level] : std::uint64_t{thread.call->order} << 32;
        };
        if (word(a) != word(b)) return word(a) < word(b) ? -1 : 1;
        if (level >= a.call->depth || level >= b.call->depth) return 0;
    }
}

std::uint64_t ThreadFunction::warp_call(WarpCall call, std::uint64_t value, std::uint32_t argument) {
    thread_->warp_call = call;
    thread_->value = value;
    thread_->argument = argument;
    suspend(Wait::Warp);
    if (call == WarpCall::Shuffle && thread_->argument == kNoSource) {
        state_.announce(&RuntimeListener::undefined_value_made,
                        UndefinedValue{site(), UndefinedCause::InactiveLane, thread_->value});
    }
    return thread_->value;
}

/// The lanes meet before a volatile access to UB. All make a load before any goes on, so it gives the bytes to read.
const void* ThreadFunction::keep_in_step(const LivePoint& point, const void* pointer, std::uint64_t bytes) {
    warp_call(WarpCall::Ballot, 0, 0);
    const Storage& ub = memory(Space::Ub);
    const Address address = ub.address_of(pointer);
    std::uint64_t value = 0;
    if (point.writes() || bytes > sizeof(value) || !ub.extent().contains({address, address + Bytes(bytes)}))
        return pointer;
    std::memcpy(&value, pointer, bytes);
    warp_call(WarpCall::Shuffle, value, static_cast<std::uint32_t>(lane_));
    return &thread_->value;
}

/// Lets the lanes go on that are furthest behind. True if they were at a fence.
bool ThreadFunction::meet_in_warp() {
    const std::span<SimtThread> warp = lanes();
    const SimtThread* first = nullptr;
    std::uint32_t mask = 0;
    std::uint32_t votes = 0;
    std::array<std::uint64_t, kWarpSize> values{};
    for (std::size_t lane = 0; lane < warp.size(); ++lane) {
        if (warp[lane].wait != Wait::Warp) continue;
        const int place = first == nullptr ? -1 : compare_places(warp[lane], *first);
        if (place < 0) first = &warp[lane];
        if (place < 0) mask = 0;
        if (place <= 0 && warp[lane].warp_call == first->warp_call) mask |= 1U << lane;
        values[lane] = warp[lane].value;
        votes |= values[lane] != 0 ? 1U << lane : 0;
    }
    if (first == nullptr) return false;
    const WarpCall call = first->warp_call;
    const bool reduces = call == WarpCall::Sum || call == WarpCall::Max || call == WarpCall::Min;
    const std::uint64_t common =
        reduces ? reduce_lanes(call, static_cast<DType>(first->argument), values, mask) : votes & mask;
    for (std::uint32_t left = mask; left != 0; left &= left - 1) {
        SimtThread& thread = warp[static_cast<std::size_t>(std::countr_zero(left))];
        thread.wait = Wait::Nothing;
        thread.value = common;
        thread.fenced = thread.fenced || call == WarpCall::Fence;
        if (call != WarpCall::Shuffle) continue;
        const std::uint32_t source = thread.argument % kWarpSize;
        thread.value = (mask >> source & 1) != 0 ? values[source] : 0;
        if ((mask >> source & 1) == 0) thread.argument = kNoSource;
    }
    has_fences_ = has_fences_ || call == WarpCall::Fence;
    return call == WarpCall::Fence;
}

void ThreadFunction::poll(const LivePoint& point, const void* pointer) {
    auto& polled = thread_->polled;
    const auto known = std::find(polled.begin(), polled.end() - 1, pointer);
    const bool is_new = *known != pointer;
    std::copy_backward(polled.begin(), known, known + 1);
    polled.front() = pointer;
    if (is_new) return;
    if (point.awaited) ++thread_->polls;
    if (thread_->polls < kPollsBeforeWaiting && ++thread_->rereads < kRereadsBeforeWaiting) return;
    thread_->polls = thread_->rereads = 0;
    suspend(Wait::Poll);
}

void ThreadFunction::atomic_done(const LivePoint& point, const void* pointer, bool changed) {
    if (!changed) return poll(point, pointer);
    thread_->polls = thread_->rereads = 0;
    if (point.use == ThreadUse::Exchange) thread_->taken = pointer;
}

/// Lets a lane pass a fence or a volatile access alone, if others of its warp poll for its lock. True after a fence.
bool ThreadFunction::release_lock_holders() {
    const std::span<SimtThread> warp = lanes();
    bool fenced = false;
    for (SimtThread& holder : warp) {
        if (holder.wait != Wait::Warp || holder.taken == nullptr || holder.call == nullptr) continue;
        if (holder.warp_call != WarpCall::Fence && !holder.call->is_volatile) continue;
        const auto waiter = std::ranges::find_if(warp, [&](const SimtThread& each) {
            return each.wait == Wait::Poll && each.polled.front() == holder.taken && each.call != holder.call;
        });
        if (waiter == warp.end()) continue;
        const SiteId place = waiter->call != nullptr ? waiter->call->site : holder.call->site;
        state_.findings.add(Code::Deadlock, Severity::Warning, place, SiteId::None, [&] {
            return Diagnostic{
                .message = fmt::format("thread {} of block {} waits for a lock that thread {} holds, and threads of "
                                       "one warp that wait for each other can hang",
                                       rank_of(*waiter), block_, rank_of(holder)),
                .hint = "let only one lane of each warp take the lock",
                .locations = {state_.sites.locate(place)}};
        });
        holder.wait = Wait::Nothing;
        if (holder.warp_call == WarpCall::Fence) fenced = holder.fenced = has_fences_ = true;
    }
    return fenced;
}

void ThreadFunction::barrier(std::uint32_t group) {
    thread_->argument = group;
    suspend(Wait::Barrier);
}

/// False if no thread can pass one yet.
bool ThreadFunction::pass_barriers() {
    const auto release = [](std::span<SimtThread> group) {
        for (SimtThread& thread : group) thread.wait = thread.wait == Wait::Barrier ? Wait::Nothing : thread.wait;
    };
    bool passed = false;
    for (std::size_t rank = 0; rank < threads_.size(); ++rank) {
        const std::uint32_t size = threads_[rank].argument;
        if (threads_[rank].wait != Wait::Barrier || size == 0 || rank % size != 0) continue;
        const auto group = std::span(threads_).subspan(rank, std::min<std::size_t>(size, threads_.size() - rank));
        const auto is_there = [size](const SimtThread& each) {
            return each.wait == Wait::Barrier && each.argument == size;
        };
        if (!std::ranges::all_of(group, is_there)) continue;
        release(group);
        passed = true;
    }
    if (passed || std::ranges::count(threads_, Wait::Poll, &SimtThread::wait) != 0) return passed;
    check_barrier(threads_);
    release(threads_);
    return true;
}

void ThreadFunction::check_barrier(std::span<SimtThread> group) {
    const SimtThread& first = *std::ranges::find(group, Wait::Barrier, &SimtThread::wait);
    const auto site_of = [](const SimtThread& thread) {
        return thread.call == nullptr ? SiteId::None : thread.call->site;
    };
    const auto report = [&](const SimtThread& waiting, const SimtThread& other, Severity severity) {
        const bool has_ended = other.wait == Wait::Ended;
        state_.findings.add(Code::BarrierDivergence, severity, site_of(waiting), site_of(other), [&] {
            Diagnostic found{
                .message = fmt::format("thread {} of block {} waits at this barrier, but thread {} {}",
                                       rank_of(waiting), block_, rank_of(other),
                                       has_ended                    ? "ends without reaching it"
                                       : waiting.call == other.call ? "waits at it in a different iteration"
                                                                    : "waits at a different one"),
                .hint =
                    "every thread of a block must make the same calls of asc_syncthreads: move the call out of the "
                    "branch, and make any loop around it run the same number of iterations in all threads",
                .locations = {state_.sites.locate(site_of(waiting))}};
            if (!has_ended && waiting.call != other.call)
                found.locations.push_back(state_.sites.locate(site_of(other), "the other barrier"));
            return found;
        });
    };
    if (ended_ != 0) return report(first, *std::ranges::find(group, Wait::Ended, &SimtThread::wait), Severity::Error);
    const SimtThread* elsewhere = nullptr;
    for (const SimtThread& thread : group) {
        const SimtThread& leader = group[static_cast<std::size_t>(rank_of(thread)) / kWarpSize * kWarpSize];
        // Whole warps that arrive at different barriers pass, if the chip only counts them. Parts of a warp never meet.
        if (thread.call != leader.call) return report(leader, thread, Severity::Error);
        if (compare_places(thread, leader) != 0) return report(leader, thread, Severity::Warning);
        if (thread.call != first.call && elsewhere == nullptr) elsewhere = &thread;
    }
    if (elsewhere != nullptr) report(first, *elsewhere, Severity::Warning);
}

Cycles ThreadFunction::clock(Cycles idle) {
    warp_call(WarpCall::Ballot, 0, 0);
    if (lane_ == 0) timer_->add_wait(warp_, idle + Cycles(1));
    return began_ + timer_->elapsed(warp_);
}

}  // namespace ascsim
