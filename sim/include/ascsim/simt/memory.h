// A thread's barriers, fences, atomics and cache hints.
#pragma once

#include "ascsim/buffers/ub_pointers.h"
#include "ascsim/simt/vector_types.h"

namespace ascsim_simt {

template <ascsim_abi::ThreadAtomic operation, typename T>
ASCSIM_FN Like<T> atomic(T* address, Like<T> value, Like<T> expected = {}) {
    static_assert(sizeof(T) >= 4 || !std::is_integral_v<T>,
                  "an atomic operation on integers requires a 32-bit or 64-bit type");
    return reinterpret<Like<T>>(ascsim_thread_atomic((void*)address, operation, kElementType<T>, sizeof(T),
                                                     reinterpret<uint64_t>(value), reinterpret<uint64_t>(expected)));
}

}  // namespace ascsim_simt

ASCSIM_FN void asc_syncthreads() { ascsim_thread_barrier(0); }
ASCSIM_FN void asc_threadfence() { ascsim_warp_call(ascsim_abi::WarpCall::Fence, 0, 0); }
ASCSIM_FN void asc_threadfence_block() { asc_threadfence(); }
ASCSIM_FN void __syncthreads() { asc_syncthreads(); }
ASCSIM_FN void __threadfence() { asc_threadfence(); }
ASCSIM_FN void __threadfence_block() { asc_threadfence(); }
ASCSIM_FN void asc_nop() { ascsim_thread_clock(15); }

// Each has the documented name, the older one in AscendC::Simt, and the device compiler's own.
#define ASCSIM_ATOMIC(name, Operation, Older)                                                  \
    template <typename T>                                                                      \
    ASCSIM_FN ascsim_simt::Like<T> asc_atomic_##name(T* address, ascsim_simt::Like<T> value) { \
        return ascsim_simt::atomic<ascsim_abi::ThreadAtomic::Operation>(address, value);       \
    }                                                                                          \
    namespace AscendC::Simt {                                                                  \
    template <typename T>                                                                      \
    ASCSIM_FN ascsim_simt::Like<T> Atomic##Older(T* address, ascsim_simt::Like<T> value) {     \
        return asc_atomic_##name(address, value);                                              \
    }                                                                                          \
    }                                                                                          \
    namespace ascsim_implied {                                                                 \
    template <typename T>                                                                      \
    ASCSIM_FN ascsim_simt::Like<T> atomic##Older(T* address, ascsim_simt::Like<T> value) {     \
        return asc_atomic_##name(address, value);                                              \
    }                                                                                          \
    }
ASCSIM_ATOMIC(add, Add, Add)
ASCSIM_ATOMIC(sub, Sub, Sub)
ASCSIM_ATOMIC(exch, Exchange, Exch)
ASCSIM_ATOMIC(max, Max, Max)
ASCSIM_ATOMIC(min, Min, Min)
ASCSIM_ATOMIC(inc, Inc, Inc)
ASCSIM_ATOMIC(dec, Dec, Dec)
ASCSIM_ATOMIC(and, And, And)
ASCSIM_ATOMIC(or, Or, Or)
ASCSIM_ATOMIC(xor, Xor, Xor)
#undef ASCSIM_ATOMIC

template <typename T>
ASCSIM_FN ascsim_simt::Like<T> asc_atomic_cas(T* address, ascsim_simt::Like<T> compare, ascsim_simt::Like<T> value) {
    return ascsim_simt::atomic<ascsim_abi::ThreadAtomic::CompareAndSwap>(address, value, compare);
}

/// The compiler's pass takes a non-temporal load for one that goes past the data cache.
template <typename T>
ASCSIM_THREAD_FN ascsim_simt::Like<T> asc_ldcg(T* address) {
    return __builtin_nontemporal_load(const_cast<ascsim_simt::Like<T>*>(address));
}
template <typename T>
ASCSIM_THREAD_FN ascsim_simt::Like<T> asc_ldca(T* address) {
    return *address;
}
template <typename T>
ASCSIM_THREAD_FN void asc_stcg(T* address, ascsim_simt::Like<T> value) {
    *address = value;
}
template <typename T>
ASCSIM_THREAD_FN void asc_stwt(T* address, ascsim_simt::Like<T> value) {
    *address = value;
}

ASCSIM_FN void asc_dcci_single(const volatile void* address) { ascsim_thread_invalidate((const void*)address); }
ASCSIM_FN void asc_dcci_entire(const volatile void* /*address*/) { ascsim_thread_invalidate(nullptr); }
ASCSIM_FN void __builtin_cce_dcci(const volatile void* address, uint64_t entire, uint64_t /*destination*/ = 0) {
    entire != 0 ? asc_dcci_entire(address) : asc_dcci_single(address);
}

ASCSIM_FN unsigned __isGlobal(const void* pointer) { return ascsim_thread_space(pointer) == ascsim_abi::Space::Gm; }
ASCSIM_FN unsigned __isUbuf(const void* pointer) { return ascsim_thread_space(pointer) == ascsim_abi::Space::Ub; }
ASCSIM_FN unsigned __isLocal(const void* pointer) {
    return pointer != nullptr && ascsim_thread_space(pointer) == ascsim_abi::Space::None;
}
ASCSIM_FN size_t __cvta_generic_to_global(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
ASCSIM_FN size_t __cvta_generic_to_local(const void* pointer) { return reinterpret_cast<size_t>(pointer); }
ASCSIM_FN size_t __cvta_generic_to_ubuf(const void* pointer) {
    return reinterpret_cast<size_t>(pointer) - ascsim_api::ub_address(0);
}
ASCSIM_FN void* __cvta_global_to_generic(size_t bits) { return reinterpret_cast<void*>(bits); }
ASCSIM_FN void* __cvta_local_to_generic(size_t bits) { return reinterpret_cast<void*>(bits); }
ASCSIM_FN void* __cvta_ubuf_to_generic(size_t bits) { return reinterpret_cast<void*>(ascsim_api::ub_address(bits)); }
