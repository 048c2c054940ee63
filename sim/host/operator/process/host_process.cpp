#include "sim/host/operator/process/host_process.h"

#include <fmt/core.h>

#include <cstdio>
#include <cstring>

#include "sim/base/process.h"
#include "sim/compiler/build/linker_names.h"
#include "sim/host/host_guard.h"
#include "sim/host/operator/operator_def.h"

namespace ascsim {
namespace {

/// Those of this forked process.
HostLibraries loaded_libraries;

HostReply load_and_work(const HostLibraries& libraries, const HostOptions& options,
                        const std::function<HostReply()>& work) {
    if (options.quiet) std::ignore = std::freopen("/dev/null", "w", stdout);
    // What the code prints before a crash is often the clue to it.
    std::setvbuf(stdout, nullptr, _IONBF, 0);
    std::atexit([] { fail_host_code({Code::KernelCrash, "the host code called exit"}); });
    const auto load = [&] {
        loaded_libraries = libraries;
        for (HostLibrary* library : libraries) library->load();
        define_operators();
    };
    try {
        call_host_function("the host code", load, options.timeout_seconds);
        return work();
    } catch (const Error& error) {
        return explain_host_failure(error.diagnostic);
    }
}

}  // namespace

HostReply explain_host_failure(Diagnostic failure) {
    for (std::size_t library = 0; library < loaded_libraries.size(); ++library) {
        const std::string* symbol = loaded_libraries[library]->undefined_symbol_at(host_fault_address());
        if (symbol == nullptr) continue;
        Diagnostic undefined = explain_undefined_symbol(*symbol);
        undefined.locations = std::move(failure.locations);
        return {undefined, HostWish::Definition, demangled(*symbol), library};
    }
    return {std::move(failure)};
}

HostReply ask_host_code(const HostLibraries& libraries, const HostOptions& options,
                        const std::function<HostReply()>& work) {
    // The child keeps the time limit itself, unless it is stuck in a system call.
    const double backstop = options.timeout_seconds > 0 ? 2 * options.timeout_seconds + 10 : 0;
    const ProcessResult end =
        run_forked([&] { return encode_reply(load_and_work(libraries, options, work)); }, backstop);
    if (end.ok() && !end.output.empty()) return decode_reply(end.output);
    if (end.timed_out)
        return {Diagnostic{Code::Limit, "the host code exceeded the time limit", "raise it with --timeout"}};
    const std::string how = end.signal != 0 ? strsignal(end.signal) : fmt::format("exit code {}", end.exit_code);
    return {Diagnostic{Code::KernelCrash, fmt::format("the host code's process ended unexpectedly: {}", how),
                       "it may have written past the end of an array"}};
}

}  // namespace ascsim
