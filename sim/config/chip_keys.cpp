// Every key of a chip file, one line each. A new key also needs its value in the default chip's file.
#include "sim/config/chip_keys.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <utility>

#include "models/arch/lookup.h"
#include "models/ops/register/rows.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

constexpr std::int64_t kKibibyte = 1024;
constexpr std::int64_t kMebibyte = kKibibyte * 1024;
constexpr std::int64_t kGibibyte = kMebibyte * 1024;
constexpr int kMaxCores = 400;
constexpr int kMaxQueueDepth = 4096;
constexpr std::int64_t kMaxBufferBytes = 16 * kMebibyte;

constexpr std::array<std::pair<Space, std::string_view>, 10> kBufferKeys{{{Space::Ub, "UB"},
                                                                          {Space::L1, "L1"},
                                                                          {Space::L0A, "L0A"},
                                                                          {Space::L0B, "L0B"},
                                                                          {Space::L0C, "L0C"},
                                                                          {Space::BiasTable, "BT"},
                                                                          {Space::FixpipeBuffer, "FB"},
                                                                          {Space::L0AScales, "L0A_MX"},
                                                                          {Space::L0BScales, "L0B_MX"},
                                                                          {Space::SsBuffer, "SSBUF"}}};

CoreSpec read_core(ChipReader& in, const std::string& kind) {
    CoreSpec core;
    if (in.has(kind + ".count")) core.count = in.integer(kind + ".count", 0, kMaxCores);
    // A pipe or a buffer that the file leaves out is one that the core lacks.
    for (const Pipe pipe : kPipes) {
        const std::string key = fmt::format("{}.queues.{}", kind, name_of(pipe));
        if (pipe != Pipe::Scalar && in.has(key)) core.queue_depth[index_of(pipe)] = in.integer(key, 1, kMaxQueueDepth);
    }
    for (const auto& [space, name] : kBufferKeys) {
        const std::string key = fmt::format("{}.buffers.{}", kind, name);
        if (in.has(key)) core.capacity[index_of(space)] = in.size(key, kBlockBytes, kMaxBufferBytes, kBlockBytes);
    }
    core.data_cache = in.size(kind + ".data_cache", kKibibyte, kMaxBufferBytes, kKibibyte);
    core.instruction_cache = in.size(kind + ".instruction_cache", kKibibyte, kMaxBufferBytes, kKibibyte);
    return core.count > 0 ? core : CoreSpec{};
}

/// Gives each kind of core the memories of the other that it reaches.
void lend_memories(ChipSpec& chip) {
    auto& vector = chip.cores[index_of(CoreKind::Vector)].capacity;
    auto& cube = chip.cores[index_of(CoreKind::Cube)].capacity;
    vector[index_of(Space::CubeL1)] = cube[index_of(Space::L1)];
    vector[index_of(Space::SsBuffer)] = cube[index_of(Space::SsBuffer)];
    cube[index_of(Space::FirstUb)] = vector[index_of(Space::Ub)];
    if (chip.vectors_per_group() > 1) cube[index_of(Space::SecondUb)] = vector[index_of(Space::Ub)];
}

/// Checks a family against those of the chip's generation, and spells it as host code gets it.
std::string read_soc(ChipReader& in, const GenerationNames& names) {
    std::vector<std::string> families{names.soc};
    if (*names.sibling_soc != '\0') families.emplace_back(names.sibling_soc);
    for (const std::string& family : families) {
        if (equal_ignoring_case(family, in.value("soc").as_text())) return family;
    }
    throw in.value("soc").expected(fmt::format("a family of npu_arch {} ({})", names.npu_arch, join(families)));
}

