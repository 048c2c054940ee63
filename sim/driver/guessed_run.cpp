#include "sim/driver/guessed_run.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "sim/data/npy.h"

namespace ascsim {

bool may_come_from_guess(const Diagnostic& diagnostic) {
    constexpr std::array kOwnFaults{Code::Race,         Code::FlagSetTwice,     Code::FlagLeftSet, Code::BadFree,
                                    Code::NotOnDevice,  Code::CompileError,     Code::Unsupported, Code::Mismatch,
                                    Code::InvalidInput, Code::EventIdsExhausted};
    return diagnostic.severity == Severity::Error && std::ranges::count(kOwnFaults, diagnostic.code) == 0;
}

void blame_guess(const RunSpec& run, RunResult& result) {
    if (!run.guessed || std::ranges::none_of(result.diagnostics, may_come_from_guess)) return;
    for (Diagnostic& each : result.diagnostics) {
        if (!may_come_from_guess(each)) continue;
        each.hint = "ascsim guessed the shapes and values, which may be the cause; if they are right" +
                    (each.hint.empty() || each.code == Code::TilingFailed ? ", this is a real bug" : ": " + each.hint);
    }
    std::error_code ignored;
    result.notes.push_back(
        "This failure may be caused by ascsim's guess, and not by the code. " +
        (is_directory(run.file, ignored)
             ? fmt::format("To correct the guess, edit the run file that `ascsim init {}` prints.", run.file.string())
             : "Check the run file's tensors and values, then remove `guessed` from it."));
}

std::string describe_call(const RunSpec& run) {
    std::vector<std::string> parts;
    for (const TensorArgument& argument : run.tensors) {
        if (argument.tensors.empty()) continue;
        const TensorSpec& first = argument.tensors.front();
        parts.push_back(
            fmt::format("{}: {}{} {}", argument.name,
                        argument.is_list ? fmt::format("a list of {}, first ", argument.tensors.size()) : "",
                        run_file_name(first.dtype), format_shape(first.shape)));
    }
    for (const Value& attribute : run.attrs.items) parts.push_back(attribute.name + ": " + one_line_yaml(attribute));
    return join(parts, "; ");
}

}  // namespace ascsim
