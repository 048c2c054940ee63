// The device of a process that has loaded libraries from `ascsim build --shared`.
#pragma once

#include <filesystem>
#include <functional>

#include "sim/report/result.h"

namespace ascsim {

/// Beside the trace in a result's folder, so that its reports can be written when they are asked for.
constexpr const char* kKeptResult = "result";

/// The runtime that a library brings into its caller.
std::filesystem::path callers_runtime();

/// Answers the caller on the open files of sim/client/protocol.h, until it goes. A session of launches ends at a fatal
/// fault, when the caller asks for results, or when it turns to another chip. The first session's reports go to `out`,
/// unless that is empty, and later ones' to `out/2` and so on. `show` gets each result that the caller does not take.
void serve_library_caller(const std::filesystem::path& out, const std::function<void(const RunResult&)>& show);

}  // namespace ascsim
