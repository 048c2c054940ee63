// The host calls of the vendor's CPU twin. Here they launch on the simulated chip, as <<<>>> does.
#pragma once

#include "../core/launch_glue.h"

extern "C" {
/// Device memory that host code reads and writes directly. It starts as zeros.
ASCSIM_EXPORT void* ascsim_shared_allocate(size_t size);
ASCSIM_EXPORT void ascsim_shared_free(void* pointer);
/// Like ascsim_configure_launch, for a kernel that can also read the host's memory.
ASCSIM_EXPORT void ascsim_configure_twin_launch(int64_t block_dim);
/// Gives the cores of each block to the later launches of entries that declare no type. Zeros leave it to deduction.
ASCSIM_EXPORT void ascsim_set_kernel_mode(int cube_cores, int vector_cores);
}

enum class KernelMode { MIX_MODE, AIC_MODE, AIV_MODE };

namespace AscendC {

using ::KernelMode;

inline void* GmAlloc(size_t size) { return ascsim_shared_allocate(size); }
inline void GmFree(void* ptr) { ascsim_shared_free(ptr); }
inline void SetKernelMode(KernelMode mode) {
    ascsim_set_kernel_mode(mode == KernelMode::AIC_MODE ? 1 : 0, mode == KernelMode::AIV_MODE ? 1 : 0);
}

}  // namespace AscendC

#define ICPU_SET_TILING_KEY(key) (ascsim_tiling_key = (key))

#define ICPU_RUN_KF(kernel, blocks, ...) \
    (::ascsim_configure_twin_launch(static_cast<int64_t>(blocks)), kernel(__VA_ARGS__))
