// The generated page of supported calls.
#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {

TEST_CASE("docs/api.md matches the instruction tables and the headers", "[docs]") {
    const Finished check =
        run_command({source_folder() / "tools/api-doc", "--check", "--program", ascsim_program()}, source_folder());
    INFO(check.err);
    CHECK(check.exit_code == 0);
}

}  // namespace ascsim::test
