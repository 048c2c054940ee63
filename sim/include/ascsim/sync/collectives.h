// Communication between cards. ascsim has one card, so the calls compile, and are unsupported when they are reached.
#pragma once

#include "ascsim/core/call.h"

/// A method that takes any template arguments and any arguments, and ends the launch.
#define ASCSIM_UNSUPPORTED_METHOD(Result, Name, what)       \
    template <auto..., typename... Arguments>               \
    ASCSIM_FN Result Name(const Arguments&... /*unused*/) { \
        ascsim_api::unsupported(what);                      \
        return Result();                                    \
    }
#define ASCSIM_HCCL(Result, Name) ASCSIM_UNSUPPORTED_METHOD(Result, Name, "Hccl::" #Name ", which needs several cards,")

namespace AscendC {

using HcclHandle = int8_t;
constexpr HcclHandle INVALID_HANDLE_ID = -1;
constexpr uint32_t HCCL_GROUP_ID_0 = 0;
constexpr uint32_t HCCL_MAX_RANK_NUM = 32;
constexpr int32_t HCCL_SUCCESS = 0;
constexpr int32_t HCCL_FAILED = -1;

// clang-format off
enum class HcclCMDType {
    HCCL_CMD_INVALID, HCCL_CMD_BROADCAST, HCCL_CMD_ALLREDUCE, HCCL_CMD_REDUCE, HCCL_CMD_SEND, HCCL_CMD_RECEIVE,
    HCCL_CMD_ALLGATHER, HCCL_CMD_REDUCE_SCATTER, HCCL_CMD_ALLTOALLV, HCCL_CMD_ALLTOALLVC, HCCL_CMD_ALLTOALL,
    HCCL_CMD_GATHER, HCCL_CMD_SCATTER, HCCL_CMD_BATCH_SEND_RECV, HCCL_CMD_BATCH_PUT, HCCL_CMD_BATCH_GET,
    HCCL_CMD_ALLGATHER_V, HCCL_CMD_REDUCE_SCATTER_V, HCCL_CMD_BATCH_WRITE, HCCL_CMD_HALF_ALLTOALLV = 20, HCCL_CMD_ALL
};
enum HcclDataType {
    HCCL_DATA_TYPE_INT8, HCCL_DATA_TYPE_INT16, HCCL_DATA_TYPE_INT32, HCCL_DATA_TYPE_FP16, HCCL_DATA_TYPE_FP32,
    HCCL_DATA_TYPE_INT64, HCCL_DATA_TYPE_UINT64, HCCL_DATA_TYPE_UINT8, HCCL_DATA_TYPE_UINT16, HCCL_DATA_TYPE_UINT32,
    HCCL_DATA_TYPE_FP64, HCCL_DATA_TYPE_BFP16, HCCL_DATA_TYPE_INT128, HCCL_DATA_TYPE_HIF8 = 14, HCCL_DATA_TYPE_FP8E4M3,
    HCCL_DATA_TYPE_FP8E5M2, HCCL_DATA_TYPE_FP8E8M0, HCCL_DATA_TYPE_MXFP8, HCCL_DATA_TYPE_RESERVED = 255
};
enum class MC2_BUFFER_LOCATION {
    MC2_BUFFER_TYPE_DEFAULT, MC2_BUFFER_TYPE_OUTPUT, MC2_BUFFER_TYPE_WINDOW_IN, MC2_BUFFER_TYPE_WINDOW_OUT,
    MC2_BUFFER_TYPE_WORKSPACE, MC2_BUFFER_TYPE_INPUT, MC2_BUFFER_TYPE_COMMOUT, MC2_BUFFER_TYPE_END
};
// clang-format on
enum HcclReduceOp { HCCL_REDUCE_SUM, HCCL_REDUCE_PROD, HCCL_REDUCE_MAX, HCCL_REDUCE_MIN, HCCL_REDUCE_RESERVED };
enum HcclServerType { HCCL_SERVER_TYPE_AICPU, HCCL_SERVER_TYPE_CCU = 5, HCCL_SERVER_TYPE_END };
enum class ScopeType : uint8_t { ALL, QUEUE, BLOCK, INVALID_TYPE };
enum class CoreType : uint8_t { DEFAULT, ON_AIV, ON_AIC };
struct HcclServerConfig {
    CoreType type;
    int64_t blockId;
};
inline constexpr HcclServerConfig DEFAULT_CFG{CoreType::DEFAULT, 0};

template <HcclServerType serverType = HCCL_SERVER_TYPE_AICPU, const auto& config = DEFAULT_CFG>
class Hccl {
    using Window = uint8_t*;

public:
    ASCSIM_HCCL(void, Init)
    ASCSIM_HCCL(void, InitV2)
    ASCSIM_HCCL(int32_t, SetCcTiling)
    ASCSIM_HCCL(int32_t, SetCcTilingV2)
    ASCSIM_HCCL(HcclHandle, AllReduce)
    ASCSIM_HCCL(HcclHandle, AllGather)
    ASCSIM_HCCL(HcclHandle, ReduceScatter)
    ASCSIM_HCCL(HcclHandle, AlltoAll)
    ASCSIM_HCCL(HcclHandle, AlltoAllV)
    ASCSIM_HCCL(HcclHandle, AlltoAllvWrite)
    ASCSIM_HCCL(HcclHandle, BatchWrite)
    ASCSIM_HCCL(void, Commit)
    ASCSIM_HCCL(int32_t, Wait)
    ASCSIM_HCCL(int32_t, Query)
    ASCSIM_HCCL(int32_t, Iterate)
    ASCSIM_HCCL(void, InterHcclGroupSync)
    ASCSIM_HCCL(void, QueueBarrier)
    ASCSIM_HCCL(void, Finalize)
    ASCSIM_HCCL(Window, GetWindowsInAddr)
    ASCSIM_HCCL(Window, GetWindowsOutAddr)
    ASCSIM_HCCL(uint32_t, GetRankId)
    ASCSIM_HCCL(uint32_t, GetRankDim)
    ASCSIM_HCCL(uint16_t, GetQueueNum)
};

template <uint32_t index>
ASCSIM_FN __gm__ uint8_t* GetHcclContext() {
    ascsim_api::unsupported("GetHcclContext, which needs several cards,");
    return nullptr;
}
template <uint32_t index>
ASCSIM_FN void SetHcclContext(__gm__ uint8_t* /*context*/) {
    ascsim_api::unsupported("SetHcclContext, which needs several cards,");
}

// What a context points at. Kernels that reach other cards' memory themselves read these.
struct MemDetails {
    uint64_t size, addr;
    uint32_t key;
};
struct IbVerbsData {
    MemDetails remoteInput, remoteOutput, localInput, localOutput;
    uint8_t res[24];
};
struct HcclCombineOpParam {
    uint64_t workSpace, workSpaceSize;
    uint32_t rankId, rankNum;
    uint64_t winSize, windowsIn[HCCL_MAX_RANK_NUM], windowsOut[HCCL_MAX_RANK_NUM];
    uint8_t res[8328], multiFlag;
    __gm__ IbVerbsData* data;
};
namespace HcclContextDef {
struct HcclRankRelationResV2 {
    uint32_t remoteUsrRankId, remoteWorldRank;
    uint64_t windowsIn, windowsOut, windowsExp;
};
struct RemoteResPtr {
    HcclRankRelationResV2 *nextHostPtr, *nextDevicePtr;
};
struct HcclOpResParam {
    uint64_t workSpace, workSpaceSize;
    uint32_t rankId, rankNum;
    uint64_t winSize, localWindowsIn, localWindowsOut;
    char hcomId[128];
    uint64_t winExpSize, localWindowsExp;
    uint32_t rWinStart;
};
}  // namespace HcclContextDef

}  // namespace AscendC

#undef ASCSIM_HCCL
