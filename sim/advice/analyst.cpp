#include "sim/advice/analyst.h"

#include <optional>

#include "sim/advice/critical_path.h"
#include "sim/advice/verdict.h"

namespace ascsim {

struct Analyst::State {
    const ChipSpec& chip;
    Device& device;
    SiteTable& sites;
    bool advises;

    CriticalPath path{chip};
    Census census;
    /// The timing of the copy whose `dispatched` comes next.
    std::optional<TransferTime> transfer;
    std::vector<Analysis> analyses;
};

Analyst::Analyst(const ChipSpec& chip, Device& device, SiteTable& sites, bool advises)
    : state_(new State{chip, device, sites, advises}) {}

Analyst::~Analyst() = default;

void Analyst::explain(std::vector<LaunchReport>& launches, bool /*sound*/) {
    for (std::size_t each = 0; each < launches.size(); ++each) launches[each].analysis = state_->analyses[each];
}

void Analyst::launch_started(const LaunchStart& event) {
    state_->path.start(event);
    state_->census = Census(state_->chip, event.time);
}

void Analyst::launch_finished(const LaunchEnd& event) {
    State& state = *state_;
    Analysis& analysis = state.analyses.emplace_back();
    if (event.outcome != LaunchOutcome::Completed) return;
    analysis = describe_bound(state.chip, state.path.finish(event), state.census, state.sites);
}

void Analyst::block_started(const BlockEvent& event) { state_->path.block_started(event); }

void Analyst::block_finished(const BlockEvent& event) {
    state_->path.block_finished(event);
    state_->census.count_block(event);
}

void Analyst::buffer_declared(CoreId core, const Buffer& buffer, Cycles time) {
    state_->path.scalar_worked(core, buffer.site, time);
}

void Analyst::issued(CoreId core, const Command& command) { state_->path.issued(core, command); }

void Analyst::transfer_timed(const TransferTime& time) { state_->transfer = time; }

void Analyst::dispatched(const Step& step) {
    State& state = *state_;
    const TransferTime* transfer = state.transfer ? &*state.transfer : nullptr;
    state.path.dispatched(step, transfer);
    if (step.command.kind == CommandKind::Instruction) state.census.count_instruction(step, transfer);
    state.transfer.reset();
}

void Analyst::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    state_->path.cross_core_signalled(target, setter, set, last);
    state_->census.signals_across_cores = true;
}

void Analyst::scalar_accessed(const ScalarAccess& access) {
    state_->path.scalar_worked(access.core, access.site, access.time);
    state_->census.count_access(access, state_->chip.scalar.local_access);
}

void Analyst::scalar_stalled(const ScalarStall& stall) { state_->path.scalar_stalled(stall); }

}  // namespace ascsim
