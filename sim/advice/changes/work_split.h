// A launch as loops that move data, how its cores share each of them, and what another split would save.
#pragma once

#include <functional>
#include <vector>

#include "sim/advice/evidence.h"

namespace ascsim {

/// Cores slow one another down before memory is saturated, so the two limits meet in a curve: a norm of this order.
constexpr double kKnee = 4;

/// Call sites whose copies take turns in one phase. A copy outside any loop is a loop of its own. Times are in cycles.
struct Loop {
    /// The copy that counts the pieces in which the work can be dealt out, on the core that has most of them.
    SiteRun lead;
    /// Those on all cores, and on that one.
    double pieces = 0;
    double most_pieces = 0;
    /// The cores that run it, and whether they work on different addresses or on equally many pieces.
    std::int64_t cores = 0;
    CoreKind kind = CoreKind::Vector;
    bool addresses_differ = false;
    bool even = true;
    bool follows_meeting = false;

    /// By CoreId.
    std::vector<double> times;
    double longest = 0;
    /// Until the first piece is stored. Zero if the pieces are loads.
    double first_piece = 0;
    /// The least time in which memory can serve it.
    double floor = 0;
};

class WorkSplit {
public:
    explicit WorkSplit(const Evidence& launch);

    /// The longest first.
    std::vector<const Loop*> loops() const;
    /// The cycles saved if each loop took this long on every core that has it. A loop that gets nothing stays as it is.
    double saved(const std::function<std::optional<double>(const Loop&)>& new_time) const;

private:
    const Evidence& launch_;
    /// By phase.
    std::vector<std::vector<Loop>> loops_;
};

/// How many cores of a kind take part in the launch.
std::int64_t cores_used(const Evidence& launch, CoreKind kind);

}  // namespace ascsim
