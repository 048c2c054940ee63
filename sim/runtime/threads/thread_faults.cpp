// The faults that threads make with memory, other than races.
#include <fmt/core.h>

#include <algorithm>

#include "sim/runtime/threads/thread_function.h"

namespace ascsim {

void ThreadFunction::check_variable(const LivePoint& point, Range range, Address base) {
    const ThreadMemory::Variable* variable = shared_.variable_at(base);
    const bool is_static = variable != nullptr && !variable->is_dynamic;
    const Address begin = is_static ? variable->range.begin : Address{0};
    const auto size = static_cast<std::int64_t>(point.size);
    // A variable is rounded up to whole blocks.
    const bool in_padding = range.begin >= begin && range.end <= begin + Bytes(round_up(size, kBlockBytes));
    state_.findings.add(
        Code::LocalOutOfBounds, in_padding ? Severity::Warning : Severity::Error, point.site, SiteId::None, [&] {
            return Diagnostic{
                .message =
                    fmt::format("{} {} bytes {} to {} of {}, which has {}", who(), point.writes() ? "writes" : "reads",
                                (range.begin - begin).value, (range.end - begin).value - 1,
                                is_static ? fmt::format("'{}'", variable->name) : "the dynamic UB", size),
                .hint = is_static
                            ? "check the index against the array's length"
                            : "the launch sets the size of dynamic UB in bytes (`dynamic_ub` in a run file, "
                              "SetLocalMemorySize in an operator); the memory after it is the threads' data cache",
                .locations = {state_.sites.locate(point.site)}};
        });
}

void ThreadFunction::check_cache(const LivePoint& point, Range range) {
    if (point.writes()) return shared_.cache.refresh(range);
    const ThreadCache::Age age = point.use == ThreadUse::Load ? shared_.cache.age_of(range) : ThreadCache::Age::Fresh;
    // A loop that polls has a warning of its own, and ends when the line leaves the cache.
    if (age == ThreadCache::Age::Fresh || point.awaited) return;
    // The manual does not say how long a line stays.
    const bool certain = age == ThreadCache::Age::Stale;
    state_.findings.add(Code::StaleCache, certain ? Severity::Error : Severity::Warning, point.site, SiteId::None, [&] {
        const Allocation& allocation = *state_.board.memory().find(range.begin);
        return Diagnostic{.message = fmt::format(
                              "{} reads byte {} of '{}', which has changed since {} brought its line into the data "
                              "cache, so it may get the old value",
                              who(), (range.begin - allocation.range.begin).value, allocation.name,
                              age == ThreadCache::Age::Stale ? "this function" : "an earlier function"),
                          .hint = "read it with asc_ldcg or through a volatile pointer, or call asc_dcci_entire first",
                          .locations = {state_.sites.locate(point.site)}};
    });
}

void ThreadFunction::warn_of_plain_poll(const LivePoint& point, Space space) {
    const bool is_global = space == Space::Gm;
    state_.findings.add(
        is_global ? Code::StaleCache : Code::Deadlock, Severity::Warning, point.site, SiteId::None, [&] {
            return Diagnostic{
                .message = fmt::format("this loop waits for a word through a plain pointer, so the device "
                                       "compiler may read it only once{}",
                                       is_global ? ", and the data cache may keep its old value" : ""),
                .hint = "read it through a volatile pointer",
                .locations = {state_.sites.locate(point.site)}};
        });
}

void ThreadFunction::warn_of_alignment(const LivePoint& point, Address address) {
    state_.findings.add(Code::Misaligned, Severity::Warning, point.site, SiteId::None, [&] {
        const std::int64_t alignment = point.low_bits + 1;
        return Diagnostic{
            .message = fmt::format("{} {} at an address that is {} bytes past a multiple of {}, which is "
                                   "the least that its type requires",
                                   who(), point.writes() ? "writes" : "reads", address.value % alignment, alignment),
            .hint = "access the elements before the first aligned address one by one",
            .locations = {state_.sites.locate(point.site)}};
    });
}

void ThreadFunction::warn_of_narrow_result(const LivePoint& atomic) {
    state_.findings.add(Code::UndefinedResult, Severity::Warning, atomic.site, SiteId::None, [&] {
        return Diagnostic{.message =
                              "the kernel uses the result of an atomic operation on half or bfloat16_t, which "
                              "the chip does not return reliably",
                          .hint = "ignore the result, or use float or a pair such as half2",
                          .locations = {state_.sites.locate(atomic.site)}};
    });
}

// A load may be discarded, as at the end of a loop that looks one element ahead.
void ThreadFunction::overrun_array(const LivePoint& point, std::int64_t offset, std::uint64_t size, bool writes) {
    const auto describe = [&] {
        return Diagnostic{Code::LocalOutOfBounds,
                          fmt::format("{} {} byte {} of one of its own arrays, which has {}", who(),
                                      writes ? "writes" : "reads", offset, size),
                          "check the index against the array's length",
                          {state_.sites.locate(point.site)}};
    };
    if (writes) stop(describe());
    state_.findings.add(Code::LocalOutOfBounds, Severity::Warning, point.site, SiteId::None, describe);
}

// TPipe hands out all of UB, and does not know that the data cache takes what the launch has not declared.
void ThreadFunction::check_buffers() {
    const Address most = Address{0} + (shared_.limit() - shared_.static_size());
    const Bytes declared = state_.launch.threads.dynamic_ub.value_or(Bytes(0));
    const Address room = declared > Bytes(0) ? std::min(Address{0} + declared, most) : most;
    if (buffers_end_ <= room) return;
    const Storage& ub = memory(Space::Ub);
    const Range beyond{most, std::min(buffers_end_, shared_.floor())};
    const bool in_use = !beyond.empty() && ub.tracks_uninit() && ub.first_valid(beyond) != beyond.end;
    const SiteId last = std::ranges::max(buffers_, {}, [](const Buffer& buffer) { return buffer.range.end; }).site;
    state_.findings.add(Code::BufferOverflow, in_use ? Severity::Error : Severity::Warning, last, command_->site, [&] {
        return Diagnostic{
            .message =
                fmt::format("the buffers take {} bytes of UB while threads run, but {} {}; the threads' data "
                            "cache uses the memory after that",
                            buffers_end_.value,
                            room < most ? "the launch declares only" : "a kernel with threads has only", room.value),
            .hint = room < most ? "declare the size of all buffers as the launch's dynamic UB" : "use smaller buffers",
            .locations = {state_.sites.locate(last), state_.sites.locate(command_->site, "the threads start here")}};
    });
}

}  // namespace ascsim
