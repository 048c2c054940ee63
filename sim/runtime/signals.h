// What the guards of kernels and of host code share: signal handlers with a timer, and the interrupted registers.
#pragma once

#include <csignal>
#include <cstdint>
#include <ctime>
#include <initializer_list>
#include <utility>
#include <vector>

#include "models/storage/storage.h"

namespace ascsim {

struct InterruptedAt {
    std::uintptr_t program_counter = 0;
    std::uintptr_t frame_pointer = 0;
    std::uintptr_t stack_pointer = 0;
};

/// `context` is a signal handler's third argument.
InterruptedAt interrupted_at(const void* context);
/// After a call to where there is no code: moves the context back into the call instruction.
void return_into_call(void* context);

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
