// What a library's DWARF says: source lines and the layout of types.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "sim/base/sites.h"
#include "sim/compiler/type_layout.h"

struct Dwarf;
struct Elf;

namespace ascsim {

class DebugInfo {
public:
    /// The bytes must outlive it.
    explicit DebugInfo(std::string& binary);
    ~DebugInfo();
    DebugInfo(const DebugInfo&) = delete;
    DebugInfo& operator=(const DebugInfo&) = delete;

    /// Innermost first; more than one where calls were inlined.
    std::vector<SourceFrame> frames_at(std::uintptr_t offset) const;

    /// The parameters of the function that the local variable `entry` of a thunk points to.
    std::vector<TypeLayout> entry_parameters(std::uintptr_t thunk_offset) const;

    /// The structs among these names, in their order. A name has no namespace and no template arguments.
    std::vector<TypeLayout> structs_named(const std::vector<std::string>& names) const;

private:
    struct Function {
        std::uintptr_t end;
        std::uint64_t entry;
    };
    const Function* function_at(std::uintptr_t offset) const;

    Elf* elf_;
    Dwarf* dwarf_;
    /// By first address. libdw's own search reads every entry of a unit for each address.
    mutable std::map<std::uintptr_t, Function> functions_;
};

}  // namespace ascsim
