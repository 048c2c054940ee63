// The C API's calls for the scalar unit: its place in the launch, flags, caches and bit counts.
#pragma once

#include "ascsim/c_api/forms.h"

ASCSIM_FN void asc_init() {
    if (ascsim_api::kInRegisters) return AscendC::InitSocState();
    if ASCEND_IS_NOT_AIC {
        set_atomic_none();
        set_mask_norm();
        AscendC::ResetMask();
    }
}

ASCSIM_FN int64_t asc_get_block_idx() { return get_block_idx(); }
ASCSIM_FN int64_t asc_get_block_num() { return get_block_num(); }
ASCSIM_FN int64_t asc_get_sub_block_id() { return get_subblockid(); }
ASCSIM_FN int64_t asc_get_sub_block_num() { return get_subblockdim(); }
ASCSIM_FN int64_t asc_get_system_cycle() { return get_sys_cnt(); }
ASCSIM_FN int64_t asc_get_ctrl() { return get_ctrl(); }
ASCSIM_FN void asc_set_ctrl(uint64_t config) { set_ctrl(config); }
ASCSIM_FN int64_t asc_get_ffts_base_addr() { return get_ffts_base_addr(); }
ASCSIM_FN void asc_set_ffts_base_addr(uint64_t config) { set_ffts_base_addr(config); }
ASCSIM_FN uint64_t asc_get_phy_buf_addr(uint64_t offset) { return get_imm(offset); }
ASCSIM_FN void asc_get_arch_ver(uint32_t& version) { AscendC::GetArchVersion(version); }

namespace ascsim_api {

/// The vector pipe and the other copy engine wait for this engine, and so does the engine itself.
ASCSIM_FN void wait_for_engine(pipe_t engine, pipe_t other, int32_t id) {
    set_flag(engine, other, id);
    set_flag(engine, PIPE_V, id);
    wait_flag(engine, other, id);
    wait_flag(engine, PIPE_V, id);
    pipe_barrier(engine);
}

}  // namespace ascsim_api

ASCSIM_FN void asc_sync() { pipe_barrier(PIPE_ALL); }
ASCSIM_FN void asc_sync_vec() { pipe_barrier(PIPE_ALL); }
ASCSIM_FN void asc_sync_mte2(int id) { ascsim_api::wait_for_engine(PIPE_MTE2, PIPE_MTE3, id); }
ASCSIM_FN void asc_sync_mte3(int id) { ascsim_api::wait_for_engine(PIPE_MTE3, PIPE_MTE2, id); }
ASCSIM_FN void asc_sync_pipe(pipe_t pipe) { pipe_barrier(pipe); }
ASCSIM_FN void asc_sync_notify(pipe_t from, pipe_t to, int32_t id) { set_flag(from, to, id); }
ASCSIM_FN void asc_sync_wait(pipe_t from, pipe_t to, int32_t id) { wait_flag(from, to, id); }
ASCSIM_FN void asc_sync_data_barrier(mem_dsb_t scope) { dsb(scope); }

/// `mode` is that of CrossCoreSetFlag.
#define ASCSIM_C_FLAGS(scope, mode)                                      \
    ASCSIM_FN void asc_sync_##scope##_arrive(pipe_t pipe, uint16_t id) { \
        ffts_cross_core_sync(pipe, AscendC::GetffstMsg(mode, id));       \
    }                                                                    \
    ASCSIM_FN void asc_sync_##scope##_wait(pipe_t pipe, uint16_t id) {   \
        ascsim_cross_core_wait_in(mode, ascsim_api::pipe_of(pipe), id);  \
    }
ASCSIM_C_FLAGS(inter, 0)
ASCSIM_C_FLAGS(subblock, 1)
ASCSIM_C_FLAGS(block, 2)
#undef ASCSIM_C_FLAGS

ASCSIM_FN void asc_dcci_single(__gm__ void* address) { dcci(address, SINGLE_CACHE_LINE); }
ASCSIM_FN void asc_dcci_entire_out() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_OUT); }
ASCSIM_FN void asc_dcci_entire_all() { dcci(nullptr, ENTIRE_DATA_CACHE, CACHELINE_ALL); }
ASCSIM_FN void asc_datacache_preload(__gm__ uint64_t* address, int64_t offset) { dc_preload(address, offset); }
ASCSIM_FN void asc_icache_preload(const void* /*address*/, int64_t length) { AscendC::ICachePreLoad(length); }
ASCSIM_FN int64_t asc_get_icache_preload_status() { return AscendC::GetICachePreloadStatus(); }

constexpr int64_t asc_clz(uint64_t value) { return clz(value); }
constexpr int64_t asc_ffs(uint64_t value) { return sff1(value); }
constexpr int64_t asc_ffz(uint64_t value) { return sff0(value); }
constexpr int64_t asc_popc(uint64_t value) { return bcnt1(value); }
constexpr int64_t asc_zero_bits_cnt(uint64_t value) { return bcnt0(value); }
constexpr int64_t asc_sflbits(int64_t value) { return sflbits(value); }
constexpr uint64_t asc_set_nthbit(uint64_t bits, int64_t place) { return sbitset1(bits, place); }
constexpr uint64_t asc_clear_nthbit(uint64_t bits, int64_t place) { return sbitset0(bits, place); }
