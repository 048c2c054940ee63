// A device with everything that listens to it, from power-on to a RunResult. Run files and programs both use it.
#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "sim/checks/output.h"
#include "sim/driver/pipeline/kernel_prints.h"
#include "sim/driver/run_options.h"
#include "sim/report/result.h"
#include "sim/report/timeline_choice.h"
#include "sim/runtime/device.h"

namespace ascsim {

class Advisor;
class Checks;
class LaunchStore;
class Statistics;
class Trace;
class Waveform;

/// A process can hold one in its life, so construct it inside isolate().
class Testbench {
public:
    /// The chip must outlive it.
    Testbench(const ChipSpec& chip, const RunOptions& options, Subject subject, std::vector<Suppression> suppressions);
    ~Testbench();
    Testbench(const Testbench&) = delete;
    Testbench& operator=(const Testbench&) = delete;

    Device& device() { return device_; }
    SiteTable& sites() { return sites_; }
    Findings& findings() { return findings_; }

    /// Constructs a listener that lives as long as the device, and hears every later launch.
    template <class Listening, class... Arguments>
    Listening& add_listener(Arguments&&... arguments) {
        auto owned = std::make_unique<Listening>(std::forward<Arguments>(arguments)...);
        Listening& listener = *owned;
        listeners_.push_back(std::move(owned));
        device_.add_listener(listener);
        return listener;
    }

    /// Offers every later launch to a store, which must outlive this.
    void store_launches_in(LaunchStore& store) { store_ = &store; }

    /// Adds what the checks know about the uninitialised data in a result to the findings.
    void check_output(const Output& output);
    /// Adds it to the findings, with the store of its first wrong element if the checks know that.
    void add_mismatch(Diagnostic mismatch, Address first_wrong);

    /// Completes the trace, and gathers the launches and the findings with the status that they give. Call it once.
    RunResult finish();

private:
    void complete_launch_report();

    const ChipSpec& chip_;
    bool all_checks_;
    Subject subject_;
    const RunMemory* memory_;
    SiteTable sites_;
    Findings findings_;
    KernelPrints prints_;
    Device device_;
    std::vector<std::unique_ptr<RuntimeListener>> listeners_;
    Checks* checks_ = nullptr;
    Statistics* statistics_ = nullptr;
    Advisor* advisor_ = nullptr;
    Trace* trace_ = nullptr;
    Waveform* waveform_ = nullptr;
    LaunchStore* store_ = nullptr;
    TimelineChoice timelines_;
};

}  // namespace ascsim
