// The listener that streams trace.json, a Chrome trace for Perfetto. docs/outputs.md describes its contents.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/report/result.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class CoreTrace;
class TraceFile;

class Trace final : public RuntimeListener {
public:
    /// About 110 MB, which a browser still loads.
    static constexpr std::int64_t kDefaultCap = 1000000;

    /// The file gets its name only in finish(), so a killed run leaves no half-written trace.
    Trace(const ChipSpec& chip, SiteTable& sites, const std::filesystem::path& path, std::int64_t cap = kDefaultCap);
    ~Trace() override;

    /// Call it once, after the last launch, however that ended. Throws Error if the file could not be written.
    TraceTotals finish();

    void launch_finished(const LaunchEnd& event) override;
    void block_started(const BlockEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void buffer_declared(CoreId core, const Buffer& buffer, Cycles time) override;
    void buffer_released(CoreId core, const Buffer& buffer, Cycles time) override;
    void threads_finished(const ThreadsFinished& event) override;
    void dispatched(const Step& step) override;
    void cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) override;
    void scalar_stalled(const ScalarStall& stall) override;

private:
    CoreTrace& core_of(CoreId id);
    /// False once the cap is reached, and notes that what starts at `time` is missing.
    bool admits(Cycles time);

    const ChipSpec& chip_;
    std::int64_t cap_;
    std::unique_ptr<TraceFile> file_;
    std::vector<std::unique_ptr<CoreTrace>> cores_;
    std::optional<Cycles> cut_at_;
};

}  // namespace ascsim
