// On the chip a pointer into UB is an offset, so kernels make one from a number. Here that needs UB's place in the
// host.
#pragma once

#include <clang/Sema/Sema.h>

#include <vector>

namespace ascsim {

/// Passes each number that the entries cast to a __ubuf__ pointer through ascsim_api::ub_address.
void rebase_ub_addresses(clang::Sema& sema, const std::vector<clang::FunctionDecl*>& entries);

}  // namespace ascsim
