// Happens-before, as vector clocks. Each pipe has a clock that says how much of every pipe's work is known to be
// complete when its next command starts. Flags carry clocks between pipes, and cross-core flags and polled words
// between cores. The times at which things happened play no part.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "models/core/flag_table.h"
#include "models/core/mailbox.h"
#include "models/core/ring.h"
#include "models/isa/events.h"
#include "models/isa/mail_lines.h"
#include "sim/checks/races/clock.h"
#include "sim/checks/races/unit_flag_order.h"

namespace ascsim {

class Ordering {
public:
    void begin_launch(const std::vector<CoreId>& cores);
    /// A block starts with no flag set.
    void begin_block(CoreId core);

    void issued(CoreId core, const Command& command);
    /// Afterwards the pipe's clock is that of the command.
    void dispatched(CoreId core, const Command& command);
    void signalled(CoreId target, CoreId setter, const Command& set, bool last);

    const Clock& clock(CoreId core, Pipe pipe) const { return cores_[index_of(core)]->clocks[index_of(pipe)]; }
    /// What the setters of the rise that was last signalled knew of a core's program.
    Stamp known_to_setters(CoreId core) const { return rise_->cores[index_of(core)][index_of(Pipe::Scalar)]; }
    /// The stamp of an access that the scalar unit makes now.
    Stamp scalar_stamp(CoreId core) const { return clock(core, Pipe::Scalar).complete[index_of(Pipe::Scalar)]; }
    /// Gives the scalar unit's next accesses a later stamp than its earlier ones.
    void tick(CoreId core);

    /// The scalar unit has seen a word that `writer` wrote, and so follows all that the write followed.
    void acquire(CoreId core, CoreId writer, const Clock& released);

private:
    struct News {
        /// The first command that is issued with this knowledge.
        Stamp from = 0;
        Clock clock;
    };

    struct CoreOrder {
        std::array<Clock, kPipeCount> clocks;
        /// What the scalar unit has learnt travels down each pipe's queue with the next command.
        std::array<Ring<News>, kPipeCount> news;
        unsigned uninformed_pipes = 0;
        FlagTable<Mailbox<Clock>> flags;
        UnitFlagOrder unit_flags;
        std::map<std::uint64_t, Clock> cross_core_sets;
        std::array<Ring<std::shared_ptr<const ForeignKnowledge>>, mail::kCounters> counters;
    };

    void learn(CoreId core, Pipe pipe, const ForeignKnowledge& news);

    std::vector<std::unique_ptr<CoreOrder>> cores_;
    /// The rise of a counter that is being announced. All its targets get the same.
    std::shared_ptr<ForeignKnowledge> rise_;
    bool rise_complete_ = true;
};

}  // namespace ascsim
