// The simulated device: a chip, its memory, and the runtime that kernels call.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "models/memory/address_space.h"
#include "sim/base/findings.h"
#include "sim/base/sites.h"
#include "sim/runtime/launch.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class Board;

struct DeviceOptions {
    /// Without values, instructions take their time but move and compute nothing.
    bool values = true;
    /// Wall-clock seconds for all launches together. Zero for no limit.
    double timeout_seconds = 0;
    /// Takes what kernels print.
    std::function<void(std::string_view)> print = [](std::string_view) {};
};

/// SystemC elaborates once, so a process can have one Device in its life. Fork first.
class Device {
public:
    Device(const ChipSpec& chip, const DeviceOptions& options, SiteTable& sites, Findings& findings);
    ~Device();
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    /// Takes effect from the next launch. The listener must outlive the launches.
    void add_listener(RuntimeListener& listener);
    /// The listener hears no further event. It may call this itself, during a launch.
    void remove_listener(const RuntimeListener& listener);
    /// `then` runs once every listener has heard that a launch has finished.
    void after_each_launch(std::function<void()> then);

    /// A kernel's GM pointers are memory().storage().at(address).
    AddressSpace& memory();

    /// For a forked process that drives the chip itself, between launches.
    Board& board();

    /// Lets later launches use other cores than the first. Call it before that one.
    void expect_any_launches();

    /// Runs a kernel to its end. Its faults, hangs and crashes go to the findings.
    LaunchOutcome launch(const Launch& launch);

    /// Leaves the caches as this launch would, with no other trace: no value, event or finding. For `l2: warm`.
    void warm_up(const Launch& launch);

    /// For the copy that a Snapshot has woken, during a launch. From now on only this listener hears anything, and it
    /// must end the process when the launch finishes.
    void become_copy(const RuntimeListener& only);

    /// What a reader of the results should know about how the launches ran.
    const std::vector<std::string>& notes() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ascsim
