// How a kernel reads its tiling data and its tiling key. A kernel may define any of these macros itself.
#pragma once

#include "ascsim/abi.h"

#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR 0UL
#endif

// The rewriter learns from the markers which struct the kernel reads, and drops the branches of other keys unseen.
#ifdef ASCSIM_REWRITE
#define REGISTER_TILING_DEFAULT(...) __ascsim_register_tiling(__VA_ARGS__)
#define TILING_KEY_IS(key) (__ascsim_key_test TILING_KEY_VAR == (key))
#define ASCSIM_TILING_TYPE(type) __ascsim_tiling_type type
#else
#define REGISTER_TILING_DEFAULT(...) using __ascsim_default_tiling = __VA_ARGS__
#define TILING_KEY_IS(key) (TILING_KEY_VAR == (key))
#define ASCSIM_TILING_TYPE(type) type
#endif

#define REGISTER_TILING_FOR_TILINGKEY(expression, ...) static_assert(true, expression)
#define REGISTER_NONE_TILING static_assert(true, "")
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

#define ASCSIM_LOAD_TILING(variable, address) \
    ascsim_load_tiling((void*)&variable, (const void*)(address), sizeof variable)

#define GET_TILING_DATA_WITH_STRUCT(type, variable, tiling) \
    ASCSIM_TILING_TYPE(type) variable;                      \
    ASCSIM_LOAD_TILING(variable, tiling);

#define GET_TILING_DATA(variable, tiling) GET_TILING_DATA_WITH_STRUCT(__ascsim_default_tiling, variable, tiling)

#define GET_TILING_DATA_MEMBER(type, member, variable, tiling)                  \
    decltype(static_cast<ASCSIM_TILING_TYPE(type)*>(nullptr)->member) variable; \
    ASCSIM_LOAD_TILING(variable, (const char*)(tiling) + __builtin_offsetof(type, member));

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, pointer, tiling) auto* pointer = (ASCSIM_TILING_TYPE(type)*)(tiling);

#define COPY_TILING_WITH_STRUCT(type, source, pointer)                           \
    type ascsim_copy_of_##pointer;                                               \
    ASCSIM_LOAD_TILING(ascsim_copy_of_##pointer, ascsim_glue::place_of(source)); \
    auto* pointer = &ascsim_copy_of_##pointer;

#define COPY_TILING_WITH_ARRAY(type, count, source, pointer)                     \
    type ascsim_copy_of_##pointer[count];                                        \
    ASCSIM_LOAD_TILING(ascsim_copy_of_##pointer, ascsim_glue::place_of(source)); \
    auto* pointer = &ascsim_copy_of_##pointer;

namespace ascsim_glue {

/// The COPY macros take a member of the tiling data, or a pointer to one.
template <class T>
inline const void* place_of(const T& member) {
    return &member;
}
template <class T>
inline const void* place_of(T* const& pointer) {
    return pointer;
}

}  // namespace ascsim_glue
