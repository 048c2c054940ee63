// What the front end has learnt of a kernel entry.
#pragma once

#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/compiler/build/type_layout.h"
#include "sim/runtime/launch.h"

namespace ascsim {

struct ParameterOutline {
    std::string name;
    /// For messages: `__gm__ uint8_t*`.
    std::string type_text;
    TypeLayout layout;
    /// Whether it is marked __kfc_workspace__.
    bool is_system_workspace = false;
    /// Only in a survey: the elements of a GlobalTensor that is bound to this pointer, and whether it is written.
    DType element = DType::None;
    bool written = false;
    /// Only in a survey: whether a ListTensorDesc reads it.
    bool is_list = false;

    bool is_pointer() const { return layout.kind == TypeLayout::Kind::Pointer; }
};

struct TemplateParameter {
    bool is_type = false;
    bool has_default = false;
};

/// A template has one outline, and each of its instances another.
struct EntryOutline {
    /// Without its namespaces, which `scope` has as in `ops::detail::`.
    std::string name;
    std::string scope;
    /// Empty unless it is a template or an instance: `template <typename T, int N>`.
    std::string template_head;
    std::vector<TemplateParameter> template_parameters;
    /// Empty unless it is an instance: `<half, 128>`.
    std::string template_arguments;
    std::vector<ParameterOutline> parameters;
    Location location;
    /// The linker's name of what starts it: in a program the entry itself, else `void thunk(const void* arguments)`.
    /// Empty if this build cannot start it.
    std::string symbol;
    /// As declared for this tiling key, or else as deduced from what the entry reaches.
    KernelType type;
    bool type_declared = false;
    /// Whether __schedmode__ asks for all its blocks to start together.
    bool batch_mode = false;
    /// Whether threads start in the entry itself.
    bool pure_simt = false;
    /// The structs that it may read its tiling data as, likeliest first.
    std::vector<TypeLayout> tiling_structs;
    /// Only in a survey: the structs that its source defines outside any namespace.
    std::vector<std::string> global_structs;
    /// The members that it reads from the variable of GET_TILING_DATA.
    std::vector<std::string> tiling_members;
    /// The keys that the device compiler builds a kernel for. Empty if any key may run.
    std::vector<std::uint64_t> tiling_keys;
    /// What the device compiler would refuse in the code that it reaches.
    std::vector<Diagnostic> refusals;

    /// For messages: `add_custom(__gm__ uint8_t* x, uint32_t length)`.
    std::string signature() const;
    /// Whether a name, with or without namespaces, is this entry's.
    bool is_called(std::string_view wanted) const;
};

/// Adds those of an entry's refusals that are not there yet.
void add_refusals(std::vector<Diagnostic>& refusals, const EntryOutline& entry);

/// The entry of this name, or the only one if `wanted` is empty. Of a template it is the instance that can be started,
/// if there is one. Throws Error at `source`.
const EntryOutline& choose_entry(const std::vector<EntryOutline>& entries, std::string_view wanted,
                                 const Location& source);

}  // namespace ascsim
