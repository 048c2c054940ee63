// What a subcommand is, and the arguments that it gets. main.cpp lists the commands.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct Option {
    /// The long name, and perhaps a letter: "out,o".
    const char* names;
    /// What the help calls its value. Null for a switch.
    const char* value;
    const char* help;
    /// Whether further KEY=VALUE words after its value are more values of it.
    bool takes_several = false;
};

struct Arguments {
    /// As it was called: `ascsim`, or a path.
    std::string program;
    std::vector<std::string> operands;
    /// What follows `--`.
    std::vector<std::string> passed_on;
    /// Every value that an option was given, by its long name.
    std::map<std::string, std::vector<std::string>, std::less<>> options;

    bool has(std::string_view name) const { return options.contains(name); }
    std::vector<std::string> all(std::string_view name) const;
    /// If an option is repeated, the last one counts. These throw `invalid-input` for a value of the wrong sort.
    std::optional<std::string> text(std::string_view name) const;
    std::optional<double> number(std::string_view name, double low, double high) const;
    std::optional<std::int64_t> integer(std::string_view name, std::int64_t low, std::int64_t high) const;
};

struct Subcommand {
    static constexpr std::size_t kAnyNumber = SIZE_MAX;

    std::string name;
    /// Each way to call it, after the name.
    std::vector<std::string> usage;
    /// Empty for a command that the help does not list.
    std::string summary;
    std::size_t min_operands = 0;
    std::size_t max_operands = 0;
    /// Without kCommonOptions, which every command has.
    std::vector<Option> options;
    /// It may throw Error.
    Status (*run)(const Arguments&) = nullptr;
    /// Whether what follows `--` is for another program, rather than more operands.
    bool passes_on = false;
};

constexpr Option kCommonOptions[] = {{"log-level", "LEVEL", "trace, debug, info, warn (default), error or off"},
                                     {"help,h", nullptr, "Show this help"}};

/// Throws `invalid-input`. With --help among the words, the number of operands is not checked.
Arguments parse_arguments(const Subcommand& command, const std::vector<std::string>& words);
std::string help_text(const Subcommand& command);

/// Writes a result on standard output, and a remark on standard error.
void print_result(std::string_view text);
void print_remark(std::string_view line);

Subcommand run_command();
Subcommand compare_command();
Subcommand init_command();
Subcommand test_command();
Subcommand bench_command();
Subcommand sweep_command();
Subcommand merge_command();
Subcommand tune_command();
Subcommand chips_command();
Subcommand explain_command();
Subcommand instructions_command();
Subcommand manual_command();
Subcommand worker_command();
Subcommand build_command();
Subcommand launch_command();
Subcommand device_command();
Subcommand cc_command();
std::vector<Subcommand> all_commands();

}  // namespace ascsim
