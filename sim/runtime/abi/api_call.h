// The way into the simulator for every function that a kernel calls.
#pragma once

#include "sim/runtime/guard.h"
#include "sim/runtime/worker.h"

namespace ascsim {

/// Throws Error.
[[noreturn]] void fail_outside_kernel();

/// Throws Error.
[[noreturn]] void fail_timeout(Worker& worker);

/// Always inlined, so that it gives the frame of the function which the kernel called.
[[gnu::always_inline]] inline FrameRecord calling_frame() {
    return {*static_cast<const FrameRecord* const*>(__builtin_frame_address(0)),
            reinterpret_cast<std::uintptr_t>(__builtin_return_address(0))};
}

/// Runs `body(Block&)` for the calling kernel. An exception ends the launch, and never unwinds the kernel's frames.
/// Without `kSettles` the body must itself settle the meter.
template <bool kSettles = true, class Body>
[[gnu::always_inline]] inline auto api_call_from(FrameRecord frame, Body&& body) {
    Worker* const worker = Worker::current();
    if (worker == nullptr) fail_outside_kernel();
    worker->calls().enter(frame);
    if (worker->state().outcome != LaunchOutcome::Completed) worker->abandon();

    struct OutOfKernel {
        Worker& worker;
        explicit OutOfKernel(Worker& calling) : worker(calling) { worker.in_kernel = 0; }
        ~OutOfKernel() { worker.in_kernel = 1; }
    };
    try {
        const OutOfKernel scope(*worker);
        if (Guard::timed_out()) fail_timeout(*worker);
        if (kSettles) worker->meter().settle();
        return body(worker->block());
    } catch (...) {
        worker->note_exception();
    }
    worker->fail();
}

template <class Body>
[[gnu::always_inline]] inline auto api_call(Body&& body) {
    return api_call_from(calling_frame(), body);
}

}  // namespace ascsim
