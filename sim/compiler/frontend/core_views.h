// A source as each kind of core sees it, and its entries as both views together show them.
#pragma once

#include <array>
#include <optional>

#include "sim/compiler/frontend/unit.h"

namespace ascsim {

/// The vector core's view is always there.
using CoreViews = std::array<std::optional<Unit>, kCoreKindCount>;

inline bool runs_on(KernelType type, CoreKind kind) {
    return (kind == CoreKind::Vector ? type.vector_cores : type.cube_cores) > 0;
}

/// Whether the vector core's view shows that the cube's is of no use.
bool is_vector_only(const Unit& unit);

/// With their types settled, and what the device compiler would refuse on the cores that they run on.
std::vector<EntryOutline> merged_entries(const CoreViews& views, const BuildRequest& request);

}  // namespace ascsim
