// The results of `ascsim test`, for people and as JUnit XML.
#pragma once

#include <string>

#include "sim/report/style.h"
#include "sim/suite/test_run.h"

namespace ascsim {

/// A table for each project, and a line that counts the verdicts.
std::string test_tables(const TestResults& results, const Style& style);

/// Each project's failures and errors, once for each place, with the command that shows them again.
std::string test_failures(const TestResults& results, const std::string& program, const Style& style);

/// A suite for each project. An inconclusive case is a skipped one, unless it fails the command.
std::string test_junit(const TestResults& results);

}  // namespace ascsim
