// ascsim manual: prints the man page, which is manual.roff with the commands filled in. The help does not list it.
#include <fmt/core.h>

#include <span>

#include "sim/base/text.h"
#include "sim/cli/command.h"

namespace ascsim {

extern const std::string_view kManualTemplate;

namespace {

/// Unescaped, a hyphen may be typeset as a character that cannot be pasted into a shell.
std::string roff_text(std::string_view text) { return "\\&" + join(split(text, '-'), "\\-"); }

std::string roff_options(std::span<const Option> options) {
    std::string text;
    for (const Option& option : options) {
        const std::vector<std::string> names = split(option.names, ',');
        const std::string flags = (names.size() > 1 ? "-" + names[1] + ", --" : "--") + names[0];
        const std::string value = option.value == nullptr ? "" : fmt::format(" \\fI{}\\fR", roff_text(option.value));
        text += fmt::format(".TP\n\\fB{}\\fR{}\n{}.\n", roff_text(flags), value, roff_text(option.help));
    }
    return text;
}

std::string roff_commands() {
    std::string text;
    for (const Subcommand& command : all_commands()) {
        if (command.summary.empty()) continue;
        text += fmt::format(".SS {}\n.nf\n", command.name);
        for (const std::string& usage : command.usage) {
            text += fmt::format("\\fBascsim {}\\fR {}\n", command.name, roff_text(usage));
        }
        text += fmt::format(".fi\n.PP\n{}.\n{}", roff_text(command.summary), roff_options(command.options));
    }
    return text;
}

Status execute_manual(const Arguments& /*arguments*/) {
    print_result(fmt::format(fmt::runtime(kManualTemplate), fmt::arg("version", ASCSIM_VERSION),
                             fmt::arg("options", trim(roff_options(kCommonOptions))),
                             fmt::arg("commands", trim(roff_commands()))));
    return Status::Ok;
}

}  // namespace

Subcommand manual_command() { return {.name = "manual", .usage = {""}, .run = execute_manual}; }

}  // namespace ascsim
