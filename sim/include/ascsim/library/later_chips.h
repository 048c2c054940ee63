// The types of the high-level calls that only the 950 has. On other chips those calls compile, so that a kernel which
// never reaches them runs.
#pragma once

#include "ascsim/library/options.h"
#include "ascsim/vector/other_chips.h"

namespace ascsim_api {

ASCSIM_FN void needs_950(const char* what) {
    ascsim_complain(Complaint::Unsupported, kNeeds950, "%s, which only the 950 has, is not supported on this chip",
                    what);
}

}  // namespace ascsim_api

#define ASCSIM_ANY ascsim_api::AnyArgument = {}
/// The arguments after `what` are the template's parameters.
#ifdef ASCSIM_VECTOR_FUNCTIONS
#define ASCSIM_LATER_FORM(...)
#else
#define ASCSIM_LATER_FORM(Name, what, ...)                                                                        \
    template <__VA_ARGS__>                                                                                        \
    ASCSIM_FN void Name(ascsim_api::AnyLocalTensor, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY) { \
        ascsim_api::needs_950(what);                                                                              \
    }
#endif
#define ASCSIM_LATER(Name, ...) ASCSIM_LATER_FORM(Name, #Name, __VA_ARGS__)
#define ASCSIM_LATER_WITH_CONFIG(Name, NAME, ...)                 \
    struct Name##Config {                                         \
        bool isReuseSource;                                       \
        __VA_ARGS__                                               \
    };                                                            \
    inline constexpr Name##Config DEFAULT_##NAME##_CONFIG{false}; \
    ASCSIM_LATER(Name, const Name##Config& = DEFAULT_##NAME##_CONFIG, typename...)
#define ASCSIM_LATER_QUANTISER(Name, ...)                                             \
    enum class Name##Policy : int32_t{PER_TENSOR, PER_CHANNEL, PER_TOKEN, PER_GROUP}; \
    struct Name##Config {                                                             \
        Name##Policy policy;                                                          \
        bool hasOffset = false;                                                       \
        __VA_ARGS__ int32_t kDim = 1;                                                 \
    };                                                                                \
    struct Name##Params {                                                             \
        uint32_t m, n, groupSize = 0;                                                 \
    };                                                                                \
    ASCSIM_LATER(Name, const Name##Config&, typename...)

namespace AscendC {

ASCSIM_LATER_WITH_CONFIG(BitwiseAnd, BITWISE_AND, )
ASCSIM_LATER_WITH_CONFIG(BitwiseNot, BITWISE_NOT, )
ASCSIM_LATER_WITH_CONFIG(BitwiseOr, BITWISE_OR, )
ASCSIM_LATER_WITH_CONFIG(BitwiseXor, BITWISE_XOR, )
ASCSIM_LATER_WITH_CONFIG(LogicalAnd, LOGICAL_AND, )
ASCSIM_LATER_WITH_CONFIG(LogicalAnds, LOGICAL_ANDS, int8_t scalarTensorIndex = 1;)
ASCSIM_LATER_WITH_CONFIG(LogicalNot, LOGICAL_NOT, )
ASCSIM_LATER_WITH_CONFIG(LogicalOr, LOGICAL_OR, )
ASCSIM_LATER_WITH_CONFIG(LogicalOrs, LOGICAL_ORS, int8_t scalarTensorIndex = 1;)
ASCSIM_LATER_WITH_CONFIG(LogicalXor, LOGICAL_XOR, )
ASCSIM_LATER_WITH_CONFIG(Clamp, CLAMP, )
ASCSIM_LATER_WITH_CONFIG(Fma, FMA, )
ASCSIM_LATER_WITH_CONFIG(IsInf, IS_INF, )
ASCSIM_LATER_WITH_CONFIG(IsNan, IS_NAN, )
ASCSIM_LATER_WITH_CONFIG(Rint, RINT, )
ASCSIM_LATER_WITH_CONFIG(SinCos, SINCOS, )
ASCSIM_LATER(Hypot, typename = void, bool = false)
ASCSIM_LATER(IsFinite, typename...)
ASCSIM_LATER(Where, typename...)

ASCSIM_LATER_QUANTISER(Quantize, RoundMode roundMode = RoundMode::CAST_RINT;)
ASCSIM_LATER_QUANTISER(Dequantize, )
ASCSIM_LATER_QUANTISER(AntiQuantize, )

enum class AscendQuantPolicy : int32_t {
    PER_TENSOR,
    PER_CHANNEL,
    PER_TOKEN,
    PER_GROUP,
    PER_CHANNEL_PER_GROUP,
    PER_TOKEN_PER_GROUP
};
enum class AscendDeQuantPolicy : int32_t { PER_TOKEN, PER_GROUP, PER_CHANNEL_PER_GROUP, PER_TOKEN_PER_GROUP };
enum class AscendAntiQuantPolicy : int32_t {
    PER_TENSOR,
    PER_CHANNEL,
    PER_TOKEN,
    PER_GROUP,
    PER_CHANNEL_PER_GROUP,
    PER_TOKEN_PER_GROUP
};
struct AscendQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};
struct AscendAntiQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};
struct AscendAntiQuantConfig {
    bool hasOffset;
    bool isTranspose;
    int32_t kDim = 1;
};
struct AscendDeQuantParam {
    uint32_t m, n, calCount, groupSize = 0;
};
struct AscendDeQuantConfig {
    bool hasOffset;
    int32_t kDim = 1;
};
ASCSIM_LATER_FORM(AscendDequant, "AscendDequant with a policy", typename, typename, typename,
                  const AscendDeQuantConfig&, const AscendDeQuantPolicy&)

