// ascsim explain: what a diagnostic means and how to fix it.
//
// The texts are in explanations/. A line `== CODE` starts an entry, and `-- en`, `-- zh`, `-- faulty` and `--
// corrected` start its parts. The first line of a language's part is its title.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/cli/command.h"
#include "sim/report/style.h"

namespace ascsim {

extern const std::string_view kExplanations;

namespace {

struct Language {
    std::string_view name;
    std::string_view faulty;
    std::string_view corrected;
};

constexpr Language kLanguages[] = {{"en", "Faulty:", "Corrected:"}, {"zh", "错误示例：", "修改后："}};

std::vector<std::string> explanation_part(const std::string& code, std::string_view part) {
    std::vector<std::string> lines;
    bool in_entry = false;
    bool in_part = false;
    for (const std::string& line : split(kExplanations, '\n')) {
        if (line.starts_with("== ")) {
            in_entry = line.substr(3) == code;
            in_part = false;
        } else if (line.starts_with("-- ")) {
            in_part = line.substr(3) == part;
        } else if (in_entry && in_part) {
            lines.push_back(line);
        }
    }
    while (!lines.empty() && lines.back().empty()) lines.pop_back();
    return lines;
}

std::string explanation(const std::string& code, const Language& language) {
    const std::vector<std::string> prose = explanation_part(code, language.name);
    const auto example = [&](std::string_view heading, std::string_view part) {
        return fmt::format("\n{}\n    {}\n", heading, join(explanation_part(code, part), "\n    "));
    };
    return fmt::format("{}: {}\n\n{}\n", code, prose.at(0), join({prose.begin() + 1, prose.end()}, "\n")) +
           example(language.faulty, "faulty") + example(language.corrected, "corrected");
}

const Language& chosen_language(const Arguments& arguments) {
    const std::string name = to_lower(arguments.text("lang").value_or("en"));
    const auto* found = std::ranges::find(kLanguages, name, &Language::name);
    if (found == std::end(kLanguages))
        throw Error(Code::InvalidInput, fmt::format("--lang is '{}'", name), {}, "choose en or zh");
    return *found;
}

Status execute_explain(const Arguments& arguments) {
    const Language& language = chosen_language(arguments);
    std::vector<std::string> codes;
    codes.reserve(kCodeCount);
    for (std::size_t each = 0; each < kCodeCount; ++each) codes.emplace_back(name_of(static_cast<Code>(each)));
    if (arguments.operands.empty()) {
        std::vector<std::vector<std::string>> rows;
        rows.reserve(codes.size());
        for (const std::string& code : codes) rows.push_back({code, explanation_part(code, language.name).at(0)});
        print_result(table(rows, "ll", ""));
        return Status::Ok;
    }
    const std::string code = to_lower(arguments.operands.front());
    if (!parse_code(code))
        throw Error(Code::InvalidInput, fmt::format("there is no diagnostic '{}'", code), {},
                    suggest_name(code, codes));
    print_result(explanation(code, language));
    return Status::Ok;
}

}  // namespace

Subcommand explain_command() {
    return {.name = "explain",
            .usage = {"[CODE]"},
            .summary = "Explain what a diagnostic means and how to fix it, or list the codes",
            .max_operands = 1,
            .options = {{"lang", "en|zh", "English (the default) or Chinese"}},
            .run = execute_explain};
}

}  // namespace ascsim
