// The host's threads, among which large work is shared. No result may depend on how many there are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <thread>
#include <vector>

namespace ascsim {

/// How many threads may work at once, the caller's included. It is one until it is set, and stays one under `ulimit -v`
/// or `ulimit -d`, where the threads' stacks would take memory from the run.
std::size_t host_threads();
void set_host_threads(std::size_t count);

/// Threads that all run one function. They take no signals, and there are fewer if the system refuses some.
class HelperThreads {
public:
    HelperThreads(std::size_t count, const std::function<void()>& work);
    /// Waits for them.
    ~HelperThreads();
    HelperThreads(const HelperThreads&) = delete;
    HelperThreads& operator=(const HelperThreads&) = delete;

private:
    std::vector<std::thread> threads_;
};

/// Calls `work(first, count)` for each piece of `total`, on several threads at once. No thread outlives the call, so a
/// later fork is safe. If pieces throw, the caller gets the exception of the first.
void for_each_piece(std::int64_t total, std::int64_t piece,
                    const std::function<void(std::int64_t first, std::int64_t count)>& work);

}  // namespace ascsim
