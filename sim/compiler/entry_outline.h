// A kernel entry as its source text shows it, before anything is compiled.
#pragma once

#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/runtime/launch.h"

namespace ascsim {

struct ParameterOutline {
    std::string name;
    /// As written, with macros expanded: `__gm__ uint8_t*`.
    std::string type_text;
};

struct EntryOutline {
    /// Without its namespaces, which `scope` has as in `ops::detail::`.
    std::string name;
    std::string scope;
    /// Empty unless it is a template: `template <typename T, int N>`.
    std::string template_head;
    std::vector<ParameterOutline> parameters;
    Location location;
    /// As declared for this tiling key, or else as deduced from the calls that the entry can reach.
    KernelType type;
    bool type_declared = false;
    /// The structs that it may read its tiling data as, likeliest first.
    std::vector<std::string> tiling_structs;
    /// The members that it reads from the variable of GET_TILING_DATA.
    std::vector<std::string> tiling_members;
    /// The keys that the device compiler builds a kernel for. Empty if any key may run.
    std::vector<std::uint64_t> tiling_keys;

    /// For messages: `add_custom(__gm__ uint8_t* x, uint32_t length)`.
    std::string signature() const;
    /// Whether a name, with or without namespaces, is this entry's.
    bool is_called(std::string_view wanted) const;
};

}  // namespace ascsim
