#include "sim/checks/checks.h"

#include "sim/checks/back_pressure.h"
#include "sim/checks/gm_races.h"
#include "sim/checks/local_races.h"
#include "sim/checks/operand_overlap.h"

namespace ascsim {

struct Checks::Tracking {
    Tracking(Checks& owner, bool auto_sync)
        : local(owner.context_, ordering, owner.flags_, auto_sync),
          global(owner.context_, ordering, owner.flags_),
          junk(owner.context_, owner.bounds_),
          counters(owner.context_, ordering) {}

    Ordering ordering;
    LocalRaces local;
    GmRaces global;
    JunkTrail junk;
    BackPressure counters;
};

Checks::Checks(const ChipSpec& chip, AddressSpace& memory, SiteTable& sites, Findings& findings, CheckOptions options)
    : context_(chip, memory, sites, findings), bounds_(context_), flags_(context_) {
    if (options.tracking) tracking_ = std::make_unique<Tracking>(*this, options.auto_sync);
}

Checks::~Checks() = default;

void Checks::check_output(const Output& output) {
    if (tracking_) check_output_junk(context_, tracking_->junk, bounds_, output);
}

void Checks::launch_started(const LaunchStart& event) {
    if (!tracking_) return;
    tracking_->ordering.begin_launch(event.cores);
    tracking_->global.launch_started(event.cores);
    tracking_->counters.launch_started();
}

void Checks::launch_finished(const LaunchEnd& event) {
    if (!tracking_) return;
    tracking_->global.launch_finished();
    if (event.outcome == LaunchOutcome::Completed) tracking_->counters.launch_completed();
}

void Checks::block_started(const BlockEvent& event) {
    context_.forget_buffers(event.core);
    flags_.block_started(event.core);
    if (!tracking_) return;
    tracking_->ordering.begin_block(event.core);
    tracking_->local.block_started(event.core);
    tracking_->junk.block_started(event.core);
}

void Checks::block_finished(const BlockEvent& event) { flags_.block_finished(event.core); }

void Checks::buffer_declared(CoreId core, const Buffer& buffer, Cycles /*time*/) { context_.add_buffer(core, buffer); }

void Checks::buffer_released(CoreId core, const Buffer& buffer, Cycles /*time*/) {
    context_.remove_buffer(core, buffer);
}

void Checks::issued(CoreId core, const Command& command) {
    if (tracking_) tracking_->ordering.issued(core, command);
    if (command.kind == CommandKind::Instruction) {
        context_.name_call(command.site, command.instruction->name);
        bounds_.instruction_issued(core, *command.instruction);
        check_operand_overlap(context_, *command.instruction);
        if (tracking_) tracking_->local.instruction_issued(core);
    } else {
        flags_.issued(core, command);
        if (tracking_ && command.kind == CommandKind::CrossCoreSet) tracking_->global.cross_core_set_issued(core);
    }
}

void Checks::dispatched(const Step& step) {
    if (!tracking_) return;
    tracking_->ordering.dispatched(step.core, step.command);
    if (step.command.kind == CommandKind::CrossCoreWait) tracking_->counters.waited(step.core, step.command);
    if (step.command.kind != CommandKind::Instruction) return;
    tracking_->local.instruction_dispatched(step.core, step.command);
    tracking_->global.instruction_dispatched(step.core, step.command);
}

void Checks::executing(const Step& step, CoreState& state) {
    if (!tracking_) return;
    tracking_->global.instruction_executing(step.core, step.command);
    tracking_->junk.executing(step.core, *step.command.instruction, state);
}

void Checks::overran(const Step& step, const Access& write) {
    bounds_.report(step.core, *step.command.instruction, write);
}

void Checks::retired(const Step& step) {
    if (tracking_) tracking_->junk.retired(step.core, *step.command.instruction);
}

void Checks::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    if (!tracking_) return;
    tracking_->ordering.signalled(target, setter, set, last);
    if (last) tracking_->counters.rose(target, set);
}

void Checks::element_accessed(const ElementAccess& access) {
    context_.name_call(access.site, access.call);
    bounds_.element_accessed(access);
}

void Checks::scalar_accessed(const ScalarAccess& access) {
    if (!tracking_) return;
    tracking_->junk.scalar_accessed(access);
    if (access.space == Space::Gm) return tracking_->global.scalar_accessed(access);
    tracking_->local.scalar_accessed(access);
    if (access.mode == AccessMode::Read) tracking_->global.scalar_read_local(access.core);
}

void Checks::cache_line_moved(const CacheLineEvent& event) {
    if (tracking_) tracking_->global.cache_line_moved(event);
}

}  // namespace ascsim
