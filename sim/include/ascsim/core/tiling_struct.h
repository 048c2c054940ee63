// Declares a tiling struct once for both sides: kernels read its fields, and host code calls set_NAME and get_NAME.
// Fields lie at their natural alignment, and a struct starts and ends on 8 bytes.
//
//     ASCSIM_LIBRARY_TILING_BEGIN(SoftMaxTiling)
//     ASCSIM_TILING_FIELD(uint32_t, srcM)
//     ASCSIM_LIBRARY_TILING_END(SoftMaxTiling)
#pragma once

#include "../abi.h"

namespace ascsim_host {

/// Ends the host code with an error if the bytes do not fit.
ASCSIM_EXPORT void SaveTiling(void* buffer, size_t capacity, const void* data, size_t bytes);
/// Ends the host code: it has reached a call of the toolkit that ascsim lacks.
[[noreturn]] ASCSIM_EXPORT void NotSupported(const char* what);

/// A copy of an operator's tiling struct, or of a struct inside one, shares the original's saved bytes.
ASCSIM_EXPORT void TilingCopied(const void* copy, const void* original, size_t bytes);
ASCSIM_EXPORT void TilingEnded(const void* tiling, size_t bytes);

#ifdef ASCSIM_OPERATOR_HOST
/// As an empty member it has its owner's address, and changes neither the owner's size nor its assignment.
template <class Owner>
struct CopyWatch {
    CopyWatch() = default;
    CopyWatch(const CopyWatch& original) { TilingCopied(this, &original, sizeof(Owner)); }
    CopyWatch& operator=(const CopyWatch&) = default;
    ~CopyWatch() { TilingEnded(this, sizeof(Owner)); }
};
#define ASCSIM_WATCH_COPIES(name) [[no_unique_address]] ::ascsim_host::CopyWatch<name> ascsimCopies;
#else
#define ASCSIM_WATCH_COPIES(name)
#endif

}  // namespace ascsim_host

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define ASCSIM_TILING_METHODS(name)                                       \
    static constexpr char ascsimName[] = #name;                           \
    size_t GetDataSize() const { return sizeof(*this); }                  \
    void SaveToBuffer(void* buffer, size_t capacity) const {              \
        ::ascsim_host::SaveTiling(buffer, capacity, this, sizeof(*this)); \
    }

#define ASCSIM_TILING_FIELD(type, name)                             \
    type name{};                                                    \
    void set_##name(type ascsimValue) { this->name = ascsimValue; } \
    type get_##name() const { return this->name; }

#define ASCSIM_TILING_ARRAY(type, count, name)                                                                     \
    type name[count]{};                                                                                            \
    void set_##name(const type* ascsimValues) { __builtin_memmove(this->name, ascsimValues, sizeof(this->name)); } \
    type* get_##name() { return this->name; }                                                                      \
    const type* get_##name() const { return this->name; }

/// Fields of uint32_t.
#define ASCSIM_WORDS1(a) ASCSIM_TILING_FIELD(uint32_t, a)
#define ASCSIM_WORDS2(a, b) ASCSIM_WORDS1(a) ASCSIM_WORDS1(b)
#define ASCSIM_WORDS4(a, b, c, d) ASCSIM_WORDS2(a, b) ASCSIM_WORDS2(c, d)

/// A struct of the high-level API. It is one type in the global namespace, in optiling and in AscendC::tiling.
#define ASCSIM_LIBRARY_TILING_BEGIN(name) \
    struct alignas(8) name {              \
        ASCSIM_TILING_METHODS(name)
#define ASCSIM_LIBRARY_TILING_END(name) \
    ASCSIM_WATCH_COPIES(name)           \
    }                                   \
    ;                                   \
    namespace optiling {                \
    using ::name;                       \
    }                                   \
    namespace AscendC::tiling {         \
    using ::name;                       \
    }
// NOLINTEND(bugprone-macro-parentheses)
