#include "sim/compiler/shared_library.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>

#include <algorithm>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/build/clang_package.h"
#include "sim/compiler/build/linker_names.h"
#include "sim/compiler/loader/elf_file.h"

namespace ascsim {
namespace {

constexpr std::string_view kContentsOpening = "ascsim: a library's kernels\n";

/// It carries the file `contents`, and announces that before any constructor of the user's can launch.
constexpr std::string_view kLibraryGlue = R"(
__asm__(".pushsection .rodata\nascsim_contents: .incbin \"contents\"\nascsim_contents_end:\n.popsection");
void ascsim_add_library(const char*, const char*);
void ascsim_remove_library(const char*);
void ascsim_refuse_in_host_code(const char*);
#pragma GCC visibility push(hidden)
extern const char ascsim_contents[], ascsim_contents_end[];
__attribute__((constructor(101))) static void add(void) { ascsim_add_library(ascsim_contents, ascsim_contents_end); }
__attribute__((destructor(101))) static void drop(void) { ascsim_remove_library(ascsim_contents); }
)";

std::string bytes_of_contents(LibraryContents& contents) {
    Archive archive;
    archive(contents.words, contents.program, contents.functions, contents.offsets);
    return std::string(kContentsOpening) + archive.written();
}

/// The entry in this program's table of symbols, if it is this program that defines the name.
const ElfW(Sym) * simulators_symbol(const char* name) {
    Dl_info own{};
    Dl_info found{};
    void* entry = nullptr;
    dladdr(reinterpret_cast<const void*>(&client_library), &own);
    const void* const address = dlsym(RTLD_DEFAULT, name);
    if (address == nullptr || dladdr1(address, &found, &entry, RTLD_DL_SYMENT) == 0) return nullptr;
    return found.dli_fbase == own.dli_fbase ? static_cast<const ElfW(Sym)*>(entry) : nullptr;
}

/// The caller's copy has the kernels' code too, and never runs it. What that refers to gets a stand-in, in C.
/// So does a host call that the client lacks, if programs may link the library: they take its sources, and have the
/// call.
std::string stand_ins_for(const ElfFile& binary, bool serves_programs) {
    const ElfFile client(read_own_file(client_library()));
    std::set<std::string_view> provided{"__wrap_exit"};
    for (const auto& [name, symbol] : client.symbols(SHT_DYNSYM)) {
        if (symbol.st_shndx != SHN_UNDEF) provided.insert(name);
    }
    std::string text;
    for (const auto& [name, symbol] : binary.symbols(SHT_DYNSYM)) {
        // The linker gives a type to what it finds in the system's libraries.
        if (symbol.st_shndx != SHN_UNDEF || symbol.st_info != GELF_ST_INFO(STB_GLOBAL, STT_NOTYPE)) continue;
        const ElfW(Sym)* const ours = provided.contains(name) ? nullptr : simulators_symbol(name.data());
        if (ours == nullptr) continue;
        if (!name.starts_with("ascsim_") && !serves_programs) {
            throw Error(Code::Unsupported,
                        fmt::format("the host code of a shared library cannot call {}", demangled(std::string(name))),
                        {}, "a program can call it, so build without --shared");
        }
        text += GELF_ST_TYPE(ours->st_info) == STT_FUNC
                    ? fmt::format("void {0}(void) {{ ascsim_refuse_in_host_code(\"{1}\"); }}\n", name,
                                  demangled(std::string(name)))
                    : fmt::format("_Alignas(16) char {}[{}];\n", name, ours->st_size);
    }
    return text;
}

/// In the order of the table, so that static functions of one name keep their places.
std::vector<ElfFile::Symbol> launched_functions(const ElfFile& file, const std::vector<EntryOutline>& entries) {
    std::vector<ElfFile::Symbol> functions = file.symbols(SHT_SYMTAB);
    std::erase_if(functions, [&](const ElfFile::Symbol& each) {
        const bool invokes =
            each.name.starts_with("_ZN11ascsim_glue9Signature") && each.name.find("6invoke") != std::string::npos;
        return GELF_ST_TYPE(each.entry.st_info) != STT_FUNC || each.entry.st_size == 0 ||
               (!invokes && std::ranges::count(entries, each.name, &EntryOutline::symbol) == 0);
    });
    std::ranges::stable_sort(functions, {}, &ElfFile::Symbol::name);
    return functions;
}

}  // namespace

std::filesystem::path client_library() {
    return (resource_dir() / "../../libexec/ascsim/libascendcl.so").lexically_normal();
}

std::string link_for_caller(const BuiltLibraries& built, LibraryContents contents, const std::string& name,
                            const std::vector<std::filesystem::path>& native) {
    const ElfFile first(built.binaries[built.binaries[0].empty() ? 1 : 0]);
    for (const ElfFile::Symbol& function : launched_functions(first, built.entries))
        contents.functions.emplace_back(function.name);
    // The offsets are known only after the link.
    contents.offsets.resize(contents.functions.size());

    const TemporaryFolder folder;
    write_atomically(folder.path() / "contents", bytes_of_contents(contents));
    write_atomically(folder.path() / "glue.c",
                     std::string(kLibraryGlue) + stand_ins_for(first, !contents.words.empty()));
    // An RPATH, unlike a RUNPATH, wins over a toolkit in $LD_LIBRARY_PATH.
    std::vector<std::string> command{clang_program(), "-shared", "-fPIC", "-pthread", "-o", "library.so"};
    const auto tell_linker = [&](const std::string& word) { command.insert(command.end(), {"-Xlinker", word}); };
    for (const std::string& word : {"-soname=" + name, {"-Bsymbolic"}, {"--disable-new-dtags"}}) tell_linker(word);
    for (std::size_t i = 0; i < built.objects.size(); ++i)
        write_atomically(folder.path() / command.emplace_back(fmt::format("{}.o", i)), built.objects[i]);
    std::vector<std::filesystem::path> linked = native;
    linked.insert(linked.begin(), client_library());
    for (const std::filesystem::path& file : linked) {
        command.push_back(absolute(file));
        if (file.extension() != ".a" && file.extension() != ".o")
            tell_linker("-rpath=" + absolute(file).parent_path().string());
    }
    command.insert(command.end(), {"-x", "c", "glue.c"});
    const ProcessResult link = run_process({command, {"LC_ALL=C"}, folder.path()});
    if (link.signal != 0) fail_for_stopped_compiler(link);
    if (!link.ok()) throw Error(Code::CompileError, "the linker failed\n" + to_utf8(trim(link.errors)));

    const ElfFile library(read_own_file(folder.path() / "library.so"));
    const std::vector<ElfFile::Symbol> functions = launched_functions(library, built.entries);
    if (!std::ranges::equal(functions, contents.functions, {}, &ElfFile::Symbol::name))
        throw std::logic_error("a library's second link has other entries than its first");
    std::ranges::transform(functions, contents.offsets.begin(), [](const auto& each) { return each.entry.st_value; });
    std::string bytes = library.bytes();
    const std::string complete = bytes_of_contents(contents);
    return bytes.replace(bytes.find(kContentsOpening), complete.size(), complete);
}

std::optional<LibraryContents> library_contents(std::string_view bytes) {
    const std::size_t at = bytes.find(kContentsOpening);
    if (at == std::string_view::npos) return std::nullopt;
    LibraryContents contents;
    Archive{bytes.substr(at + kContentsOpening.size())}(contents.words, contents.program, contents.functions,
                                                        contents.offsets);
    return contents;
}

}  // namespace ascsim
