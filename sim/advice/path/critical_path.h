// Follows the critical path as a launch runs.
//
// Whatever a later event could wait for carries the chain of causes that led up to it: the scalar unit, each pipe, each
// queue slot, each flag that is up. An event takes over the chain of whichever cause came last, and adds its own time.
// The chain of the last block to end is the path.
#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "models/core/flag_table.h"
#include "models/core/mailbox.h"
#include "models/isa/chip_spec.h"
#include "sim/advice/path/path.h"
#include "sim/advice/path/path_tree.h"
#include "sim/runtime/runtime_listener.h"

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
    /// A core's first fetch of each line is a part of the launch's fixed cost.
    void code_fetched(CoreId core, SiteId site, Cycles start, Cycles end);
    void scalar_stalled(const ScalarStall& stall);
    void issued(CoreId core, const Command& command);
    void dispatched(const Step& step);
    void cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last);

private:
    using Tip = PathTree::Tip;

    struct Lane {
        /// For each slot of the queue: the issue of its command, and later that command's leaving.
        std::vector<Tip> slots;
        Tip* tail = nullptr;
        Tip* head = nullptr;
        /// The last command to leave the queue, the start of the last instruction, and the end of all of them.
        Tip clock;
        Tip begun;
        Tip drained;
        /// What the last instruction holds the pipe with.
        PathTree::Key holder = 0;

        /// Gives the slot at `cursor`, and moves that on.
        Tip& pass(Tip*& cursor) { return *std::exchange(cursor, cursor == &slots.back() ? slots.data() : cursor + 1); }
    };

    struct Core {
        Tip scalar;
        std::array<Lane, kPipeCount> lanes;
        /// The sets that no wait has taken: of flags, of cross-core flags by mode and id, and its counters' rises.
        FlagTable<Mailbox<Tip>> flags;
        std::map<std::pair<CrossCoreMode, int>, Mailbox<Tip>> cross_core_sets;
        std::map<int, Mailbox<Tip>> rises;
        /// Its cross-core set that was last announced, and the latest set towards its counter's next rise.
        std::uint64_t signal_order = 0;
        Tip signal;
        Tip rising;
    };

    void work_until(Core& core, SiteId site, Cycles time);
    Tip start_instruction(Core& core, Tip ready, const Step& step);
    /// These give the tip with which a flag or barrier leaves its pipe, whose earlier work ends at `drained`.
    Tip synchronise(Core& core, Tip ready, Tip drained, const Step& step);
    Tip synchronise_cores(Core& core, Tip ready, Tip drained, const Step& step);
    Tip await(Mailbox<Tip>& mailbox, Tip ready, const Step& step);
    void compact();

    const ChipSpec& chip_;
    PathTree tree_;
    /// By CoreId.
    std::vector<Core> cores_;
    std::vector<CoreId> active_;
    Tip last_;
};

}  // namespace ascsim
