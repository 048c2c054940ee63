// The manual's rules for buffers, tensors, synchronisation and debugging.
#pragma once

#include "../isa/rule.h"

namespace ascsim::rules {

// TPipe, pools and queues.

inline constexpr CallRule kOnePipe{
    .calls = "TPipe::InitBuffer TPipe::InitBufPool",
    .text = "only one TPipe may hold buffers at a time",
    .hint =
        "both would allocate the same addresses and event ids: reuse the first TPipe, or Destroy it before this line"};
inline constexpr CallRule kPipeBuffers{.calls = "TPipe::InitBuffer",
                                       .text = "the number of buffers in a TPipe",
                                       .allowed = {.high = 64},
                                       .hint = "take several tensors from one TBuf with GetWithOffset"};
inline constexpr CallRule kVectorFunctionStack{
    .calls = "TPipe::InitBuffer TPipe::InitBufPool",
    .text =
        "buffers must not use the top 8 KiB of UB, which is reserved for the stack of vector functions and for the API",
    .effect = Effect::Harmless,
    .kind = FaultKind::LocalOutOfBounds,
    .only_on = {Family::Ascend950},
    .hint = "use at most 248 KiB, unless the kernel is built with the options that release the reserved space"};
inline constexpr CallRule kPoolBuffers{
    .calls = "TBufPool::InitBuffer",
    .text = "a TBufPool must not allocate more buffers than its bufIDSize",
    .hint =
        "a further buffer overwrites the pool's own state; raise its second template argument, which is 4 by default"};
inline constexpr CallRule kPoolIdSize{.calls = "TPipe::InitBufPool TBufPool::InitBufPool",
                                      .text = "the new pool's bufIDSize",
                                      .allowed = {.high = 16},
                                      .effect = Effect::Harmless};
inline constexpr CallRule kPoolIsSetUp{.calls = "TBufPool::InitBuffer TBufPool::InitBufPool",
                                       .text = "the TBufPool must first be initialised with InitBufPool",
                                       .effect = Effect::Stops};
inline constexpr CallRule kPoolMemory{.calls = "TBufPool::InitBuffer TBufPool::InitBufPool",
                                      .text = "the position must be in the same memory as the TBufPool",
                                      .effect = Effect::Stops};
inline constexpr CallRule kConfiguredBuffers{
    .calls = "TPipe::InitBuffer TBufPool::InitBuffer",
    .text = "num and len must match the queue's TQueConfig, if it specifies them",
    .effect = Effect::Harmless,
    .hint = "with a bufferNumber of 1 the chip uses only the queue's first buffer"};
inline constexpr CallRule kSpillToL1{.calls = "TPipe::InitSpmBuffer",
                                     .text = "the SPM buffer must be in GM",
                                     .effect = Effect::Stops,
                                     .only_on = {Family::AtlasA2, Family::Ascend310B},
                                     .hint = "use the form that takes a workspace"};
inline constexpr CallRule kSpillFits{.calls = "TPipe::WriteSpmBuffer",
                                     .text = "the copy must end within the bufferSize of InitSpmBuffer",
                                     .effect = Effect::Harmless,
                                     .hint = "the copy overwrites the data that follows in the workspace"};

// Tensors.

inline constexpr CallRule kElementMemory{.calls = "LocalTensor::GetValue LocalTensor::SetValue",
                                         .text = "the scalar unit can access a local tensor only if it is in UB",
                                         .effect = Effect::Stops};
inline constexpr CallRule kListExtent{.calls = "ListTensorDesc::Init",
                                      .text = "length and shapeSize must match the descriptor",
                                      .effect = Effect::Harmless,
                                      .hint = "omit the length and the count"};
inline constexpr CallRule kListIndex{.calls = "ListTensorDesc::GetDataPtr ListTensorDesc::GetDesc",
                                     .text = "index must be less than the length of the list",
                                     .effect = Effect::Stops,
                                     .hint = "GetSize() gives the length of the list"};
inline constexpr CallRule kShapeAddress{.calls = "ListTensorDesc::GetDesc",
                                        .text = "desc must have an array to receive the tensor's shape",
                                        .effect = Effect::Stops,
                                        .hint = "call SetShapeAddr first"};

// Ordering within a core.

inline constexpr CallRule kEventId{.calls = "SetFlag WaitFlag TQueSync::SetFlag TQueSync::WaitFlag",
                                   .text = "the event id must be from 0 to 7, or to 3 on the 910A",
                                   .effect = Effect::Stops};
inline constexpr CallRule kFlagPipes{.calls = "TQueSync::SetFlag TQueSync::WaitFlag",
                                     .text = "neither pipe of a flag may be PIPE_ALL",
                                     .effect = Effect::Stops};
inline constexpr CallRule kReleasedId{.calls = "TPipe::ReleaseEventID",
                                      .text = "id must be an event id",
                                      .effect = Effect::Harmless,
                                      .hint = "release only ids that AllocEventID returned"};
inline constexpr CallRule kScalarBarrier{
    .calls = "PipeBarrier",
    .text = "the pipe must not be PIPE_S",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend910A, Family::AtlasA2, Family::Ascend310P, Family::Ascend950},
    .hint = "remove the call, because the scalar unit always runs in program order"};
