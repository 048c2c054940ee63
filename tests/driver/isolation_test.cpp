// However a forked run ends, its parent gets a result with the right status.
#include "sim/driver/isolation.h"

#include <unistd.h>

#include <csignal>

#include "sim/base/files.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim {
namespace {

RunResult die_by(int signal) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
    return {};
}

TEST_CASE("a crash or a stray exception of the simulator's own is an internal error", "[driver]") {
    CHECK(isolate({}, [] { return die_by(SIGABRT); }).status == Status::Internal);
    const RunResult thrown = isolate({}, []() -> RunResult { throw std::out_of_range("no such core"); });
    CHECK(thrown.status == Status::Internal);
    CHECK_THAT(thrown.notes.at(0), ContainsSubstring("no such core"));
}

TEST_CASE("exhausted memory is a limit", "[driver]") {
    CHECK(isolate({}, []() -> RunResult { throw std::bad_alloc(); }).status == Status::Limit);
}

TEST_CASE("a child that exits without a result does not pass", "[driver]") {
    CHECK(isolate({}, []() -> RunResult { _exit(0); }).status == Status::Failed);
}

TEST_CASE("a killed child is a limit and leaves no file", "[driver]") {
    const test::Scratch out;
    const RunResult result = isolate({.out = out.path()}, [&] {
        const AtomicFile unfinished(out / "trace.json");
        return die_by(SIGKILL);
    });
    CHECK(result.status == Status::Limit);
    CHECK(std::filesystem::is_empty(out.path()));
}

}  // namespace
}  // namespace ascsim