void read_geometry(ChipReader& in, ChipSpec& chip) {
    for (const char* key : {"npu_arch", "cce_aicore", "clock_mhz", "cores.vector.count"}) in.require(key);
    chip.name = in.value("name").as_text();
    if (in.has("description")) chip.description = in.value("description").as_text();
    chip.calibrated = in.has("calibrated") && in.boolean("calibrated");
    chip.npu_arch = in.integer("npu_arch", 1, 99999);
    if (find_generation(chip.npu_arch) == nullptr)
        throw in.value("npu_arch").error(unknown_generation_message(chip.npu_arch));
    if (in.has("soc")) chip.soc = read_soc(in, generation_of(chip).names);
    chip.cce_aicore = in.integer("cce_aicore", 1, 99999);
    chip.clock_mhz = in.integer("clock_mhz", 1, 100000);
    chip.event_ids = in.integer("event_ids", 1, Flag::kMaxIds);
    chip.inf_nan = in.boolean("inf_nan");
    chip.reserved_ub = in.size("reserved_ub", 0, kMaxBufferBytes, kBlockBytes);
    chip.system_workspace = in.size("system_workspace", 0, kGibibyte, kBlockBytes);
    chip.cores[index_of(CoreKind::Vector)] = read_core(in, "cores.vector");
    chip.cores[index_of(CoreKind::Cube)] = read_core(in, "cores.cube");
}

void read_scalar_pipeline(ChipReader& in, ScalarPipeline& pipeline) {
    const auto time = [&](const std::string& key) { return in.fixed_point("scalar." + key, Rate::kScale, 1, 10000); };
    pipeline = {.issue_width = in.integer("scalar.issue_width", 1, 16),
                .multiply = time("multiply"),
                .floating = time("float"),
                .local_load = time("local_load"),
                .cached_load = time("cached_load"),
                .divide = time("divide"),
                .long_divide = time("long_divide"),
                .float_divide = time("float_divide"),
                .local_interval = time("local_interval"),
                .branch = time("branch")};
}

void read_fetch_costs(ChipReader& in, FetchCosts& fetch) {
    fetch = {.line = in.size("scalar.fetch.line", kBlockBytes, kKibibyte, kBlockBytes),
             .first = in.cycles("scalar.fetch.first"),
             .cold = in.cycles("scalar.fetch.cold"),
             .again = in.cycles("scalar.fetch.again"),
             .operation_size = in.size("scalar.fetch.operation_size", 1, kBlockBytes),
             .instruction_size = in.size("scalar.fetch.instruction_size", 1, 4 * kKibibyte)};
}

void read_matmul_costs(ChipReader& in, MatmulCosts& matmul) {
    matmul = {.connect = in.cycles("scalar.matmul.connect"),
              .message = in.cycles("scalar.matmul.message"),
              .request = in.cycles("scalar.matmul.request"),
              .step = in.cycles("scalar.matmul.step"),
              .piece = in.cycles("scalar.matmul.piece"),
              .constant_tiling = in.fixed_point("scalar.matmul.constant_tiling", Rate::kScale, 0, 1),
              .code_size = in.size("scalar.matmul.code_size", 0, kMaxBufferBytes)};
}

void read_scalar_costs(ChipReader& in, ScalarCosts& scalar) {
    scalar.start_up = in.cycles("scalar.start_up");
    scalar.instruction = in.cycles("scalar.instruction");
    scalar.run_time_setup = in.cycles("scalar.run_time_setup");
    scalar.mask_setup = in.cycles("scalar.mask_setup");
    scalar.library_call = in.cycles("scalar.library_call");
    scalar.flag = in.cycles("scalar.flag");
    scalar.register_access = in.cycles("scalar.register_access");
    scalar.pipe_construction = in.cycles("scalar.pipe_construction");
    scalar.init_buffer = in.cycles("scalar.init_buffer");
    scalar.queue_call = in.cycles("scalar.queue_call");
    scalar.library_access = in.cycles("scalar.library_access");
    scalar.cache_miss = in.cycles("scalar.cache_miss");
    read_scalar_pipeline(in, scalar.pipeline);
    read_fetch_costs(in, scalar.fetch);
    read_matmul_costs(in, scalar.matmul);
}

