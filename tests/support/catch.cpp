#include "tests/support/catch.h"

#include <cstdio>
#include <cstdlib>

namespace ascsim::test {

void skip(const std::string& reason) {
    if (std::getenv("ASCSIM_NO_SKIPS") != nullptr) FAIL("This test may not be skipped here: " << reason);
    std::printf("Test skipped: %s\n", reason.c_str());
}

}  // namespace ascsim::test
