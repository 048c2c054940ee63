// One call of a SIMT function: the body of an instruction on the vector pipe.
//
// Threads run one after another, a warp at a time, on one fiber. A thread that has to wait keeps that fiber, and the
// next thread gets another. So code without barriers or warp calls is a plain loop.
#pragma once

#include <csetjmp>
#include <functional>
#include <optional>

#include "models/program/fiber.h"
#include "models/simt/thread_timer.h"
#include "sim/include/ascsim/simt/abi.h"
#include "sim/runtime/interruption.h"
#include "sim/runtime/threads/thread_points.h"
#include "sim/runtime/worker.h"

namespace ascsim {

class ThreadFunction final : public Body {
public:
    /// Queues a function on the worker's vector pipe. `code` is what each thread runs.
    static void issue(Worker& worker, std::function<void()> code, std::array<std::uint32_t, 3> threads,
                      const char* name);

    ThreadFunction(Worker& worker, std::function<void()> code, std::array<std::uint32_t, 3> threads);

    /// The function whose thread is running, if any.
    static inline ThreadFunction* running = nullptr;

    Turn run(const Command& command, CoreState& state, DirectMemory& memory, Cycles now) override;

    // The rest is called on a thread. These are in thread_accesses.cpp.
    LivePoint& point(std::uint64_t number) const { return points_[number]; }
    /// That of the latest call or volatile access. It has this use, or else it stands in for one that has.
    LivePoint& point_of_call(ThreadUse use);
    std::uint64_t enter(const ThreadTable& table);
    void step(std::uint64_t number);
    void note_call(LivePoint& point, const std::uint64_t* loops) {
        thread_->call = &point;
        thread_->loops = loops;
    }
    /// Checks and notes an access, and gives the bytes to read. A store is to write `stored`, if that is known.
    const void* access(LivePoint& point, const void* pointer, std::uint64_t bytes, const void* base,
                       const void* stored = nullptr);
    /// After an atomic, which may be a poll if it has changed nothing.
    void atomic_done(const LivePoint& point, const void* pointer, bool changed);
    void overrun_array(const LivePoint& point, std::int64_t offset, std::uint64_t size, bool writes);
    void warn_of_narrow_result(const LivePoint& atomic);
    Space space_of(const void* pointer) const;
    void invalidate(const void* pointer);

    // These are in thread_meetings.cpp.
    void barrier(std::uint32_t group);
    std::uint64_t warp_call(ascsim_abi::WarpCall call, std::uint64_t value, std::uint32_t argument);
    Cycles clock(Cycles idle);

    Worker& worker() const { return worker_; }
    LaunchState& state() const { return state_; }
    Storage& memory(Space space) const { return core_state_->memory(space); }
    std::uint64_t control() const { return control_; }
    SiteId site() const;
    /// `thread 37 of block 2`
    std::string who() const;
    /// Adds to the time of the latest step.
    void charge(ThreadWork work);
    /// Ends the launch. The thread is never resumed.
    [[noreturn]] void stop(Diagnostic reason);
    /// Turns an exception into the end of the launch.
    template <class Action>
    auto guarded(Action action) {
        std::optional<Diagnostic> reason;
        try {
            return action();
        } catch (const Error& error) {
            reason = error.diagnostic;
        }
        stop(*reason);
    }
    /// For a signal handler. Returns if the thread cannot be left here.
    void interrupt(int signal, const Interruption& at);

private:
    enum class Wait : std::uint8_t { Start, Nothing, Warp, Barrier, Poll, Ended };
    struct Carrier;

    struct SimtThread {
        Wait wait = Wait::Start;
        bool fenced = false;
        /// How much it has read the same words again: since its latest store, and in all.
        std::uint8_t polls = 0;
        std::uint8_t rereads = 0;
        ascsim_abi::WarpCall warp_call{};
        std::uint32_t argument = 0;
        std::uint64_t value = 0;
        Carrier* carrier = nullptr;
        LivePoint* call = nullptr;
        const std::uint64_t* loops = nullptr;
        /// The words that it has read past the cache, the latest first.
        std::array<const void*, 6> polled{};
        /// The word that its latest exchange has changed, which may be a lock.
        const void* taken = nullptr;
    };

    // thread_function.cpp
    void begin();
    void run_threads();
    void run_warp();
    void run_lane();
    void begin_turn(int lane);
    void carry(Carrier& carrier);
    void suspend(Wait wait);
    void finish(Cycles end);
    std::span<SimtThread> lanes();
    int rank_of(const SimtThread& thread) const { return static_cast<int>(&thread - threads_.data()); }

    /// For an access that other threads may be waiting for or changing. Gives the bytes to read.
    const void* meet_other_threads(LivePoint& point, const void* pointer, std::uint64_t bytes);

    // thread_meetings.cpp
    const void* keep_in_step(const LivePoint& point, const void* pointer, std::uint64_t bytes);
    bool meet_in_warp();
    bool release_lock_holders();
    bool pass_barriers();
    void check_barrier(std::span<SimtThread> group);
    static int compare_places(const SimtThread& a, const SimtThread& b);

    // thread_accesses.cpp
    std::uint32_t count_pass(LivePoint& point);
    bool open_window(LivePoint& point, const void* pointer, const void* base, Operand& tensor);
    const void* access_slowly(LivePoint& point, const void* pointer, std::uint64_t bytes, const void* base);
    const void* read_stray(const LivePoint& point, const Operand& tensor, Range range);
    void check_variable(const LivePoint& point, Range range, Address base);
    void check_cache(const LivePoint& point, Range range);
    void warn_of_alignment(const LivePoint& point, Address address);
    void warn_of_plain_poll(const LivePoint& point, Space space);
    void check_buffers();
    void poll(const LivePoint& point, const void* pointer);
    void end_round(WarpRound::End end);
    void add_runs(const WarpAccess& access);
    void announce_footprint();

    Worker& worker_;
    LaunchState& state_;
    ThreadPoints& points_;
    ThreadMemory& shared_;
    const std::function<void()> code_;
    const bool pure_;
    ascsim_abi::ThreadPlace place_{};
    std::int64_t block_ = 0;
    std::uint64_t control_ = 0;
    /// TPipe's, as they were at the call.
    std::vector<Buffer> buffers_;
    Address buffers_end_;
    std::uint32_t bound_ = 0;

    const Command* command_ = nullptr;
    CoreState* core_state_ = nullptr;
    std::optional<ThreadTimer> timer_;
    Cycles began_;
    std::vector<SimtThread> threads_;
    int ended_ = 0;
    std::uint32_t phase_ = 0;
    bool has_fences_ = false;
    std::optional<Diagnostic> failure_;
    sigjmp_buf way_out_{};

    int warp_ = 0;
    int lane_ = 0;
    SimtThread* thread_ = nullptr;
    std::uint64_t lane_turn_ = 0;
    std::uint64_t window_turn_ = 0;
    /// The accesses of the running lane in this round.
    std::uint32_t logged_ = 0;
    const ThreadTable* table_ = nullptr;
    std::uint64_t first_point_ = 0;
    std::uint64_t last_step_ = 0;
    LivePoint outside_;
    /// The round's steps and accesses, and the points that have runs.
    std::vector<std::uint64_t> steps_;
    std::vector<WarpAccess> accesses_;
    std::size_t access_count_ = 0;
    std::vector<LivePoint*> with_runs_;
    std::vector<std::byte> stray_value_;
};

}  // namespace ascsim
