// The launches that are tried for an operator project, and what the user is told about the one that is chosen.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/init/search/guessed_call.h"
#include "sim/init/search/host_verdict.h"
#include "sim/report/result.h"
#include "sim/shipped/shipped_case.h"

namespace ascsim {

struct LaunchTrial {
    GuessedCall call;
    RunResult result;

    /// Zero if another call would do no better.
    int badness() const;
    Location first_place() const;
    bool is_unbuilt() const { return result.status == Status::Invalid || result.status == Status::Unsupported; }
    /// Its first error, in one line, or else its status.
    std::string outcome() const;
};

/// "a guess", or "the case at FILE:LINE".
std::string origin_of(const GuessedCall& call, const std::filesystem::path& project);

/// `chosen` is one of `trials`. `refused` is a call from a shipped case that the host code did not accept.
std::vector<std::string> notes_on_choice(const LaunchTrial& chosen, const std::vector<LaunchTrial>& trials,
                                         const std::optional<HostVerdict>& refused, const OperatorOutline& op,
                                         const std::filesystem::path& project);

/// A sentence for each file of cases that is damaged.
std::vector<std::string> notes_on_damage(const ShippedCases& cases, const std::filesystem::path& project);

}  // namespace ascsim
