// Child processes: what they hand back, and that none is left running.
#include "sim/base/process.h"

#include <unistd.h>

#include <csignal>

#include "tests/support/catch.h"

namespace ascsim {
namespace {

TEST_CASE("a program's arguments reach it untouched by any shell", "[base]") {
    const ProcessResult result = run_process({{"printf", "%s", "$HOME; `id` *"}});
    CHECK(result.ok());
    CHECK(result.output == "$HOME; `id` *");
}

TEST_CASE("a program's streams, exit code, folder and environment are its own", "[base]") {
    const ProcessResult result = run_process({{"sh", "-c", "pwd; echo $WORD >&2; exit 3"}, {"WORD=oops"}, "/"});
    CHECK(result.output == "/\n");
    CHECK(result.errors == "oops\n");
    CHECK(result.exit_code == 3);
}

TEST_CASE("a program that does not exist is named", "[base]") {
    const ProcessResult result = run_process({{"no-such-program"}});
    CHECK(result.exit_code == 127);
    CHECK_THAT(result.errors, ContainsSubstring("no-such-program"));
}

TEST_CASE("a forked function hands back more than a pipe holds, or its signal", "[base]") {
    CHECK(run_forked([] { return std::string(1 << 20, 'x'); }).output.size() == 1 << 20);
    CHECK(run_forked([] { return std::to_string(std::raise(SIGKILL)); }).signal == SIGKILL);
}

TEST_CASE("neither a timeout nor a killed parent leaves a program's children running", "[base]") {
    // Every descendant inherits the pipe, which reads as ended only when all of them are gone.
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    const std::vector<std::string> sleepers{"sh", "-c", "sleep 1000 & sleep 1000"};
    CHECK(run_process({.arguments = sleepers, .timeout_seconds = 0.1}).timed_out);
    CHECK(run_forked([&] { return run_process({sleepers}).output; }, 0.1).timed_out);
    close(ends[1]);
    char byte = 0;
    CHECK(read(ends[0], &byte, 1) == 0);
    close(ends[0]);
}

}  // namespace
}  // namespace ascsim
