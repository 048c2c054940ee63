// Reads lines, inlined calls and type layouts with libdw.
#include "sim/compiler/loader/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "sim/compiler/dialect_mends.h"
#include "sim/compiler/loader/elf_file.h"

namespace ascsim {
namespace {

template <class Visitor>
void for_each_child(Dwarf_Die parent, Visitor&& visit) {
    Dwarf_Die child;
    for (int status = dwarf_child(&parent, &child); status == 0; status = dwarf_siblingof(&child, &child)) visit(child);
}

template <class Visitor>
void for_each_unit(Dwarf* dwarf, Visitor&& visit) {
    Dwarf_CU* unit = nullptr;
    Dwarf_Die root;
    while (dwarf != nullptr && dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &root, nullptr) == 0) visit(root);
}

std::string name_of_die(Dwarf_Die die) {
    const char* name = dwarf_diename(&die);
    return name == nullptr ? "" : name;
}

std::optional<Dwarf_Word> number_of(Dwarf_Die die, unsigned attribute) {
    Dwarf_Attribute found;
    Dwarf_Word value = 0;
    if (dwarf_formudata(dwarf_attr_integrate(&die, attribute, &found), &value) != 0) return std::nullopt;
    return value;
}

/// Without typedefs and qualifiers. Nothing for void.
std::optional<Dwarf_Die> type_of(Dwarf_Die die) {
    Dwarf_Attribute attribute;
    Dwarf_Die type;
    if (dwarf_formref_die(dwarf_attr_integrate(&die, DW_AT_type, &attribute), &type) == nullptr) return std::nullopt;
    return dwarf_peel_type(&type, &type) == 0 ? std::optional(type) : std::nullopt;
}

bool is_record(int tag) { return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type; }

DType dtype_of_die(Dwarf_Die type) {
    const std::string name = name_of_die(type);
    for (const DType narrow : {DType::Half, DType::Bfloat16}) {
        if (name == name_of(narrow)) return narrow;
    }
    const std::optional<Dwarf_Word> encoding = number_of(type, DW_AT_encoding);
    if (dwarf_tag(&type) != DW_TAG_base_type || !encoding) return DType::None;
    std::vector<DType> choices{DType::Uint8, DType::Uint16, DType::Uint32, DType::Uint64};
    if (encoding == DW_ATE_boolean) choices = {DType::Bool};
    if (encoding == DW_ATE_float) choices = {DType::Half, DType::Float, DType::Double};
    if (*encoding == DW_ATE_signed || *encoding == DW_ATE_signed_char) {
        choices = {DType::Int8, DType::Int16, DType::Int32, DType::Int64};
    }
    const auto fits = [&](DType choice) { return bits_of(choice) == 8 * dwarf_bytesize(&type); };
    const auto choice = std::find_if(choices.begin(), choices.end(), fits);
    return choice == choices.end() ? DType::None : *choice;
}

TypeLayout layout_of(std::optional<Dwarf_Die> type);

void add_member(TypeLayout& record, Dwarf_Die die) {
    const int tag = dwarf_tag(&die);
    if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) || dwarf_hasattr(&die, DW_AT_declaration) != 0) return;
    MemberLayout member{name_of_die(die), number_of(die, DW_AT_data_member_location).value_or(0),
                        layout_of(type_of(die))};
    if (const auto bits = number_of(die, DW_AT_bit_size)) {
        // The older attribute counts from the most significant bit.
        const auto from_top = number_of(die, DW_AT_bit_offset);
        const Dwarf_Word first = from_top ? 8 * (member.offset + member.type.size) - *from_top - *bits
                                          : number_of(die, DW_AT_data_bit_offset).value_or(0);
        member.offset = first / 8;
        member.first_bit = static_cast<int>(first % 8);
        member.bit_count = static_cast<int>(*bits);
    }
    if (!member.name.empty()) {
        record.members.push_back(std::move(member));
        return;
    }
    // The members of a base class or an anonymous union count as the record's own.
    for (MemberLayout& inner : member.type.members) {
        inner.offset += member.offset;
        record.members.push_back(std::move(inner));
    }
}

TypeLayout array_layout(Dwarf_Die array) {
    std::vector<std::size_t> lengths;
    for_each_child(array, [&](Dwarf_Die range) {
        const auto last = number_of(range, DW_AT_upper_bound);
        lengths.insert(lengths.begin(), last ? *last + 1 : number_of(range, DW_AT_count).value_or(0));
    });
    TypeLayout layout = layout_of(type_of(array));
    for (const std::size_t length : lengths) {
        TypeLayout outer{TypeLayout::Kind::Array, "", layout.size * length};
        outer.length = length;
        outer.members.push_back({"", 0, std::move(layout)});
        layout = std::move(outer);
    }
    return layout;
}

