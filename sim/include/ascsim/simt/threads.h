// Starting SIMT threads, and a thread's place among them.
#pragma once

#include "ascsim/debug/debug.h"
#include "ascsim/simt/abi.h"

#define __simt_vf__ __attribute__((annotate("ascsim.aicore"), annotate("ascsim.threads")))
#define __simt_callee__ __attribute__((annotate("ascsim.aicore"), annotate("ascsim.thread_callee")))
#ifndef __callee__
#define __callee__ __aicore__
#endif
#define __launch_bounds__(threads) __attribute__((annotate("ascsim.bound", static_cast<uint32_t>(threads))))
#define LAUNCH_BOUND(threads) __launch_bounds__(threads)
#define __maxnreg__(count) __launch_bounds__((count) <= 16 ? 2048 : (count) <= 32 ? 1024 : (count) <= 64 ? 512 : 256)
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __SIMT_DEVICE_FUNCTIONS_DECL__ __simt_callee__

/// Unlike ASCSIM_FN, it may load and store through its pointers.
#define ASCSIM_THREAD_FN __attribute__((annotate("ascsim.aicore"))) inline

/// Tells the compiler's passes that the chip has threads.
__attribute__((used)) static const char ascsim_chip_has_threads asm("ascsim_has_threads") = 1;

struct dim3 {
    uint32_t x;
    uint32_t y;
    uint32_t z;

    template <typename X = uint32_t, typename Y = uint32_t, typename Z = uint32_t,
              typename = std::enable_if_t<std::is_convertible_v<X, uint32_t>>>
    constexpr dim3(X first = 1, Y second = 1, Z third = 1)
        : x(static_cast<uint32_t>(first)), y(static_cast<uint32_t>(second)), z(static_cast<uint32_t>(third)) {}
};

namespace cce {
using ::dim3;
}

namespace ascsim_simt {

using ascsim::DType;
using ascsim_abi::ThreadPlace;

template <ascsim_abi::Extent ThreadPlace::*member>
struct BuiltInIndex {
#define ASCSIM_AXIS(axis)                                                                     \
    __attribute__((annotate("ascsim.thread_index"))) static ASCSIM_FN uint32_t get_##axis() { \
        return (ascsim_thread_place.*member).axis;                                            \
    }                                                                                         \
    __declspec(property(get = get_##axis)) uint32_t axis;
    ASCSIM_AXIS(x)
    ASCSIM_AXIS(y)
    ASCSIM_AXIS(z)
#undef ASCSIM_AXIS

    ASCSIM_FN operator dim3() const { return {get_x(), get_y(), get_z()}; }
};

__attribute__((annotate("ascsim.thread_index"))) ASCSIM_FN uint32_t rank() { return ascsim_thread_place.rank; }
ASCSIM_FN uint32_t lane() { return rank() % 32; }

template <typename Call>
ASCSIM_FN void run_thread(void* call) {
    (*static_cast<Call*>(call))();
}

template <auto function, typename... Arguments>
ASCSIM_FN void start(dim3 threads, Arguments... arguments) {
    auto call = [=]() mutable { function(arguments...); };
    ascsim_start_threads(&run_thread<decltype(call)>, &call, sizeof(call), threads.x, threads.y, threads.z);
}

template <typename To, typename From>
ASCSIM_FN To reinterpret(From value) {
    if constexpr (sizeof(To) == sizeof(From)) {
        return __builtin_bit_cast(To, value);
    } else {
        To result{};
        __builtin_memcpy(&result, &value, sizeof(To) < sizeof(From) ? sizeof(To) : sizeof(From));
        return result;
    }
}

template <typename T>
struct Exactly {
    using Type = std::remove_cv_t<T>;
};
/// For a parameter from which T must not be deduced.
template <typename T>
using Like = typename Exactly<T>::Type;

}  // namespace ascsim_simt

/// Many sources declare these names themselves.
namespace ascsim_implied {

inline constexpr ascsim_simt::BuiltInIndex<&ascsim_abi::ThreadPlace::thread> threadIdx;
inline constexpr ascsim_simt::BuiltInIndex<&ascsim_abi::ThreadPlace::block> blockIdx;
inline constexpr ascsim_simt::BuiltInIndex<&ascsim_abi::ThreadPlace::threads> blockDim;
inline constexpr ascsim_simt::BuiltInIndex<&ascsim_abi::ThreadPlace::blocks> gridDim;
inline constexpr int32_t warpSize = 32;

/// In a thread's code, a call of the C library's function of this name comes here too.
ASCSIM_FN uint64_t clock() { return ascsim_thread_clock(0); }

}  // namespace ascsim_implied

template <auto function, typename... Arguments>
ASCSIM_FN void asc_vf_call(dim3 threads, Arguments&&... arguments) {
    ascsim_simt::start<function>(threads, arguments...);
}

ASCSIM_FN uint64_t __cce_simt_get_CLOCK64() { return ascsim_thread_clock(0); }
ASCSIM_FN void __trap() { AscendC::Trap(); }

namespace ascsim_glue {

/// The launch of a pure SIMT kernel.
template <class Bytes>
inline void configure(dim3 grid, dim3 block, Bytes dynamic_ub, void* stream) {
    const uint32_t extents[] = {grid.x, grid.y, grid.z, block.x, block.y, block.z};
    ascsim_configure_threads(extents, (int64_t)dynamic_ub);
    // No product of three extents that the chip takes is this large, so one that is cannot wrap around.
    const double blocks = 1.0 * grid.x * grid.y * grid.z;
    ascsim_configure_launch(static_cast<int64_t>(blocks < 1e18 ? blocks : 1e18), stream);
}

}  // namespace ascsim_glue
