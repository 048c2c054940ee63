// The registers of a vector function, and the options of the calls on them.
//
// A register holds no data here, only the number of the instruction that wrote it. So all have one layout, and a
// kernel may cast between references to them.
#pragma once

#include "ascsim/register/abi.h"
#include "ascsim/vector.h"
#include "ascsim/vector/precision.h"

namespace ascsim_reg {

template <typename T>
struct Vector {
    using ActualT = T;
    ascsim::RegisterValue value = ascsim::kUnwritten;

    /// A cast keeps the bits.
    template <typename U>
    ASCSIM_FN explicit operator Vector<U>() const {
        return {value};
    }
};

}  // namespace ascsim_reg

struct vector_bool {
    ascsim::RegisterValue value = ascsim::kUnwritten;
};
struct vector_align {
    ascsim::RegisterValue value = ascsim::kUnwritten;
};
struct vector_address {
    uint32_t bytes = 0;
};

using vector_u8 = ascsim_reg::Vector<uint8_t>;
using vector_u16 = ascsim_reg::Vector<uint16_t>;
using vector_u32 = ascsim_reg::Vector<uint32_t>;
using vector_u64 = ascsim_reg::Vector<uint64_t>;
using vector_s8 = ascsim_reg::Vector<int8_t>;
using vector_s16 = ascsim_reg::Vector<int16_t>;
using vector_s32 = ascsim_reg::Vector<int32_t>;
using vector_s64 = ascsim_reg::Vector<int64_t>;
using vector_f16 = ascsim_reg::Vector<half>;
using vector_bf16 = ascsim_reg::Vector<bfloat16_t>;
using vector_f32 = ascsim_reg::Vector<float>;
using vector_hif8 = ascsim_reg::Vector<hifloat8_t>;
using vector_f8e4m3 = ascsim_reg::Vector<fp8_e4m3fn_t>;
using vector_f8e5m2 = ascsim_reg::Vector<fp8_e5m2_t>;
using vector_f8e8m0 = ascsim_reg::Vector<fp8_e8m0_t>;
using vector_s4x2 = ascsim_reg::Vector<int4x2_t>;
using vector_f4e2m1x2 = ascsim_reg::Vector<fp4x2_e2m1_t>;
using vector_f4e1m2x2 = ascsim_reg::Vector<fp4x2_e1m2_t>;

namespace AscendC {
namespace Reg {

using MaskReg = vector_bool;
using UnalignReg = vector_align;
using UnalignRegForLoad = vector_align;
using UnalignRegForStore = vector_align;
using AddrReg = vector_address;

struct DefaultType {};

struct RegTrait {
    int REG_NUM = 1;
};
inline constexpr RegTrait RegTraitNumOne{1};
inline constexpr RegTrait RegTraitNumTwo{2};

template <typename Element>
struct TypeGet {
    using T = ascsim_reg::Vector<Element>;
};

/// A pair has the low halves of 64-bit elements, or the real parts of complex ones, in reg[0].
template <typename T, const RegTrait& regTrait = RegTraitNumOne>
struct RegTensor {
    using ActualT = T;
    using RegType = typename TypeGet<T>::T;
    static constexpr RegTrait trait = regTrait;
    static constexpr int REG_NUM = regTrait.REG_NUM;

    RegType reg[REG_NUM];

