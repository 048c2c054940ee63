// Finds the calls that change a tensor which is only an input.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "sim/checks/context.h"
#include "sim/checks/interval_map.h"

namespace ascsim {

class InputWrites {
public:
    InputWrites(CheckContext& context, Severity severity) : context_(context), severity_(severity) {}

    /// Each of these comes before the bytes land.
    void executing(const Instruction& instruction) {
        if (instruction.dst().space == Space::Gm) note_stores(instruction);
    }
    void scalar_accessed(const ScalarAccess& access) {
        if (access.space == Space::Gm && access.mode != AccessMode::Read) note(access.range, access.site);
    }
    /// The flags of a software barrier come as an input of zeros, and are there to be written.
    void holds_barrier(Address word);
    /// Reports the bytes that differ by now. A kernel may store what is there, or put it back.
    void launch_finished();

private:
    struct Page {
        Range range;
        std::vector<std::byte> original;
        IntervalMap<SiteId> last_writers;
    };

    void note_stores(const Instruction& instruction);
    const Allocation* input_at(Address address) const;
    void note(Range written, SiteId site);

    CheckContext& context_;
    Severity severity_;
    std::map<std::int64_t, Page> pages_;
    std::set<const Allocation*> barriers_;
};

}  // namespace ascsim
