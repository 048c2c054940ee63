// Searches for calls that an operator's host code accepts.
//
// A refused call is changed in many small ways, and the search goes on from the change that got the host code past the
// most comparisons. Its limits are counts, so it finds the same calls on every host.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sim/init/search/host_verdict.h"

namespace ascsim {

struct SearchRequest {
    std::vector<GuessedCall> first;
    /// How many changed calls may be judged, if none of the first is accepted.
    int changes = 0;
    /// Null for any.
    std::function<bool(const GuessedCall&)> allows;
    /// What another build of the host code cannot add: symbols, and an empty name for the sources under op_graph/.
    std::set<std::string> unavailable;
    /// If above zero, each accepted call is made smaller, towards this many elements, while it stays accepted.
    double shrink_to = 0;
};

struct SearchResult {
    /// In the order of the first calls.
    std::vector<GuessedCall> accepted;
    /// The refused call that came furthest.
    std::optional<HostVerdict> closest;
};

/// For the process that has loaded the host code. The reply has a wish, or else its answer is the result.
HostReply search_calls(const CallSpace& space, const Operator& op, const SearchRequest& request);
SearchResult search_result_of(const HostReply& reply);

}  // namespace ascsim