    ASCSIM_FN operator RegType&() { return reg[0]; }
    ASCSIM_FN void Print() const { ascsim_api::unsupported("RegTensor::Print"); }
};

template <typename T, const RegTrait& otherTrait = RegTraitNumOne>
constexpr bool CheckRegTrait() {
    return T::REG_NUM == otherTrait.REG_NUM;
}

using AscendC::ReduceType;
enum class RegLayout { UNKNOWN = -1, ZERO, ONE, TWO, THREE };
enum class SatMode { UNKNOWN = -1, NO_SAT, SAT };
enum class MaskMergeMode { UNKNOWN, MERGING, ZEROING };
enum class IndexOrder { INCREASE_ORDER, DECREASE_ORDER };
enum class HistogramsBinType { BIN0, BIN1, BIN2, BIN3, BIN4, BIN5, BIN6, BIN7 };
enum class HistogramsType { FREQUENCY, ACCUMULATE };
enum class HighLowPart { LOWEST, HIGHEST };
enum class PostLiteral { POST_MODE_NORMAL, POST_MODE_UPDATE };
enum class MaskPattern { ALL, VL1, VL2, VL3, VL4, VL8, VL16, VL32, VL64, VL128, M3, M4, H, Q, ALLF = 15 };
enum class MaskDist { DIST_NORM, DIST_US, DIST_DS, DIST_PACK = 1 };
enum class MemType { VEC_STORE, VEC_LOAD, SCALAR_STORE, SCALAR_LOAD, VEC_ALL, SCALAR_ALL };
enum class DataCopyMode { DATA_BLOCK_COPY };
enum class GatherMaskMode { NO_STORE_REG, STORE_REG };
enum class StoreMode { NOSTORED, STORED };
enum class RoundControl { NO_ROUND, ROUND };
enum class PairReduce { SUM };

enum class LoadDist {
    DIST_NORM,
    DIST_BRC_B8,
    DIST_BRC_B16,
    DIST_BRC_B32,
    DIST_US_B8 = 6,
    DIST_US_B16,
    DIST_DS_B8,
    DIST_DS_B16,
    DIST_BDINTLV,
    DIST_DINTLV_B8,
    DIST_DINTLV_B16,
    DIST_UNPACK_B8,
    DIST_UNPACK_B16,
    DIST_BLK,
    DIST_E2B_B16,
    DIST_E2B_B32,
    DIST_UNPACK_B32,
    DIST_DINTLV_B32,
    DIST_UNPACK4_B8,
    DIST_SPLT4CHN_B8,
    DIST_SPLT2CHN_B8,
    DIST_SPLT2CHN_B16,
};

enum class StoreDist {
    DIST_NORM_B8,
    DIST_NORM_B16,
    DIST_NORM_B32,
    DIST_FIRST_ELEMENT_B8,
    DIST_FIRST_ELEMENT_B16,
    DIST_FIRST_ELEMENT_B32,
    DIST_PACK_B16,
    DIST_PACK_B32,
    DIST_INTLV_B8,
    DIST_INTLV_B16,
    DIST_PACK_B64,
    DIST_INTLV_B32,
    DIST_PACK4_B32,
    DIST_MRG4CHN_B8,
    DIST_MRG2CHN_B8,
    DIST_MRG2CHN_B16,
    DIST_NORM,
};

struct CastTrait {
    RegLayout layoutMode = RegLayout::UNKNOWN;
    SatMode satMode = SatMode::UNKNOWN;
    MaskMergeMode mrgMode = MaskMergeMode::UNKNOWN;
    RoundMode roundMode = RoundMode::UNKNOWN;
};
inline constexpr CastTrait castTrait{};

#define ASCSIM_SPECIFIC_MODE(Name, ...)                 \
    struct Name##SpecificMode {                         \
        MaskMergeMode mrgMode = MaskMergeMode::ZEROING; \
        __VA_ARGS__                                     \
        Name##Algo algo = Name##Algo::INTRINSIC;        \
    };
ASCSIM_SPECIFIC_MODE(Exp)
ASCSIM_SPECIFIC_MODE(Ln)
ASCSIM_SPECIFIC_MODE(Log)
ASCSIM_SPECIFIC_MODE(Log2)
ASCSIM_SPECIFIC_MODE(Log10)
ASCSIM_SPECIFIC_MODE(Div, bool precisionMode = false;)
ASCSIM_SPECIFIC_MODE(Sqrt, bool precisionMode = false;)
#undef ASCSIM_SPECIFIC_MODE

}  // namespace Reg

namespace MicroAPI = Reg;

}  // namespace AscendC
