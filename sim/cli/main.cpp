// The ascsim program: finds the subcommand, and turns whatever it throws into a message and an exit code.
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "models/parallel/host_threads.h"
#include "sim/base/inputs.h"
#include "sim/base/log.h"
#include "sim/base/process.h"
#include "sim/base/text.h"
#include "sim/cli/command.h"
#include "sim/cli/named_files.h"
#include "sim/driver/isolation.h"
#include "sim/report/formats/diagnostic_text.h"
#include "sim/report/style.h"

namespace ascsim {

std::vector<Subcommand> all_commands() {
    return {run_command(),     init_command(),         build_command(),  test_command(),   bench_command(),
            compare_command(), sweep_command(),        merge_command(),  tune_command(),   chips_command(),
            explain_command(), instructions_command(), manual_command(), worker_command(), launch_command(),
            cc_command(),      device_command()};
}

namespace {

std::string overview() {
    std::vector<std::vector<std::string>> rows;
    for (const Subcommand& command : all_commands()) {
        if (!command.summary.empty()) rows.push_back({command.name, command.summary});
    }
    return "Usage: ascsim COMMAND [ARGUMENT...]\n\n"
           "Simulates Ascend C kernels on a cycle-approximate model of the Ascend AI Core.\n\nCommands:\n" +
           table(rows, "ll") +
           "\n`ascsim COMMAND --help` lists a command's options, and `ascsim --version` gives the version.\nExit "
           "codes: 0 ok, 1 an error in the kernel, 2 invalid input, 3 unsupported, 4 limit, 70 a bug in ascsim.\n";
}

Subcommand find_command(const std::string& name) {
    std::vector<std::string> names;
    for (Subcommand& command : all_commands()) {
        if (command.name == name) return command;
        if (!command.summary.empty()) names.push_back(command.name);
    }
    if (name.starts_with('-')) {
        throw Error(Code::InvalidInput, fmt::format("expected a command before the option '{}'", name), {},
                    "see ascsim --help");
    }
    throw Error(Code::InvalidInput, fmt::format("unknown command '{}'", name), {},
                name.find('.') == std::string::npos ? suggest_name(name, names)
                                                    : fmt::format("did you mean 'ascsim run {}'?", name));
}

Status dispatch(const std::string& program, const std::vector<std::string>& words) {
    if (words.empty()) {
        print_remark(overview());
        return Status::Invalid;
    }
    const std::string& first = words.front();
    if (first == "--help" || first == "-h" || first == "help") {
        print_result(words.size() > 1 ? help_text(find_command(words[1])) : overview());
        return Status::Ok;
    }
    if (first == "--version") {
        print_result("ascsim " ASCSIM_VERSION "\n");
        return Status::Ok;
    }
    const Subcommand command = find_command(first);
    Arguments arguments = parse_arguments(command, {words.begin() + 1, words.end()});
    arguments.program = program;
    if (arguments.has("help")) {
        print_result(help_text(command));
        return Status::Ok;
    }
    set_log_level(arguments.text("log-level").value_or("warn"));
    set_host_threads(usable_processors());
    const InputLog inputs(true);
    for (const std::string& operand : arguments.operands) note_input(operand);
    clear_named_files(arguments);
    return command.run(arguments);
}

Status dispatch_and_report(const std::string& program, const std::vector<std::string>& words) {
    const RunResult end = guarded([&] {
        const Status status = dispatch(program, words);
        if (std::ferror(stdout) != 0) throw Error(Code::Limit, "cannot write to standard output");
        return RunResult{.status = status};
    });
    print_diagnostics(end.diagnostics);
    for (const std::string& note : end.notes) print_remark(note);
    return end.status;
}

}  // namespace
}  // namespace ascsim

int main(int argc, char** argv) {
    return static_cast<int>(ascsim::dispatch_and_report(argv[0], {argv + 1, argv + argc}));
}
