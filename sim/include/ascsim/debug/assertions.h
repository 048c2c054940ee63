// The assertion macros. They depend on the user's macros and must outlast <cassert>'s, so they are not precompiled.
#pragma once

#include "ascsim/debug/debug.h"

#define ascendc_assert(condition, ...) ((condition) ? (void)0 : ::ascsim_api::fail_assertion(#condition, ##__VA_ARGS__))
#define ASSERT_MSG(...) ascendc_assert(__VA_ARGS__)
#undef assert
#define assert(...) ascendc_assert(__VA_ARGS__)

// A device build compiles these out, and some kernels hold conditions in them that are false there, or do not compile.
#if defined(ASCENDC_CPU_DEBUG) || defined(__CCE_KT_TEST__) || defined(ASCENDC_DEBUG)
#define ASSERT(condition) ascendc_assert(condition)
#define ASCENDC_ASSERT(condition, ...) ascendc_assert(condition);
#define ASCENDC_DEBUG_ASSERT(condition, ...) ascendc_assert(condition)
#else
#define ASSERT(...)
#define ASCENDC_ASSERT(...)
#define ASCENDC_DEBUG_ASSERT(...)
#endif
#define KERNEL_LOG(...)
#define DEBUG_CODE(...)

// They mark ranges for a tracing build of the vendor's tools. The whole launch is traced here.
#define TRACE_START(...)
#define TRACE_STOP(...)
