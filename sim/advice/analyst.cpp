#include "sim/advice/analyst.h"

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "sim/advice/critical_path.h"
#include "sim/advice/recorder.h"
#include "sim/advice/rules.h"
#include "sim/advice/verdict.h"

namespace ascsim {
namespace {

/// A program gets advice for the first launch of each of its kernels, up to this many.
constexpr std::size_t kMostDossiers = 16;

}  // namespace

struct Analyst::State {
    const ChipSpec& chip;
    Device& device;
    SiteTable& sites;
    bool advises;
    bool auto_sync;

    CriticalPath path{chip};
    Census census;
    std::optional<Recorder> recorder;
    std::int64_t block_dim = 0;

    std::size_t launches = 0;
    Analysis latest;
    /// By the launch's number.
    std::map<std::size_t, Dossier> dossiers;
    std::set<std::string> recorded_kernels;

    bool records() const { return recorder && !recorder->full(); }
};

Analyst::Analyst(const ChipSpec& chip, Device& device, SiteTable& sites, bool advises, bool auto_sync)
    : state_(new State{chip, device, sites, advises, auto_sync}) {}

Analyst::~Analyst() = default;

void Analyst::explain(std::vector<LaunchReport>& launches, bool sound) {
    State& state = *state_;
    if (!sound) state.dossiers.clear();
    for (const auto& [number, dossier] : state.dossiers) {
        Evidence evidence(state.device.chip(), dossier, state.sites, state.auto_sync);
        launches[number].analysis.advice = gather_advice(evidence);
    }
}

Analysis Analyst::take_analysis() { return std::exchange(state_->latest, {}); }

void Analyst::launch_started(const LaunchStart& event) {
    State& state = *state_;
    state.path.start(event);
    state.census = Census(state.chip, event.time);
    state.block_dim = event.launch.block_dim;
    state.recorder.reset();
    if (state.advises && state.dossiers.size() < kMostDossiers &&
        state.recorded_kernels.insert(event.launch.kernel).second) {
        state.recorder.emplace(state.chip, event);
        state.census.log = PhaseLog(state.census.cores.size());
    }
}

void Analyst::launch_finished(const LaunchEnd& event) {
    State& state = *state_;
    const std::size_t number = state.launches++;
    if (event.outcome != LaunchOutcome::Completed) return;
    Path path = state.path.finish(event);
    state.latest = describe_bound(state.chip, path, state.census, state.sites);
    if (!state.recorder) return;

    for (TensorUse& tensor : state.census.tensors) {
        const Allocation* allocation = state.device.memory().find(tensor.allocation.begin);
        if (allocation != nullptr) tensor.name = allocation->name;
    }
    Record record = state.recorder->finish(state.census);
    state.dossiers[number] = {state.block_dim, event.time - state.census.origin, std::move(path),
                              std::move(state.census), std::move(record)};
}

void Analyst::block_started(const BlockEvent& event) {
    state_->path.block_started(event);
    if (state_->records()) state_->recorder->block_started(event);
}

void Analyst::block_finished(const BlockEvent& event) {
    state_->path.block_finished(event);
    state_->census.count_block(event);
    if (state_->records()) state_->recorder->block_finished(event);
}

void Analyst::buffer_declared(CoreId core, const Buffer& buffer, Cycles time) {
    state_->path.scalar_worked(core, buffer.site, time);
    if (state_->records()) state_->recorder->buffer_declared(core, buffer);
}

void Analyst::queue_called(const QueueCall& call) {
    if (state_->records()) state_->recorder->queue_called(call);
}

void Analyst::issued(CoreId core, const Command& command) {
    state_->path.issued(core, command);
    if (state_->records()) state_->recorder->issued(core, command);
}

void Analyst::dispatched(const Step& step) {
    State& state = *state_;
    state.path.dispatched(step);
    if (step.command.kind == CommandKind::Instruction) state.census.count_instruction(state.chip, step);
    if (step.command.kind == CommandKind::Barrier && step.command.pipe == Pipe::Scalar)
        state.census.count_barrier(step.command.site);
}

void Analyst::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    state_->path.cross_core_signalled(target, setter, set, last);
    state_->census.count_signal(set);
}

void Analyst::scalar_accessed(const ScalarAccess& access) {
    state_->path.scalar_worked(access.core, access.site, access.time);
    state_->census.count_access(access, state_->chip.scalar.local_access);
    if (state_->records()) state_->recorder->scalar_accessed(access);
}

void Analyst::cache_line_moved(const CacheLineEvent& event) {
    if (state_->records()) state_->recorder->cache_line_moved(event);
}

void Analyst::scalar_stalled(const ScalarStall& stall) {
    state_->path.scalar_stalled(stall);
    if (state_->records()) state_->recorder->scalar_stalled(stall);
}

}  // namespace ascsim
