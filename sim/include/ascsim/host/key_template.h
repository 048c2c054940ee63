// What the macros of templated tiling keys tell the simulator.
#pragma once

#include <initializer_list>

#include "../abi.h"

namespace ascsim_host {

enum class KeyKind : uint8_t {
    /// The key holds the value.
    Number,
    /// The key holds the code of a type, and the template takes that type.
    Type,
    /// The key holds the value's position in the declaration, whose values start with ASCENDC_TPL_UI_*.
    Indexed,
    KernelType,
    // These two only annotate a selection.
    Deterministic,
    Struct,
};

/// It lives as long as the expression that makes it.
struct KeyParameter {
    KeyParameter(KeyKind what, const char* text, uint32_t width, const std::initializer_list<uint64_t>& list)
        : kind(what), name(text), bits(width), values(list.begin()), count(list.size()) {}

    KeyKind kind;
    const char* name;
    uint32_t bits;
    const uint64_t* values;
    size_t count;
};

class ASCSIM_EXPORT KeyTemplate {
public:
    KeyTemplate(const char* type, std::initializer_list<KeyParameter> parameters);

    /// The combinations for which a kernel exists, as `file` lists them. Each starts with the word ascsimCombination,
    /// and has a group such as `{ ascsimIndexed "MODE" 1, 0, 2 }` for each parameter.
    bool Select(const char* file, const char* combinations) const;

    /// For values with no kernel it logs an error, and gives a key of all ones.
    uint64_t Encode(const char* file, int line, std::initializer_list<uint64_t> values) const;

private:
    size_t number_;
};

using KeySelection = bool (*)(const KeyTemplate&);

inline bool ApplySelection(const KeyTemplate* keys, KeySelection selection) { return selection(*keys); }
inline bool ApplySelection(KeySelection* waiting, KeySelection selection) {
    *waiting = selection;
    return true;
}

}  // namespace ascsim_host
