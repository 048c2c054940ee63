// The tables of a shared library that is held in memory, read and changed through libelf.
#pragma once

#include <gelf.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace ascsim {

class ElfFile {
public:
    struct Section {
        std::string_view name;
        GElf_Shdr header;
    };
    struct Symbol {
        /// It ends with a zero.
        std::string_view name;
        GElf_Sym entry;
    };

    /// Throws Error if the bytes are not a whole shared library.
    explicit ElfFile(std::string bytes);
    ElfFile(const ElfFile&) = delete;
    ElfFile& operator=(const ElfFile&) = delete;

    const std::string& bytes() const { return bytes_; }
    Elf* handle() const { return elf_.get(); }

    std::vector<GElf_Phdr> segments() const;
    std::vector<Section> sections() const;
    /// `table` is SHT_SYMTAB or SHT_DYNSYM.
    std::vector<Symbol> symbols(GElf_Word table) const;
    /// The addresses of the code that refers to a symbol, from the relocations that the linker has kept.
    std::vector<GElf_Addr> uses_of(std::string_view symbol) const;

    /// Replaces an entry of SHT_DYNSYM, by its index in `symbols`.
    void set_dynamic_symbol(std::size_t index, GElf_Sym entry);
    /// Does nothing if the dynamic section lacks the tag.
    void set_dynamic_value(GElf_Sxword tag, GElf_Xword value);

private:
    struct Table {
        GElf_Shdr header{};
        Elf_Data* data = nullptr;
        int size = 0;
    };
    Table table_of(GElf_Word type) const;
    void store(const Table& table);

    std::string bytes_;
    std::unique_ptr<Elf, decltype(&elf_end)> elf_;
};

}  // namespace ascsim
