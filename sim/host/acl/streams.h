// The order and the timeline of a program's streams. Work is done when it is submitted; this says when the chip would
// do it, and which of it may still be under way.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/access.h"
#include "models/isa/chip_spec.h"
#include "sim/base/diagnostic.h"

namespace ascsim {

/// The bytes that a launch or a copy uses. The host's have the addresses that Storage::address_of gives them in GM.
class TouchedBytes {
public:
    struct Clash {
        Range bytes;
        AccessMode own;
        AccessMode other;
    };

    void add(AccessMode mode, Range bytes);
    /// Drops the ranges that reach into `bytes`.
    void forget(Range bytes);
    bool writes(Range bytes) const;
    /// The first bytes that both use, unless both read them or both update them atomically.
    std::optional<Clash> clash_with(TouchedBytes& other);

private:
    /// Sorts and merges the ranges. Most work is complete before anything is compared with it, and never needs this.
    void tidy();

    std::array<std::vector<Range>, 3> by_mode_;
    bool tidy_ = true;
};

/// A launch, a copy or a memset.
struct StreamTask {
    /// As a message names it: "aclrtMemcpy".
    std::string name;
    Location place;
    TouchedBytes touched;
    /// The pages of host memory that it fills.
    Range result_pages;
    const void* stream = nullptr;
    /// Counted from 1 over all streams.
    std::uint64_t number = 0;
    /// Of a launch: its cores, whether they all wait for each other, and whether they start together.
    std::vector<CoreId> cores;
    bool needs_all_cores = false;
    bool batch_mode = false;

    /// Its place, for a diagnostic about another task.
    Location submission() const;
};

/// What a stream, an event or the host has waited for.
struct StreamProgress {
    /// The number of the last task of each stream.
    std::map<const void*, std::uint64_t> tasks;
    Cycles time;

    void follow(const StreamProgress& other);
    bool includes(const StreamTask& task) const;
};

class Streams {
public:
    explicit Streams(const ChipSpec& chip);

    /// What new work on a stream follows. Null is the default stream, which is ordered with no other.
    StreamProgress progress_of(const void* stream) const;
    const StreamProgress& host_progress() const { return host_; }

    void stream_waits(const void* stream, const StreamProgress& awaited) { streams_[stream].follow(awaited); }
    void host_waits(const StreamProgress& awaited);
    void host_waits_for_all();
    /// The host waits for the stream first.
    void destroy(const void* stream);

    void submit(const void* stream, StreamTask task);
    /// Gives a launch the cores that are free first, once its stream is ready.
    void schedule(const void* stream, const std::vector<CoreId>& cores, Cycles duration);

    /// The latest tasks that the host has not waited for.
    std::deque<StreamTask>& pending() { return pending_; }
    /// The time of all launches, one after another and as they are scheduled.
    Cycles serial_time() const { return serial_time_; }
    Cycles end_time() const { return end_time_; }

private:
    const ChipSpec& chip_;
    StreamProgress host_;
    std::map<const void*, StreamProgress> streams_;
    std::deque<StreamTask> pending_;
    std::uint64_t submitted_ = 0;
    /// When each core of a kind is free, earliest first.
    std::map<CoreKind, std::vector<Cycles>> free_at_;
    Cycles serial_time_;
    Cycles end_time_;
};

}  // namespace ascsim
