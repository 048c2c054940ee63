// Small functions and constants that come with the Matmul object's header, and that kernels use for their own ends.
#pragma once

#include "ascsim/matmul/static_tiling.h"

namespace AscendC {

/// The empty parameter pack lets a kernel's own template of the same name and form win. A divisor of zero gives zero.
#define ASCSIM_ROUNDING(Name, result)                                                          \
    template <typename T, typename... None, typename = std::enable_if_t<sizeof...(None) == 0>> \
    constexpr T Name(T value, T unit, None...) {                                               \
        return unit == 0 ? T{} : static_cast<T>(result);                                       \
    }
ASCSIM_ROUNDING(Ceil, (value + unit - 1) / unit)
ASCSIM_ROUNDING(CeilT, (value + unit - 1) / unit)
ASCSIM_ROUNDING(CeilNoLog, (value + unit - 1) / unit)
ASCSIM_ROUNDING(Align, (value + unit - 1) / unit * unit)
ASCSIM_ROUNDING(CeilAlign, (value + unit - 1) / unit * unit)
ASCSIM_ROUNDING(CeilAlignT, (value + unit - 1) / unit * unit)
ASCSIM_ROUNDING(AlignDown, value - value % unit)
#undef ASCSIM_ROUNDING

template <typename T, typename... Others>
constexpr T MaxValue(T first, Others... others) {
    ((first = first < static_cast<T>(others) ? static_cast<T>(others) : first), ...);
    return first;
}
template <typename T, typename... Others>
constexpr T MinValue(T first, Others... others) {
    ((first = static_cast<T>(others) < first ? static_cast<T>(others) : first), ...);
    return first;
}

/// The elements in a row of a fractal. GetC0Size counts a pair of int4b_t as one.
template <typename T, typename... None>
constexpr int32_t AuxGetC0Size(None...) {
    return static_cast<int32_t>(ascsim_matmul::strip_of(ascsim_api::kBits<T>));
}
template <typename T, typename... None>
constexpr int32_t GetC0Size(None...) {
    return ONE_BLK_SIZE / sizeof(T);
}

constexpr bool PhyPosIsGM(TPosition position) { return ascsim_api::space_of(position) == ascsim_abi::Space::Gm; }
constexpr bool PhyPosIsL1(TPosition position) { return ascsim_api::space_of(position) == ascsim_abi::Space::L1; }
constexpr bool PhyPosIsUB(TPosition position) { return ascsim_api::space_of(position) == ascsim_abi::Space::Ub; }
constexpr bool PhyPosIsL0C(TPosition position) { return position == TPosition::CO1; }

/// Each takes a MatmulConfig or a MatmulApiStaticTiling.
#define ASCSIM_CONFIG_FIELD(Name, field)        \
    template <class Config>                     \
    constexpr bool Name(const Config& config) { \
        return ToMatmulConfig(config).field;    \
    }
ASCSIM_CONFIG_FIELD(DoMatmulNorm, doNorm)
ASCSIM_CONFIG_FIELD(DoMatmulMDL, doMultiDataLoad)
ASCSIM_CONFIG_FIELD(DoMatmulSpecialMDL, doSpecialMDL)
ASCSIM_CONFIG_FIELD(DoMatmulBasicBlock, doBasicBlock)
ASCSIM_CONFIG_FIELD(DoMatmulSpecialBasicBlock, doSpecialBasicBlock)
ASCSIM_CONFIG_FIELD(DoMatmulIBShareNorm, doIBShareNorm)
ASCSIM_CONFIG_FIELD(EnUnitFlag, enUnitFlag)
#undef ASCSIM_CONFIG_FIELD

template <typename A, typename B>
constexpr bool IsSameTypeV = std::is_same_v<A, B>;
template <typename T, typename... Others>
constexpr bool IsTypeOneOfV = (std::is_same_v<T, Others> || ...);
template <typename T, typename... Others>
struct IsTypeOneOf : std::bool_constant<IsTypeOneOfV<T, Others...>> {};

/// The element type in L0A and L0B. For an MX product, fp8 has types of its own there.
template <typename T, bool isMx = false>
struct GetL0DataType {
    using Type = T;
};
#ifdef ASCSIM_VECTOR_FUNCTIONS
template <>
struct GetL0DataType<fp8_e4m3fn_t, true> {
    using Type = mx_fp8_e4m3_t;
};
template <>
struct GetL0DataType<fp8_e5m2_t, true> {
    using Type = mx_fp8_e5m2_t;
};
#endif

/// The values of Fixpipe's dualDstCtl.
enum class McgShfMode { SINGLE_DST_MODE, DUAL_DST_SPLIT_M, DUAL_DST_SPLIT_N, RESERVED };

namespace Impl {

inline constexpr FixpipeConfig CFG_ROW_MAJOR_UB{CO2Layout::ROW_MAJOR, true}, CFG_NZ_UB{CO2Layout::NZ, true};
constexpr int32_t QUEUE_DEPTH = 1;
constexpr int32_t B4_C0SIZE = 64, B8_C0SIZE = 32, B16_C0SIZE = 16, B32_C0SIZE = 8;
constexpr int32_t DB_OFF = 1, DB_ON = 2;
constexpr uint8_t UNIT_FLAG_CHECK = 2, UNIT_FLAG_SET = 3;
constexpr uint8_t ATOMIC_ADD = 1, ATOMIC_MAX = 2, ATOMIC_MIN = 3;

// Template libraries name the vendor's own modules in headers that all their kernels include, and few use them.
namespace Detail {
template <typename>
ASCSIM_LACKING constexpr bool MatmulModuleWithOwnTileCopy();

template <typename IMPL, typename INPUT, const auto& CONFIG, typename, template <typename, const auto&> class>
class CopyCubeIn {
    static_assert(MatmulModuleWithOwnTileCopy<IMPL>());
};
template <typename IMPL, typename A, typename B, typename C, const auto& CONFIG, McgShfMode, typename,
          template <typename...> class>
class CopyCubeOut {
    static_assert(MatmulModuleWithOwnTileCopy<IMPL>());
};
}  // namespace Detail

}  // namespace Impl
}  // namespace AscendC

namespace ascsim_implied {
constexpr int32_t L0AUF_SIZE = AscendC::TOTAL_L0A_SIZE, L0BUF_SIZE = AscendC::TOTAL_L0B_SIZE;
}  // namespace ascsim_implied
