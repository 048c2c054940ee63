// Tells a fault in the user's source from a gap in ascsim.
#pragma once

#include <clang/Sema/Sema.h>

#include "sim/base/diagnostic.h"
#include "sim/compiler/frontend/errors/error_record.h"

namespace ascsim {

/// The code, the message and the hint. `sema` is null for an error that did not come from parsing.
Diagnostic judge_error(const ErrorRecord& error, const clang::Sema* sema);

}  // namespace ascsim
