// Follows the critical path as a launch runs.
//
// Whatever a later event could wait for carries the chain of causes that led up to it: the scalar unit, each pipe, each
// queue slot, each flag that is up. An event takes over the chain of whichever cause came last, and adds its own time.
// The chain of the last block to end is the path.
#pragma once

#include <array>
#include <vector>

#include "models/core/ring.h"
#include "models/isa/chip_spec.h"
#include "models/isa/mail_lines.h"
#include "sim/advice/path.h"
#include "sim/advice/path_tree.h"
#include "sim/runtime/observer.h"

namespace ascsim {

class CriticalPath {
public:
    explicit CriticalPath(const ChipSpec& chip);

    void start(const LaunchStart& event);
    Path finish(const LaunchEnd& event);

    void block_started(const BlockEvent& event);
    void block_finished(const BlockEvent& event);
    /// The scalar unit has worked for `site` until `time`.
    void scalar_worked(CoreId core, SiteId site, Cycles time);
    void scalar_stalled(const ScalarStall& stall);
    void issued(CoreId core, const Command& command);
    /// `transfer` is null unless the step is a copy.
    void dispatched(const Step& step, const TransferTime* transfer);
    void cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last);

private:
    using Tip = PathTree::Tip;

    struct Lane {
        /// For each slot of the queue: the issue of its command, and later that command's leaving.
        std::vector<Tip> slots;
        std::size_t next_slot = 0;
        std::size_t head_slot = 0;
        /// The last command to leave the queue, the start of the last instruction, and the end of all of them.
        Tip clock;
        Tip begun;
        Tip drained;
        /// What the last instruction holds the pipe with.
        PathTree::Key holder = 0;
    };

    /// Where a core's sets wait, by number: its flags, then its cross-core sets, then its counters' rises.
    static constexpr std::size_t kCrossCoreSets = Flag::kCount;
    static constexpr std::size_t kRises = kCrossCoreSets + std::size_t{3} * mail::kCounters;
    static constexpr std::size_t kMailboxes = kRises + mail::kCounters;

    struct Core {
        Tip scalar;
        std::array<Lane, kPipeCount> lanes;
        std::vector<Ring<Tip>> mailboxes;
        /// Its cross-core set that was last announced, and the latest set towards its counter's next rise.
        std::uint64_t signal_order = 0;
        Tip signal;
        Tip rising;
        bool cold = false;
    };

    static Ring<Tip>& sets_of(Core& core, CrossCoreFlag flag);
    Tip start_instruction(Core& core, Tip ready, const Step& step, const TransferTime* transfer);
    /// Gives the tip with which a flag or barrier leaves its pipe, whose earlier work ends at `drained`.
    Tip synchronise(Core& core, Tip ready, Tip drained, const Step& step);
    Tip await(Ring<Tip>& mailbox, Tip ready, const Step& step);
    void compact();

    const ChipSpec& chip_;
    PathTree tree_;
    /// By CoreId.
    std::vector<Core> cores_;
    std::vector<CoreId> active_;
    Tip last_;
};

}  // namespace ascsim
