// Listens to a run, and says for each launch what bounds it and what would make it faster.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sim/base/sites.h"
#include "sim/report/launch_report.h"
#include "sim/runtime/device.h"

namespace ascsim {

class Advisor final : public RuntimeListener {
public:
    enum class Effort : std::uint8_t {
        /// It finds the bound, but stops listening to a run that turns out to be long.
        BoundIfShort,
        Bound,
        BoundAndAdvice,
    };

    Advisor(const ChipSpec& chip, Device& device, SiteTable& sites, Effort effort);
    ~Advisor() override;

    /// The analysis of the launch that has just finished, without advice.
    Analysis take_analysis();
    /// Whether it has stopped listening, so that some launch has no analysis.
    bool gave_up() const;
    /// Adds advice to the launches that it heard, after the last. A run that is not `sound` gets no advice.
    void explain(std::vector<LaunchReport>& launches, bool sound);

    void launch_started(const LaunchStart& event) override;
    void launch_finished(const LaunchEnd& event) override;
    void block_started(const BlockEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void buffer_declared(CoreId core, const Buffer& buffer, Cycles time) override;
    void queue_called(const QueueCall& call) override;
    void issued(CoreId core, const Command& command) override;
    void dispatched(const Step& step) override;
    void cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) override;
    void scalar_worked(const ScalarWork& work) override;
    void threads_touched(const ThreadFootprint& footprint) override;
    void threads_finished(const ThreadsFinished& event) override;
    void scalar_accessed(const ScalarAccess& access) override;
    void elements_accessed(const ElementRun& run) override;
    void cache_line_moved(const CacheLineEvent& event) override;
    void scalar_stalled(const ScalarStall& stall) override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace ascsim
