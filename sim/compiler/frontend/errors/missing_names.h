// Errors about a name that is not declared: a gap in our headers, or a slip of the user's.
#pragma once

#include <clang/Sema/Sema.h>

#include <optional>

#include "sim/base/diagnostic.h"
#include "sim/compiler/frontend/errors/error_record.h"

namespace ascsim {

/// Nothing if the error is of another kind.
std::optional<Diagnostic> judge_missing_name(const ErrorRecord& error, const clang::Sema& sema);

}  // namespace ascsim