/// The default chip's file says which rows there are.
void read_vector_costs(ChipReader& in, ChipSpec& chip) {
    std::vector<std::string> names = in.default_keys("vector");
    // Only a vector unit with registers runs a library function, or a whole reduction, as one instruction.
    for (const std::string name : {"function", "reduce_whole", "reduce_whole_extreme"}) {
        if (in.has("vector." + name)) names.push_back(name);
    }
    for (const std::string& name : names) {
        const std::vector<Cycles> row = in.cycle_list("vector." + name, 3);
        chip.vector_costs[name] = {row[0], row[1], row[2]};
    }
    chip.vector_pipe.start_up = in.cycles("vector_pipe.start_up");
    chip.vector_pipe.issue_interval = in.cycles("vector_pipe.issue_interval");
    chip.vector_pipe.queue_handover = in.cycles("vector_pipe.queue_handover");
    chip.vector_pipe.partial_repeat = in.cycles("vector_pipe.partial_repeat");
    chip.vector_pipe.chained_count = in.cycles("vector_pipe.chained_count");
    chip.banks.groups = in.integer("banks.groups", 0, 256);
    if (in.has("banks.ways")) chip.banks.ways = in.integer("banks.ways", 1, 16);
    chip.banks.layer = in.size("banks.layer", kBlockBytes, kMaxBufferBytes, kBlockBytes);
    chip.banks.read_write_conflict = in.fixed_point("banks.read_write_conflict", Rate::kScale, 0, 1000);
    chip.banks.write_lag = in.integer("banks.write_lag", 1, 1000);
    chip.banks.copy_conflict = in.fixed_point("banks.copy_conflict", Rate::kScale, 0, 0.99);
}

/// Only a chip with vector functions has this group, so the default chip's file cannot complete it.
void read_register_unit(ChipReader& in, RegisterUnitSpec& unit) {
    if (!in.has("registers.start")) return;
    unit.start = in.cycles("registers.start");
    unit.drain = in.cycles("registers.drain");
    unit.width = in.integer("registers.width", 1, 64);
    unit.queue = in.integer("registers.queue", 1, 4096);
    unit.registers = in.integer("registers.count", 1, 4096);
    unit.masks = in.integer("registers.masks", 1, 4096);
    unit.reach = in.integer("registers.reach", 0, 1 << 20);
    for (const std::string_view name : reg::kCostKeys) {
        const std::vector<Cycles> row = in.cycle_list(fmt::format("registers.costs.{}", name), 3);
        unit.costs[std::string(name)] = {row[0], row[1], row[2]};
    }
}

void read_cube_costs(ChipReader& in, CubeCosts& cube) {
    cube.mmad_overhead = in.cycles("cube.mmad_overhead");
    cube.mmad_latency = in.cycles("cube.mmad_latency");
    cube.float_step = in.cycles("cube.float_step");
    cube.accumulate_interval = in.cycles("cube.accumulate_interval");
    cube.load_overhead = in.cycles("cube.load_overhead");
    cube.load_latency = in.cycles("cube.load_latency");
    cube.l0a_rate = in.rate("cube.l0a_rate");
    cube.l0b_rate = in.rate("cube.l0b_rate");
    cube.table_rate = in.rate("cube.table_rate");
    cube.ub_rate = in.rate("cube.ub_rate");
    cube.l1_conflict = in.fixed_point("cube.l1_conflict", Rate::kScale, 0, 0.99);
    cube.fixpipe_rate = in.rate("cube.fixpipe_rate");
    cube.fixpipe_write_rate = in.rate("cube.fixpipe_write_rate");
    cube.fixpipe_latency = in.cycles("cube.fixpipe_latency");
}

