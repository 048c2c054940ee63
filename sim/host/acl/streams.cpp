#include "sim/host/acl/streams.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

/// These bound the memory. What is left out can only hide a race.
constexpr std::size_t kMostRangesOfMode = 1 << 18;
constexpr std::size_t kMostPendingTasks = 64;

/// Both lists are sorted and merged.
std::optional<Range> first_common_bytes(const std::vector<Range>& a, const std::vector<Range>& b) {
    for (auto x = a.begin(), y = b.begin(); x != a.end() && y != b.end();) {
        if (x->overlaps(*y)) return Range{std::max(x->begin, y->begin), std::min(x->end, y->end)};
        ++(x->end <= y->begin ? x : y);
    }
    return std::nullopt;
}

}  // namespace

void TouchedBytes::add(AccessMode mode, Range bytes) {
    std::vector<Range>& ranges = by_mode_[index_of(mode)];
    if (bytes.empty()) return;
    tidy_ = false;
    if (!ranges.empty() && ranges.back().begin <= bytes.begin && bytes.begin <= ranges.back().end) {
        ranges.back().end = std::max(ranges.back().end, bytes.end);
    } else if (ranges.size() < kMostRangesOfMode) {
        ranges.push_back(bytes);
    }
}

void TouchedBytes::forget(Range bytes) {
    for (std::vector<Range>& ranges : by_mode_) std::erase_if(ranges, [&](Range each) { return each.overlaps(bytes); });
}

bool TouchedBytes::writes(Range bytes) const {
    return std::ranges::any_of(by_mode_[index_of(AccessMode::Write)], [&](Range each) { return each.overlaps(bytes); });
}

void TouchedBytes::tidy() {
    if (tidy_) return;
    for (const AccessMode mode : {AccessMode::Read, AccessMode::Write, AccessMode::Atomic}) {
        std::vector<Range> ranges = std::exchange(by_mode_[index_of(mode)], {});
        std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.begin < b.begin; });
        for (const Range range : ranges) add(mode, range);
    }
    tidy_ = true;
}

std::optional<TouchedBytes::Clash> TouchedBytes::clash_with(TouchedBytes& other) {
    tidy();
    other.tidy();
    for (const AccessMode own : {AccessMode::Read, AccessMode::Write, AccessMode::Atomic}) {
        for (const AccessMode theirs : {AccessMode::Write, AccessMode::Atomic, AccessMode::Read}) {
            if (own == theirs && own != AccessMode::Write) continue;
            if (const auto bytes = first_common_bytes(by_mode_[index_of(own)], other.by_mode_[index_of(theirs)]))
                return Clash{*bytes, own, theirs};
        }
    }
    return std::nullopt;
}

Location StreamTask::submission() const {
    Location noted = place;
    noted.note = "it is submitted to its stream here";
    return noted;
}

void StreamProgress::follow(const StreamProgress& other) {
    for (const auto& [stream, number] : other.tasks) tasks[stream] = std::max(tasks[stream], number);
    time = std::max(time, other.time);
}

bool StreamProgress::includes(const StreamTask& task) const {
    const auto found = tasks.find(task.stream);
    return found != tasks.end() && found->second >= task.number;
}

Streams::Streams(const ChipSpec& chip) : chip_(chip) {
    for (std::size_t core = 0; core < static_cast<std::size_t>(chip.core_count()); ++core)
        free_at_[chip.kind_of(static_cast<CoreId>(core))].emplace_back();
}

StreamProgress Streams::progress_of(const void* stream) const {
    StreamProgress progress = host_;
    if (const auto found = streams_.find(stream); found != streams_.end()) progress.follow(found->second);
    return progress;
}

void Streams::host_waits(const StreamProgress& awaited) {
    host_.follow(awaited);
    std::erase_if(pending_, [&](const StreamTask& task) { return host_.includes(task); });
}

void Streams::host_waits_for_all() {
    for (const auto& [stream, progress] : streams_) host_waits(progress);
}

void Streams::destroy(const void* stream) {
    host_waits(progress_of(stream));
    streams_.erase(stream);
    host_.tasks.erase(stream);
}

void Streams::submit(const void* stream, StreamTask task) {
    task.stream = stream;
    streams_[stream].tasks[stream] = task.number = ++submitted_;
    if (pending_.size() == kMostPendingTasks) pending_.pop_front();
    pending_.push_back(std::move(task));
}

void Streams::schedule(const void* stream, const std::vector<CoreId>& cores, Cycles duration) {
    std::map<CoreKind, std::size_t> needed;
    for (const CoreId core : cores) ++needed[chip_.kind_of(core)];
    Cycles start = std::max(host_.time, streams_[stream].time);
    for (const auto& [kind, count] : needed) start = std::max(start, free_at_[kind][count - 1]);
    const Cycles end = start + duration;
    for (const auto& [kind, count] : needed) {
        std::vector<Cycles>& times = free_at_[kind];
        // Of the cores that are free by then it takes the latest, which leaves the others to a stream that is behind.
        const auto last = std::upper_bound(times.begin(), times.end(), start);
        std::fill(last - static_cast<std::ptrdiff_t>(count), last, end);
        std::sort(times.begin(), times.end());
    }
    streams_[stream].time = end;
    serial_time_ += duration;
    end_time_ = std::max(end_time_, end);
}

}  // namespace ascsim
