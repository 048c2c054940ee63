// Runs the user's host code so that a crash or an endless loop in it becomes a diagnostic at the user's lines.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// Throws Error: kernel-crash for a signal or an uncaught exception, and limit after `timeout_seconds` unless that is
/// zero. `who` is the subject of the message. The code is abandoned where it stood, so call this in a forked process.
void run_host_code(std::string_view who, const std::function<void()>& code, double timeout_seconds);

/// While one lives, host code waits for a launch, and the timeout is the device's to report.
class DeviceTime {
public:
    DeviceTime();
    ~DeviceTime();
    DeviceTime(const DeviceTime&) = delete;
    DeviceTime& operator=(const DeviceTime&) = delete;
};

/// Abandons the code, from any of its threads, and makes run_host_code return.
[[noreturn]] void leave_host_code();

/// The user's frames that led to this call, innermost first.
std::vector<Location> host_call_stack();

}  // namespace ascsim
