// Finds the conversions that cut a value down on its way into an 8- or 16-bit parameter or field of the API.
#pragma once

#include <clang/Sema/Sema.h>

#include <vector>

namespace ascsim {

/// Marks each one that the entries reach, for check_narrowed_values.
void mark_narrowed_arguments(clang::Sema& sema, const std::vector<clang::FunctionDecl*>& entries);

}  // namespace ascsim
