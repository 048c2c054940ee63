// The names by which kernels know the Matmul object.
#pragma once

#include "ascsim/matmul/helpers.h"
#include "ascsim/matmul/object.h"

#define ASCSIM_MATMUL_CLASS(Name, served)                                                                          \
    template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE = C_TYPE, const auto& MM_CFG = CFG_NORM,   \
              class MM_CB = MatmulCallBackFunc<nullptr, nullptr, nullptr>, MATMUL_POLICY_DEFAULT_OF(MatmulPolicy)> \
    class Name                                                                                                     \
        : public ascsim_matmul::Object<A_TYPE, B_TYPE, C_TYPE, BIAS_TYPE, MM_CFG, MM_CB, MATMUL_POLICY, served> {};

namespace AscendC {

template <class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE, const auto& MM_CFG>
struct MatmulApiConfig {
    using AType = A_TYPE;
    using BType = B_TYPE;
    using CType = C_TYPE;
    using BiasType = BIAS_TYPE;
    static constexpr MatmulConfig Config = ToMatmulConfig(MM_CFG);
};

ASCSIM_MATMUL_CLASS(MatmulImpl, false)
ASCSIM_MATMUL_CLASS(MatmulClient, true)
#ifdef ASCENDC_CUBE_ONLY
ASCSIM_MATMUL_CLASS(Matmul, false)
#else
ASCSIM_MATMUL_CLASS(Matmul, true)
#endif

}  // namespace AscendC

#undef ASCSIM_MATMUL_CLASS