/// Only a generation with threads has this group.
void read_thread_costs(ChipReader& in, ThreadCosts& costs) {
    const auto fine = [&](std::string_view key) {
        return in.fixed_point(fmt::format("simt.{}", key), Rate::kScale, 0, 10000);
    };
    costs.schedulers = in.integer("simt.schedulers", 1, 64);
    for (std::size_t each = 0; each < kThreadWorkKeys.size(); ++each) costs.work[each] = fine(kThreadWorkKeys[each]);
    costs.dependence = fine("dependence");
    costs.start = in.cycles("simt.start");
    costs.warp_start = fine("warp_start");
    costs.barrier = in.cycles("simt.barrier");
    costs.next_block = in.cycles("simt.next_block");
    costs.exposed = in.fixed_point("simt.exposed", Rate::kScale, 0, 1);
    costs.least_cache = in.size("simt.least_cache", kKibibyte, kMaxBufferBytes, kKibibyte);
    costs.most_cache = in.size("simt.most_cache", costs.least_cache.value, kMaxBufferBytes, kKibibyte);
    costs.bank_pass = fine("bank_pass");
    costs.hit_line = fine("hit_line");
    costs.miss_line = fine("miss_line");
    costs.store_line = fine("store_line");
    costs.local_latency = in.cycles("simt.local_latency");
    costs.load_latency = in.cycles("simt.load_latency");
    costs.miss_latency = in.cycles("simt.miss_latency");
    costs.store_latency = in.cycles("simt.store_latency");
    costs.local_atomic = fine("local_atomic");
    costs.posted_atomic = in.cycles("simt.posted_atomic");
    costs.returned_atomic = in.cycles("simt.returned_atomic");
    costs.l2_line_atomic = in.cycles("simt.l2_line_atomic");
    costs.atomic_trip = in.cycles("simt.atomic_trip");
}

PortSpec read_port(ChipReader& in, const std::string& group) {
    PortSpec port;
    port.issue_interval = in.cycles(group + ".issue_interval");
    port.latency = in.cycles(group + ".latency");
    port.rate = in.rate(group + ".rate");
    port.short_request = in.fixed_point(group + ".short_request", Rate::kScale, 0, 1000);
    port.flag_drains = in.boolean(group + ".flag_drains");
    return port;
}

void read_global_memory(ChipReader& in, GlobalMemorySpec& memory) {
    memory.capacity = in.size("memory.capacity", kMebibyte, 1024 * kGibibyte, kBlockBytes);
    memory.l2_capacity = in.size("memory.l2_capacity", 0, 4 * kGibibyte, kBlockBytes);
    memory.granule = in.size("memory.granule", 4 * kBlockBytes, 64 * kKibibyte, kBlockBytes);
    if (!std::has_single_bit(static_cast<std::uint64_t>(memory.granule.value)))
        throw in.value("memory.granule").expected("a power of two");
    memory.sector = in.size("memory.sector", 1, memory.granule.value);
    memory.l2_rate = in.rate("memory.l2_rate");
    memory.hbm_rate = in.rate("memory.hbm_rate");
    memory.burst_overhead = in.size("memory.burst_overhead", 0, kMebibyte);
    memory.write_back_cost = in.size("memory.write_back_cost", 0, kMebibyte);
    memory.miss_latency = in.cycles("memory.miss_latency");
    memory.miss_rate = in.rate("memory.miss_rate");
    memory.write_miss_latency = in.cycles("memory.write_miss_latency");
    memory.load_latency = in.cycles("memory.load_latency");
    memory.load_window = in.cycles("memory.load_window");
    memory.load_ceiling = in.fixed_point("memory.load_ceiling", Rate::kScale, 0, 0.99);
    memory.same_address_rate = in.rate("memory.same_address_rate");
    memory.same_address_crowd = in.integer("memory.same_address_crowd", 1, kMaxCores);
    memory.load_turn = in.cycles("memory.load_turn");
    memory.store_turn = in.cycles("memory.store_turn");
    memory.cold_turn = in.cycles("memory.cold_turn");
    memory.cube_load = read_port(in, "memory.cube_load");
    memory.cube_store = read_port(in, "memory.cube_store");
    memory.load = read_port(in, "memory.load");
    memory.store = read_port(in, "memory.store");
}

