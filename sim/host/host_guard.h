// Runs the user's host code so that a crash or an endless loop in it becomes a diagnostic at the user's lines.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// Throws Error: kernel-crash for a signal or an uncaught exception, and limit after `timeout_seconds` unless that is
/// zero. `who` is the subject of the message. The code is abandoned where it stood, so call this in a forked process.
void run_host_code(std::string_view who, const std::function<void()>& code, double timeout_seconds);

/// The same on a thread of its own. Nothing there catches an exception, so one is reported at the line that threw it.
void call_host_function(std::string_view who, const std::function<void()>& code, double timeout_seconds);

/// The address whose use crashed the last code that was run, or zero.
std::uintptr_t host_fault_address();

/// Abandons the code, and makes the call that runs it throw this, with the user's frames.
[[noreturn]] void fail_host_code(Diagnostic diagnostic);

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
