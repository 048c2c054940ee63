// Catching the Error that a call must throw.
#pragma once

#include "sim/base/diagnostic.h"
#include "tests/support/catch.h"

namespace ascsim::test {

/// Fails the test if the call does not throw.
template <class Call>
Diagnostic error_from(Call&& call) {
    try {
        call();
    } catch (const Error& error) {
        return error.diagnostic;
    }
    FAIL("no error was thrown");
    return {};
}

/// The line of the first location, or -1 if there is none.
inline int line_of(const Diagnostic& diagnostic) {
    return diagnostic.locations.empty() ? -1 : diagnostic.locations.front().line;
}

}  // namespace ascsim::test