inline constexpr CallRule kIgnoredScalarBarrier{.calls = "PipeBarrier",
                                                .text = "the pipe must not be PIPE_S, which is an error on other chips",
                                                .effect = Effect::Harmless,
                                                .only_on = {Family::Ascend310B},
                                                .hint = kScalarBarrier.hint};

// Ordering between cores.

inline constexpr CallRule kHardwareFlags{.calls = "CrossCoreSetFlag CrossCoreWaitFlag NotifyEvent WaitEvent SyncAll",
                                         .text = "this chip has no hardware flags between cores",
                                         .effect = Effect::Stops,
                                         .only_on = {Family::Ascend910A, Family::Ascend310P, Family::Ascend310B},
                                         .hint = "use the SyncAll that takes a GM and a UB workspace"};
inline constexpr CallRule kCrossCoreMode{
    .calls = "CrossCoreSetFlag", .text = "modeId", .allowed = {0, 2}, .effect = Effect::Stops};
inline constexpr CallRule kCrossCoreModeOfPipes{.calls = "CrossCoreSetFlag CrossCoreWaitFlag",
                                                .text = "modeId must be 0, 1, 2 or 4",
                                                .effect = Effect::Stops,
                                                .only_on = {Family::Ascend950}};
inline constexpr CallRule kCrossCorePairId{
    .calls = "CrossCoreSetFlag CrossCoreWaitFlag",
    .text = "in mode 4, flagId must be below 16 on a vector core, and below 32 on a cube core",
    .effect = Effect::Stops,
    .only_on = {Family::Ascend950},
    .hint = "only the cube core adds 16 to the id, to address the second vector core"};
inline constexpr CallRule kCrossCoreOwnPipe{
    .calls = "CrossCoreSetFlag CrossCoreWaitFlag",
    .text = "the call does nothing with PIPE_ALL, or with a pipe of the other kind of core",
    .effect = Effect::Harmless,
    .only_on = {Family::Ascend950},
    .hint =
        "name a pipe of this core, or restrict the call to the other kind of core with ASCEND_IS_AIC or ASCEND_IS_AIV"};
inline constexpr CallRule kCrossCorePipe{.calls = "CrossCoreSetFlag NotifyEvent",
                                         .text = "the pipe must not be PIPE_S or PIPE_ALL",
                                         .effect = Effect::Stops,
                                         .hint = "name the pipe whose work the other core waits for"};
inline constexpr CallRule kCrossCoreId{
    .calls = "CrossCoreSetFlag CrossCoreWaitFlag NotifyEvent WaitEvent",
    .text = "flagId",
    .allowed = {0, 15},
    .effect = Effect::Harmless,
    .hint = "the chip uses only its low 4 bits, so it shares a counter with a lower id"};
inline constexpr CallRule kCrossCorePartner{
    .calls = "CrossCoreSetFlag NotifyEvent",
    .text = "a flag of mode 2 needs a kernel that starts both kinds of core",
    .effect = Effect::Harmless,
    .hint = "use KERNEL_TASK_TYPE_DEFAULT(KERNEL_TYPE_MIX_AIC_1_2), or mode 0 between cores of one kind"};
inline constexpr CallRule kSyncAllKinds{
    .calls = "SyncAll",
    .text = "isAIVOnly may be false only in a kernel that starts both kinds of core",
    .effect = Effect::Stops,
    .hint = "the cores would wait forever for the other kind of core; to synchronise vector cores, write SyncAll()"};
inline constexpr CallRule kBatchScheduling{
    .calls = "SyncAll CrossCoreSetFlag",
    .text = "an operator whose cores all wait for each other must ask for batch scheduling",
    .effect = Effect::Harmless,
    .hint =
        "it can deadlock if another stream runs at the same time; call context->SetScheduleMode(1) in the tiling "
        "function"};
