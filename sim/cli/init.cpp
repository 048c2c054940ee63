// ascsim init: prints a starter run file.
#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/cli/shared_options.h"
#include "sim/config/chip_file.h"
#include "sim/run/kernel_starter.h"
#include "sim/run/operator_starter.h"

namespace ascsim {
namespace {

/// A run file's paths count from its own folder. That is known only if the output goes straight into a YAML file.
std::string path_in_starter(const std::filesystem::path& path) {
    std::error_code ignored;
    const std::filesystem::path target = std::filesystem::read_symlink("/proc/self/fd/1", ignored);
    const bool is_run_file = target.extension() == ".yaml" || target.extension() == ".yml";
    return is_run_file ? std::filesystem::proximate(path, target.parent_path()) : std::filesystem::canonical(path);
}

std::string yaml_string(const std::string& text) { return yaml_scalar(escape_dollars(text)); }

Starter starter_for(const std::filesystem::path& kernel, BuildOptions build, const ChipSpec& chip,
                    const Arguments& arguments) {
    const std::string entry = arguments.text("entry").value_or("");
    if (std::filesystem::is_directory(kernel)) return starter_for_operator(kernel, build, entry, chip);
    build.sources = {kernel};
    return starter_for_kernel(build, entry, chip);
}

Status execute_init(const Arguments& arguments) {
    std::error_code error;
    const std::filesystem::path kernel = std::filesystem::canonical(arguments.operands.front(), error);
    if (error)
        throw Error(Code::InvalidInput, fmt::format("cannot read {}: {}", arguments.operands.front(), error.message()));
    std::string chip = arguments.text("chip").value_or(std::string(kDefaultChip));
    BuildOptions build{.include_dirs = include_dirs_of(arguments)};
    for (const Define& define : defines_of(arguments)) build.defines[define.name] = define.value;

    Starter starter = starter_for(kernel, build, load_chip(chip), arguments);
    if (!arguments.text("chip") && !starter.chip.empty()) chip = starter.chip;
    starter.settings.insert(starter.settings.begin(), {"kernel", yaml_string(path_in_starter(kernel))});
    starter.settings.push_back({"chip",
                                yaml_string(std::filesystem::is_regular_file(chip) ? path_in_starter(chip) : chip),
                                "`ascsim chips` lists them"});
    std::vector<std::string> folders;
    folders.reserve(build.include_dirs.size());
    for (const std::filesystem::path& folder : build.include_dirs)
        folders.push_back(yaml_string(path_in_starter(folder)));
    if (!folders.empty()) starter.settings.push_back({"include_dirs", "[" + join(folders) + "]"});
    for (const auto& [name, value] : build.defines) starter.defines.push_back({name, yaml_string(value)});
    print_result(format_starter(starter));
    return Status::Ok;
}

}  // namespace

Subcommand init_command() {
    return {.name = "init",
            .usage = {"KERNEL_OR_PROJECT [OPTION...] > RUN.yaml"},
            .summary = "Print a starter run file",
            .min_operands = 1,
            .max_operands = 1,
            .options = {{"entry", "NAME", "Which of a source's entries to run (default: the first)"},
                        kChipOption,
                        kDefineOption,
                        kIncludeOption},
            .run = execute_init};
}

}  // namespace ascsim
