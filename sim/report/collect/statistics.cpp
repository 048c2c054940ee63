#include "sim/report/collect/statistics.h"
#include "sim/compiler/build/kernel_types.h"

#include <algorithm>
#include <set>
#include <utility>

#include "models/ops/register/program.h"
#include "sim/report/caveats.h"
#include "sim/report/collect/buffer_slots.h"
#include "sim/report/collect/line_ledger.h"
#include "sim/report/collect/memory_map.h"
#include "sim/report/collect/overlap_meter.h"
#include "sim/report/collect/timeline_sampler.h"
#include "sim/report/collect/traffic.h"

namespace ascsim {
namespace {

/// A cube core issues several loads for each multiplication, so it gets this much of the launch's slices on top.
constexpr std::size_t kCubeShare = 20;

}  // namespace

struct Statistics::Core {
    /// How far the scalar unit's time has been charged to lines, and what each site has got. Every command adds to it,
    /// so it joins the ledger only at the end.
    Cycles scalar_charged;
    std::vector<Cycles> scalar_by_site;
    std::uint32_t position = 0;
    /// Its CoreKind, as an index.
    std::size_t kind = 0;
    /// During the first block of the first core of each kind.
    bool maps_memory = false;

    // The block under way.
    bool running = false;
    std::int64_t block = 0;
    Cycles block_start;
    Usage usage;
    OverlapMeter overlap;
    std::array<Cycles, kPipeCount> busy_until{};
    /// When the scalar unit last started or resumed.
    Cycles scalar_since;
    /// When each pipe's latest wait ended.
    std::array<Cycles, kPipeCount> waited_until{};
    BufferSlots slots;
    TimelineSampler timeline;
};

struct Statistics::Tally {
    LaunchReport report;
    std::set<std::string, std::less<>> library_calls;
    Cycles origin;
    std::vector<Core> cores;
    LineLedger lines;
    /// By CoreKind.
    std::array<MemoryMap, 2> memories;

    void add_busy(Core& core, Pipe pipe, Cycles start, Cycles end) const {
        core.usage.pipes[index_of(pipe)].busy += end - start;
        core.timeline.add_busy(pipe, start - origin, end - origin);
    }

    /// Which line finds a queue full is chance, so such a stall is not `charged` to it.
    void add_wait(Core& core, Pipe pipe, SiteId site, Cycles start, Cycles end, bool charged = true) {
        lines.at(core.position, site, pipe).waiting[core.kind] += charged ? end - start : Cycles(0);
        core.waited_until[index_of(pipe)] = end;
        core.timeline.add({start - origin, end - origin, pipe, true, 0, LineLedger::key_of(site, pipe)});
    }

