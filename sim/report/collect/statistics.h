// The listener that turns events into a LaunchReport for each launch, in memory that does not grow with a run's length.
#pragma once

#include <memory>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/report/launch_report.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class Statistics final : public RuntimeListener {
public:
    /// Enough for the terminal and report.html.
    static constexpr std::size_t kDefaultSlices = 24000;

    /// `slices` sets the size of one launch's timelines. Zero leaves them and the map of the buffers out, for runs that
    /// nobody looks at one by one.
    Statistics(const ChipSpec& chip, SiteTable& sites, std::size_t slices = kDefaultSlices);
    ~Statistics() override;

    /// One for each launch that has finished or was stopped.
    std::vector<LaunchReport>& launches() { return launches_; }

    void launch_started(const LaunchStart& event) override;
    void launch_finished(const LaunchEnd& event) override;
    void wait_hung(const HungWait& wait) override;
    void library_called(std::string_view name) override;
    void block_started(const BlockEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void buffer_declared(CoreId core, const Buffer& buffer, Cycles time) override;
    void queue_called(const QueueCall& call) override;
    void issued(CoreId core, const Command& command) override;
    void dispatched(const Step& step) override;
    void scalar_worked(const ScalarWork& work) override;
    void threads_finished(const ThreadsFinished& event) override;
    void scalar_accessed(const ScalarAccess& access) override;
    void elements_accessed(const ElementRun& run) override;
    void scalar_stalled(const ScalarStall& stall) override;

private:
    struct Core;
    struct Tally;

    Core& core_of(CoreId id) { return *cores_by_id_[index_of(id)]; }
    void count_instruction(Core& core, const Step& step);
    static void charge_scalar(Core& core, SiteId site, Cycles until);
    static void charge_new_site(Core& core, SiteId site, Cycles until);
    void end_block(Core& core, Cycles time);

    const ChipSpec& chip_;
    SiteTable& sites_;
    std::size_t slices_;
    /// The launch under way.
    std::unique_ptr<Tally> tally_;
    std::vector<Core*> cores_by_id_;
    std::vector<LaunchReport> launches_;
};

}  // namespace ascsim
