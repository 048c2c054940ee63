// The Ascend 950PR and 950DT.
#pragma once

#include "atlas_a2.h"

namespace ascsim {

constexpr Generation ascend_950() {
    Generation chip = atlas_a2();
    chip.names = {"Ascend 950", 3510, "C310", "Ascend950", 4, "", "Ascend910_95"};

    chip.units.sparse_cube = false;
    chip.units.extreme_register = false;
    chip.units.vector_functions = true;

    chip.limits.ub_bytes = 248 << 10;
    chip.limits.l0c_bytes = 256 << 10;

    chip.refusals = {};
    return chip;
}

}  // namespace ascsim
