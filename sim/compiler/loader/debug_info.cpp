// Reads lines and inlined calls with libdw.
#include "sim/compiler/loader/debug_info.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "sim/base/brief_name.h"
#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/loader/elf_file.h"
#include "sim/compiler/tokens/dialect_words.h"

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

bool is_record(int tag) { return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type; }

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
    return openable_form(std::filesystem::path(folder == nullptr ? "" : folder) / (file == nullptr ? "" : file));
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
        frames.push_back({openable_path(unit, file), line, brief_name(name_as_written(name_of_die(*die)))});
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

}  // namespace ascsim
