// Maps a core's local memories: the buffers from InitBuffer, and the ranges that instructions use without one.
#pragma once

#include <array>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/report/launch_report.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class MemoryMap {
public:
    void declare(const Buffer& buffer);
    void touch(const Instruction& instruction, SiteId site);
    void append_to(std::vector<BufferReport>& buffers, const CoreSpec& core, SiteTable& sites) const;

private:
    struct Placed {
        Range range;
        SiteId first_use = SiteId::None;
    };

    void place(Space space, Range range, SiteId site);

    std::vector<Buffer> declared_;
    /// By Space. Each list is in the order of the addresses, and ranges that overlap have become one.
    std::array<std::vector<Placed>, kSpaceCount> placed_;
};

}  // namespace ascsim
