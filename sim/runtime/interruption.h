// Catches a crash or a timeout in the user's code, and explains it. Kernels and host code differ only in how their
// frames are found and how they are left: see guard.h and sim/host/host_guard.h.
#pragma once

#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <string_view>
#include <utility>
#include <vector>

#include "models/storage/storage.h"
#include "sim/base/diagnostic.h"
#include "sim/base/sites.h"

namespace ascsim {

struct Interruption {
    int signal = 0;
    /// The address whose use failed, for SIGSEGV and SIGBUS.
    std::uintptr_t address = 0;
    std::uintptr_t program_counter = 0;
    std::uintptr_t frame_pointer = 0;
    std::uintptr_t stack_pointer = 0;
};

/// From a signal handler's arguments. After a call to where there is no code, it moves the context back into the call
/// instruction, since no unwinder could start from there.
Interruption interruption_from(int signal, const siginfo_t& information, void* context);

/// The innermost few frames of a call stack.
std::vector<Location> stack_locations(const std::vector<SourceFrame>& frames);

/// `who` is the subject of the message. `core` is the one that ran a kernel, and is empty for host code.
Diagnostic explain_crash(std::string_view who, std::string_view core, const Interruption& crash,
                         const std::vector<SourceFrame>& frames);

/// While it lives, a handler gets the signals of a crash and of a timer. The handler has a stack of its own, since the
/// code may have used up its one.
class SignalScope {
public:
    using Handler = void (*)(int, siginfo_t*, void*);

    /// From `seconds` on the timer keeps ringing, so that the handler can wait for a place where it is safe to stop.
    /// With zero it never rings.
    SignalScope(Handler handler, int timer_signal, double seconds, std::initializer_list<int> further_signals = {});
    ~SignalScope();
    SignalScope(const SignalScope&) = delete;
    SignalScope& operator=(const SignalScope&) = delete;

private:
    Mapping stack_{Bytes(256 << 10)};
    stack_t previous_stack_{};
    std::vector<std::pair<int, struct sigaction>> previous_actions_;
    timer_t timer_{};
};

}  // namespace ascsim
