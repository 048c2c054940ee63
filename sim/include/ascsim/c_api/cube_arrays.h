// Arrays that a function declares in one of the cube's memories, such as `__cbuf__ half a[256];`.
#pragma once

#include "ascsim/c_api/forms.h"

// The compiler ignores these marks. Our pass over the words finds them, and calls cube_array for such a declaration.
#pragma clang diagnostic ignored "-Wunknown-attributes"
#undef __cbuf__
#undef __ca__
#undef __cb__
#undef __cc__
#undef __fbuf__
#undef __biasbuf__
#define __cbuf__ __attribute__((ascsim_memory(L1)))
#define __ca__ __attribute__((ascsim_memory(L0A)))
#define __cb__ __attribute__((ascsim_memory(L0B)))
#define __cc__ __attribute__((ascsim_memory(L0C)))
#define __fbuf__ __attribute__((ascsim_memory(FixpipeBuffer)))
#define __biasbuf__ __attribute__((ascsim_memory(BiasTable)))

namespace ascsim_api {

// The arrays lie in the order in which a core first reaches them. A global is a core's own.
template <Space space>
inline uint64_t cube_arrays_end = 0;
template <typename Declaration>
inline uint64_t cube_array_end = 0;

template <Space space, typename Declaration>
struct CubeArray {
    template <typename T, size_t length>
    using Of = T[length];

    template <typename T, size_t length>
    ASCSIM_FN operator Of<T, length>&() const {
        constexpr uint64_t kUnit = space == Space::L1                                           ? 32
                                   : space == Space::FixpipeBuffer || space == Space::BiasTable ? 128
                                                                                                : 1024;
        constexpr uint64_t kBytes = (sizeof(T) * length + kUnit - 1) / kUnit * kUnit;
        uint64_t& end = cube_array_end<Declaration>;
        if (end == 0) end = cube_arrays_end<space> += kBytes;
        return *reinterpret_cast<Of<T, length>*>(end - kBytes);
    }
};

/// Each declaration passes a lambda, whose type is its own.
template <Space space, typename Declaration>
ASCSIM_FN CubeArray<space, Declaration> cube_array(Declaration /*lambda*/) {
    return {};
}

}  // namespace ascsim_api