void add_enumerator(TypeLayout& enumeration, Dwarf_Die die) {
    // Only the signed form carries a sign; the others are as short as the value allows.
    Dwarf_Attribute attribute;
    if (dwarf_attr(&die, DW_AT_const_value, &attribute) == nullptr) return;
    auto value = static_cast<Dwarf_Sword>(number_of(die, DW_AT_const_value).value_or(0));
    if (dwarf_whatform(&attribute) == DW_FORM_sdata) dwarf_formsdata(&attribute, &value);
    enumeration.enumerators.emplace_back(name_of_die(die), value);
}

TypeLayout layout_of(std::optional<Dwarf_Die> type) {
    if (!type) return {};
    const int tag = dwarf_tag(&*type);
    if (tag == DW_TAG_array_type) return array_layout(*type);
    if (tag == DW_TAG_reference_type) return layout_of(type_of(*type));
    TypeLayout layout{TypeLayout::Kind::Opaque, name_of_die(*type), number_of(*type, DW_AT_byte_size).value_or(0),
                      dtype_of_die(*type)};
    const std::optional<Dwarf_Die> inner = type_of(*type);
    if (layout.dtype != DType::None) {
        layout.kind = TypeLayout::Kind::Number;
        layout.name = name_of(layout.dtype);
    } else if (tag == DW_TAG_pointer_type) {
        layout = {TypeLayout::Kind::Pointer, "", sizeof(void*), inner ? dtype_of_die(*inner) : DType::None};
    } else if (tag == DW_TAG_enumeration_type) {
        layout.kind = TypeLayout::Kind::Enum;
        layout.dtype = inner ? dtype_of_die(*inner) : DType::Int32;
        for_each_child(*type, [&](Dwarf_Die die) { add_enumerator(layout, die); });
    } else if (is_record(tag) && dwarf_hasattr(&*type, DW_AT_declaration) == 0) {
        layout.kind = TypeLayout::Kind::Struct;
        for_each_child(*type, [&](Dwarf_Die die) { add_member(layout, die); });
    }
    return layout;
}

/// Visits every entry that can hold a function or a type, however deeply it is nested.
template <class Visitor>
void walk_scopes(Dwarf_Die scope, Visitor& visit) {
    for_each_child(scope, [&](Dwarf_Die die) {
        const int tag = dwarf_tag(&die);
        visit(die, tag);
        const bool is_definition = tag == DW_TAG_subprogram && dwarf_hasattr(&die, DW_AT_declaration) == 0;
        if (is_definition || is_record(tag) || tag == DW_TAG_namespace || tag == DW_TAG_lexical_block) {
            walk_scopes(die, visit);
        }
    });
}

/// Adds the inlined calls that hold an address, outermost first.
void add_inlined_calls(Dwarf_Die scope, Dwarf_Addr address, std::vector<Dwarf_Die>& chain) {
    for_each_child(scope, [&](Dwarf_Die die) {
        const int tag = dwarf_tag(&die);
        if ((tag != DW_TAG_inlined_subroutine && tag != DW_TAG_lexical_block) || dwarf_haspc(&die, address) != 1)
            return;
        if (tag == DW_TAG_inlined_subroutine) chain.push_back(die);
        add_inlined_calls(die, address, chain);
    });
}

/// clang names a file relative to the folder that it ran in.
std::string openable_path(Dwarf_Die unit, const char* file) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    const std::filesystem::path path =
        std::filesystem::path(folder == nullptr ? "" : folder) / (file == nullptr ? "" : file);
    const std::filesystem::path normal = path.lexically_normal();
    std::error_code ignored;
    return normal == path || std::filesystem::equivalent(path, normal, ignored) ? normal : path;
}

}  // namespace

DebugInfo::DebugInfo(const ElfFile& file) : dwarf_(dwarf_begin_elf(file.handle(), DWARF_C_READ, nullptr)) {
    const auto add_ranges = [](Dwarf_Die die, Ranges& ranges) {
        Dwarf_Addr base = 0;
        Dwarf_Addr begin = 0;
        Dwarf_Addr end = 0;
        for (ptrdiff_t next = 0; (next = dwarf_ranges(&die, next, &base, &begin, &end)) > 0;) {
            // The linker leaves 0 for a copy of an inline function that it has dropped.
            if (begin != 0 && begin < end) ranges.try_emplace(begin, Range{end, dwarf_dieoffset(&die)});
        }
    };
    const auto add_function = [&](Dwarf_Die die, int tag) {
        if (tag == DW_TAG_subprogram) add_ranges(die, functions_);
    };
    for_each_unit(dwarf_, [&](Dwarf_Die unit) {
        add_ranges(unit, units_);
        walk_scopes(unit, add_function);
    });
}

