#include "sim/runtime/issue/scalar_meter.h"

#include "sim/runtime/hooks.h"
#include "sim/runtime/issue/element_runs.h"

namespace ascsim {

ScalarMeter::ScalarMeter(LaunchState& state, CoreId core, CallStack& calls)
    : state_(state),
      costs_(state.spec.scalar),
      core_(core),
      calls_(calls),
      cache_(costs_.fetch, state.spec.core(state.spec.kind_of(core)).instruction_cache, state.cold) {}

void ScalarMeter::begin_launch() {
    scalar_ = &state_.board.scalar(core_);
    if (!state_.cold) return;
    spend(ScalarWork::Kind::FirstFetch, SiteId::None, costs_.fetch.first + state_.spec.cold_wait(core_));
}

void ScalarMeter::open(const CodeTable* table) {
    const LoadedKernel& code = calls_.code();
    const auto offset = static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(table) - code.base);
    table_ = table;
    first_ = state_.steps.first_of(*table, {code.image, offset});
    steps_.resize(state_.steps.size());
}

void ScalarMeter::end_runs() {
    if (runs != nullptr) runs->end();
}

[[gnu::always_inline]] inline void ScalarMeter::spend_in_run(SiteId site, Cycles time) {
    if (time == Cycles(0)) return;
    scalar().spend(time);
    if (index_of(site) >= time_in_runs_.size()) [[unlikely]]
        time_in_runs_.resize(index_of(site) + 1);
    if (time_in_runs_[index_of(site)] == Cycles(0)) sites_in_runs_.push_back(site);
    time_in_runs_[index_of(site)] += time;
}

Cycles ScalarMeter::announce_work_in_runs(Cycles start) {
    for (const SiteId site : sites_in_runs_) {
        const Cycles end = start + std::exchange(time_in_runs_[index_of(site)], Cycles(0));
        state_.announce(&RuntimeListener::scalar_worked, ScalarWork{core_, ScalarWork::Kind::Code, site, start, end});
        start = end;
    }
    sites_in_runs_.clear();
    return start;
}

template <bool kInRun>
void ScalarMeter::spend_counted() {
    for (const std::size_t each : counted_) {
        const StepCost& cost = state_.steps[each];
        Step& step = steps_[each];
        if (!cost.shares.empty() && !cache_.surely_holds(step.place))
            fetch(step.place, costs_.fetch.operation_size * cost.operations, cost.shares.front().site);
        for (const StepCost::Share& share : cost.shares) {
            const Cycles time = whole_cycles(share.time * step.count);
            if (kInRun && runs != nullptr) {
                spend_in_run(share.site, time);
            } else {
                spend(ScalarWork::Kind::Code, share.site, time);
            }
        }
        sizes_ = cost.sizes;
        step.count = 0;
    }
    counted_.clear();
}
template void ScalarMeter::spend_counted<false>();
template void ScalarMeter::spend_counted<true>();

void ScalarMeter::run_matmul(std::int64_t time) {
    if (matmul_place_.empty()) fetch(matmul_place_, costs_.matmul.code_size, calls_.site());
    spend(ScalarWork::Kind::Code, calls_.site(), whole_cycles(time));
}

Cycles ScalarMeter::whole_cycles(std::int64_t time) {
    const std::int64_t due = fraction_ + time;
    fraction_ = due % Rate::kScale;
    return Cycles(due / Rate::kScale);
}

[[gnu::always_inline]] inline void ScalarMeter::spend(ScalarWork::Kind kind, SiteId site, Cycles time) {
    if (time == Cycles(0)) return;
    ScalarPort& unit = scalar();
    unit.spend(time);
    state_.announce(&RuntimeListener::scalar_worked, ScalarWork{core_, kind, site, unit.time() - time, unit.time()});
}

void ScalarMeter::fetch(CodeCache::Place& place, Bytes size, SiteId site) {
    const CodeCache::Misses misses = cache_.run(place, size);
    if (misses.first + misses.again != Cycles(0)) end_runs();
    spend(ScalarWork::Kind::FirstFetch, site, misses.first);
    spend(ScalarWork::Kind::Fetch, site, misses.again);
}

}  // namespace ascsim

using ascsim::ScalarMeter;

void ascsim_step(const void* table, std::uint64_t step) {
    if (ScalarMeter* meter = ScalarMeter::running) meter->count(static_cast<const ascsim::CodeTable*>(table), step);
}

void ascsim_pass_steps(std::uint64_t first) {
    if (ScalarMeter* meter = ScalarMeter::running) meter->passed_steps = first;
}

std::uint64_t ascsim_take_steps(std::uint64_t own) {
    ScalarMeter* meter = ScalarMeter::running;
    return meter == nullptr ? own : std::exchange(meter->passed_steps, std::nullopt).value_or(own);
}

void ascsim_own_access() {
    if (ScalarMeter* meter = ScalarMeter::running) meter->expect_own_access();
}