    /// The scalar unit has run from `scalar_since` until `end`.
    void add_scalar_run(Core& core, Cycles end) {
        if (end <= core.scalar_since) return;
        add_busy(core, Pipe::Scalar, core.scalar_since, end);
        core.timeline.add({core.scalar_since - origin, end - origin, Pipe::Scalar, false, 0,
                           LineLedger::key_of(SiteId::None, Pipe::Scalar)});
        core.scalar_since = end;
    }
};

Statistics::Statistics(const ChipSpec& chip, SiteTable& sites, std::size_t slices)
    : chip_(chip), sites_(sites), slices_(slices) {}

Statistics::~Statistics() = default;

/// The scalar time since the previous call or access goes to this one.
[[gnu::always_inline]] inline void Statistics::charge_scalar(Core& core, SiteId site, Cycles until) {
    if (until <= core.scalar_charged) return;
    if (index_of(site) >= core.scalar_by_site.size()) [[unlikely]]
        return charge_new_site(core, site, until);
    core.scalar_by_site[index_of(site)] += until - std::exchange(core.scalar_charged, until);
}

[[gnu::noinline]] void Statistics::charge_new_site(Core& core, SiteId site, Cycles until) {
    core.scalar_by_site.resize(index_of(site));
    core.scalar_by_site.push_back(until - std::exchange(core.scalar_charged, until));
}

void Statistics::launch_started(const LaunchStart& event) {
    tally_ = std::make_unique<Tally>();
    Tally& tally = *tally_;
    tally.report.kernel = event.launch.kernel;
    tally.report.block_dim = event.launch.block_dim;
    tally.report.clock_mhz = chip_.clock_mhz;
    if (!chip_.coupled()) {
        tally.report.kernel_type = find_kernel_type(&KernelTypeRow::type, event.launch.type)->name;
        tally.report.type_deduced = event.launch.type_deduced;
    }
    tally.origin = event.time;
    cores_by_id_.assign(static_cast<std::size_t>(chip_.core_count()), nullptr);
    tally.cores.resize(event.cores.size());
    tally.lines = LineLedger(event.cores.size());

    for (std::uint32_t position = 0; position < event.cores.size(); ++position) {
        const CoreId id = event.cores[position];
        CoreReport report{chip_.core_name(id), chip_.kind_of(id)};
        for (const Pipe pipe : kPipes) {
            if (chip_.core(report.kind).has(pipe)) report.pipes.push_back(pipe);
        }
        Core& core = tally.cores[position];
        core.position = position;
        core.kind = index_of(report.kind);
        // Reports show the first core of each kind most closely.
        const bool first_of_kind = position == 0 || tally.report.cores.back().kind != report.kind;
        const std::size_t for_cube = report.kind == CoreKind::Cube ? slices_ / kCubeShare : 0;
        core.timeline = TimelineSampler(slices_ / 2 / event.cores.size() + (first_of_kind ? slices_ / 4 : for_cube));
        core.maps_memory = first_of_kind && slices_ > 0;
        tally.lines.at(position, SiteId::None, Pipe::Scalar);
        cores_by_id_[index_of(id)] = &core;
        tally.report.cores.push_back(std::move(report));
    }
}

void Statistics::launch_finished(const LaunchEnd& event) {
    Tally& tally = *tally_;
    LaunchReport& report = tally.report;
    report.completed = event.outcome == LaunchOutcome::Completed;
    report.cycles = event.time - tally.origin;
    report.overhead = event.overhead;
    for (Core& core : tally.cores) {
        if (core.running) {
            // Units work ahead of the clock, and the stall that a stopped scalar unit is in was never announced.
            tally.add_scalar_run(core, core.scalar_charged);
            const Cycles latest = *std::max_element(core.busy_until.begin(), core.busy_until.end());
            end_block(core, std::max({event.time, latest, core.scalar_since}));
        }
        for (std::size_t site = 0; site < core.scalar_by_site.size(); ++site) {
            if (const Cycles time = core.scalar_by_site[site]; time != Cycles(0))
                tally.lines.at(core.position, static_cast<SiteId>(site), Pipe::Scalar).busy[core.kind] += time;
        }
        CoreReport& summary = report.cores[core.position];
        summary.timeline = core.timeline.take(summary.finish);
        report.cycles = std::max(report.cycles, summary.finish);
    }
    tally.lines.resolve(sites_, report);
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube})
        tally.memories[index_of(kind)].append_to(report.buffers, chip_.core(kind), sites_);
    judge_time(report, chip_, {tally.library_calls.begin(), tally.library_calls.end()});
    launches_.push_back(std::move(report));
    tally_.reset();
}

void Statistics::wait_hung(const HungWait& wait) {
    Core& core = core_of(wait.core);
    const std::size_t pipe = index_of(wait.pipe);
    if (wait.pipe == Pipe::Scalar) charge_scalar(core, wait.site, wait.issued);
    const Cycles start = std::max({wait.issued, core.busy_until[pipe], core.waited_until[pipe]}) - tally_->origin;
    tally_->lines.at(core.position, wait.site, wait.pipe);
    tally_->report.cores[core.position].hung.push_back(
        {start, start, wait.pipe, true, 0, LineLedger::key_of(wait.site, wait.pipe)});
}

void Statistics::library_called(std::string_view name) {
    if (!tally_->library_calls.contains(name)) tally_->library_calls.emplace(name);
}

void Statistics::block_started(const BlockEvent& event) {
    Core& core = core_of(event.core);
    core.running = true;
    core.block = event.block;
    core.block_start = event.time;
    core.usage = {};
    core.scalar_since = event.time;
    core.scalar_charged = event.time + chip_.scalar.start_up;
    core.slots = {};
}

void Statistics::block_finished(const BlockEvent& event) {
    Core& core = core_of(event.core);
    tally_->add_scalar_run(core, event.time);
    end_block(core, event.time);
}

void Statistics::end_block(Core& core, Cycles time) {
    core.running = false;
    core.maps_memory = false;
    core.usage.time = time - core.block_start;
    core.usage.overlap = core.overlap.take();
    CoreReport& report = tally_->report.cores[core.position];
    report.usage += core.usage;
    report.finish = time - tally_->origin;
    tally_->report.blocks.push_back({core.position, core.block, core.usage});
}

void Statistics::buffer_declared(CoreId id, const Buffer& buffer, Cycles time) {
    Core& core = core_of(id);
    charge_scalar(core, buffer.site, time);
    core.slots.declare(buffer);
    if (core.maps_memory) tally_->memories[core.kind].declare(buffer);
}

void Statistics::queue_called(const QueueCall& call) { charge_scalar(core_of(call.core), call.site, call.time); }

