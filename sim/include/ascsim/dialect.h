// What the device compiler has built in: the qualifiers and the kernel types. Every kernel gets this file first.
// Qualifiers become annotations, which the simulator's front end reads.
#pragma once

#define __global__ __attribute__((annotate("ascsim.global")))
#define __aicore__ __attribute__((annotate("ascsim.aicore")))
#define __aicpu__
#ifdef ASCSIM_VECTOR_FUNCTIONS
#define __simd_vf__ __aicore__ __attribute__((annotate("ascsim.simd_vf")))
#define __simd_callee__ __aicore__
#define __no_simd_vf_fusion__
#endif
#define __vector__ __attribute__((annotate("ascsim.mix", 0, 1)))
#define __cube__ __attribute__((annotate("ascsim.mix", 1, 0)))
#define __mix__(cube, vector) __attribute__((annotate("ascsim.mix", cube, vector)))
#define __schedmode__(mode) __attribute__((annotate("ascsim.schedmode", mode)))
// The attribute leaves the type as it is, and the front end counts it. Two would not do: `__gm__ GM_ADDR` has as many.
#define __gm__ __attribute__((noderef))
#define __ubuf__ __attribute__((noderef, noderef, noderef))
#define __kfc_workspace__ __attribute__((annotate("ascsim.workspace")))

// An assertion may stand in a function or outside. Its second operand says whether the type is for this tiling key.
#define ASCSIM_TASK_TYPE(applies, scope, type) static_assert(true || (applies), "ascsim." scope " " #type);
#define KERNEL_TASK_TYPE_DEFAULT(type) ASCSIM_TASK_TYPE(true, "default", type)
#define KERNEL_TASK_TYPE(key, type) ASCSIM_TASK_TYPE(TILING_KEY_VAR == (key), "key", type)

// It tells the toolkit that the kernel has a deterministic variant, and leaves no code.
#define ENABLE_DETERMINISTIC()

#define __host__
#define __host_aicore__ __aicore__
#define __forceinline__ inline
#define __local_mem__ __ubuf__
#define __cbuf__
#define __ca__
#define __cb__
#define __cc__
#define __fbuf__
#define __ssbuf__
#define __biasbuf__
#define __tiling_data_ptr__ __gm__
#define __in_pipe__(...)
#define __out_pipe__(...)
#define __inout_pipe__(...)
#define __sync_alias__
#define __sync_noalias__
#define __check_sync_alias__
// Every global is a core's own.
#define __BLOCK_LOCAL__
#define __WORKGROUP_LOCAL__

#define likely(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define unlikely(condition) __builtin_expect(static_cast<bool>(condition), 0)

#ifndef GM_ADDR
#define GM_ADDR __gm__ uint8_t*
#endif

#define UB_ADDR __ubuf__ uint8_t*
#define __disable_kernel_type_autoinfer__
#define ASCENDC_HOST __host__
#define ASCENDC_AICORE __aicore__
#define ASCENDC_HOST_AICORE __host_aicore__

enum KernelMetaType {
    KERNEL_TYPE_AIV_ONLY,
    KERNEL_TYPE_AIC_ONLY,
    KERNEL_TYPE_MIX_AIV_1_0,
    KERNEL_TYPE_MIX_AIC_1_0,
    KERNEL_TYPE_MIX_AIC_1_1,
    KERNEL_TYPE_MIX_AIC_1_2,
    KERNEL_TYPE_AICORE,
    KERNEL_TYPE_VECTORCORE,
    KERNEL_TYPE_MIX_AICORE,
    KERNEL_TYPE_MIX_VECTOR_CORE,
    KERNEL_TYPE_MAX
};

#include "ascsim/core/launch_glue.h"
#include "ascsim/core/tiling_macros.h"
