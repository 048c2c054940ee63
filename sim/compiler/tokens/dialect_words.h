// What the device compiler parses and Clang does not, turned into C++.
#pragma once

#include <optional>
#include <string_view>

#include "sim/compiler/tokens/words.h"

namespace ascsim {

/// - `[aicore]` becomes the annotation that __aicore__ stands for.
/// - `queue.DeQue<T>()` gets the `template` that it needs when the queue's type depends on a template parameter.
/// - `__ubuf__ float x[256];` in a function becomes a reference to an array in UB. So does one in a memory of
///   the cube, to an array there.
/// - An entry named `exp` would clash with the C library's function, so it is renamed.
/// - `f<T><<<n, l2, stream>>>(x)` becomes `(ascsim_glue::configure(n, l2, stream), f<T>(x))`.
/// Returns the token of a `<<<` that is not closed, if there is one.
std::optional<std::size_t> translate_dialect(Words& words, bool has_threads = false);

/// The name of a function as its author wrote it.
std::string_view name_as_written(std::string_view function);

}  // namespace ascsim
