// An operator library's own declarations of the closed library's matmul tilings.
// It is not linted, since it needs their header.
#pragma once

#if __has_include("op_host/op_cache_tiling.h")
#include "op_host/op_cache_tiling.h"
#else
#include "op_cache_tiling.h"
#endif

#ifdef NN_ENABLE_DLOPEN_LEGACY
#define ASCSIM_CACHE_TILING_NAMESPACE Ops::NN
#else
#define ASCSIM_CACHE_TILING_NAMESPACE optiling
#endif
