// Runs an operator's host code in a forked process, so that a crash, a throw or an endless loop in it becomes a
// diagnostic with the user's lines.
#pragma once

#include <functional>
#include <vector>

#include "sim/compiler/host_library.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

struct HostOptions {
    /// Zero for no limit.
    double timeout_seconds = 0;
    /// Drop what the host code prints.
    bool quiet = false;
};

using HostLibraries = std::vector<HostLibrary*>;

/// The child loads the libraries and defines their operators, then does the work, which calls the user's code through
/// call_host_function. An Error becomes the reply's failure.
HostReply ask_host_code(const HostLibraries& libraries, const HostOptions& options,
                        const std::function<HostReply()>& work);

/// For that child: the reply for what call_host_function threw, with the wish for a definition if one was lacking.
HostReply explain_host_failure(Diagnostic failure);

}  // namespace ascsim
