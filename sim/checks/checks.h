// All the checks, as one listener that hands each event to those that need it. They change no value and no cycle.
#pragma once

#include <functional>
#include <memory>

#include "sim/checks/operands/input_writes.h"
#include "sim/checks/races/flag_use.h"
#include "sim/checks/uninitialised/output_uninit.h"
#include "sim/checks/vector_functions.h"

namespace ascsim {

struct CheckOptions {
    /// Race and initialisation tracking. Bounds, operands and flags are checked without it too.
    bool tracking = true;
    /// Whether the device compiler orders vector instructions.
    Subject subject = Subject::Kernel;
    /// Called in a trial's copy of the process, where only the checks may hear the device from then on.
    std::function<void()> in_copy = [] {};
};

class Trial;

class Checks final : public RuntimeListener {
public:
    Checks(const ChipSpec& chip, AddressSpace& memory, SiteTable& sites, Findings& findings,
           const CheckOptions& options);
    ~Checks() override;

    /// After a launch that ran to its end: reports the uninitialised data in a result.
    void check_output(const Output& output);
    /// Adds the call and the core that stored an element, which the message calls the first wrong one.
    void add_last_store(Diagnostic& mismatch, Address element);
    /// After the last launch and the last output.
    void finish();

    void launch_started(const LaunchStart& event) override;
    void launch_finished(const LaunchEnd& event) override;
    void block_started(const BlockEvent& event) override;
    void block_finished(const BlockEvent& event) override;
    void buffer_declared(CoreId core, const Buffer& buffer, Cycles time) override;
    void buffer_released(CoreId core, const Buffer& buffer, Cycles time) override;

    void issued(CoreId core, const Command& command) override;
    void dispatched(const Step& step) override;
    void executing(const Step& step, CoreState& state) override;
    void bytes_chosen(const Step& step, const std::vector<Range>& bytes) override;
    void retired(const Step& step) override;
    void cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) override;

    void element_accessed(const ElementAccess& access) override;
    void scalar_accessed(const ScalarAccess& access) override;
    bool allows_run(const ScalarAccess& window) override;
    void result_read(const ResultRead& read) override;
    void undefined_value_made(const UndefinedValue& value) override;
    void elements_limited(const LimitedElements& elements) override;
    void library_waits(CoreId core, Range word) override;
    void cache_line_moved(const CacheLineEvent& event) override;

    void threads_started(CoreId core, const Command& command) override;
    void warp_ran(const WarpRound& round) override;
    void thread_strayed(const StrayAccess& stray) override;
    void threads_touched(const ThreadFootprint& footprint) override;

private:
    struct Tracking;

    /// Whether races are looked for. A trial's copy follows only the uninitialised data.
    bool finds_races() const;
    Trial* trial() const;
    void note_uninit(const ScalarAccess& access, std::optional<CallOperand> overrun);

    CheckContext context_;
    Bounds bounds_;
    VectorFunctionChecks functions_{context_, bounds_};
    FlagUse flags_;
    InputWrites inputs_;
    std::unique_ptr<Tracking> tracking_;
};

}  // namespace ascsim
