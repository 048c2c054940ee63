#include "sim/cli/command.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <cstdio>
#include <sstream>

#include "sim/base/text.h"
#include "sim/config/value.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

namespace po = boost::program_options;

po::options_description describe_options(const Subcommand& command) {
    constexpr unsigned kHelpWidth = 100;
    std::vector<Option> options = command.options;
    options.insert(options.end(), std::begin(kCommonOptions), std::end(kCommonOptions));
    po::options_description description("Options", kHelpWidth);
    for (const Option& option : options) {
        if (option.value == nullptr) {
            description.add_options()(option.names, option.help);
        } else {
            description.add_options()(option.names, po::value<std::string>()->value_name(option.value), option.help);
        }
    }
    return description;
}

Error usage_error(const Subcommand& command, const std::string& problem, const std::string& hint = {}) {
    return {Code::InvalidInput,
            problem,
            {},
            hint.empty() ? fmt::format("usage: ascsim {} {}; see ascsim {} --help", command.name, command.usage.front(),
                                       command.name)
                         : hint};
}

std::vector<po::option> parse_options(const Subcommand& command, const std::vector<std::string>& words) {
    const po::options_description description = describe_options(command);
    // An abbreviation would stop working when a later version adds an option.
    const int style = po::command_line_style::default_style ^ po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words).options(description).style(style).run().options;
    } catch (const po::unknown_option& error) {
        std::vector<std::string> names;
        for (const auto& option : description.options()) names.push_back("--" + option->long_name());
        const std::optional<std::string> nearest = nearest_name(split(error.get_option_name(), '=').front(), names);
        throw usage_error(command, error.what(), nearest ? fmt::format("did you mean '{}'?", *nearest) : "");
    } catch (const po::error& error) {
        throw usage_error(command, error.what());
    }
}

bool continues(const Subcommand& command, const std::string& name, const std::string& word) {
    const auto is_open = [&](const Option& option) { return option.takes_several && option.names == name; };
    return word.find('=') != std::string::npos && std::ranges::any_of(command.options, is_open);
}

Value option_value(std::string_view name, std::string text) {
    return {.kind = Value::Kind::Scalar, .text = std::move(text), .path = fmt::format("--{}", name)};
}

}  // namespace

std::vector<std::string> Arguments::all(std::string_view name) const {
    const auto found = options.find(name);
    return found == options.end() ? std::vector<std::string>{} : found->second;
}

std::optional<std::string> Arguments::text(std::string_view name) const {
    const std::vector<std::string> values = all(name);
    if (values.empty()) return std::nullopt;
    if (values.back().empty()) throw Error(Code::InvalidInput, fmt::format("--{}: the value is empty", name));
    return values.back();
}

std::optional<double> Arguments::number(std::string_view name, double low, double high) const {
    const std::optional<std::string> given = text(name);
    if (!given) return std::nullopt;
    const Value value = option_value(name, *given);
    const std::optional<double> number = value.number();
    if (number && *number >= low && *number <= high) return number;
    throw value.expected(fmt::format("a number from {} to {}", low, high));
}

std::optional<std::int64_t> Arguments::integer(std::string_view name, std::int64_t low, std::int64_t high) const {
    const std::optional<std::string> given = text(name);
    if (!given) return std::nullopt;
    return option_value(name, *given).as_integer(low, high);
}

Arguments parse_arguments(const Subcommand& command, const std::vector<std::string>& words) {
    Arguments arguments;
    const auto end = command.passes_on ? std::find(words.begin(), words.end(), "--") : words.end();
    if (end != words.end()) arguments.passed_on.assign(end + 1, words.end());
    std::string last_option;
    for (const po::option& option : parse_options(command, {words.begin(), end})) {
        if (option.position_key < 0) {
            last_option = option.string_key;
        } else if (!continues(command, last_option, option.value.front())) {
            last_option.clear();
        }
        std::vector<std::string>& values = last_option.empty() ? arguments.operands : arguments.options[last_option];
        values.insert(values.end(), option.value.begin(), option.value.end());
    }
    if (arguments.has("help")) return arguments;
    if (arguments.operands.size() < command.min_operands) throw usage_error(command, "an argument is missing");
    if (arguments.operands.size() > command.max_operands) {
        throw usage_error(command, fmt::format("unexpected argument '{}'", arguments.operands[command.max_operands]));
    }
    return arguments;
}

std::string help_text(const Subcommand& command) {
    std::ostringstream text;
    for (const std::string& usage : command.usage) {
        text << (&usage == &command.usage.front() ? "Usage: " : "       ") << "ascsim " << command.name << ' ' << usage
             << '\n';
    }
    if (!command.summary.empty()) text << '\n' << command.summary << ".\n";
    text << '\n' << describe_options(command);
    return text.str();
}

void print_result(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

void print_remark(std::string_view line) { std::fputs((printable(line) + "\n").c_str(), stderr); }

}  // namespace ascsim