DebugInfo::~DebugInfo() { dwarf_end(dwarf_); }

const DebugInfo::Range* DebugInfo::range_at(const Ranges& ranges, std::uintptr_t offset) {
    auto range = ranges.upper_bound(offset);
    if (range == ranges.begin()) return nullptr;
    --range;
    return offset < range->second.end ? &range->second : nullptr;
}

std::vector<SourceFrame> DebugInfo::recorded_frames_at(std::uintptr_t offset) const {
    const Range* const function = range_at(functions_, offset);
    const Range* const scope = function != nullptr ? function : range_at(units_, offset);
    std::vector<Dwarf_Die> chain(1);
    if (scope == nullptr || dwarf_offdie(dwarf_, scope->entry, chain.data()) == nullptr) return {};
    Dwarf_Die unit;
    dwarf_diecu(chain.data(), &unit, nullptr, nullptr);
    Dwarf_Line* const row = dwarf_getsrc_die(&unit, offset);
    Dwarf_Files* files = nullptr;
    if (row == nullptr || dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return {};
    const char* file = dwarf_linesrc(row, nullptr, nullptr);
    int line = 0;
    dwarf_lineno(row, &line);
    if (function == nullptr) return {{openable_path(unit, file), line, ""}};

    add_inlined_calls(chain[0], offset, chain);
    std::vector<SourceFrame> frames;
    for (auto die = chain.rbegin(); die != chain.rend(); ++die) {
        frames.push_back({openable_path(unit, file), line, std::string(name_as_written(name_of_die(*die)))});
        file = dwarf_filesrc(files, number_of(*die, DW_AT_call_file).value_or(0), nullptr, nullptr);
        line = static_cast<int>(number_of(*die, DW_AT_call_line).value_or(0));
    }
    return frames;
}

std::vector<SourceFrame> DebugInfo::frames_at(std::uintptr_t offset) const {
    constexpr std::uintptr_t kBytesSearched = 256;
    std::vector<SourceFrame> frames = recorded_frames_at(offset);
    // The optimiser gives line 0 to code that it has merged or moved. That function's previous line stands in for it.
    for (std::uintptr_t back = 1; !frames.empty() && frames[0].line == 0 && back <= kBytesSearched; ++back) {
        const std::vector<SourceFrame> earlier = recorded_frames_at(offset - back);
        if (earlier.size() < frames.size()) continue;
        const SourceFrame& same_depth = earlier[earlier.size() - frames.size()];
        if (same_depth.function == frames[0].function) frames[0] = same_depth;
    }
    std::erase_if(frames, [](const SourceFrame& frame) { return frame.line == 0; });
    return frames;
}

std::vector<TypeLayout> DebugInfo::entry_parameters(std::uintptr_t thunk_offset) const {
    const Range* function = range_at(functions_, thunk_offset);
    Dwarf_Die thunk;
    if (function == nullptr || dwarf_offdie(dwarf_, function->entry, &thunk) == nullptr) return {};
    std::optional<Dwarf_Die> pointer;
    const auto find_variable = [&](Dwarf_Die die, int tag) {
        if (tag == DW_TAG_variable && name_of_die(die) == "entry") pointer = type_of(die);
    };
    walk_scopes(thunk, find_variable);
    std::vector<TypeLayout> parameters;
    if (const std::optional<Dwarf_Die> signature = pointer ? type_of(*pointer) : std::nullopt) {
        for_each_child(*signature, [&](Dwarf_Die parameter) { parameters.push_back(layout_of(type_of(parameter))); });
    }
    return parameters;
}

std::vector<TypeLayout> DebugInfo::structs_named(const std::vector<std::string>& names) const {
    std::vector<TypeLayout> structs(names.size());
    const auto consider = [&](Dwarf_Die die, int tag) {
        if (!is_record(tag) && tag != DW_TAG_typedef) return;
        const std::string name = name_of_die(die);
        const auto wanted = std::find(names.begin(), names.end(), std::string_view(name).substr(0, name.find('<')));
        if (wanted == names.end()) return;
        TypeLayout& layout = structs[static_cast<std::size_t>(wanted - names.begin())];
        if (layout.kind != TypeLayout::Kind::Struct) layout = layout_of(tag == DW_TAG_typedef ? type_of(die) : die);
        if (layout.name.empty()) layout.name = name;
    };
    if (!names.empty()) for_each_unit(dwarf_, [&](Dwarf_Die unit) { walk_scopes(unit, consider); });
    std::erase_if(structs, [](const TypeLayout& layout) { return layout.kind != TypeLayout::Kind::Struct; });
    return structs;
}

}  // namespace ascsim
