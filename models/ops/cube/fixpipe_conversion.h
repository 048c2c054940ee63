// What happens to products on their way out of L0C: ReLU, scaling and a change of type.
#pragma once

#include <cstdint>

#include "models/isa/dtype.h"
#include "models/storage/storage.h"

namespace ascsim {

struct ResultConversion {
    DType from;
    DType to;
    bool relu;
    bool saturate;
    /// For 8-bit floating-point results: whether saturation leaves NaN, and whether they round as CAST_HYBRID does.
    bool keeps_nan = false;
    bool hybrid = false;

    /// Converts `count` adjacent elements with their uninit marks. `settings` is null, or holds each element's
    /// quantisation word: a float scale in bits 0 to 31, a right shift less one in 32 to 35 that bit 36 turns on, an
    /// offset in 37 to 45, and in bit 46 whether an 8-bit result is signed.
    void apply(Storage& target, Address to_address, const Storage& source, Address from_address, int count,
               const std::uint64_t* settings) const;
};

}  // namespace ascsim
