// The choice, at run time, between the host's widest vector instructions and portable code that gives the same bits.
#pragma once

namespace ascsim {

/// Whether AVX2 and F16C are used. It starts as true where the host has both, and may be set to false.
bool& wide_simd_enabled();

#if defined(__x86_64__)
#define ASCSIM_WIDE_SIMD __attribute__((target("avx2,f16c")))
#else
#define ASCSIM_WIDE_SIMD
#endif

template <class Loop>
ASCSIM_WIDE_SIMD __attribute__((flatten)) void run_wide(Loop loop) {
    loop();
}

/// Runs a loop that the compiler can vectorise, in the widest form that the host has.
template <class Loop>
void run_vectorised(Loop loop) {
    if (wide_simd_enabled()) return run_wide(loop);
    loop();
}

}  // namespace ascsim
