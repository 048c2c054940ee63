// A launch's critical path, summed by call site and by what the time went to.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "models/isa/pipe.h"

namespace ascsim {

/// The pipes come first, with the values of Pipe.
enum class Resource : std::uint8_t { GmBandwidth = kPipeCount, Latency, Launch };
constexpr std::size_t kResourceCount = kPipeCount + 3;

constexpr Resource resource_of(Pipe pipe) { return static_cast<Resource>(pipe); }
/// As `bound` spells it.
std::string_view name_of(Resource resource);

struct PathPart {
    SiteId site = SiteId::None;
    Resource resource = Resource::Launch;
    Cycles time;
};

struct Path {
    std::vector<PathPart> parts;
    /// The sum of the parts: the launch's cycles and its overhead.
    Cycles duration;

    /// These are shares of the duration.
    double share(Resource resource) const;
    double share(SiteId site) const;
    /// The transfer pipes, their latency and the bandwidth that they share.
    double transfer_share() const;
    double share_of(Cycles time) const { return static_cast<double>(time.value) / static_cast<double>(duration.value); }

    /// What has the largest share.
    Resource bound() const;
};

}  // namespace ascsim
