// The memories that an operand can be in.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
#pragma once

#include <stdint.h>

namespace ascsim {

enum class Space : uint8_t {
    None,
    Gm,
    Ub,
    L1,
    L0A,
    L0B,
    L0C,
    BiasTable,
    FixpipeBuffer,
    /// The scales of an MX product.
    L0AScales,
    L0BScales,
    /// The scalar units of a group share it.
    SsBuffer,
    /// Another core's memory: a group's two UBs as its cube core reaches them, and its L1 as its vector cores do.
    FirstUb,
    SecondUb,
    CubeL1
};

}  // namespace ascsim