void Statistics::scalar_worked(const ScalarWork& work) { charge_scalar(core_of(work.core), work.site, work.end); }

void Statistics::scalar_accessed(const ScalarAccess& access) {
    charge_scalar(core_of(access.core), access.site, access.time);
}

void Statistics::elements_accessed(const ElementRun& run) {
    charge_scalar(core_of(run.whole.core), run.whole.site, run.charged_until);
}

void Statistics::issued(CoreId id, const Command& command) {
    Core& core = core_of(id);
    charge_scalar(core, command.site, command.issued);
    if (command.kind == CommandKind::Instruction && command.pipe != Pipe::Scalar) {
        core.overlap.expect(command.pipe, command.issued);
    }
}

void Statistics::dispatched(const Step& step) {
    const Command& command = step.command;
    if (command.kind == CommandKind::Instruction) {
        count_instruction(core_of(step.core), step);
        return;
    }
    const bool waits = command.kind == CommandKind::WaitFlag || command.kind == CommandKind::CrossCoreWait;
    if (!waits || command.pipe == Pipe::Scalar) return;
    Core& core = core_of(step.core);
    const Cycles idle_from = std::max(step.start, core.busy_until[index_of(command.pipe)]);
    if (step.end > idle_from) tally_->add_wait(core, command.pipe, command.site, idle_from, step.end);
}

[[gnu::noinline]] void Statistics::count_instruction(Core& core, const Step& step) {
    const Pipe pipe = step.command.pipe;
    const Instruction& instruction = *step.command.instruction;
    PipeUsage& usage = core.usage.pipes[index_of(pipe)];
    LineLedger::Entry& line = tally_->lines.at(core.position, step.command.site, pipe);
    ++usage.instructions;
    ++line.instructions;
    line.name = instruction.name;
    if (core.maps_memory) tally_->memories[core.kind].touch(instruction, step.command.site);
    if (pipe == Pipe::Scalar) return;

    if (transfers(pipe)) {
        const Traffic traffic = traffic_of(instruction);
        core.usage.gm_read += traffic.gm_read;
        core.usage.gm_written += traffic.gm_written;
        usage.moved += traffic.moved();
        line.moved += traffic.moved();
    }
    Cycles& busy_until = core.busy_until[index_of(pipe)];
    if (const Cycles from = std::max(step.start, busy_until); step.end > from) {
        tally_->add_busy(core, pipe, from, step.end);
        line.busy[core.kind] += step.end - from;
        busy_until = step.end;
    }
    if (instruction.program != nullptr) {
        // The function's own line keeps what it takes to start and drain.
        line.busy[core.kind] -= instruction.program->time.body;
        for (const reg::LineTime& each : instruction.program->time.lines) {
            LineLedger::Entry& inner = tally_->lines.at(core.position, each.call.site, pipe);
            inner.name = each.call.name;
            inner.instructions += each.instructions;
            inner.busy[core.kind] += each.cycles;
        }
    }
    core.overlap.add(pipe, step.start, step.end);
    const std::uint8_t slot = core.timeline.full() ? 0 : core.slots.slot_of(instruction);
    core.timeline.add({step.start - tally_->origin, step.end - tally_->origin, pipe, false, slot,
                       LineLedger::key_of(step.command.site, pipe)});
}

/// The call's line gets the whole time in `dispatched`, so what goes to the threads' lines is taken from it here.
void Statistics::threads_finished(const ThreadsFinished& event) {
    Core& core = core_of(event.core);
    for (const auto& [site, work] : event.lines) {
        tally_->lines.at(core.position, event.command.site, Pipe::Vector).busy[core.kind] -= work.time;
        LineLedger::Entry& line = tally_->lines.at(core.position, site, Pipe::Vector);
        line.name = "threads";
        line.instructions += work.instructions;
        line.busy[core.kind] += work.time;
        line.moved += work.gm_read + work.gm_written;
        core.usage.gm_read += work.gm_read;
        core.usage.gm_written += work.gm_written;
    }
}

void Statistics::scalar_stalled(const ScalarStall& stall) {
    Core& core = core_of(stall.core);
    const Cycles start = std::max(stall.start, core.scalar_since);
    if (stall.end <= start) return;
    charge_scalar(core, stall.site, start);
    tally_->add_scalar_run(core, start);
    const bool queue_full = stall.reason == Stall::QueueFull;
    tally_->add_wait(core, Pipe::Scalar, stall.site, start, stall.end, !queue_full);
    (queue_full ? core.usage.pipes[index_of(stall.pipe)].queue_full : core.usage.scalar_wait) += stall.end - start;
    core.scalar_since = stall.end;
    core.scalar_charged = std::max(core.scalar_charged, stall.end);
}

}  // namespace ascsim
