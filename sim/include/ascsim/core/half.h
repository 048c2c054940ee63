// The device compiler's 16-bit floating-point types. Clang needs -fnative-half-type and
// -fnative-half-arguments-and-returns for them, so that each operation rounds to half and functions can take one.
#pragma once

using half = __fp16;
#ifndef bfloat16_t  // See api.h.
using bfloat16_t = __bf16;
#endif
