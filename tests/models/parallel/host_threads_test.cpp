// Work that is shared among the host's threads gives what one thread gives, also across a fork.
#include "models/parallel/host_threads.h"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <stdexcept>

#include "models/parallel/backlog.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

struct FourThreads {
    FourThreads() { set_host_threads(4); }
    ~FourThreads() { set_host_threads(1); }
};

constexpr std::int64_t kLargeJob = 1 << 30;

/// Its result depends on the order of the jobs, and on the value that `input` has now.
void append_digit(std::uint64_t& target, const std::byte& input) {
    Backlog::run(&target, kLargeJob, {std::span(&input, 1)}, [&target](const Backlog::Inputs& inputs) {
        target = target * 31 + std::to_integer<std::uint64_t>(inputs[0][0]);
    });
}

}  // namespace

TEST_CASE_METHOD(FourThreads, "every piece is worked on once, and the first failure is thrown", "[parallel]") {
    std::vector<int> visits(1003);
    for_each_piece(std::ssize(visits), 10, [&](std::int64_t first, std::int64_t count) {
        std::for_each_n(visits.begin() + first, count, [](int& each) { ++each; });
    });
    CHECK(visits == std::vector<int>(1003, 1));

    const auto fail_from_500 = [](std::int64_t first, std::int64_t /*count*/) {
        if (first >= 500) throw std::runtime_error(std::to_string(first));
    };
    CHECK_THROWS_WITH(for_each_piece(1000, 10, fail_from_500), "500");
}

TEST_CASE_METHOD(FourThreads, "deferred jobs keep their order and their inputs, also across a fork", "[parallel]") {
    std::array<std::uint64_t, 7> targets{};
    std::array<std::uint64_t, 7> expected{};
    const Backlog backlog;
    std::byte input{};
    const auto add_jobs = [&] {
        for (std::size_t job = 0; job < 5003; ++job) {
            input = static_cast<std::byte>(job);
            append_digit(targets[job % 7], input);
            expected[job % 7] = expected[job % 7] * 31 + job % 256;
        }
    };
    add_jobs();
    CHECK(Backlog::in_use());
    Backlog::finish(&targets[3]);
    CHECK(targets[3] == expected[3]);

    add_jobs();
    const pid_t child = fork();
    add_jobs();
    if (child == 0) _exit(targets == expected ? 0 : 1);
    for (const std::uint64_t& target : targets) Backlog::finish(&target);
    CHECK(targets == expected);
    int status = -1;
    waitpid(child, &status, 0);
    CHECK(status == 0);
}

TEST_CASE_METHOD(FourThreads, "what a deferred job throws reaches the simulation", "[parallel]") {
    const Backlog backlog;
    const int target = 0;
    Backlog::run(&target, kLargeJob, {}, [](const Backlog::Inputs&) { throw std::bad_alloc(); });
    CHECK_THROWS_AS(Backlog::finish(&target), std::bad_alloc);
}

}  // namespace ascsim::test
