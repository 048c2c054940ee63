# The language and the compiler flags, which tests/portability builds with too.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Contraction would make values depend on whether the host has fused multiply-add.
set(ascsim_flags -Wall -Wextra -Wpedantic -Wno-missing-field-initializers -ffp-contract=off -fvisibility=hidden)
# These change no result, and let the loops over lanes vectorise.
set(ascsim_numerics_flags -fno-trapping-math -fno-math-errno)
