// The log of inputs, and what counts as a change to one.
#include "sim/base/inputs.h"

#include "sim/base/files.h"
#include "sim/base/process.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

TEST_CASE("what a forked child reads is an input under each of its names", "[files]") {
    const Scratch scratch;
    create_hard_link(scratch.write("read", "a"), scratch / "hard");
    create_symlink(scratch / "read", scratch / "soft");
    scratch.write("copy", "a");
    const InputLog log;
    REQUIRE(run_forked([&] { return read_file(scratch / "read"); }).ok());
    CHECK(is_input(scratch / "hard"));
    CHECK(is_input(scratch / "soft"));
    CHECK_FALSE(is_input(scratch / "copy"));
}

TEST_CASE("a project's sources change with a new source, but not with an editor's files", "[files]") {
    const Scratch scratch;
    scratch.write("op.cpp", "");
    const std::string before = digest_of(scratch.path(), Aspect::Sources);
    for (const char* name : {"op.cpp~", ".#op.cpp", "notes.md"}) scratch.write(name, "");
    CHECK(digest_of(scratch.path(), Aspect::Sources) == before);
    scratch.write("arch22/tiling.cpp", "");
    CHECK(digest_of(scratch.path(), Aspect::Sources) != before);
}

}  // namespace
}  // namespace ascsim::test
