// One core's part in a launch: the thread that runs its blocks one after another, and the state of the current one.
#pragma once

#include <csetjmp>
#include <csignal>
#include <cstdint>
#include <exception>
#include <optional>

#include "models/program/fiber.h"
#include "sim/runtime/function_recorder.h"
#include "sim/runtime/issue/call_stack.h"
#include "sim/runtime/issue/element_runs.h"
#include "sim/runtime/issue/registers.h"
#include "sim/runtime/queues/mutexes.h"
#include "sim/runtime/queues/pipe_manager.h"
#include "sim/runtime/threads/thread_memory.h"

namespace ascsim {

/// What a block starts afresh with.
struct Block {
    Issuer issuer;
    PipeManager pipes{issuer};
    Mutexes mutexes{issuer};
    Registers registers;
    FunctionRecorder function{issuer, pipes};
    ElementRuns runs{issuer};

    Block(LaunchState& state, CoreId core, CallStack& calls, ScalarMeter& meter) : issuer(state, core, calls, meter) {}
};

class Worker final : public Thread {
public:
    /// It runs the blocks `first_block`, `first_block + state.blocks_at_once` and so on, as vector core `sub_block` of
    /// each.
    Worker(LaunchState& state, CoreId core, std::int64_t first_block, int sub_block);

    /// The worker whose thread is running, if any.
    static Worker* current() { return running; }

    void resume() override;
    void suspend() override { fiber_.suspend(); }

    LaunchState& state() const { return state_; }
    CoreId core() const { return core_; }
    Block& block() { return *block_; }
    CallStack& calls() { return calls_; }
    ScalarMeter& meter() { return meter_; }
    bool finished() const { return finished_; }
    std::int64_t block_number() const { return block_number_; }
    /// The current block's, made on first use.
    ThreadMemory& thread_memory() { return thread_memory_ ? *thread_memory_ : thread_memory_.emplace(state_); }

    /// Whether the thread is in the kernel's own code rather than ours. Signal handlers read it.
    volatile std::sig_atomic_t in_kernel = 0;

    /// Called in a handler. The thread must not be suspended there: the C++ runtime keeps one list of handlers for all
    /// fibers.
    void note_exception();
    /// Ends the launch for that exception, and never resumes the thread.
    [[noreturn]] void fail();
    /// Returns if the device has values, and otherwise ends the launch.
    void require_values();
    /// Never resumes the thread.
    [[noreturn]] void abandon();
    /// For a signal handler: leaves the kernel's code, and fails with Guard::explain_interruption.
    [[noreturn]] void interrupt() {
        in_kernel = 0;
        fiber_.abandon_frames();
        siglongjmp(way_out_, 1);
    }

private:
    void run_blocks();
    void run_block();
    void set_constants();
    void report_modes_left_on() const;
    void publish() const;

    static inline Worker* running = nullptr;

    LaunchState& state_;
    const CoreId core_;
    const std::string core_name_;
    std::int64_t block_number_;
    const int sub_block_;
    Fiber fiber_;
    CallStack calls_;
    ScalarMeter meter_;
    std::optional<Block> block_;
    std::optional<ThreadMemory> thread_memory_;
    bool finished_ = false;
    std::exception_ptr exception_;
    sigjmp_buf way_out_{};
};

}  // namespace ascsim
