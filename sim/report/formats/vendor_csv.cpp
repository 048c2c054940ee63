#include "sim/report/formats/vendor_csv.h"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "sim/base/text.h"

namespace ascsim {
namespace {

enum class Metric : std::uint8_t { Time, TotalCycles, Busy, Ratio, Bandwidth, QueueFull, ScalarWait, Missing };

struct Column {
    /// Without its aic_ or aiv_.
    std::string_view name;
    Metric metric;
    Pipe pipe = Pipe::Scalar;
};

const std::vector<Column>& columns_of(CoreKind kind) {
    static const std::vector<Column> cube{
        {"time(us)", Metric::Time},
        {"total_cycles", Metric::TotalCycles},
        {"cube_time(us)", Metric::Busy, Pipe::Cube},
        {"cube_ratio", Metric::Ratio, Pipe::Cube},
        {"mte1_time(us)", Metric::Busy, Pipe::Mte1},
        {"mte1_ratio", Metric::Ratio, Pipe::Mte1},
        {"mte2_time(us)", Metric::Busy, Pipe::Mte2},
        {"mte2_ratio", Metric::Ratio, Pipe::Mte2},
        {"mte3_time(us)", Metric::Busy, Pipe::Mte3},
        {"mte3_ratio", Metric::Ratio, Pipe::Mte3},
        {"mte3_active_bw(GB/s)", Metric::Bandwidth, Pipe::Mte3},
        {"fixpipe_time(us)", Metric::Busy, Pipe::Fixpipe},
        {"fixpipe_ratio", Metric::Ratio, Pipe::Fixpipe},
        {"fixpipe_active_bw(GB/s)", Metric::Bandwidth, Pipe::Fixpipe},
        {"icache_miss_rate", Metric::Missing},
        {"scalar_time(us)", Metric::Busy},
        {"scalar_ratio", Metric::Ratio},
        {"scalar_single_time(us)", Metric::Missing},
        {"scalar_dual_time(us)", Metric::Missing},
        {"scalar_mte1_stall_time(us)", Metric::QueueFull, Pipe::Mte1},
        {"scalar_mte2_stall_time(us)", Metric::QueueFull, Pipe::Mte2},
        {"scalar_mte3_stall_time(us)", Metric::QueueFull, Pipe::Mte3},
        {"scalar_cube_stall_time(us)", Metric::QueueFull, Pipe::Cube},
        {"scalar_wait_ib_time(us)", Metric::Missing},
        {"scalar_wait_time(us)", Metric::ScalarWait},
    };
    static const std::vector<Column> vector{
        {"time(us)", Metric::Time},
        {"total_cycles", Metric::TotalCycles},
        {"vec_time(us)", Metric::Busy, Pipe::Vector},
        {"vec_ratio", Metric::Ratio, Pipe::Vector},
        {"mte2_time(us)", Metric::Busy, Pipe::Mte2},
        {"mte2_ratio", Metric::Ratio, Pipe::Mte2},
        {"mte2_active_bw(GB/s)", Metric::Bandwidth, Pipe::Mte2},
        {"mte3_time(us)", Metric::Busy, Pipe::Mte3},
        {"mte3_ratio", Metric::Ratio, Pipe::Mte3},
        {"mte3_active_bw(GB/s)", Metric::Bandwidth, Pipe::Mte3},
        {"icache_miss_rate", Metric::Missing},
        {"scalar_time(us)", Metric::Busy},
        {"scalar_ratio", Metric::Ratio},
        {"scalar_single_time(us)", Metric::Missing},
        {"scalar_dual_time(us)", Metric::Missing},
        {"scalar_mte2_stall_time(us)", Metric::QueueFull, Pipe::Mte2},
        {"scalar_mte3_stall_time(us)", Metric::QueueFull, Pipe::Mte3},
        {"scalar_stall_by_ub_time(us)", Metric::Missing},
        {"scalar_vector_stall_time(us)", Metric::QueueFull, Pipe::Vector},
        {"scalar_wait_ib_time(us)", Metric::Missing},
        {"scalar_wait_time(us)", Metric::ScalarWait},
    };
    return kind == CoreKind::Cube ? cube : vector;
}

constexpr std::array<CoreKind, kCoreKindCount> kColumnOrder{CoreKind::Cube, CoreKind::Vector};
constexpr const char* kMissing = "NA";
/// What the profiler calls 1 GB/s: 2^30 bytes a second.
constexpr double kBytesPerMicrosecond = (1 << 30) / 1e6;

std::string decimal(double value) { return fmt::format("{:.6f}", value); }

std::string cell(const LaunchReport& launch, const Usage& usage, const Column& column) {
    const PipeUsage& pipe = usage.of(column.pipe);
    switch (column.metric) {
        case Metric::Time: return decimal(launch.microseconds(usage.time));
        case Metric::TotalCycles: return std::to_string(usage.time.value);
        case Metric::Busy: return decimal(launch.microseconds(pipe.busy));
        case Metric::Ratio: return decimal(usage.share(pipe.busy));
        case Metric::QueueFull: return decimal(launch.microseconds(pipe.queue_full));
        case Metric::ScalarWait: return decimal(launch.microseconds(usage.scalar_wait));
        case Metric::Bandwidth:
            if (pipe.busy == Cycles(0)) return kMissing;
            return decimal(static_cast<double>(pipe.moved.value) / launch.microseconds(pipe.busy) /
                           kBytesPerMicrosecond);
        case Metric::Missing: break;
    }
    return kMissing;
}

/// How many vector cores each block of a launch starts.
std::int64_t vectors_per_block(const LaunchReport& launch) {
    if (!launch.mixed()) return 1;
    return std::max(1, launch.group(CoreKind::Vector).cores / launch.group(CoreKind::Cube).cores);
}

std::string block_rows(const LaunchReport& launch) {
    // On a vector core of a mixed kernel GetBlockIdx counts sub-blocks.
    const std::int64_t vectors = vectors_per_block(launch);
    std::vector<std::tuple<std::int64_t, std::string, const BlockReport*>> rows;
    for (const BlockReport& block : launch.blocks) {
        if (launch.cores[block.core].kind == CoreKind::Cube) {
            rows.emplace_back(block.index, "cube0", &block);
        } else {
            rows.emplace_back(block.index / vectors, fmt::format("vector{}", block.index % vectors), &block);
        }
    }
    std::sort(rows.begin(), rows.end());

    std::string text;
    for (const auto& [block_id, sub_block, block] : rows) {
        const CoreReport& core = launch.cores[block->core];
        text += fmt::format("{},{}", block_id, sub_block);
        for (const CoreKind kind : kColumnOrder) {
            // A coupled core is of kind Vector, and has the cube's pipes too.
            const Pipe mark = kind == CoreKind::Cube ? Pipe::Cube : Pipe::Vector;
            const bool has = std::find(core.pipes.begin(), core.pipes.end(), mark) != core.pipes.end();
            for (const Column& column : columns_of(kind)) {
                text.append(",").append(has ? cell(launch, block->usage, column) : kMissing);
            }
        }
        text += '\n';
    }
    return text;
}

}  // namespace

std::string basic_info_csv(std::span<const LaunchReport> launches) {
    std::string text =
        "Op Name,Op Type,Task Duration(us),Block Dim,Mix Block Dim,Device Id,Pid,Current Freq,Rated Freq\n";
    for (const LaunchReport& launch : launches) {
        const bool mixed = launch.mixed();
        const char* single_kind = launch.group(CoreKind::Cube).cores > 0 ? "cube" : "vector";
        text += fmt::format("{},{},{},{},{},0,{},{},{}\n", csv_field(launch.kernel), mixed ? "mix" : single_kind,
                            decimal(launch.duration_us()), launch.block_dim,
                            mixed ? std::to_string(launch.block_dim * vectors_per_block(launch)) : kMissing, kMissing,
                            launch.clock_mhz, launch.clock_mhz);
    }
    return text;
}

std::string pipe_utilization_csv(std::span<const LaunchReport> launches) {
    std::string text = "block_id,sub_block_id";
    for (const CoreKind kind : kColumnOrder) {
        for (const Column& column : columns_of(kind)) {
            text.append(kind == CoreKind::Cube ? ",aic_" : ",aiv_").append(column.name);
        }
    }
    text += '\n';
    for (const LaunchReport& launch : launches) text += block_rows(launch);
    return text;
}

std::string_view column_name(Pipe pipe) {
    constexpr std::array<std::string_view, kPipeCount> kNames{"scalar", "mte1", "cube", "fixpipe",
                                                              "mte2",   "vec",  "mte3"};
    return kNames[index_of(pipe)];
}

std::string csv_field(std::string_view text) {
    std::string field = to_utf8(text);
    if (field.find_first_of("=+-@") == 0 && field.find_first_not_of("+-.0123456789eE") != std::string::npos) {
        field.insert(0, "'");
    }
    if (field.find_first_of(",\"\r\n") == std::string::npos) return field;
    std::string quoted = "\"";
    for (const char character : field) quoted.append(character == '"' ? 2 : 1, character);
    return quoted + '"';
}

}  // namespace ascsim
