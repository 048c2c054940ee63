// What host code has logged in this process, kept to explain a failure.
#pragma once

#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

/// Oldest first, each with its text as the note. Only the first few are kept.
const std::vector<Location>& logged_errors();

/// The last lines that named a failing status, oldest first. Host code reports them only if built to.
const std::vector<Location>& failure_lines();

void forget_host_log();

}  // namespace ascsim
