#include "sim/checks/trials/wait_trial.h"

namespace ascsim {
namespace {

/// Past either of these the core is taken to have gone on with its work.
constexpr std::int64_t kMostStepsInRound = 20'000;
constexpr std::int64_t kMostBusyRounds = 256;

}  // namespace

void WaitTrial::touched(Space space, Range range, AccessMode mode) {
    if (known_.emplace(space, range.begin).second) busy_ = true;
    if (space == Space::Gm && (mode != AccessMode::Read || !range.overlaps(question_.bytes))) elsewhere_in_gm_ = true;
}

void WaitTrial::count_step() {
    if (++steps_in_round_ > kMostStepsInRound) conclude(answer_);
}

void WaitTrial::count_round(SiteId site) {
    if (busy_rounds_ + answer_.idle_rounds == 1) answer_.detour = elsewhere_in_gm_ && site != question_.site;
    ++(busy_ ? busy_rounds_ : answer_.idle_rounds);
    if (answer_.idle_rounds >= question_.enough || busy_rounds_ > kMostBusyRounds) conclude(answer_);
    busy_ = false;
    steps_in_round_ = 0;
}

void WaitTrial::hold(Range read, std::byte* first) {
    if (question_.held.empty()) return;
    const Address end = std::min(read.end, question_.bytes.end);
    for (Address at = std::max(read.begin, question_.bytes.begin); at < end; at = at + Bytes(1)) {
        patch_.set(first + (at - read.begin).value,
                   question_.held[static_cast<std::size_t>((at - question_.bytes.begin).value)]);
    }
}

void WaitTrial::issued(CoreId core, const Command& command) {
    if (core != question_.core) return;
    if (command.kind == CommandKind::CrossCoreWait) conclude(answer_);
    count_step();
}

void WaitTrial::executing(const Step& step, CoreState& /*state*/) {
    patch_.undo();
    if (step.core != question_.core) return;
    for (const Access& access : step.command.instruction->footprint) {
        if (access.space != Space::Gm) continue;
        touched(Space::Gm, access.hull(), access.mode);
        if (access.writes() || !access.hull().overlaps(question_.bytes)) continue;
        count_round(step.command.site);
        hold(access.hull(), bench.memory.storage().at(access.address));
    }
}

void WaitTrial::scalar_accessed(const ScalarAccess& access) {
    patch_.undo();
    if (access.core != question_.core) return;
    count_step();
    touched(access.space, access.range, access.mode);
    if (access.space != Space::Gm || access.mode == AccessMode::Write || !access.range.overlaps(question_.bytes))
        return;
    // A load that hits the data cache would never see the write, however long it went on.
    if (std::exchange(line_fetched_, false) || !access.cached || access.raw) count_round(access.site);
    hold(access.range, access.held_in.at(access.held_at));
}

void WaitTrial::cache_line_moved(const CacheLineEvent& event) {
    patch_.undo();
    if (event.core == question_.core && event.kind == CacheLineEvent::Kind::Filled)
        line_fetched_ = line_fetched_ || event.line.overlaps(question_.bytes);
}

void WaitTrial::launch_finished(const LaunchEnd& event) {
    answer_.stopped = event.outcome != LaunchOutcome::Completed;
    conclude(answer_);
}

void WaitTrial::block_finished(const BlockEvent& event) {
    if (event.core == question_.core) conclude(answer_);
}

}  // namespace ascsim
