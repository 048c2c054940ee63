// What one launch did, as plain data. Every report is made from it; result_codec.cpp lists each struct's members.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "models/isa/launch_class.h"
#include "models/isa/pipe.h"
#include "models/isa/units.h"
#include "sim/base/diagnostic.h"

namespace ascsim {

struct PipeUsage {
    /// The union of its instructions. For the scalar unit, the time without its stalls.
    Cycles busy;
    /// How long the scalar unit stood still because this pipe's queue was full.
    Cycles queue_full;
    std::int64_t instructions = 0;
    Bytes moved;
};

/// How a block, a core or a set of cores spent its time.
struct Usage {
    Cycles time;
    /// VECTOR or CUBE was busy together with a transfer pipe.
    Cycles overlap;
    /// The scalar unit waited for a flag, a barrier or another core.
    Cycles scalar_wait;
    Bytes gm_read;
    Bytes gm_written;
    std::array<PipeUsage, kPipeCount> pipes{};

    const PipeUsage& of(Pipe pipe) const { return pipes[index_of(pipe)]; }
    /// A time as a share of `time`.
    double share(Cycles part) const;
    Usage& operator+=(const Usage& other);
};

/// An instruction or a wait on a timeline. Times count from the start of the launch.
struct Slice {
    Cycles start;
    Cycles end;
    Pipe pipe = Pipe::Scalar;
    bool wait = false;
    /// Which of its queue's buffers the instruction works on, from 1. Zero if it uses no queue.
    std::uint8_t slot = 0;
    /// An index into LaunchReport::lines.
    std::uint32_t line = 0;
};

/// A bounded picture of one core's run.
struct Timeline {
    /// Everything that starts before `until`, each pipe's in order. A short run is here in full.
    std::vector<Slice> slices;
    Cycles until;
    /// For a longer run: each pipe's busy cycles in every stretch of `bin` cycles, from start to end.
    Cycles bin;
    std::array<std::vector<std::int64_t>, kPipeCount> busy;
};

struct CoreReport {
    std::string name;
    CoreKind kind = CoreKind::Vector;
    /// Its pipes, in display order.
    std::vector<Pipe> pipes;
    /// When its last block ended, from the start of the launch.
    Cycles finish;
    Usage usage;
    /// Empty for the launches of a long program that TimelineChoice passes over.
    Timeline timeline;
    /// The waits that a deadlock keeps from ending. Each one's `end` is its `start`.
    std::vector<Slice> hung;
};

struct BlockReport {
    /// An index into LaunchReport::cores.
    std::uint32_t core = 0;
    /// What GetBlockIdx returned.
    std::int64_t index = 0;
    Usage usage;
};

/// The part of a LineReport that is due to one kind of core.
struct LineShare {
    /// How many of them ran the line, on any pipe.
    std::int64_t cores = 0;
    Cycles busy;
    Cycles waiting;
};

/// What one source line did on one pipe, summed over all cores.
struct LineReport {
    /// The file is empty for work that no line of the user's asked for.
    Location at;
    Pipe pipe = Pipe::Scalar;
    /// The API call, if it issued instructions.
    std::string name;
    std::int64_t instructions = 0;
    /// Its part of the pipe's busy time. Where copies overlap, the earlier one gets the time.
    Cycles busy;
    /// How long the pipe stood idle at this line's waits.
    Cycles waiting;
    Bytes moved;
    /// By CoreKind.
    std::array<LineShare, 2> by_kind{};
};

/// A buffer on the first core of its kind.
struct BufferReport {
    Space space = Space::Ub;
    Range range;
    /// The size of the whole memory.
    Bytes capacity;
    /// Zero for a TBuf.
    int queue = 0;
    /// Its InitBuffer, or else its first use.
    Location at;
    /// No InitBuffer gave it out: the kernel or a library call chose the address, and instructions touched this range.
    bool placed = false;
};

/// A part of the critical path.
struct PathShare {
    /// A pipe's name, GM_BANDWIDTH, LATENCY or LAUNCH.
    std::string resource;
    /// Only in Analysis::by_line.
    Location at;
    /// Of the launch's duration, 0 to 1.
    double share = 0;
};

struct Roofline {
    /// What `operations` counts, such as "vector operations" or "cube FLOP".
    std::string unit;
    double operations = 0;
    double gm_bytes = 0;
    /// The chip's limits.
    double peak_operations_per_us = 0;
    double peak_bytes_per_us = 0;
    /// The least time that those limits allow, as a share of the launch's duration.
    double attained = 0;
};

struct Advice {
    std::string rule;
    std::string message;
    /// The predicted share of the duration saved, 0 to 1.
    double gain = 0;
    /// Worked out from the chip's costs, rather than by a replay.
    bool estimated = false;
    std::vector<Location> locations;
};

/// Why a launch takes as long as it does. sim/advice fills it in; reports show the parts that are present.
struct Analysis {
    std::string bound;
    /// One or two plain sentences.
    std::string verdict;
    /// Each list has its largest entry first.
    std::vector<PathShare> by_resource;
    std::vector<PathShare> by_line;
    std::vector<Advice> advice;
    std::optional<Roofline> roofline;
};

/// The usage of some of a launch's cores, summed.
struct CoreGroup {
    int cores = 0;
    Usage usage;
    /// The pipes that any of them has, in display order.
    std::vector<Pipe> pipes;
};

struct LaunchReport {
    std::string kernel;
    std::int64_t block_dim = 0;
    int clock_mhz = 1;
    /// False if a fault stopped it. The figures then cover the time until the fault.
    bool completed = true;
    /// Until the last core finishes.
    Cycles cycles;
    Cycles overhead;
    std::vector<CoreReport> cores;
    /// In the order in which they ended.
    std::vector<BlockReport> blocks;
    /// Sorted by file, line and pipe.
    std::vector<LineReport> lines;
    std::vector<BufferReport> buffers;
    Analysis analysis;
    /// Sentences on why to trust its time less.
    std::vector<std::string> caveats;
    LaunchClass launch_class = LaunchClass::Scalar;
    /// The factor within which the chip's time should lie, eight times in ten. Zero if we have no evidence.
    double spread = 0;
    /// As a run file's `kernel_type`. Empty on a chip whose cores are all alike.
    std::string kernel_type;
    bool type_deduced = false;
    /// Where its details are in the run's LaunchStore, if they were put away.
    std::optional<std::int64_t> stored_at;

    double microseconds(Cycles time) const { return static_cast<double>(time.value) / clock_mhz; }
    double duration_us() const { return microseconds(cycles + overhead); }
    std::optional<std::pair<double, double>> duration_range_us() const;
    /// The mean over a group's cores of a time that was summed over them.
    double mean_us(Cycles total, const CoreGroup& group) const;
    /// The cores of one kind, or all of them.
    CoreGroup group(std::optional<CoreKind> kind = std::nullopt) const;
    /// Whether it ran on both kinds of core.
    bool mixed() const;
    std::int64_t instructions() const;
    bool has_timeline() const { return !cores.empty() && cores.front().timeline.until > Cycles(0); }
};

constexpr bool computes(Pipe pipe) { return pipe == Pipe::Vector || pipe == Pipe::Cube; }
constexpr bool transfers(Pipe pipe) { return pipe != Pipe::Scalar && !computes(pipe); }

}  // namespace ascsim
