// The routines that Clang calls to round to bfloat16_t. The libgcc of GCC 12 lacks them.
#include <bit>
#include <cstdint>

#include "models/isa/narrow_float.h"
#include "sim/include/ascsim/abi.h"

// A bfloat16_t is returned in the low bits of the register that returns a float.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): the compiler chooses the names.
extern "C" ASCSIM_EXPORT float __truncdfbf2(double value) {
    return std::bit_cast<float>(std::uint32_t{ascsim::bfloat16_from_double(value)});
}
extern "C" ASCSIM_EXPORT float __truncsfbf2(float value) { return __truncdfbf2(value); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
