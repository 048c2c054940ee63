// Redefinitions that only we see: on the device an address space is part of a type, and here it is not.
#pragma once

#include <clang/Sema/Sema.h>

#include "sim/compiler/frontend/errors/error_record.h"

namespace ascsim {

/// Whether the error is about two declarations that are written with different address spaces.
bool is_address_space_clash(const ErrorRecord& error, const clang::Sema& sema);

}  // namespace ascsim
