// Most of the API is never used by any one kernel, and parsing it would take most of that kernel's compile time.
#pragma once

#include "sim/compiler/token_list.h"

namespace ascsim {

/// Erases each declaration of the optional headers that the rest of the text does not lead to by its name. An operator
/// stays if a type that it takes does.
void drop_unused_declarations(TokenList& tokens);

}  // namespace ascsim
