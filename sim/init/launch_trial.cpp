#include "sim/init/launch_trial.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/driver/guessed_run.h"

namespace ascsim {
namespace {

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string case_place(const Location& place, const std::filesystem::path& project) {
    return std::filesystem::proximate(place.file, project).string() +
           (place.line == 0 ? "" : fmt::format(":{}", place.line));
}

/// Of those that failed, a case as it is shipped comes first, since its failure may show a real fault.
const LaunchTrial* replaced_trial(const LaunchTrial& chosen, const std::vector<LaunchTrial>& trials) {
    const LaunchTrial* found = nullptr;
    for (const LaunchTrial& each : trials) {
        if (&each == &chosen || (&each > &chosen && (chosen.call.exact || !each.call.exact))) continue;
        if (found == nullptr || (each.call.exact && !found->call.exact)) found = &each;
    }
    return found;
}

}  // namespace

int LaunchTrial::badness() const {
    std::set<Code> codes;
    for (const Diagnostic& each : result.diagnostics) {
        if (may_come_from_guess(each)) codes.insert(each.code);
    }
    const int before_end = result.status > Status::Failed ? 100 : result.launches.empty() ? 50 : 0;
    // A kernel that only leaves something out has come further than one that goes astray.
    return before_end + static_cast<int>(2 * codes.size() - codes.count(Code::OutputNotWritten));
}

Location LaunchTrial::first_place() const {
    const auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
    return error == result.diagnostics.end() || error->locations.empty() ? Location{} : error->locations.front();
}

std::string LaunchTrial::outcome() const {
    const auto error = std::ranges::find(result.diagnostics, Severity::Error, &Diagnostic::severity);
    if (error == result.diagnostics.end()) return std::string(name_of(result.status));
    if (error->code == Code::Limit && !result.launches.empty()) return "limit: the trial run took too long";
    return fmt::format("{}: {}", name_of(error->code), first_line(error->message));
}

std::string origin_of(const GuessedCall& call, const std::filesystem::path& project) {
    if (call.origin.file.empty()) return "a guess";
    return fmt::format("{}the case at {}", call.exact ? "" : "a guess from ", case_place(call.origin, project));
}

std::vector<std::string> notes_on_choice(const LaunchTrial& chosen, const std::vector<LaunchTrial>& trials,
                                         const std::optional<HostVerdict>& refused, const OperatorOutline& op,
                                         const std::filesystem::path& project) {
    const GuessedCall& call = chosen.call;
    std::vector<std::string> notes{
        fmt::format("The shapes and attributes are {}{}.", call.exact ? "those of " : "", origin_of(call, project))};
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
        if (call.arguments[i].start != OutputStart::Idle) continue;
        notes.push_back(
            fmt::format("The kernel does not write '{}', and this call does not ask for it.", op.tensors[i].name));
    }
    const LaunchTrial* replaced = replaced_trial(chosen, trials);
    if (replaced != nullptr && call.exact && replaced->call.exact && replaced->call.origin == call.origin) {
        notes.push_back("ascsim changed that case's outputs or integer values, because its first launch gave " +
                        replaced->outcome());
    } else if (replaced != nullptr) {
        notes.push_back(fmt::format("Other calls failed, possibly because their arguments are invalid. With {}: {}",
                                    origin_of(replaced->call, project), replaced->outcome()));
    }
    if (!call.exact && refused && refused->refusal) {
        notes.push_back(fmt::format("The operator refuses {}: {}", origin_of(refused->call, project),
                                    first_line(refused->refusal->message)));
    }
    return notes;
}

std::vector<std::string> notes_on_damage(const ShippedCases& cases, const std::filesystem::path& project) {
    std::vector<std::string> notes;
    std::set<std::string> files;
    for (const UnusableCase& each : cases.unusable) {
        if (!each.damaged || !files.insert(each.where.file).second) continue;
        notes.push_back(fmt::format("{} is damaged, so ascsim could not use {}: {}", case_place(each.where, project),
                                    each.name.empty() ? "its cases" : "that case", first_line(each.reason)));
    }
    return notes;
}

}  // namespace ascsim
