#include "sim/compiler/loader/elf_file.h"

#include <fmt/core.h>

#include <cstring>

#include "sim/base/diagnostic.h"

namespace ascsim {
namespace {

[[noreturn]] void throw_unreadable(std::string_view reason) {
    throw Error(Code::Limit, fmt::format("cannot read the compiled code: {}", reason), {},
                "delete the cache folder, and check that its disk is not full");
}

template <class Result>
Result* from_libelf(Result* result) {
    if (result == nullptr) throw_unreadable(elf_errmsg(-1));
    return result;
}

Elf* open_elf(std::string& bytes) {
    elf_version(EV_CURRENT);
    return from_libelf(elf_memory(bytes.data(), bytes.size()));
}

}  // namespace

ElfFile::ElfFile(std::string bytes) : bytes_(std::move(bytes)), elf_(open_elf(bytes_), elf_end) {
    GElf_Ehdr header;
    if (gelf_getehdr(handle(), &header) == nullptr || header.e_type != ET_DYN) throw_unreadable("it is not a library");
    // The list of sections comes last, and libelf shows none if that is incomplete.
    if (elf_nextscn(handle(), nullptr) == nullptr) throw_unreadable("it is truncated");
}

std::vector<GElf_Phdr> ElfFile::segments() const {
    std::size_t count = 0;
    if (elf_getphdrnum(handle(), &count) != 0) throw_unreadable(elf_errmsg(-1));
    std::vector<GElf_Phdr> segments(count);
    for (std::size_t i = 0; i < count; ++i) from_libelf(gelf_getphdr(handle(), static_cast<int>(i), &segments[i]));
    return segments;
}

std::vector<ElfFile::Section> ElfFile::sections() const {
    std::size_t names = 0;
    if (elf_getshdrstrndx(handle(), &names) != 0) throw_unreadable(elf_errmsg(-1));
    std::vector<Section> sections;
    for (Elf_Scn* each = nullptr; (each = elf_nextscn(handle(), each)) != nullptr;) {
        Section& section = sections.emplace_back();
        from_libelf(gelf_getshdr(each, &section.header));
        section.name = from_libelf(elf_strptr(handle(), names, section.header.sh_name));
    }
    return sections;
}

ElfFile::Table ElfFile::table_of(GElf_Word type) const {
    Table table;
    for (Elf_Scn* each = nullptr; (each = elf_nextscn(handle(), each)) != nullptr;) {
        if (from_libelf(gelf_getshdr(each, &table.header))->sh_type != type) continue;
        table.data = from_libelf(elf_getdata(each, nullptr));
        table.size = static_cast<int>(table.data->d_size / gelf_fsize(handle(), table.data->d_type, 1, EV_CURRENT));
        return table;
    }
    throw_unreadable(fmt::format("it has no section of type {}", type));
}

std::vector<ElfFile::Symbol> ElfFile::symbols(GElf_Word table) const {
    const Table found = table_of(table);
    std::vector<Symbol> symbols;
    for (int i = 0; i < found.size; ++i) {
        Symbol& symbol = symbols.emplace_back();
        from_libelf(gelf_getsym(found.data, i, &symbol.entry));
        symbol.name = from_libelf(elf_strptr(handle(), found.header.sh_link, symbol.entry.st_name));
    }
    return symbols;
}

std::vector<GElf_Addr> ElfFile::uses_of(std::string_view symbol) const {
    const std::vector<Symbol> table = symbols(SHT_SYMTAB);
    const std::vector<Section> all = sections();
    std::vector<GElf_Addr> uses;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].name != ".rela.text") continue;
        Elf_Data* const data = from_libelf(elf_getdata(elf_getscn(handle(), i + 1), nullptr));
        GElf_Rela entry;
        for (int next = 0; gelf_getrela(data, next, &entry) != nullptr; ++next) {
            if (table.at(GELF_R_SYM(entry.r_info)).name == symbol) uses.push_back(entry.r_offset);
        }
    }
    return uses;
}

void ElfFile::set_dynamic_symbol(std::size_t index, GElf_Sym entry) {
    const Table table = table_of(SHT_DYNSYM);
    if (gelf_update_sym(table.data, static_cast<int>(index), &entry) == 0) throw_unreadable(elf_errmsg(-1));
    store(table);
}

void ElfFile::set_dynamic_value(GElf_Sxword tag, GElf_Xword value) {
    const Table table = table_of(SHT_DYNAMIC);
    for (int i = 0; i < table.size; ++i) {
        GElf_Dyn entry;
        if (from_libelf(gelf_getdyn(table.data, i, &entry))->d_tag != tag) continue;
        entry.d_un.d_val = value;
        gelf_update_dyn(table.data, i, &entry);
    }
    store(table);
}

/// libelf may have changed a copy of the section.
void ElfFile::store(const Table& table) {
    std::memmove(bytes_.data() + table.header.sh_offset, table.data->d_buf, table.data->d_size);
}

}  // namespace ascsim