constexpr uint16_t PHILOX_KEY_SIZE = 2;
constexpr uint16_t PHILOX_COUNTER_SIZE = 4;
using PhiloxKey = uint32_t[PHILOX_KEY_SIZE];
using PhiloxCounter = uint32_t[PHILOX_COUNTER_SIZE];
struct PhiloxRandomParams {
    uint32_t stride, row, column;
};
#ifndef ASCSIM_VECTOR_FUNCTIONS
// Callers write the key, the counter and the parameters in braces.
template <uint16_t = 7, typename T, typename Extent = PhiloxRandomParams>
ASCSIM_FN void PhiloxRandom(const LocalTensor<T>&, const PhiloxKey&, const PhiloxCounter&, const Extent&) {
    ascsim_api::needs_950("PhiloxRandom");
}
#endif

struct BroadcastTiling {
    uint32_t oriRank, rank, dstSize, srcSize, loopNum = 0;
    uint32_t oriSrcShape[9], oriDstShape[9], dstShape[9], dstStride[9], srcStride[10];
};
#ifndef ASCSIM_VECTOR_FUNCTIONS
template <typename T, int = -1, uint32_t* = nullptr, uint32_t* = nullptr>
ASCSIM_FN void GetBroadcastTilingInfo(uint32_t, const uint32_t*, const uint32_t*, bool, BroadcastTiling&) {
    ascsim_api::needs_950("GetBroadcastTilingInfo");
}
template <typename T, int = -1, uint32_t* = nullptr, uint32_t* = nullptr, bool = false>
ASCSIM_FN void Broadcast(const LocalTensor<T>&, const LocalTensor<T>&, const uint32_t*, const uint32_t*,
                         BroadcastTiling*) {
    ascsim_api::needs_950("Broadcast with a BroadcastTiling");
}
#endif

inline constexpr SortConfig DEFAULT_SORT_CONFIG{};
ASCSIM_LATER_FORM(Sort, "Sort of a whole tensor", typename = void, bool = false,
                  const SortConfig& = DEFAULT_SORT_CONFIG)
ASCSIM_LATER_FORM(Sort, "Sort of a whole tensor", typename, typename, bool = false,
                  const SortConfig& = DEFAULT_SORT_CONFIG)

}  // namespace AscendC

#undef ASCSIM_ANY
#undef ASCSIM_LATER_FORM
#undef ASCSIM_LATER
#undef ASCSIM_LATER_WITH_CONFIG
#undef ASCSIM_LATER_QUANTISER
