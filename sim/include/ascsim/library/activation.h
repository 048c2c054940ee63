// Activation functions and gated linear units.
#pragma once

#include "ascsim/library/functions.h"

namespace ascsim_api::library {

/// The call has no scratch space, so it works in its destination, and in the element type.
ASCSIM_FN void swish(const char* api, const View& dst, const View& src, int64_t count, float slope) {
    Work work(api);
    work.require(dst.type, kReals);
    check_elements(work, dst, src, {}, count);
    work.apply(Opcode::Muls, count, dst, src, -slope);
    work.apply(Opcode::Exp, count, dst, dst);
    work.apply(Opcode::Adds, count, dst, dst, 1);
    work.apply(Opcode::Div, count, dst, src, dst);
}

}  // namespace ascsim_api::library

#define ASCSIM_GELU(Name, function)                                                                   \
    ASCSIM_LIBRARY_CALL(Name, (typename T, bool highPrecision = false, bool highPerformance = false), \
                        (const LocalTensor<T>& dst, const LocalTensor<T>& src), (uint32_t dataSize),  \
                        ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half, float>);                      \
                        check_elements(tiles, dst, src, {}, dataSize); map(tiles, dst, src, dataSize, function))
#define ASCSIM_SOURCES const LocalTensor<T>&src0, const LocalTensor<T>&src1
#define ASCSIM_GATED(types, gate)                     \
    check_elements(tiles, dst, src0, src1, calCount); \
    map(                                              \
        tiles, dst, src0, src1, calCount, [&](Vec value, Vec x) { return value.take() * gate; }, types)

namespace AscendC {

ASCSIM_GELU(Gelu, gelu_of)
ASCSIM_GELU(FasterGelu, fast_gelu_of)
ASCSIM_GELU(FasterGeluV2, quadratic_gelu_of)

ASCSIM_LIBRARY_CALL_ON_ALL(GeGLU, (typename T, bool isReuseSource = false), (const LocalTensor<T>& dst, ASCSIM_SOURCES),
                           ASCSIM_GATED(kReals, gelu_of(x.take())))
ASCSIM_LIBRARY_CALL(ReGlu, (typename T, bool isReuseSource = false), (const LocalTensor<T>& dst, ASCSIM_SOURCES),
                    (uint32_t calCount), ASCSIM_GATED(kReals | kTypes<bfloat16_t>, at_least(x.take(), 0)))
ASCSIM_LIBRARY_CALL_ON_ALL(SwiGLU, (typename T, bool isReuseSource = false),
                           (LocalTensor<T> & dst, ASCSIM_SOURCES, const float& scalarValue),
                           ASCSIM_GATED(kReals, swish_of(x.take(), scalarValue)))

template <typename T, bool isReuseSource = false>
ASCSIM_FN void Silu(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t dataSize) {
    ascsim_api::library::swish("Silu", dst, src, dataSize, 1);
}

template <typename T, bool isReuseSource = false>
ASCSIM_FN void Swish(const LocalTensor<T>& dst, const LocalTensor<T>& src, uint32_t dataSize, T scalarValue) {
    ascsim_api::library::swish("Swish", dst, src, dataSize, static_cast<float>(scalarValue));
}

}  // namespace AscendC

#undef ASCSIM_GELU
#undef ASCSIM_SOURCES
#undef ASCSIM_GATED
