// What the vendor's build does with a kernel's tiling macros before it compiles: it keeps the branch of one key, and
// gives GET_TILING_DATA a struct.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/compiler/tokens/words.h"

namespace ascsim {

/// Empties each `if (TILING_KEY_IS(n)) {...}` of another key. A production kernel has dozens, all full of templates.
/// Returns the keys that the source gives as numbers.
std::vector<std::uint64_t> drop_branches_of_other_keys(Words& words);

/// Gives each GET_TILING_DATA the struct of the nearest REGISTER_TILING_DEFAULT, if the source has one.
void apply_registered_tiling(Words& words);

/// A GET_TILING_DATA that has no struct yet.
struct OpenTiling {
    /// The word that stands for the struct. The variable's name follows it.
    std::size_t word = 0;
    /// The members that are read from the variable.
    std::vector<std::string> members;
};
std::vector<OpenTiling> open_tilings(const Words& words);

/// Names such as AddTilingData that are only ever used as a type: the build of an operator project would declare them.
std::vector<std::string_view> undeclared_tiling_types(const Words& words);

}  // namespace ascsim
