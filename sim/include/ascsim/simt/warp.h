// Calls that the active lanes of a warp make together.
#pragma once

#include "ascsim/simt/vector_types.h"

namespace ascsim_simt {

using ascsim_abi::WarpCall;

template <typename T>
ASCSIM_FN T shuffle(T value, uint32_t source) {
    static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle supports types of at most 64 bits");
    return reinterpret<T>(ascsim_warp_call(WarpCall::Shuffle, reinterpret<uint64_t>(value), source));
}

/// A short integer is promoted, as it would be to choose among the vendor's overloads.
template <WarpCall call, typename T, typename Word = std::conditional_t<std::is_integral_v<T>, decltype(+T()), T>>
ASCSIM_FN Word reduce(T value) {
    return reinterpret<Word>(
        ascsim_warp_call(call, reinterpret<uint64_t>(Word(value)), static_cast<uint32_t>(kElementType<Word>)));
}

}  // namespace ascsim_simt

ASCSIM_FN uint32_t asc_ballot(int32_t predicate) {
    return static_cast<uint32_t>(ascsim_warp_call(ascsim_abi::WarpCall::Ballot, predicate != 0, 0));
}
ASCSIM_FN uint32_t asc_activemask() { return asc_ballot(1); }
ASCSIM_FN int32_t asc_all(int32_t predicate) { return asc_ballot(predicate == 0) == 0; }
ASCSIM_FN int32_t asc_any(int32_t predicate) { return asc_ballot(predicate) != 0; }

// The warp is cut into groups of `width` lanes. A lane whose source lies outside its group keeps its own value.
template <typename T>
ASCSIM_FN T asc_shfl(T value, int32_t source, int32_t width = 32) {
    return ascsim_simt::shuffle(value, (ascsim_simt::lane() & -width) | (source & (width - 1)));
}
template <typename T>
ASCSIM_FN T asc_shfl_up(T value, uint32_t delta, int32_t width = 32) {
    const uint32_t lane = ascsim_simt::lane();
    return ascsim_simt::shuffle(value, (lane & (width - 1)) >= delta ? lane - delta : lane);
}
template <typename T>
ASCSIM_FN T asc_shfl_down(T value, uint32_t delta, int32_t width = 32) {
    const uint32_t lane = ascsim_simt::lane();
    return ascsim_simt::shuffle(value, delta < width - (lane & (width - 1)) ? lane + delta : lane);
}
/// It can also read from an earlier group.
template <typename T>
ASCSIM_FN T asc_shfl_xor(T value, int32_t mask, int32_t width = 32) {
    const uint32_t lane = ascsim_simt::lane();
    return ascsim_simt::shuffle(value, (lane ^ mask) <= (lane | (width - 1)) ? lane ^ mask : lane);
}

#define ASCSIM_REDUCTION(name, Call)                                   \
    template <typename T>                                              \
    ASCSIM_FN auto asc_reduce_##name(T value) {                        \
        return ascsim_simt::reduce<ascsim_abi::WarpCall::Call>(value); \
    }
ASCSIM_REDUCTION(add, Sum)
ASCSIM_REDUCTION(max, Max)
ASCSIM_REDUCTION(min, Min)
#undef ASCSIM_REDUCTION

namespace ascsim_implied {

ASCSIM_FN int32_t laneid() { return static_cast<int32_t>(ascsim_simt::lane()); }
ASCSIM_FN int32_t lanemask_eq() { return static_cast<int32_t>(1U << laneid()); }
ASCSIM_FN int32_t lanemask_lt() { return static_cast<int32_t>((1U << laneid()) - 1); }
ASCSIM_FN int32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
ASCSIM_FN int32_t lanemask_ge() { return ~lanemask_lt(); }
ASCSIM_FN int32_t lanemask_gt() { return ~lanemask_le(); }

}  // namespace ascsim_implied
