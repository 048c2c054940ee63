// What the name of an operator's tensor or attribute suggests about its shape and its values.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/init/search/guessed_call.h"

namespace ascsim {

/// "tile" and "num" for tileNum, tile_num and TILE_NUM. Digits are left out.
std::vector<std::string> words_of(const std::string& name);

enum class TensorRole : std::uint8_t {
    Data,
    // Of floating types.
    Single,
    PerColumn,
    PerRow,
    // Of integer types.
    Index,
    SortedIndex,
    /// The numbers of a cache's blocks.
    BlockTable,
    /// Each position once.
    Permutation,
    Axes,
    AxisOrder,
    Sizes,
    Paddings,
    Starts,
    Strides,
    /// From zero to the number of rows.
    Offsets,
    /// The same without the zero.
    GroupEnds,
    GroupSizes,
    Lengths,
    Count,
};

/// `beside_reals` says whether the call has floating inputs, beside which an unknown integer one is likely an index.
TensorRole role_of(const TensorOutline& tensor, DType dtype, bool beside_reals);
/// Whether a floating input is likely to be positive, as a variance or a scale is.
bool suggests_positive(const std::string& name);

/// The shape that goes with the main input's.
Extents shape_for(TensorRole role, const Extents& main);

/// As YAML, for an attribute without a default. `words` are the strings that the project mentions.
std::string guess_attribute(const AttributeOutline& attribute, const Extents& main,
                            const std::vector<std::string>& words);

}  // namespace ascsim
