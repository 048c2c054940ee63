// What a rule knows about a launch, and how it finds out what a change would gain.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/advice/changes/buffer_map.h"
#include "sim/advice/path/path.h"
#include "sim/base/sites.h"

namespace ascsim {

class Board;

/// Smaller gains are within the model's error, and are not shown.
constexpr double kLeastGain = 0.03;

struct Proposal {
    std::string message;
    double gain = 0;
    /// The first is the line that the advice is shown at.
    std::vector<SiteId> sites;
    bool estimated = false;
};

/// What a change reaches of the work that first appears after the record's end.
enum class Scope { Lines, Buffers, Launch };

/// What is kept of a launch until the run has proved sound.
struct RecordedLaunch {
    std::int64_t block_dim = 0;
    /// Until the last core finishes.
    Cycles cycles;
    Path path;
    LaunchTotals totals;
    Record record;
    bool auto_sync = true;
};

class Evidence {
public:
    Evidence(Board& board, const RecordedLaunch& recorded, SiteTable& site_table);

    const ChipSpec& chip;
    const Path& path;
    const LaunchTotals& totals;
    const Record& record;
    const BufferMap buffers;
    const std::int64_t block_dim;
    SiteTable& sites;
    const bool auto_sync;

    /// Whether the launch goes on, after the record's end, to instructions or scalar accesses of another kind.
    bool has_unrecorded_work() const;
    /// line 12; lines 12, 14, 15
    std::string lines_text(const std::vector<SiteId>& places) const;

    /// The launch's cycles from its first instruction on.
    double working_time() const { return static_cast<double>((cycles_ - totals.first_work).value); }
    /// The least working time in which memory can serve the launch's copies.
    double memory_floor() const;
    bool saturates_hbm() const;
    /// Whether a change that leaves the traffic as it is could gain enough to be shown.
    bool has_headroom() const { return gain_at(memory_floor()) >= kLeastGain; }

    /// The share of the duration saved if the working time were this.
    double gain_at(double new_working_time) const;
    /// The same for a changed record, by replaying it beside the original. Zero if it cannot run.
    double gain_of(const Record& changed, Scope scope = Scope::Lines);

    /// Distinct sites, with those first that have most of the critical path.
    std::vector<SiteId> by_weight(std::vector<SiteId> places) const;
    /// The copy that moves most bytes, or None.
    SiteId main_copy() const;

private:
    /// The critical path's cycles at sites that the record lacks and the change does not reach.
    double time_out_of(Scope scope) const;

    Board& board_;
    Cycles cycles_;
    std::optional<Cycles> baseline_;
};

/// 512 bytes, 16 KiB, 1.5 MiB
std::string size_text(Bytes size);
/// the buffers then take 96 KiB of UB's 192 KiB
std::string room_text(const BufferMap& buffers, Space space, Bytes used);

}  // namespace ascsim
