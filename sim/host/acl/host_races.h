// Finds a program's work that nothing orders: between streams, and between a stream and the host.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "models/memory/address_space.h"
#include "sim/base/findings.h"
#include "sim/host/acl/streams.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

/// It listens to the device for what each launch touches. A task is checked before it changes any host memory.
class HostRaces final : public RuntimeListener {
public:
    HostRaces(const ChipSpec& chip, AddressSpace& memory, Streams& streams, Findings& findings, bool enabled);

    /// The task of the launch that has just ended.
    StreamTask finished_launch(std::string name, Location place, bool batch_mode);
    /// For a task that is the host's own, and for one that is about to be put on a stream.
    void check_at_once(StreamTask& task);
    void check_on_stream(const void* stream, StreamTask& task);
    void before_freeing(std::string_view call, Range bytes, const Location& place);
    /// The task that was put on a stream last reads these bytes of the host's, which must stay as they are.
    void watch_source(Range bytes);
    /// Checks the sources of the copies that the host has waited for.
    void host_has_waited();

private:
    struct Source {
        std::uint64_t task;
        Location place;
        Range bytes;
        std::size_t hash;
    };

    void launch_started(const LaunchStart& event) override;
    void issued(CoreId core, const Command& command) override;
    void threads_touched(const ThreadFootprint& footprint) override;
    void scalar_accessed(const ScalarAccess& access) override;

    void check_order(StreamTask& task, const StreamProgress& awaited, const char* hint);
    void check_scheduling(const StreamTask& task, const StreamTask& earlier);
    template <typename Predicate>
    void stop_watching(Predicate chosen);
    std::size_t hash_of(Range bytes) const;
    std::string describe_bytes(Range bytes) const;

    const ChipSpec& chip_;
    AddressSpace& memory_;
    Streams& streams_;
    Findings& findings_;
    bool enabled_;
    /// The launch that is running.
    StreamTask launch_;
    std::vector<Source> sources_;
};

}  // namespace ascsim
