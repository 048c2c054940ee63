// The device compiler's built-in functions for the scalar unit, which kernels call in place of the documented calls.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/debug/debug.h"
#include "ascsim/scalar/cache.h"
#include "ascsim/vector/scalar.h"

enum cache_line_t { SINGLE_CACHE_LINE, ENTIRE_DATA_CACHE };
enum dcci_dst_t { CACHELINE_ALL, CACHELINE_UB, CACHELINE_OUT, CACHELINE_ATOMIC };
enum mem_dsb_t { DSB_ALL, DSB_DDR, DSB_UB, DSB_SEQ };

/// Short names that host code may have too, as in std::dec. They are found only if nothing else has them.
namespace ascsim_implied {

enum addr_cal_mode_t { inc, dec };
/// The values of a unit flag.
enum { UFMode0 = 0, UFMode2 = 2, UFMode3 = 3 };

}  // namespace ascsim_implied

ASCSIM_FN void dcci(const volatile void* address, uint64_t entire, uint64_t /*destination*/ = CACHELINE_OUT) {
    ascsim_flush_cache(entire == ENTIRE_DATA_CACHE ? nullptr : const_cast<const void*>(address));
}
ASCSIM_FN void dsb(mem_dsb_t /*scope*/) { AscendC::DataSyncBarrier<AscendC::MemDsbT::ALL>(); }

ASCSIM_FN void icache_preload(int64_t length) { AscendC::ICachePreLoad(length); }
ASCSIM_FN int64_t get_icache_prl_st() { return AscendC::GetICachePreloadStatus(); }
ASCSIM_FN void dc_preload(__gm__ uint64_t* address, int64_t offset) {
    ascsim_preload_cache(reinterpret_cast<const uint8_t*>(address) + offset);
}
template <typename T>
ASCSIM_FN T ld_dev(__gm__ T* address, int16_t offset) {
    return AscendC::ReadGmByPassDCache(reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(address) + offset));
}
template <typename T>
ASCSIM_FN void st_dev(AscendC::PrimT<T> value, __gm__ T* address, int16_t offset) {
    AscendC::WriteGmByPassDCache(reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(address) + offset), value);
}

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
ASCSIM_FN void set_atomic_f32() { ascsim_api::set_atomic_type(ascsim_api::kDType<float>); }
ASCSIM_FN void set_atomic_f16() { ascsim_api::set_atomic_type(ascsim_api::kDType<half>); }
ASCSIM_FN void set_atomic_bf16() { ascsim_api::set_atomic_type(ascsim_api::kDType<bfloat16_t>); }
ASCSIM_FN void set_atomic_s32() { ascsim_api::set_atomic_type(ascsim_api::kDType<int32_t>); }
ASCSIM_FN void set_atomic_s16() { ascsim_api::set_atomic_type(ascsim_api::kDType<int16_t>); }
ASCSIM_FN void set_atomic_s8() { ascsim_api::set_atomic_type(ascsim_api::kDType<int8_t>); }

ASCSIM_FN void set_mov_pad_val(uint64_t bits) { ascsim_api::set_pad_value(bits); }

constexpr uint64_t sbitset0(uint64_t value, int64_t bit) { return value & ~(1ULL << (bit & 63)); }
constexpr uint64_t sbitset1(uint64_t value, int64_t bit) { return value | 1ULL << (bit & 63); }
constexpr int64_t bcnt0(uint64_t value) { return AscendC::GetBitCount<0>(value); }
constexpr int64_t bcnt1(uint64_t value) { return AscendC::GetBitCount<1>(value); }
constexpr int64_t sff0(uint64_t value) { return AscendC::GetSFFValue<0>(value); }
constexpr int64_t sff1(uint64_t value) { return AscendC::GetSFFValue<1>(value); }
constexpr int64_t clz(uint64_t value) { return AscendC::CountLeadingZero(value); }
constexpr int32_t get_repeat_ceiling(int32_t count, int32_t step) { return AscendC::CeilDivision(count, step); }
constexpr int64_t sflbits(int64_t value) { return AscendC::CountBitsCntSameAsSignBit(value); }

#define ASCSIM_SCALAR_CAST(name, Result, mode) \
    ASCSIM_FN Result name(float value) { return AscendC::Cast<float, Result, AscendC::RoundMode::mode>(value); }
ASCSIM_SCALAR_CAST(conv_f322s32r, int32_t, CAST_RINT)
ASCSIM_SCALAR_CAST(conv_f322s32f, int32_t, CAST_FLOOR)
ASCSIM_SCALAR_CAST(conv_f322s32c, int32_t, CAST_CEIL)
ASCSIM_SCALAR_CAST(conv_f322s32a, int32_t, CAST_ROUND)
ASCSIM_SCALAR_CAST(conv_f322f16o, half, CAST_ODD)
#undef ASCSIM_SCALAR_CAST

// What a kernel may use of each memory.
constexpr uint64_t ASC_UB_SIZE = ascsim_api::kFeatures.hides_reserved_ub
                                     ? AscendC::TMP_UB_OFFSET
                                     : AscendC::TOTAL_UB_SIZE - ascsim_api::kLimits.message_bytes;
constexpr uint64_t ASC_L1_SIZE = ascsim_api::kLimits.l1_bytes - ascsim_api::kLimits.message_bytes;
constexpr uint64_t ASC_L0A_SIZE = AscendC::TOTAL_L0A_SIZE;
constexpr uint64_t ASC_L0B_SIZE = AscendC::TOTAL_L0B_SIZE;
constexpr uint64_t ASC_L0C_SIZE = AscendC::TOTAL_L0C_SIZE;
constexpr uint64_t ASC_BT_SIZE = ascsim_api::kUnits.bias_table ? 1024 : 0;
