// How a kernel reads its tiling data and its tiling key. A kernel may define any of these macros itself.
#pragma once

#include "ascsim/abi.h"

#ifndef TILING_KEY_VAR
#define TILING_KEY_VAR 0UL
#endif

// The front end gives this name to every GET_TILING_DATA, wherever it stands, and drops the branches of other keys.
#define REGISTER_TILING_DEFAULT(...) using __ascsim_default_tiling = __VA_ARGS__;
#define TILING_KEY_IS(key) (ascsim_key_is((TILING_KEY_VAR), (key)))

constexpr bool ascsim_key_is(uint64_t this_key, uint64_t key) { return this_key == key; }

#define REGISTER_TILING_FOR_TILINGKEY(expression, ...) static_assert(true, expression)
#define REGISTER_NONE_TILING static_assert(true, "")
#define TILING_KEY_LIST(first, second) (TILING_KEY_IS(first) || TILING_KEY_IS(second))

#define ASCSIM_LOAD_TILING(variable, address) \
    ascsim_load_tiling((void*)&variable, (const void*)(address), sizeof variable)

#define GET_TILING_DATA_WITH_STRUCT(type, variable, tiling) \
    type variable;                                          \
    ::ascsim_glue::reads_tiling_as<decltype(variable)>();   \
    ASCSIM_LOAD_TILING(variable, tiling);

#define GET_TILING_DATA(variable, tiling) GET_TILING_DATA_WITH_STRUCT(__ascsim_default_tiling, variable, tiling)

#define GET_TILING_DATA_MEMBER(type, member, variable, tiling) \
    decltype(static_cast<type*>(nullptr)->member) variable;    \
    ::ascsim_glue::reads_tiling_as<type>();                    \
    ASCSIM_LOAD_TILING(variable, (const char*)(tiling) + __builtin_offsetof(type, member));

#define GET_TILING_DATA_PTR_WITH_STRUCT(type, pointer, tiling) \
    auto* pointer = (__gm__ type*)(tiling);                    \
    ::ascsim_glue::reads_tiling_as<type>();

#define COPY_TILING_WITH_STRUCT(type, source, pointer)                           \
    type ascsim_copy_of_##pointer;                                               \
    ASCSIM_LOAD_TILING(ascsim_copy_of_##pointer, ascsim_glue::place_of(source)); \
    auto* pointer = &ascsim_copy_of_##pointer;

#define COPY_TILING_WITH_ARRAY(type, count, source, pointer)                     \
    type ascsim_copy_of_##pointer[count];                                        \
    ASCSIM_LOAD_TILING(ascsim_copy_of_##pointer, ascsim_glue::place_of(source)); \
    auto* pointer = &ascsim_copy_of_##pointer;

/// Copies a part of the tiling data to the stack, as GET_TILING_DATA does with all of it.
__attribute__((always_inline)) inline void copy_data_align64(uint8_t* dst, const uint8_t* src, uint64_t bytes) {
    __builtin_memcpy(dst, src, bytes);
}

/// Tiling data that is known when the kernel is compiled.
template <class T>
constexpr T convert_from_bytes(const uint8_t* bytes) {
    struct {
        uint8_t all[sizeof(T)];
    } copy{};
    for (size_t i = 0; i < sizeof(T); ++i) copy.all[i] = bytes[i];
    return __builtin_bit_cast(T, copy);
}

namespace ascsim_glue {

/// Tells the front end which struct the run file's fields are for.
template <class T>
__attribute__((always_inline)) inline void reads_tiling_as() {}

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
