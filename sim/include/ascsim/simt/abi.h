// The interface between the SIMT headers and the simulator.
#pragma once

#include "../abi.h"
#include "../isa/narrow_float.h"

namespace ascsim_abi {

struct Extent {
    uint32_t x;
    uint32_t y;
    uint32_t z;
};

struct ThreadPlace {
    Extent thread;
    Extent block;
    Extent threads;
    Extent blocks;
    uint32_t rank;
};

/// `Shuffle` takes the source's lane as its argument, and the reductions take a DType.
enum class WarpCall : uint8_t { Ballot, Shuffle, Sum, Max, Min, Fence };
enum class ThreadAtomic : uint8_t { Add, Sub, Max, Min, Inc, Dec, And, Or, Xor, Exchange, CompareAndSwap };

}  // namespace ascsim_abi

extern "C" {

/// That of the thread which is running.
ASCSIM_EXPORT extern ascsim_abi::ThreadPlace ascsim_thread_place;

/// Queues a function on the vector pipe, with a copy of its arguments.
ASCSIM_EXPORT void ascsim_start_threads(void (*function)(void* arguments), const void* arguments, uint64_t bytes,
                                        uint32_t x, uint32_t y, uint32_t z);

/// Waits for the thread's aligned group of this many threads, or for the whole block if that is zero.
ASCSIM_EXPORT void ascsim_thread_barrier(uint32_t group);
/// Waits for the other lanes that make the same call.
ASCSIM_EXPORT uint64_t ascsim_warp_call(ascsim_abi::WarpCall call, uint64_t value, uint32_t argument);
/// Gives the old bits. `bytes` covers two elements of a packed type. The scalar unit may call it too.
ASCSIM_EXPORT uint64_t ascsim_thread_atomic(void* pointer, ascsim_abi::ThreadAtomic operation, ascsim_abi::DType type,
                                            uint32_t bytes, uint64_t value, uint64_t expected);
/// Gives the result of the scalar unit's atomic back, and tells the checks that the kernel uses it. It is declared
/// const so that the optimiser removes the call if the kernel does not.
ASCSIM_EXPORT __attribute__((const)) uint64_t ascsim_atomic_result(uint64_t bits) noexcept;
/// Drops the line at a pointer from the threads' data cache, or all lines for null.
ASCSIM_EXPORT void ascsim_thread_invalidate(const void* pointer);
ASCSIM_EXPORT uint64_t ascsim_thread_clock(uint32_t idle_cycles);
ASCSIM_EXPORT ascsim_abi::Space ascsim_thread_space(const void* pointer);

/// Converts bits between element types; between equal ones it rounds to an integer. `hybrid` is for hifloat8.
ASCSIM_EXPORT __attribute__((const)) uint64_t ascsim_simt_convert(uint64_t bits, ascsim_abi::DType from,
                                                                  ascsim_abi::DType to, ascsim::Rounding mode,
                                                                  bool saturates, bool hybrid);
/// Rounds a result to half or bfloat16.
ASCSIM_EXPORT __attribute__((const)) uint64_t ascsim_simt_narrow(double value, ascsim_abi::DType to);
}
