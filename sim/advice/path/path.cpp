#include "sim/advice/path/path.h"

namespace ascsim {

std::string_view name_of(Resource resource) {
    if (index_of(resource) < kPipeCount) return name_of(static_cast<Pipe>(resource));
    if (resource == Resource::GmBandwidth) return "GM_BANDWIDTH";
    return resource == Resource::Latency ? "LATENCY" : "LAUNCH";
}

double Path::share(Resource resource) const {
    Cycles total;
    for (const PathPart& part : parts) total += part.resource == resource ? part.time : Cycles(0);
    return share_of(total);
}

double Path::share(SiteId site) const {
    Cycles total;
    for (const PathPart& part : parts) total += part.site == site ? part.time : Cycles(0);
    return share_of(total);
}

double Path::transfer_share() const {
    double total = share(Resource::GmBandwidth) + share(Resource::Latency);
    for (const Pipe pipe : {Pipe::Mte1, Pipe::Mte2, Pipe::Mte3, Pipe::Fixpipe}) total += share(resource_of(pipe));
    return total;
}

Resource Path::bound() const {
    Resource largest = Resource::Launch;
    for (std::size_t each = 0; each < kResourceCount; ++each) {
        if (share(static_cast<Resource>(each)) > share(largest)) largest = static_cast<Resource>(each);
    }
    return largest;
}

}  // namespace ascsim
