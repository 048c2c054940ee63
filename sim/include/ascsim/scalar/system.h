// Where a kernel runs and what it was given: block numbers, the workspace and the core's state.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/cube/issue.h"
#include "ascsim/scalar/control.h"

// Variables rather than macros, because kernels also declare locals of these names.
extern const int64_t block_idx __asm__("ascsim_block_idx");
extern const int64_t block_num __asm__("ascsim_block_num");

namespace ascsim_api {

ASCSIM_FN int64_t constant(Register which) { return static_cast<int64_t>(ascsim_get_register(which)); }

}  // namespace ascsim_api

ASCSIM_FN int64_t get_block_idx() { return ascsim_block_idx; }
ASCSIM_FN int64_t get_block_num() { return ascsim_block_num; }
ASCSIM_FN int64_t get_subblockid() { return ascsim_api::constant(ascsim_abi::Register::SubBlockIdx); }
ASCSIM_FN int64_t get_subblockdim() { return ascsim_api::constant(ascsim_abi::Register::SubBlockNum); }

ASCSIM_FN __gm__ uint8_t* GetSysWorkSpacePtr() {
    return reinterpret_cast<uint8_t*>(ascsim_get_register(ascsim_abi::Register::SystemWorkspace));
}

ASCSIM_FN void SetSysWorkSpacePtr(__gm__ uint8_t* workspace) {
    ascsim_set_register(ascsim_abi::Register::SystemWorkspace, reinterpret_cast<uint64_t>(workspace));
}

/// Where the runtime put the launch's arguments. It does not document their layout.
ASCSIM_FN int64_t get_para_base() {
    ascsim_api::unsupported("get_para_base");
    return 0;
}

namespace AscendC {

ASCSIM_FN int64_t GetBlockIdx() { return ascsim_api::constant(ascsim_abi::Register::BlockIdx); }
ASCSIM_FN int64_t GetBlockNum() { return get_block_num(); }
ASCSIM_FN int64_t GetSubBlockIdx() { return get_subblockid(); }
ASCSIM_FN int64_t GetSubBlockNum() { return get_subblockdim(); }
ASCSIM_FN int64_t GetTaskRatio() { return ascsim_api::constant(ascsim_abi::Register::TaskRatio); }
ASCSIM_FN int64_t GetBlockIdxImpl() { return GetBlockIdx(); }
ASCSIM_FN int64_t GetSubBlockIdxImpl() { return GetSubBlockIdx(); }
ASCSIM_FN int64_t GetTaskRationImpl() { return GetTaskRatio(); }
ASCSIM_FN int64_t GetTaskRation() { return GetTaskRatio(); }
/// Ticks of the system clock: 50 MHz, or 1 GHz on the 950.
ASCSIM_FN int64_t GetSystemCycle() { return ascsim_api::constant(ascsim_abi::Register::SystemCycle); }
/// Its digits are hexadecimal: 0x220 on an Atlas A2.
ASCSIM_FN void GetArchVersion(uint32_t& coreVersion) {
    if (!ascsim_api::hold(ascsim::rules::kArchVersionAbsent, "GetArchVersion", false)) return;
    coreVersion = __CCE_AICORE__ / 100 << 8 | __CCE_AICORE__ / 10 % 10 << 4 | __CCE_AICORE__ % 10;
}
constexpr int16_t GetDataBlockSizeInBytes() { return ONE_BLK_SIZE; }

/// This core's slice of an array that gives each block `count` elements.
template <typename T>
ASCSIM_FN __gm__ uint8_t* ParamOffset(__gm__ uint8_t* address, int64_t count) {
    return reinterpret_cast<uint8_t*>(reinterpret_cast<T*>(address) + get_block_idx() * count);
}

using ::GetSysWorkSpacePtr;

ASCSIM_FN void SetSysWorkspaceForce(__gm__ uint8_t* workspace) { SetSysWorkSpacePtr(workspace); }
ASCSIM_FN void SetSysWorkspace(__gm__ uint8_t* workspace) {
    if (GetSysWorkSpacePtr() == nullptr) SetSysWorkspaceForce(workspace);
}
ASCSIM_FN __gm__ uint8_t* GetUserWorkspace(__gm__ uint8_t* workspace) {
    return workspace + ascsim_api::constant(ascsim_abi::Register::UserWorkspaceOffset);
}

ASCSIM_FN void InitSocState() {
    SetAtomicNone();
    if (ascsim_api::kInRegisters) set_ctrl(ascsim_api::kLimits.control | (get_ctrl() & 1LL << ascsim_api::kInfNanBit));
    if (ascsim_api::kFeatures.init_resets_only_atomics) return;
    if (g_coreType == AIC) {
        ascsim_api::set_cube_register(ascsim_api::CubeRegister::LoadPadding, 0);
        ascsim_api::set_cube_register(ascsim_api::CubeRegister::LoadBoundary, 0);
    }
    ascsim_set_register(ascsim_abi::Register::MaskIsCounter, 0);
    ascsim_set_register(ascsim_abi::Register::MaskLow, ~0ULL);
    ascsim_set_register(ascsim_abi::Register::MaskHigh, ~0ULL);
}

enum class EngineType : int32_t { AIC = AscendC::AIC, AIV = AscendC::AIV };

/// Calls a function on one kind of core only.
template <EngineType engine, auto funPtr, class... Args>
ASCSIM_FN void Async(Args... args) {
    ascsim_api::hold(ascsim::rules::kAsyncEngine, "Async", ASCSIM_SPLIT_CORES);
    if constexpr (g_coreType == static_cast<int32_t>(engine)) funPtr(args...);
}

}  // namespace AscendC
