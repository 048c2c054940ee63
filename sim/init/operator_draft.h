// Writes a call of an operator as the lines of a run file.
#pragma once

#include "sim/init/draft.h"
#include "sim/init/search/call_space.h"

namespace ascsim {

/// It has no settings and no remarks.
RunFileDraft draft_for_call(const CallSpace& space, const GuessedCall& call);

/// The operator's name, its dtypes and its chips, as lines of a comment.
std::vector<std::string> describe_operator(const OperatorOutline& op);

}  // namespace ascsim
