// The choice, at run time, between the host's widest vector instructions and portable code that gives the same bits.
#pragma once

namespace ascsim {

/// Whether AVX2 and F16C are used: where the host has both, unless $ASCSIM_PORTABLE_SIMD is set.
extern const bool kWideSimd;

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
    if (kWideSimd) return run_wide(loop);
    loop();
}

}  // namespace ascsim
