// The device compiler's built-in functions for the scalar unit, which kernels call in place of their documented twins.
#pragma once

#include "ascsim/core/cache.h"
#include "ascsim/core/debug.h"
#include "ascsim/vector/scalar.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

ASCSIM_FN void dcci(const volatile void* address, uint64_t entire, uint64_t /*destination*/ = CACHELINE_OUT) {
    ascsim_flush_cache(entire == ENTIRE_DATA_CACHE ? nullptr : const_cast<const void*>(address));
}
ASCSIM_FN void dsb(mem_dsb_t /*scope*/) { AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(); }

ASCSIM_FN void trap() { AscendC::Trap(); }
ASCSIM_FN int64_t get_sys_cnt() { return AscendC::GetSystemCycle(); }

// The operation and the type of an atomic copy are two settings.
#define ASCSIM_ATOMIC_MODE(name, mode)                                                                          \
    ASCSIM_FN void set_atomic_##name() {                                                                        \
        ascsim_set_register(ascsim_abi::Register::AtomicMode, static_cast<uint64_t>(ascsim_api::Atomic::mode)); \
    }
ASCSIM_ATOMIC_MODE(add, Add)
ASCSIM_ATOMIC_MODE(max, Max)
ASCSIM_ATOMIC_MODE(min, Min)
#undef ASCSIM_ATOMIC_MODE
ASCSIM_FN void set_atomic_none() { AscendC::SetAtomicNone(); }
ASCSIM_FN void set_atomic_f32() { AscendC::SetAtomicType<float>(); }
ASCSIM_FN void set_atomic_f16() { AscendC::SetAtomicType<half>(); }
ASCSIM_FN void set_atomic_bf16() { AscendC::SetAtomicType<bfloat16_t>(); }
ASCSIM_FN void set_atomic_s32() { AscendC::SetAtomicType<int32_t>(); }
ASCSIM_FN void set_atomic_s16() { AscendC::SetAtomicType<int16_t>(); }
ASCSIM_FN void set_atomic_s8() { AscendC::SetAtomicType<int8_t>(); }

ASCSIM_FN void set_mov_pad_val(uint64_t bits) { AscendC::SetPadValue(static_cast<uint32_t>(bits)); }

constexpr uint64_t sbitset0(uint64_t value, int64_t bit) { return value & ~(1ULL << (bit & 63)); }
constexpr uint64_t sbitset1(uint64_t value, int64_t bit) { return value | 1ULL << (bit & 63); }
constexpr int64_t bcnt0(uint64_t value) { return AscendC::GetBitCount<0>(value); }
constexpr int64_t bcnt1(uint64_t value) { return AscendC::GetBitCount<1>(value); }
constexpr int64_t sff0(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
constexpr int64_t sff1(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
