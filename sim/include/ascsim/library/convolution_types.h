// The formats and element types that kernels and host code name for a convolution.
#pragma once

#include <stdint.h>

namespace ConvCommonApi {

enum class ConvFormat : uint32_t {
    ND,
    NCHW,
    NHWC,
    HWCN,
    DHWNC,
    DHWCN,
    NDHWC,
    NCDHW,
    NC1HWC0,
    NDC1HWC0,
    FRACTAL_Z_3D,
    MAX
};
enum class ConvDtype : uint32_t { FLOAT16, FLOAT32, BF16, INT4, INT8, UINT8, INT32, INT64, UINT64, CONVDTYPEMAX };
enum class TPosition : uint32_t {
    GM,
    A1,
    A2,
    B1,
    B2,
    C1,
    C2,
    CO1,
    CO2,
    VECIN,
    VECOUT,
    VECCALC,
    LCM = VECCALC,
    SPM,
    SHM = SPM,
    TSCM,
    MAX
};

}  // namespace ConvCommonApi
