// Calls that only other chips have. They compile, so that a kernel which never reaches them runs.
#pragma once

#include "ascsim/vector/selection.h"

namespace ascsim_api {

// On this chip a kernel may have its own function of such a name. An argument needs a conversion to become one of
// these, so that function is always the better match.
struct AnyLocalTensor {
    template <typename T>
    ASCSIM_FN AnyLocalTensor(const AscendC::LocalTensor<T>& /*tensor*/) {}
};
struct AnyArgument {
    AnyArgument() = default;
    template <typename T>
    ASCSIM_FN AnyArgument(const T& /*value*/) {}
};

}  // namespace ascsim_api

#define ASCSIM_ANY ascsim_api::AnyArgument = {}
#define ASCSIM_ANY_REST ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY, ASCSIM_ANY
/// Such a call may name types, or a type and a mode, or a type, a mode and a configuration.
#define ASCSIM_OTHER_CHIPS(Name, what, ...)                                \
    template <typename = void, typename = void, typename = void>           \
    ASCSIM_FN void Name(ascsim_api::AnyLocalTensor, __VA_ARGS__) {         \
        ascsim_api::not_on_this_chip(what, ascsim_api::kNeeds950);         \
    }                                                                      \
    template <typename, auto, const BinaryConfig& = DEFAULT_BINARY_CONFIG> \
    ASCSIM_FN void Name(ascsim_api::AnyLocalTensor, __VA_ARGS__) {         \
        ascsim_api::not_on_this_chip(what, ascsim_api::kNeeds950);         \
    }
#define ASCSIM_ONLY_950(Name) ASCSIM_OTHER_CHIPS(Name, #Name, ASCSIM_ANY_REST)
#define ASCSIM_ONLY_950_WITH_TENSOR(Name)                                                               \
    ASCSIM_OTHER_CHIPS(Name, #Name " with a tensor in place of the scalar", ascsim_api::AnyLocalTensor, \
                       ascsim_api::AnyLocalTensor, ASCSIM_ANY_REST)

namespace AscendC {

struct BinaryDefaultType {};
struct BinaryConfig {
    int8_t scalarTensorIndex = 1;
};
inline constexpr BinaryConfig DEFAULT_BINARY_CONFIG{};

#ifndef ASCSIM_VECTOR_FUNCTIONS
ASCSIM_ONLY_950(Subs)
ASCSIM_ONLY_950(Divs)
ASCSIM_ONLY_950(Ands)
ASCSIM_ONLY_950(Ors)
ASCSIM_ONLY_950(Neg)
ASCSIM_ONLY_950(Prelu)
ASCSIM_ONLY_950(Mull)
ASCSIM_ONLY_950(AbsSub)
ASCSIM_ONLY_950(ExpSub)
ASCSIM_ONLY_950(MulsCast)
ASCSIM_ONLY_950(FusedAbsSub)
ASCSIM_ONLY_950(FusedExpSub)
ASCSIM_ONLY_950(FusedMulsCast)
ASCSIM_ONLY_950(Truncate)
ASCSIM_ONLY_950(Interleave)
ASCSIM_ONLY_950(DeInterleave)
ASCSIM_ONLY_950_WITH_TENSOR(ShiftLeft)
ASCSIM_ONLY_950_WITH_TENSOR(ShiftRight)
ASCSIM_ONLY_950_WITH_TENSOR(Compares)

template <typename T = void, bool isSetMask = true>
ASCSIM_FN void Copy(ascsim_api::AnyLocalTensor, ascsim_api::AnyLocalTensor, ascsim_api::AnyArgument) {
    ascsim_api::not_on_this_chip("the count form of Copy", "use DataCopy, or give a mask and repeats");
}

template <typename T = void>
ASCSIM_FN void Duplicate(ascsim_api::AnyLocalTensor, ascsim_api::AnyLocalTensor, ascsim_api::AnyArgument) {
    ascsim_api::not_on_this_chip("Duplicate with a tensor in place of the scalar", "read the scalar with GetValue");
}

template <int count = 1>
ASCSIM_FN void Nop() {
    ascsim_api::not_on_this_chip("Nop", ascsim_api::kNeeds950);
}
#endif

#define ASCSIM_PADDED const LocalTensor<T>&, const LocalTensor<T>&, uint8_t, bool
#define ASCSIM_NO_PADDING                                                                         \
    if (kFeatures.vector_padding == ascsim::Presence::NotSimulated) unsupported("VectorPadding"); \
    not_on_this_chip("VectorPadding", "", Complaint::WrongResult)
ASCSIM_FORM(VectorPadding, (typename T), (ASCSIM_PADDED, uint32_t), ASCSIM_NO_PADDING)
ASCSIM_MASKED(VectorPadding, [[maybe_unused]] uint64_t, [[maybe_unused]] const uint64_t,
              (typename T, bool isSetMask = true), (ASCSIM_PADDED), (uint8_t, const UnaryRepeatParams&),
              ASCSIM_NO_PADDING)

}  // namespace AscendC

#undef ASCSIM_ANY
#undef ASCSIM_ANY_REST
#undef ASCSIM_OTHER_CHIPS
#undef ASCSIM_ONLY_950
#undef ASCSIM_ONLY_950_WITH_TENSOR
#undef ASCSIM_PADDED
#undef ASCSIM_NO_PADDING
