// ascsim init: prints a run file to start from.
#include "sim/cli/shared_options.h"
#include "sim/init/guess.h"

namespace ascsim {
namespace {

/// The run file's folder is known only if the output goes straight into a YAML file.
std::filesystem::path folder_of_redirected_output() {
    std::error_code ignored;
    const std::filesystem::path target = std::filesystem::read_symlink("/proc/self/fd/1", ignored);
    return target.extension() == ".yaml" || target.extension() == ".yml" ? target.parent_path() : "";
}

Status execute_init(const Arguments& arguments) {
    print_result(guess_run_file({.kernel = arguments.operands.front(),
                                 .entry = arguments.text("entry").value_or(""),
                                 .chip = arguments.text("chip"),
                                 .defines = defines_of(arguments),
                                 .include_dirs = include_dirs_of(arguments),
                                 .folder = folder_of_redirected_output()}));
    return Status::Ok;
}

}  // namespace

Subcommand init_command() {
    return {.name = "init",
            .usage = {"KERNEL_OR_PROJECT [OPTION...] > RUN.yaml"},
            .summary = "Print a run file to start from",
            .min_operands = 1,
            .max_operands = 1,
            .options = {{"entry", "NAME", "Which of a source's entries to run (default: the first)"},
                        kChipOption,
                        kDefineOption,
                        kIncludeOption},
            .run = execute_init};
}

}  // namespace ascsim
