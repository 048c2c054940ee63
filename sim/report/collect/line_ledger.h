// Adds up time by call site and pipe while a launch runs, and turns the sites into source lines at its end.
#pragma once

#include <array>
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
        /// By CoreKind.
        std::array<Cycles, 2> busy{};
        std::array<Cycles, 2> waiting{};
        Bytes moved;
    };

    explicit LineLedger(std::size_t cores = 0) : cores_(cores) {}

    /// Stands for a line until resolve() has numbered the lines.
    static std::uint32_t key_of(SiteId site, Pipe pipe) {
        return static_cast<std::uint32_t>(index_of(site) * kPipeCount + index_of(pipe));
    }

    /// `core` is an index into LaunchReport::cores.
    Entry& at(std::size_t core, SiteId site, Pipe pipe) {
        const std::uint32_t key = key_of(site, pipe);
        if (key >= entries_.size()) [[unlikely]]
            grow_to(key);
        ran_[key * cores_ + core] = 1;
        return entries_[key];
    }

    /// Fills in the launch's lines, and replaces the keys in its slices with their indices.
    void resolve(SiteTable& sites, LaunchReport& launch) const;

private:
    void grow_to(std::uint32_t key);

    std::size_t cores_;
    std::vector<Entry> entries_;
    /// For each key and core: whether that core has come to it.
    std::vector<std::uint8_t> ran_;
};

}  // namespace ascsim
