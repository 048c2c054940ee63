// The ways in which a kernel replaces parts of the Matmul object: callbacks, and policies with their modules.
#pragma once

#include "ascsim/matmul/types.h"

namespace ascsim_matmul {

using CopyIn = void (*)(const AscendC::LocalTensor<int8_t>& l1, const void* gm, int row, int column, int rows,
                        int columns, uint64_t info, uint64_t data);
using CopyOut = void (*)(const void* gm, const AscendC::LocalTensor<int8_t>& l0c, const void* parameters, uint64_t info,
                         uint64_t data);

/// The blocks of C that are computed: those on the diagonal, and those on one side of it or both.
enum class Triangle : uint8_t { Both, Upper, Lower };

/// How a block of C is divided between the two vector cores. The values are those of dualDstCtl.
enum class Halves : uint8_t { None, OfRows, OfColumns };

/// Stands for a module that the kernel has not replaced.
struct BuiltIn {};

/// A kernel's policy derives from one of these, and hides the names of the modules that it replaces.
struct DefaultPolicy {
    using Context = BuiltIn;
    using CopyCubeInA = BuiltIn;
    using CopyCubeInB = BuiltIn;
    using CubeInBufferA = BuiltIn;
    using CubeInBufferB = BuiltIn;
    using CopyCubeOut = BuiltIn;
    using CubeOutBuffer = BuiltIn;
    using Scheduler = BuiltIn;
    using BatchScheduler = BuiltIn;
    using BiasScheduler = BuiltIn;
    using UserDefDataType = uint64_t;

    static constexpr Triangle kTriangle = Triangle::Both;
    static constexpr bool kBuffers33 = false;
    static constexpr Halves kHalves = Halves::None;
};

}  // namespace ascsim_matmul

namespace AscendC {

template <ascsim_matmul::CopyOut DataCopyOut = nullptr, ascsim_matmul::CopyIn CopyA1 = nullptr,
          ascsim_matmul::CopyIn CopyB1 = nullptr>
struct MatmulCallBackFunc {
    static constexpr ascsim_matmul::CopyOut DataCopyOutPtr = DataCopyOut;
    static constexpr ascsim_matmul::CopyIn CopyA1Ptr = CopyA1;
    static constexpr ascsim_matmul::CopyIn CopyB1Ptr = CopyB1;
};

/// What the DataCopyOut callback is told of a block of C.
struct DataCopyOutParams {
    uint8_t quantMode = 0;
    /// The block's strips of 16 columns, and the 32-byte blocks in each.
    uint16_t cBurstNum = 0;
    uint16_t burstLen = 0;
    uint16_t srcStride = 0;
    /// From row to row in elements if C is ND, and from strip to strip in 32-byte blocks if it is NZ.
    uint32_t dstStride = 0;
    /// The block's columns if C is ND.
    uint16_t oriNSize = 0;
    bool enUnitFlag = false;
    uint64_t quantScalar = 0;
    /// The block's place in the core's share, in base blocks.
    int curM = 0;
    int curN = 0;
    uint64_t cbufWorkspaceAddr = 0;
};

namespace Impl::Detail {

#define ASCSIM_MATMUL_POLICY(Name, ...)                                                                     \
    template <const auto& MM_CFG, typename IMPL, class A_TYPE, class B_TYPE, class C_TYPE, class BIAS_TYPE> \
    struct Name : ascsim_matmul::DefaultPolicy {                                                            \
        using L0cT = typename GetMmDstType<typename A_TYPE::T>::Type;                                       \
        __VA_ARGS__                                                                                         \
    };
ASCSIM_MATMUL_POLICY(MatmulPolicy, )
ASCSIM_MATMUL_POLICY(NBuffer33MatmulPolicy, static constexpr bool kBuffers33 = true;)
ASCSIM_MATMUL_POLICY(TrianUpperMatmulPolicy, static constexpr auto kTriangle = ascsim_matmul::Triangle::Upper;)
ASCSIM_MATMUL_POLICY(TrianLowerMatmulPolicy, static constexpr auto kTriangle = ascsim_matmul::Triangle::Lower;)
ASCSIM_MATMUL_POLICY(MatmulWithScalePolicy, )
ASCSIM_MATMUL_POLICY(SplitMMatmulPolicy, static constexpr auto kHalves = ascsim_matmul::Halves::OfRows;)
ASCSIM_MATMUL_POLICY(SplitNMatmulPolicy, static constexpr auto kHalves = ascsim_matmul::Halves::OfColumns;)
#undef ASCSIM_MATMUL_POLICY

}  // namespace Impl::Detail
}  // namespace AscendC

#define MATMUL_POLICY_TEMPLATE MATMUL_POLICY
#define MATMUL_POLICY_TEMPLATE_OF(NAME) \
    template <const auto&, typename...> \
    class NAME
#define MATMUL_POLICY_DEFAULT_OF(DEFAULT) MATMUL_POLICY_TEMPLATE_OF(MATMUL_POLICY) = AscendC::Impl::Detail::DEFAULT

// A module's IMPL is an ascsim_matmul::Modules, which has a function for each module that can be used.
#define MATMUL_MODULE(NAME) ascsim_module_##NAME()
#define MATMUL_USE_MODULE(NAME) \
    __aicore__ inline auto* ascsim_module_##NAME() const { return IMPL::active->NAME(); }
#define MATMUL_USE_MODULE_ON(NAME, ...) \
    __aicore__ inline auto* ascsim_module_##NAME() const { return IMPL::active->template NAME<__VA_ARGS__>(); }
