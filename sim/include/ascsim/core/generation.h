// The table of the generation that a kernel is built for.
#pragma once

#include "ascsim/arch/generations.h"
#include "ascsim/isa/rule.h"

namespace ascsim_api {

inline constexpr ascsim::Generation kGeneration = [] {
    for (const auto table : ascsim::kGenerationTables) {
        const ascsim::Generation each = table();
        if (each.names.npu_arch == __NPU_ARCH__) return each;
    }
    return ascsim::Generation();
}();
static_assert(kGeneration.names.npu_arch != 0, "ascsim does not simulate the generation that __NPU_ARCH__ names");

inline constexpr ascsim::GenerationUnits kUnits = kGeneration.units;
inline constexpr ascsim::GenerationFeatures kFeatures = kGeneration.features;
inline constexpr ascsim::GenerationLimits kLimits = kGeneration.limits;
inline constexpr ascsim::GenerationRefusals kRefusals = kGeneration.refusals;

/// Each tensor call is a vector function there, and so needs neither scratch space nor the mask register.
inline constexpr bool kInRegisters = kUnits.vector_functions;

template <ascsim::Opcode opcode>
constexpr bool kChipHas = kGeneration.types.has(opcode);

}  // namespace ascsim_api
