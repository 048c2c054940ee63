// Catch2, whichever major version is installed. Tests write `Approx` and `ContainsSubstring` for both.
#pragma once

#include <string>

#if ASCSIM_CATCH_MAJOR >= 3
#include <catch2/catch_approx.hpp>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_all.hpp>

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
#else
#include <catch2/catch.hpp>

// NOLINTNEXTLINE(readability-identifier-naming): Catch2 3's name for it.
inline auto ContainsSubstring(const std::string& part) { return Catch::Matchers::Contains(part); }
#endif

namespace ascsim::test {

/// Marks the running test as skipped; the caller then returns. It fails instead if $ASCSIM_NO_SKIPS is set, as in CI.
void skip(const std::string& reason);

}  // namespace ascsim::test
