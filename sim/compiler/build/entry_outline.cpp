#include "sim/compiler/build/entry_outline.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"

namespace ascsim {

std::string EntryOutline::signature() const {
    std::vector<std::string> parts;
    parts.reserve(parameters.size());
    for (const ParameterOutline& parameter : parameters) parts.push_back(parameter.type_text + " " + parameter.name);
    const std::string head = template_head.empty() || !template_arguments.empty() ? "" : template_head + " ";
    return fmt::format("{}{}{}{}({})", head, scope, name, template_arguments, join(parts));
}

bool EntryOutline::is_called(std::string_view wanted) const {
    return wanted == name || wanted == scope + name || wanted == "::" + scope + name;
}

void add_refusals(std::vector<Diagnostic>& refusals, const EntryOutline& entry) {
    for (const Diagnostic& refusal : entry.refusals) {
        const auto is_same = [&](const Diagnostic& old) {
            return old.message == refusal.message && old.locations == refusal.locations;
        };
        if (std::ranges::none_of(refusals, is_same)) refusals.push_back(refusal);
    }
}

const EntryOutline& choose_entry(const std::vector<EntryOutline>& entries, std::string_view wanted,
                                 const Location& source) {
    if (entries.empty()) {
        throw Error(Code::InvalidInput, "the kernel has no entry", {source},
                    "an entry is a function marked __global__");
    }
    std::vector<std::string> names;
    std::vector<std::string> matches;
    for (const EntryOutline& entry : entries) {
        const std::string name = entry.scope + entry.name;
        if (std::ranges::count(names, name) != 0) continue;
        names.push_back(name);
        if (wanted.empty() || entry.is_called(wanted)) matches.push_back(name);
    }
    if (std::ranges::count(matches, wanted) != 0) matches = {std::string(wanted)};
    if (matches.empty()) {
        throw Error(Code::InvalidInput, fmt::format("the kernel has no entry '{}'", wanted), {source},
                    suggest_name(wanted, names));
    }
    if (matches.size() > 1) {
        throw Error(Code::InvalidInput, fmt::format("the kernel has several entries: {}", join(matches)), {source},
                    "name one with `entry`");
    }
    return *std::ranges::max_element(entries, {}, [&](const EntryOutline& entry) {
        return std::pair(entry.scope + entry.name == matches.front(), !entry.symbol.empty());
    });
}

}  // namespace ascsim
