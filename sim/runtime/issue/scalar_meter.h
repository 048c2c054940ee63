// Makes one core's scalar unit spend the time of the code that the kernel runs, and of fetching that code.
//
// The kernel's steps are only counted as they run. Their time is spent at its next call of the simulator, so a long
// loop of arithmetic costs the host one count for each step.
#pragma once

#include <utility>
#include <vector>

#include "models/timing/code_cache.h"
#include "models/timing/scalar_timing.h"
#include "sim/runtime/launch_state.h"

namespace ascsim {

class ElementRuns;

class ScalarMeter {
public:
    /// That of the core whose kernel this thread is running. A program's host code shares functions with its kernels.
    static inline thread_local ScalarMeter* running = nullptr;

    ScalarMeter(LaunchState& state, CoreId core, CallStack& calls);

    /// At the start of the core's first block.
    void begin_launch();

    void count(const CodeTable* table, std::size_t step) {
        if (table != table_) [[unlikely]]
            open(table);
        if (steps_[first_ + step].count++ == 0) counted_.push_back(first_ + step);
    }
    /// After a vector function, whose steps are not the scalar unit's.
    void resume_counting() {
        running = this;
        passed_steps.reset();
        own_access_ = false;
    }
    /// Spends the time of the steps that have been counted.
    void settle() {
        if (runs != nullptr) [[unlikely]]
            end_runs();
        if (!counted_.empty()) spend_counted<false>();
    }
    /// The same, but the work is announced only with the runs. A miss of the instruction cache ends them.
    void settle_in_run() {
        if (!counted_.empty()) spend_counted<true>();
    }
    /// Announces that work site by site from `start` on, and gives its end.
    Cycles announce_work_in_runs(Cycles start);
    void end_runs();

    /// For the API call that is under way, whose code is as long as its time.
    void run_call(Cycles time) {
        fetch_call(costs_.fetch.operation_size * time.value);
        scalar().spend(time);
    }
    /// Before each instruction of that call.
    void set_up_instruction(Pipe pipe) {
        const StepCost::Sizes sizes = std::exchange(sizes_, StepCost::Sizes::Known);
        Cycles time = sizes == StepCost::Sizes::Known ? Cycles(0) : costs_.run_time_setup;
        if (sizes == StepCost::Sizes::Changing && pipe == Pipe::Vector) time += costs_.mask_setup;
        fetch_call(costs_.fetch.instruction_size + costs_.fetch.operation_size * time.value);
        scalar().spend(time);
    }
    /// Work of the Matmul object, in 1/Rate::kScale of a cycle. The first brings the object's code.
    void run_matmul(std::int64_t time);

    void expect_own_access() { own_access_ = true; }
    /// For the load or store through a tensor that is under way.
    Cycles access_time() { return std::exchange(own_access_, false) ? kAccessIssue : costs_.library_access; }
    Cycles coming_access_time() const { return own_access_ ? kAccessIssue : costs_.library_access; }

    /// See ascsim_pass_steps.
    std::optional<std::uint64_t> passed_steps;
    /// Set while the kernel has made no call but GetValue and SetValue.
    ElementRuns* runs = nullptr;

private:
    struct Step {
        std::int64_t count = 0;
        CodeCache::Place place;
    };

    ScalarPort& scalar() const { return *scalar_; }
    void open(const CodeTable* table);
    template <bool kInRun>
    void spend_counted();
    void spend_in_run(SiteId site, Cycles time);
    void spend(ScalarWork::Kind kind, SiteId site, Cycles time);
    Cycles whole_cycles(std::int64_t time);
    void fetch(CodeCache::Place& place, Bytes size, SiteId site);
    [[gnu::always_inline]] void fetch_call(Bytes size) {
        const std::size_t site = index_of(calls_.site());
        if (site >= calls_places_.size()) [[unlikely]]
            calls_places_.resize(site + 1);
        if (!cache_.surely_holds(calls_places_[site])) fetch(calls_places_[site], size, calls_.site());
    }

    LaunchState& state_;
    const ScalarCosts& costs_;
    const CoreId core_;
    CallStack& calls_;
    /// Set when the launch begins, since the chip may not be assembled before.
    ScalarPort* scalar_ = nullptr;
    CodeCache cache_;

    /// The table of the latest step, and the number of its first.
    const CodeTable* table_ = nullptr;
    std::size_t first_ = 0;
    std::vector<Step> steps_;
    /// Those whose count is not zero.
    std::vector<std::size_t> counted_;
    /// The work that is not announced yet: its time by site, and the sites that have some.
    std::vector<Cycles> time_in_runs_;
    std::vector<SiteId> sites_in_runs_;
    /// By site.
    std::vector<CodeCache::Place> calls_places_;
    CodeCache::Place matmul_place_;
    /// The part of a cycle that is still to be spent.
    std::int64_t fraction_ = 0;
    StepCost::Sizes sizes_ = StepCost::Sizes::Known;
    bool own_access_ = false;
};

}  // namespace ascsim
