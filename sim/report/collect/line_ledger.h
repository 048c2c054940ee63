// Adds up time by call site and pipe while a launch runs, and turns the sites into source lines at its end.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/base/sites.h"
#include "sim/report/launch_report.h"

namespace ascsim {

class LineLedger {
public:
    struct alignas(64) Entry {
        const char* name = "";
        std::int64_t instructions = 0;
        Cycles busy;
        Cycles waiting;
        Bytes moved;
        bool used = false;
    };

    /// Stands for a line until resolve() has numbered the lines.
    static std::uint32_t key_of(SiteId site, Pipe pipe) {
        return static_cast<std::uint32_t>(index_of(site) * kPipeCount + index_of(pipe));
    }

    Entry& at(SiteId site, Pipe pipe) {
        const std::uint32_t key = key_of(site, pipe);
        if (key >= entries_.size()) [[unlikely]]
            grow_to(key);
        entries_[key].used = true;
        return entries_[key];
    }

    /// Fills in the launch's lines, and replaces the keys in its slices with their indices.
    void resolve(SiteTable& sites, LaunchReport& launch) const;

private:
    void grow_to(std::uint32_t key);

    std::vector<Entry> entries_;
};

}  // namespace ascsim