inline constexpr CallRule kBatchSchedulingOnStreams{
    .calls = kBatchScheduling.calls,
    .text =
        "two concurrent kernels that each synchronise all their cores need batch scheduling, unless the chip has "
        "enough cores for both",
    .effect = Effect::Harmless,
    .hint = "each kernel may occupy cores that the other waits for: declare both with __schedmode__(1)"};
inline constexpr CallRule kBlocksAtOnce{
    .calls = "SyncAll IBSet IBWait InitDetermineComputeWorkspace WaitPreBlock NotifyNextBlock",
    .text = "with a workspace of flags, the launch must not have more blocks than the chip has cores",
    .effect = Effect::Stops,
    .hint = "the kernel would hang; launch fewer blocks, and give each block more work"};
inline constexpr CallRule kUsedCores{.calls = "SyncAll",
                                     .text = "usedCores must not exceed the vector cores that are launched",
                                     .effect = Effect::Stops,
                                     .hint = "the cores would wait forever for a core that does not run"};
inline constexpr CallRule kBarrierScratch{.calls = "SyncAll InitDetermineComputeWorkspace",
                                          .text = "ubWorkspace must have 32 bytes for each core",
                                          .effect = Effect::Harmless,
                                          .hint = "on the chip, the call overwrites the data that follows ubWorkspace"};
inline constexpr CallRule kFlagBlock{.calls = "IBSet IBWait",
                                     .text = "blockIdx must be the index of a core that is launched",
                                     .effect = Effect::Harmless,
                                     .hint = "a larger index refers to the flag of another eventID"};
inline constexpr CallRule kGroupIndex{.calls = "GroupBarrier::Arrive GroupBarrier::Wait",
                                      .text = "the index must be less than the size of its group",
                                      .effect = Effect::Stops};
inline constexpr CallRule kAsyncEngine{.calls = "Async",
                                       .text = "this chip has no separate cube and vector cores to choose between",
                                       .effect = Effect::Stops,
                                       .only_on = kHardwareFlags.only_on,
                                       .hint = "call the function directly"};

// Modes that outlive a kernel.

inline constexpr CallRule kAtomicTurnedOff{
    .calls = "SetAtomicAdd SetAtomicMax SetAtomicMin",
    .text = "the atomic mode must be turned off before the kernel ends",
    .effect = Effect::Harmless,
    .kind = FaultKind::StateLeftOn,
    .hint = "call SetAtomicNone() after the last atomic copy, or the next kernel's stores may be atomic too"};
inline constexpr CallRule kCounterTurnedOff{.calls = "SetMaskCount",
                                            .text = "the counter mode must be turned off before the kernel ends",
                                            .effect = Effect::Harmless,
                                            .kind = FaultKind::StateLeftOn,
                                            .hint =
                                                "call SetMaskNorm() after the last call in counter mode, or the next "
                                                "kernel's masks may be interpreted as counts"};
inline constexpr CallRule kLoopModeTurnedOff{
    .calls = "SetLoopModePara",
    .text = "loop mode must be turned off before the kernel ends",
    .effect = Effect::Harmless,
    .kind = FaultKind::StateLeftOn,
    .only_on = {Family::Ascend950},
    .hint = "call ResetLoopModePara after the last looped copy, or the next kernel's copies may loop too"};

// The core's state.

inline constexpr CallRule kArchVersionAbsent{.calls = "GetArchVersion",
                                             .text = "the call does nothing on this chip",
                                             .effect = Effect::Skipped,
                                             .only_on = {Family::Ascend310B, Family::Ascend910A},
                                             .hint = "use the macro __NPU_ARCH__"};

// Debugging.

inline constexpr CallRule kDumpMemory{
    .calls = "DumpTensor DumpAccChkPoint",
    .text = "the tensor must be in UB, L1, L0C or GM, or on the 950 in a table of the cube",
    .effect = Effect::Harmless,
    .hint = "the chip prints nothing for it"};
inline constexpr CallRule kDumpBytes{.calls = "DumpTensor DumpAccChkPoint",
                                     .text = "the bytes of one dump",
                                     .allowed = {.high = 30720},
                                     .effect = Effect::Harmless,
                                     .hint = "with its default settings, the chip prints nothing for a larger dump"};

}  // namespace ascsim::rules
