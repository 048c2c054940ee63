#include "sim/advice/advisor.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "models/arch/lookup.h"
#include "sim/advice/path/critical_path.h"
#include "sim/advice/path/verdict.h"
#include "sim/advice/record/recorder.h"
#include "sim/advice/rules/rules.h"

namespace ascsim {
namespace {

/// A program gets advice for the first launch of each of its kernels, up to this many.
constexpr std::size_t kMostRecordedLaunches = 16;
/// The critical path of this many takes the host some 10 ms.
constexpr std::int64_t kCommandsOfShortRun = 200'000;

}  // namespace

struct Advisor::State {
    const ChipSpec& chip;
    Device& device;
    SiteTable& sites;
    Effort effort;
    /// Counts down to the end of a short run.
    std::int64_t commands_left = kCommandsOfShortRun;

    CriticalPath path{chip};
    LaunchTotals totals;
    std::optional<Recorder> recorder;
    std::int64_t block_dim = 0;
    bool auto_sync = true;

    std::size_t launches = 0;
    Analysis latest;
    /// By the launch's number.
    std::map<std::size_t, RecordedLaunch> recorded_launches;
    std::set<std::string> recorded_kernels;

    bool records() const { return recorder && !recorder->full(); }
};

Advisor::Advisor(const ChipSpec& chip, Device& device, SiteTable& sites, Effort effort)
    : state_(new State{chip, device, sites, effort}) {}

Advisor::~Advisor() = default;

void Advisor::explain(std::vector<LaunchReport>& launches, bool sound) {
    State& state = *state_;
    if (!sound) state.recorded_launches.clear();
    for (const auto& [number, recorded] : state.recorded_launches) {
        Evidence evidence(state.device.board(), recorded, state.sites);
        launches[number].analysis.advice = gather_advice(evidence);
    }
}

Analysis Advisor::take_analysis() { return std::exchange(state_->latest, {}); }

bool Advisor::gave_up() const { return state_->effort == Effort::BoundIfShort && state_->commands_left < 0; }

void Advisor::launch_started(const LaunchStart& event) {
    State& state = *state_;
    state.path.start(event);
    state.totals = LaunchTotals(state.chip, event.time);
    state.block_dim = event.launch.block_dim;
    state.auto_sync = event.launch.auto_sync || generation_of(state.chip).features.orders_vector_calls;
    state.recorder.reset();
    if (state.effort == Effort::BoundAndAdvice && state.recorded_launches.size() < kMostRecordedLaunches &&
        state.recorded_kernels.insert(event.launch.kernel).second) {
        state.recorder.emplace(state.chip, event);
        state.totals.log = PhaseLog(state.totals.cores.size());
    }
}

void Advisor::launch_finished(const LaunchEnd& event) {
    State& state = *state_;
    const std::size_t number = state.launches++;
    if (event.outcome != LaunchOutcome::Completed) return;
    Path path = state.path.finish(event);
    state.latest = describe_bound(state.chip, path, state.totals, state.sites);
    if (!state.recorder) return;

    for (TensorUse& tensor : state.totals.tensors) {
        const Allocation* allocation = state.device.memory().find(tensor.allocation.begin);
        if (allocation != nullptr) tensor.name = allocation->name;
    }
    Record record = state.recorder->finish(state.totals);
    state.recorded_launches[number] = {state.block_dim,   event.time - state.totals.origin,
                                       std::move(path),   std::move(state.totals),
                                       std::move(record), state.auto_sync};
}

void Advisor::block_started(const BlockEvent& event) {
    state_->path.block_started(event);
    if (state_->records()) state_->recorder->block_started(event);
}

void Advisor::block_finished(const BlockEvent& event) {
    state_->path.block_finished(event);
    state_->totals.count_block(event);
    if (state_->records()) state_->recorder->block_finished(event);
}

void Advisor::buffer_declared(CoreId core, const Buffer& buffer, Cycles time) {
    state_->path.scalar_worked(core, buffer.site, time);
    if (state_->records()) state_->recorder->buffer_declared(core, buffer);
}

void Advisor::queue_called(const QueueCall& call) {
    if (state_->records()) state_->recorder->queue_called(call);
}

void Advisor::issued(CoreId core, const Command& command) {
    if (--state_->commands_left < 0 && gave_up()) return state_->device.remove_listener(*this);
    state_->path.issued(core, command);
    if (state_->records()) state_->recorder->issued(core, command);
}

void Advisor::dispatched(const Step& step) {
    State& state = *state_;
    state.path.dispatched(step);
    if (step.command.kind == CommandKind::Instruction) state.totals.count_instruction(state.chip, step);
    if (step.command.kind == CommandKind::Barrier && step.command.pipe == Pipe::Scalar)
        state.totals.count_barrier(step.command.site);
}

void Advisor::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    state_->path.cross_core_signalled(target, setter, set, last);
    state_->totals.count_signal(set);
}

void Advisor::scalar_worked(const ScalarWork& work) {
    if (work.kind == ScalarWork::Kind::FirstFetch) {
        state_->totals.fetched_code = true;
        state_->path.code_fetched(work.core, work.site, work.start, work.end);
        if (state_->records()) state_->recorder->code_fetched(work);
    } else {
        state_->path.scalar_worked(work.core, work.site, work.end);
        state_->totals.count_code(work);
    }
}

void Advisor::threads_touched(const ThreadFootprint& footprint) {
    if (state_->recorder) state_->recorder->threads_touched(footprint);
}

void Advisor::threads_finished(const ThreadsFinished& event) {
    state_->totals.count_threads(event);
    if (state_->recorder) state_->recorder->threads_finished(event);
}

void Advisor::scalar_accessed(const ScalarAccess& access) {
    elements_accessed({access, 1, access.range.size(), access.time});
}

void Advisor::elements_accessed(const ElementRun& run) {
    state_->path.scalar_worked(run.whole.core, run.whole.site, run.charged_until);
    state_->totals.count_accesses(run);
    if (state_->records()) state_->recorder->elements_accessed(run);
}

void Advisor::cache_line_moved(const CacheLineEvent& event) {
    if (state_->records()) state_->recorder->cache_line_moved(event);
}

void Advisor::scalar_stalled(const ScalarStall& stall) {
    state_->path.scalar_stalled(stall);
    if (state_->records()) state_->recorder->scalar_stalled(stall);
}

}  // namespace ascsim
