// Macros that a kernel may set before it includes the API, and those that follow from them. They are not precompiled.
#pragma once

#include "ascsim/core/types.h"

/// Kernels set it to 0 to make their tensors smaller. Ours always have room for a shape.
#ifndef K_MAX_SHAPE_DIM
#define K_MAX_SHAPE_DIM 8
#endif
#define ASCENDC_SHAPE(dims, ...) \
    dims, (const uint32_t[]) { __VA_ARGS__ }

#ifndef QBUF_MAX_LEN
#define QBUF_MAX_LEN 64
#endif
#ifndef ONE_CORE_DUMP_SIZE
#define ONE_CORE_DUMP_SIZE (1024 * 1024)
#endif

#if ASCSIM_SPLIT_CORES && !defined(KFC_L1_RESERVER_SIZE)
#define KFC_L1_RESERVER_SIZE 128
#endif
#if ASCSIM_SPLIT_CORES && defined(ASCSIM_CORE_CUBE)
#define SPLIT_CORE_CUBE
#elif ASCSIM_SPLIT_CORES
#define SPLIT_CORE_VEC
#endif
#define ASCEND_IS_AICORE constexpr(ascsim_api::kFeatures.has_extra_vector_cores)

/// An operator's build options choose among these modes.
#define IMPL_MODE_IS(mode) constexpr(impl_mode::mode == 1)
namespace impl_mode {
#ifdef SUPPORT_OUT_OF_BOUND_INDEX_
constexpr uint64_t SUPPORT_OUT_OF_BOUND_INDEX = 1;
#else
constexpr uint64_t SUPPORT_OUT_OF_BOUND_INDEX = 0;
#endif
#ifdef ENABLE_FLOAT32_EXECUTION_
constexpr uint64_t ENABLE_FLOAT32_EXECUTION = 1;
#else
constexpr uint64_t ENABLE_FLOAT32_EXECUTION = 0;
#endif
#ifdef ENABLE_HI_FLOAT32_EXECUTION_
constexpr uint64_t ENABLE_HI_FLOAT32_EXECUTION = 1;
#else
constexpr uint64_t ENABLE_HI_FLOAT32_EXECUTION = 0;
#endif
#ifdef KEEP_FP16_
constexpr uint64_t KEEP_FP16 = 1;
#else
constexpr uint64_t KEEP_FP16 = 0;
#endif
}  // namespace impl_mode