void read_timing(ChipReader& in, ChipSpec& chip) {
    chip.flag_latency = in.cycles("flag_latency");
    chip.cross_core_latency = in.cycles("cross_core_latency");
    chip.cross_core_turn = in.cycles("cross_core_turn");
    chip.launch.fixed = in.cycles("launch.fixed");
    chip.launch.per_block = in.cycles("launch.per_block");
    chip.launch.first_function = in.cycles("launch.first_function");
    read_scalar_costs(in, chip.scalar);
    read_vector_costs(in, chip);
    read_register_unit(in, chip.registers);
    read_cube_costs(in, chip.cube);
    if (generation_of(chip).units.vector_functions) read_thread_costs(in, chip.threads);
    read_global_memory(in, chip.memory);
}

/// Errors are those of one chip's measurements, so the default chip does not stand in for a class that is left out.
void read_ranges(ChipReader& in, ChipSpec& chip) {
    for (std::size_t kind = 0; kind < kLaunchClassNames.size(); ++kind) {
        const std::string key = fmt::format("ranges.{}", kLaunchClassNames[kind]);
        if (in.has(key)) chip.ranges[kind] = in.fixed_point(key, Rate::kScale, 1, 100);
    }
}

void require_parts(ChipReader& in, const std::string& kind, std::initializer_list<const char*> parts) {
    for (const char* part : parts) {
        const std::string key = fmt::format("{}.{}", kind, part);
        if (!in.has(key)) throw in.value(kind).error(fmt::format("the key '{}' is missing", part));
    }
}

void check_cores(ChipReader& in, const ChipSpec& chip) {
    const CoreSpec& vector = chip.core(CoreKind::Vector);
    const CoreSpec& cube = chip.core(CoreKind::Cube);
    const auto refuse_count = [&](const std::string& problem) {
        // Blame the count that an override or a derived file changed, if only one was.
        const bool cube_changed =
            cube.count > 0 && in.value("cores.cube.count").where.file != in.value("cores").where.file;
        return in.value(cube_changed ? "cores.cube.count" : "cores.vector.count").error(problem);
    };
    if (vector.count == 0) throw in.value("cores.vector.count").error("a chip needs at least one vector core");
    if (chip.core_count() > kMaxCores)
        throw refuse_count(fmt::format("{} cores in all are more than {}", chip.core_count(), kMaxCores));
    if (cube.count > 0 && vector.count % cube.count != 0) {
        throw refuse_count(
            fmt::format("{} vector cores cannot be divided evenly among {} cube cores; set cores.vector.count to a "
                        "multiple of cores.cube.count",
                        vector.count, cube.count));
    }

    require_parts(in, "cores.vector", {"queues.MTE2", "queues.VECTOR", "queues.MTE3", "buffers.UB"});
    if (cube.count > 0 || vector.has(Pipe::Cube)) {
        require_parts(
            in, chip.coupled() ? "cores.vector" : "cores.cube",
            {"queues.MTE2", "queues.MTE1", "queues.CUBE", "buffers.L1", "buffers.L0A", "buffers.L0B", "buffers.L0C"});
    }
    // A coupled core may hand its products to the vector pipe instead.
    if (cube.count > 0) require_parts(in, "cores.cube", {"queues.FIXP"});
    if (chip.reserved_ub >= vector.capacity[index_of(Space::Ub)]) {
        throw in.value("cores.vector.buffers.UB")
            .expected(fmt::format("more than the {} bytes of reserved_ub", chip.reserved_ub.value));
    }
}

}  // namespace

ChipSpec read_chip(ChipReader& reader) {
    ChipSpec chip;
    reader.has("version");
    reader.has("extends");
    read_geometry(reader, chip);
    read_timing(reader, chip);
    read_ranges(reader, chip);
    chip.retired_keys = reader.retired();
    reader.finish();
    check_cores(reader, chip);
    if (generation_of(chip).units.paths_between_cores && !chip.coupled()) lend_memories(chip);
    return chip;
}

}  // namespace ascsim
