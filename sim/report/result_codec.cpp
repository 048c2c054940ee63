// A RunResult as bytes, for the way back from a forked child.
#include "sim/base/archive.h"
#include "sim/report/result.h"

namespace ascsim {

// A structured binding must name every member, so a struct that gains one does not compile until it is listed here.
#define ASCSIM_MEMBERS(Type, ...)                                                     \
    void archive_members(Archive& archive, std::add_lvalue_reference_t<Type> value) { \
        auto& [__VA_ARGS__] = value;                                                  \
        archive(__VA_ARGS__);                                                         \
    }

/// The parent has the store already.
void archive_members(Archive& /*archive*/, std::shared_ptr<const LaunchStore>& /*store*/) {}

ASCSIM_MEMBERS(Slice, start, end, pipe, wait, slot, line)
ASCSIM_MEMBERS(Timeline, slices, until, bin, busy)
ASCSIM_MEMBERS(CoreReport, name, kind, pipes, finish, usage, timeline, hung)
ASCSIM_MEMBERS(BlockReport, core, index, usage)
ASCSIM_MEMBERS(LineReport, at, pipe, name, instructions, busy, waiting, moved, by_kind)
ASCSIM_MEMBERS(BufferReport, space, range, capacity, queue, at, placed)
ASCSIM_MEMBERS(PathShare, resource, at, share)
ASCSIM_MEMBERS(Roofline, unit, operations, gm_bytes, peak_operations_per_us, peak_bytes_per_us, attained)
ASCSIM_MEMBERS(Advice, rule, message, gain, estimated, locations)
ASCSIM_MEMBERS(Analysis, bound, verdict, by_resource, by_line, advice, roofline)
ASCSIM_MEMBERS(LaunchReport, kernel, block_dim, clock_mhz, completed, cycles, overhead, cores, blocks, lines, buffers,
               analysis, caveats, launch_class, spread, kernel_type, type_deduced, stored_at)
ASCSIM_MEMBERS(OutputReport, name, checked, elements, mismatches, max_abs_error)
ASCSIM_MEMBERS(TraceTotals, events, slices, arrows, cut_at_us)
ASCSIM_MEMBERS(RunResult, status, chip, launches, outputs, diagnostics, notes, trace, launch_store, tensor_digest,
               chip_changes, exit_code)

#undef ASCSIM_MEMBERS

std::string encode_result(RunResult result) {
    Archive archive;
    archive(result);
    return archive.written();
}

std::optional<RunResult> decode_result(std::string_view bytes) {
    RunResult result;
    Archive archive(bytes);
    archive(result);
    return archive.read_exactly() ? std::optional(std::move(result)) : std::nullopt;
}

std::string encode_launch(LaunchReport launch) {
    Archive archive;
    archive(launch);
    return archive.written();
}

LaunchReport decode_launch(std::string_view bytes) {
    LaunchReport launch;
    Archive archive(bytes);
    archive(launch);
    return launch;
}

}  // namespace ascsim
