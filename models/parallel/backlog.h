// Arithmetic that the simulation leaves to the host's other threads while it goes on.
//
// A job works on its own copy of its inputs, and changes the bytes of one target. The jobs of a target run one at a
// time and in order, and whoever else needs its bytes finishes them first. So the results are those of running each job
// at once. Without a Backlog, or with one host thread, nothing is deferred.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>

namespace ascsim {

/// One thread makes it and makes all the calls. If that thread forks, every job is finished first, and the child defers
/// nothing.
class Backlog {
public:
    using Inputs = std::array<std::span<const std::byte>, 5>;
    using Work = std::function<void(const Inputs&)>;

    Backlog();
    /// Finishes every job.
    ~Backlog();
    Backlog(const Backlog&) = delete;
    Backlog& operator=(const Backlog&) = delete;

    /// Runs `work` now or later. Its size is in multiplications.
    static void run(const void* target, std::int64_t size, const Inputs& inputs, Work work);
    /// False if no target has a job.
    static bool in_use() { return used != nullptr; }
    /// Throws what any job has thrown.
    static void finish(const void* target);

private:
    class Jobs;

    static void before_fork();
    static void in_forked_child();

    /// The one that exists on this thread, and its jobs once it has any.
    static inline thread_local Backlog* open = nullptr;
    static inline Jobs* used = nullptr;

    std::int64_t offered_ = 0;
    std::unique_ptr<Jobs> jobs_;
};

}  // namespace ascsim
