#include "models/parallel/host_threads.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <exception>

namespace ascsim {
namespace {

/// Beyond this, memory and the simulation's own thread set the pace.
constexpr std::size_t kMostHostThreads = 16;

std::size_t host_thread_count = 1;

bool memory_is_limited() {
    return std::ranges::any_of(std::array{RLIMIT_AS, RLIMIT_DATA}, [](auto resource) {
        rlimit limit{};
        return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
    });
}

}  // namespace

std::size_t host_threads() { return host_thread_count; }

void set_host_threads(std::size_t count) {
    host_thread_count = memory_is_limited() ? 1 : std::clamp<std::size_t>(count, 1, kMostHostThreads);
}

HelperThreads::HelperThreads(std::size_t count, const std::function<void()>& work) {
    threads_.reserve(count);
    // A new thread has the mask of the one that starts it.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    try {
        while (threads_.size() < count) threads_.emplace_back(work);
    } catch (const std::exception&) {
        // The others do the work.
    }
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

HelperThreads::~HelperThreads() {
    for (std::thread& thread : threads_) thread.join();
}

void for_each_piece(std::int64_t total, std::int64_t piece,
                    const std::function<void(std::int64_t, std::int64_t)>& work) {
    if (total <= 0) return;
    if (total <= piece) return work(0, total);
    std::vector<std::exception_ptr> failures(static_cast<std::size_t>((total - 1) / piece + 1));
    std::atomic<std::size_t> next = 0;
    const auto take_pieces = [&] {
        for (std::size_t each = next++; each < failures.size(); each = next++) {
            const std::int64_t first = static_cast<std::int64_t>(each) * piece;
            try {
                work(first, std::min(piece, total - first));
            } catch (...) {
                failures[each] = std::current_exception();
                // Every earlier piece has been taken.
                next = failures.size();
            }
        }
    };
    {
        const HelperThreads helpers(std::min(host_threads(), failures.size()) - 1, take_pieces);
        take_pieces();
    }
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
}

}  // namespace ascsim
