// Helpers with which a call on registers makes its steps.
#pragma once

#include "ascsim/register/types.h"

/// A call on registers. `heading` is its template's parameters. In the body, `api` is its name.
#define ASCSIM_REG(Name, heading, parameters, ...) \
    template <ASCSIM_UNPACK heading>               \
    ASCSIM_FN void Name parameters {               \
        using namespace ascsim_reg;                \
        constexpr const char* api = #Name;         \
        __VA_ARGS__;                               \
    }

/// The same for a call that has an older name too.
#define ASCSIM_REG2(Name, Older, ...) ASCSIM_REG(Name, __VA_ARGS__) ASCSIM_REG(Older, __VA_ARGS__)

namespace ascsim_reg {

using AscendC::Reg::MaskMergeMode;
using ascsim::DType;
using ascsim::kAllLanes;
using ascsim::kRegisterBytes;
using ascsim::kZeros;
using ascsim::LanePattern;
using Call = ascsim::RegisterCall;
using Op = ascsim::RegisterOp;
using Value = ascsim::RegisterValue;

constexpr DType bits_type(size_t bytes) {
    return bytes == 1 ? DType::Uint8 : bytes == 2 ? DType::Uint16 : bytes == 4 ? DType::Uint32 : DType::Uint64;
}

template <typename U>
using Element = typename U::ActualT;
/// How many of the chip's registers it is, and the bytes that an element has in each.
template <typename U>
constexpr int kParts = sizeof(U) / sizeof(Value);
template <typename U>
constexpr size_t kPartBytes = sizeof(Element<U>) / kParts<U>;
template <typename U>
constexpr DType kBitsOf = bits_type(sizeof(Element<U>));
template <typename U>
constexpr DType kTypeOf = std::is_same_v<Element<U>, bool>       ? DType::Uint8
                          : std::is_same_v<Element<U>, int4x2_t> ? DType::Int4
                                                                 : ascsim_api::kDType<Element<U>>;
template <typename U>
constexpr bool kIsComplex = kTypeOf<U> == DType::Complex32 || kTypeOf<U> == DType::Complex64;

template <typename U>
ASCSIM_FN Value& held(const U& registers, int part = 0) {
    return reinterpret_cast<Value*>(const_cast<U*>(&registers))[part];
}

ASCSIM_FN Value step(const char* api, const Call& call, const volatile void* pointer = nullptr) {
    return ascsim_register_step(api, &call, const_cast<const void*>(pointer));
}

struct Two {
    Value of[2] = {kZeros, kZeros};
};

ASCSIM_FN Two shuffle(const char* api, LanePattern pattern, size_t width, Value a, Value b, uint8_t flags = 0) {
    const Value first = step(api, {.op = Op::Shuffle,
                                   .type = bits_type(width),
                                   .a = a,
                                   .b = b,
                                   .mode = static_cast<uint8_t>(pattern),
                                   .flags = flags});
    return {{first, first + 1}};
}

// A pair is computed as two registers of whole elements. The steps to that form and back take no time.

template <typename U>
ASCSIM_FN Two halves(const char* api, const U& source) {
    if constexpr (kParts<U> == 1) return {{held(source)}};
    return shuffle(api, LanePattern::Zip, kPartBytes<U>, held(source), held(source, 1), ascsim::kFree);
}

template <typename U>
ASCSIM_FN Two mask_halves(const char* api, vector_bool mask) {
    if constexpr (kParts<U> == 1) return {{mask.value}};
    return shuffle(api, LanePattern::Zip, kPartBytes<U>, mask.value, kZeros, ascsim::kFree | ascsim::kOnMasks);
}

template <typename U>
ASCSIM_FN void set_halves(const char* api, U& dst, Two results) {
    if constexpr (kParts<U> == 2)
        results = shuffle(api, LanePattern::Split, kPartBytes<U>, results.of[0], results.of[1], ascsim::kFree);
    for (int part = 0; part < kParts<U>; ++part) held(dst, part) = results.of[part];
}

template <typename U>
ASCSIM_FN Two on_halves(const char* api, Call call, Two masks, Two a = {}, Two b = {}, Two c = {}) {
    Two results;
    for (int half = 0; half < kParts<U>; ++half) {
        call.a = a.of[half];
        call.b = b.of[half];
        call.c = c.of[half];
        call.mask = masks.of[half];
        results.of[half] = step(api, call);
    }
    return results;
}

/// In MERGING mode the lanes that are off keep what the destination held.
template <MaskMergeMode mode, typename U>
ASCSIM_FN void finish(const char* api, U& dst, Two results, Two masks, uint8_t flags = 0) {
    if constexpr (mode == MaskMergeMode::MERGING)
        results =
            on_halves<U>(api, {.op = Op::Select, .type = kBitsOf<U>, .flags = flags}, masks, results, halves(api, dst));
    set_halves(api, dst, results);
}

template <MaskMergeMode mode, typename U, typename... Sources>
ASCSIM_FN void lanewise(const char* api, const Call& call, U& dst, vector_bool mask, const Sources&... sources) {
    const Two masks = mask_halves<U>(api, mask);
    finish<mode>(api, dst, on_halves<U>(api, call, masks, halves(api, sources)...), masks);
}

template <typename U, typename Scalar>
ASCSIM_FN uint64_t scalar_bits(Scalar value) {
    if constexpr (std::is_constructible_v<Element<U>, Scalar>)
        return ascsim_api::bits_of(static_cast<Element<U>>(value));
    return ascsim_api::bits_of(value);
}

template <typename U, typename Scalar>
ASCSIM_FN Call with_scalar(Op op, Scalar value) {
    return {.op = op, .type = kTypeOf<U>, .flags = ascsim::kWithScalar, .scalar = scalar_bits<U>(value)};
}

}  // namespace ascsim_reg
