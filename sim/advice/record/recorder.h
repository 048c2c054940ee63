// Records a launch until a budget is spent. Each core has an equal part of it, and all are cut at one instant, so the
// record loads the shared bandwidths as the launch did and holds the set for each cross-core wait.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "models/core/ring.h"
#include "sim/advice/record/record.h"

namespace ascsim {

class Recorder {
public:
    Recorder(const ChipSpec& chip, const LaunchStart& launch);

    /// Whether every core has spent its budget, so that later events change nothing.
    bool full() const { return cores_left_ == 0; }

    void block_started(const BlockEvent& event);
    void block_finished(const BlockEvent& event);
    void buffer_declared(CoreId core, const Buffer& buffer);
    void queue_called(const QueueCall& call);
    void code_fetched(const ScalarWork& fetch);
    void elements_accessed(const ElementRun& run);
    void cache_line_moved(const CacheLineEvent& event);
    void scalar_stalled(const ScalarStall& stall);
    void issued(CoreId core, const Command& command);
    /// These two come for a function that was recorded even once the budget is spent.
    void threads_touched(const ThreadFootprint& footprint);
    void threads_finished(const ThreadsFinished& function);

    Record finish(const LaunchTotals& totals);

private:
    /// The sets of one flag that no wait has been paired with, or the waits that came before their sets.
    struct OpenLinks {
        CommandKind kind = CommandKind::SetFlag;
        Ring<std::uint32_t> links;
    };

    struct Core {
        /// An index into Record::blocks.
        std::size_t block = 0;
        bool declares_buffers = false;
        bool full = false;
        std::int64_t commands_left = 0;
        std::int64_t granules_left = 0;
        /// The next entry so far, and the scalar unit's time that is accounted for.
        Entry next;
        Cycles accounted;
        /// What it has waited for new code since its last command.
        Cycles fetch;
        std::vector<Access> spans;
        std::map<Flag, OpenLinks> open;
        /// By mutex and by the pipe that unlocks it: the place of the entry that lacks its other end.
        std::map<Flag, std::size_t> open_mutexes;
        /// The shapes of its SIMT functions that have not finished.
        Ring<std::uint32_t> functions;
    };

    Entry& add_entry(Core& core);
    std::uint32_t link_for(Core& core, const Command& command);
    std::uint32_t link_for_mutex(Core& core, const Command& command);
    void add_instruction(Core& core, Entry& entry, const Command& command);
    void add_threads(Core& core, Entry& entry, const Instruction& function);

    const ChipSpec& chip_;
    Bytes dynamic_ub_;
    /// By site, from the first byte of GM that threads touch there to the last. Reads of inputs are left out.
    std::map<SiteId, Range> thread_reaches_;
    Record record_;
    /// By CoreId.
    std::vector<Core> cores_;
    std::size_t cores_left_;
    std::unordered_map<std::uint64_t, std::uint32_t> shapes_by_hash_;
    /// When the first core's budget ran out.
    Cycles cut_;
};

}  // namespace ascsim
