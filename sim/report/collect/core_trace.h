// One core as a process of the trace: a thread for each lane of a pipe, and arrows that follow its flags.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/report/collect/buffer_slots.h"
#include "sim/report/collect/core_counters.h"
#include "sim/report/collect/trace_file.h"

namespace ascsim {

class CoreTrace {
public:
    CoreTrace(TraceFile& file, const ChipSpec& chip, CoreId id);

    bool running() const { return running_; }
    CoreCounters& counters() { return counters_; }
    BufferSlots& slots() { return slots_; }

    void begin_block(Cycles time);
    /// The scalar unit ran until `time` if the block `returned`, else only until the last thing known of it.
    void end_block(Cycles time, bool returned);
    void add(const Step& step);
    /// The next instruction of the vector pipe is this function. Its slice is divided among its lines.
    void expect(const ThreadsFinished& function);
    void add(const ScalarStall& stall);
    /// The set, which `setter` has dispatched, raised a cross-core counter of this core.
    void signal(const CoreTrace& setter, const Command& set);

private:
    /// An instruction that an arrow can start from.
    struct Producer {
        Anchor anchor;
        Cycles end;
    };
    using Signal = std::optional<Producer>;

    struct PipeState {
        /// When each lane is free again, in nanoseconds.
        std::vector<std::int64_t> lanes;
        /// The instruction that ends last, which is the one that a flag waits for.
        Signal last;
        /// Those that the pipe has waited for since its last instruction.
        std::vector<Producer> awaited;
    };

    Track track_for(Pipe pipe, Cycles start, Cycles end);
    void add_instruction(const Step& step);
    void add_lines_of_function(const Step& step);
    void add_wait(const Step& step, const char* name, std::deque<Signal>& signals);
    void add_scalar_run(Cycles end);

    TraceFile& file_;
    int process_;
    CoreCounters counters_;
    BufferSlots slots_;
    bool running_ = false;
    Cycles scalar_since_;
    Cycles last_issue_;
    std::vector<std::pair<SiteId, Cycles>> thread_lines_;
    std::array<PipeState, kPipeCount> pipes_;
    /// What the sets that no wait has consumed yet stand for, by flag and by cross-core id.
    std::map<Flag, std::deque<Signal>> flags_;
    std::map<std::size_t, std::deque<Signal>> cross_core_flags_;
    /// By Command::order. Another core may hear of a set long after it passed, so the latest few are kept.
    std::map<std::uint64_t, Signal> cross_core_sets_;
    /// What the scalar unit has waited for on another core, and that wait's place in the program.
    Signal awaited_core_;
    std::uint64_t awaited_core_order_ = 0;
};

}  // namespace ascsim
