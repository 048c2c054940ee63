// Edits that turn the device compiler's dialect into C++ that g++ and clang accept.
#pragma once

#include "sim/compiler/declarations.h"

namespace ascsim {

/// Removes the qualifiers, `[aicore]` and the markers of our macros, once they have been read.
void erase_device_keywords(TokenList& tokens);

/// `queue.DeQue<T>()` needs `template` when the queue's type depends on a template parameter.
void add_missing_template_keywords(TokenList& tokens);

/// An entry named `exp` would clash with the C library's function, so it becomes `ascsim_kernel_exp`.
std::string linker_safe_name(std::string_view entry);
/// The reverse, for a text that starts with a function's name.
std::string_view name_as_written(std::string_view function);
void rename_clashing_entries(TokenList& tokens, const Declarations& declarations);

/// `f<T><<<n, l2, stream>>>(x)` becomes `(ascsim_glue::configure(n, l2, stream), f<T>(x))`.
void rewrite_launches(TokenList& tokens);

}  // namespace ascsim
