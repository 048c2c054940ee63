// Reads a library's ELF tables, loads copies of it from memory, and maps addresses back to it.
#include "sim/compiler/loader/image.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "sim/base/files.h"
#include "sim/compiler/build/linker_names.h"
#include "sim/compiler/loader/source_lines.h"

namespace ascsim {
namespace {

/// A linked list, so that a signal handler can walk it while a copy is being added.
struct LoadedRange {
    std::uintptr_t base;
    std::size_t size;
    std::uint32_t image;
    const LoadedRange* next;
};
const LoadedRange* loaded_ranges = nullptr;

constexpr std::size_t kTrapBytes = 4096;

std::vector<std::unique_ptr<Image>>& all_images() {
    static std::vector<std::unique_ptr<Image>> images;
    return images;
}

template <class Record>
Record record_at(const std::string& binary, std::size_t offset, std::size_t index = 0) {
    Record record{};
    binary.copy(reinterpret_cast<char*>(&record), sizeof record, offset + index * sizeof record);
    return record;
}

Elf64_Shdr section_header(const std::string& binary, std::size_t index) {
    return record_at<Elf64_Shdr>(binary, record_at<Elf64_Ehdr>(binary, 0).e_shoff, index);
}

/// Variables of the C++ runtime that no kernel changes.
bool is_runtime_variable(std::string_view name) {
    return name.starts_with("completed.") || name.starts_with("DW.ref.") || name == "__dso_handle" ||
           name == "_ZStL8__ioinit";
}

bool under_debugger() {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with("TracerPid:")) return line != "TracerPid:\t0";
    }
    return false;
}

bool is_element_access(std::string_view function) {
    return function == "ascsim_load" || function == "ascsim_store" || function == "ascsim_element";
}

[[noreturn]] void throw_load_failure(std::string_view reason) {
    constexpr std::string_view kUndefined = "undefined symbol: ";
    if (const std::size_t at = reason.find(kUndefined); at != std::string_view::npos) {
        throw Error(explain_undefined_symbol(std::string(reason.substr(at + kUndefined.size()))));
    }
    throw Error(Code::Limit, fmt::format("cannot load the compiled code: {}", reason));
}

}  // namespace

Image& Image::create(std::string binary, const std::vector<Dependency>& dependencies) {
    all_images().emplace_back(new Image(std::move(binary), static_cast<std::uint32_t>(all_images().size())));
    Image& image = *all_images().back();
    for (const Dependency& dependency : dependencies) {
        if (dependency.file.origin == FileOrigin::System) {
            image.system_files_.insert(std::filesystem::path(dependency.file.path).lexically_normal());
        }
    }
    return image;
}

Image& Image::numbered(std::uint32_t number) { return *all_images().at(number); }

Image::Image(std::string binary, std::uint32_t number) : binary_(std::move(binary)), number_(number) {
    const auto header = record_at<Elf64_Ehdr>(binary_, 0);
    for (std::size_t i = 0; i < header.e_phnum; ++i) {
        const auto segment = record_at<Elf64_Phdr>(binary_, header.e_phoff, i);
        if (segment.p_type == PT_DYNAMIC) disarm_initialisers({segment.p_offset, segment.p_filesz});
        if (segment.p_type != PT_LOAD) continue;
        if ((segment.p_flags & PF_W) == 0) constant_size_ = segment.p_vaddr + segment.p_memsz;
        loaded_file_size_ = std::max<std::size_t>(loaded_file_size_, segment.p_offset + segment.p_filesz);
        memory_size_ = std::max<std::size_t>(memory_size_, segment.p_vaddr + segment.p_memsz);
    }
    read_sections();
}

/// The constructors of a kernel's globals must run on its core, not in the loader.
void Image::disarm_initialisers(Extent dynamic_section) {
    for (std::size_t i = 0; i < dynamic_section.size / sizeof(Elf64_Dyn); ++i) {
        auto entry = record_at<Elf64_Dyn>(binary_, dynamic_section.offset, i);
        if (entry.d_tag != DT_INIT_ARRAYSZ && entry.d_tag != DT_FINI_ARRAYSZ) continue;
        entry.d_un.d_val = 0;
        std::memcpy(binary_.data() + dynamic_section.offset + i * sizeof entry, &entry, sizeof entry);
    }
}

void Image::read_sections() {
    const auto header = record_at<Elf64_Ehdr>(binary_, 0);
    const char* const names = binary_.data() + section_header(binary_, header.e_shstrndx).sh_offset;
    std::size_t symbol_table = 0;
    for (std::size_t i = 0; i < header.e_shnum; ++i) {
        const Elf64_Shdr section = section_header(binary_, i);
        const std::string_view name = names + section.sh_name;
        if (section.sh_type == SHT_SYMTAB) symbol_table = i;
        if (section.sh_type == SHT_DYNSYM) dynamic_symbols_ = i;
        if (section.sh_type == SHT_INIT_ARRAY) constructors_ = {section.sh_addr, section.sh_size};
        if (section.sh_type == SHT_FINI_ARRAY) destructors_ = {section.sh_addr, section.sh_size};
        if (name != ".data" && name != ".bss") continue;
        if (globals_.offset == 0) globals_.offset = section.sh_addr;
        globals_.size = section.sh_addr + section.sh_size - globals_.offset;
    }
    read_symbols(symbol_table);
}

void Image::read_symbols(std::size_t table) {
    const Elf64_Shdr section = section_header(binary_, table);
    const char* const names = binary_.data() + section_header(binary_, section.sh_link).sh_offset;
    for (std::size_t i = 0; i < section.sh_size / sizeof(Elf64_Sym); ++i) {
        const auto symbol = record_at<Elf64_Sym>(binary_, section.sh_offset, i);
        const int type = ELF64_ST_TYPE(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF && is_element_access(names + symbol.st_name)) accesses_elements_ = true;
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_size == 0 || (type != STT_FUNC && type != STT_OBJECT)) continue;
        symbols_.push_back({names + symbol.st_name, symbol.st_value, symbol.st_size});
        if (symbol.st_value - globals_.offset < globals_.size && !is_runtime_variable(symbols_.back().name)) {
            has_mutable_globals_ = true;
        }
    }
}

void Image::trap_undefined_symbols() {
    const Elf64_Shdr table = section_header(binary_, dynamic_symbols_);
    const char* const names = binary_.data() + section_header(binary_, table.sh_link).sh_offset;
    const std::size_t count = table.sh_size / sizeof(Elf64_Sym);
    for (std::size_t i = 1; i < count; ++i) {
        auto symbol = record_at<Elf64_Sym>(binary_, table.sh_offset, i);
        // The linker gives a type to what it finds in the system's libraries, which may not be loaded yet.
        if (symbol.st_shndx != SHN_UNDEF || symbol.st_info != ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE)) continue;
        if (dlsym(RTLD_DEFAULT, names + symbol.st_name) != nullptr) continue;
        if (traps_ == 0) {
            traps_ = reinterpret_cast<std::uintptr_t>(
                mmap(nullptr, count * kTrapBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        }
        // The loader takes a hidden, absolute symbol's value as it stands.
        symbol.st_other = STV_HIDDEN;
        symbol.st_shndx = SHN_ABS;
        symbol.st_value = traps_ + undefined_.size() * kTrapBytes;
        std::memcpy(binary_.data() + table.sh_offset + i * sizeof symbol, &symbol, sizeof symbol);
        undefined_.emplace_back(names + symbol.st_name);
    }
}

const std::string* Image::undefined_symbol_at(std::uintptr_t address) const {
    const std::size_t page = (address - traps_) / kTrapBytes;
    return page < undefined_.size() ? &undefined_[page] : nullptr;
}

const ImageSymbol* Image::symbol(std::string_view name) const {
    const auto found =
        std::find_if(symbols_.begin(), symbols_.end(), [&](const auto& one) { return one.name == name; });
    return found == symbols_.end() ? nullptr : &*found;
}

const ImageSymbol* Image::function_at(std::uintptr_t offset) const {
    const auto found =
        std::find_if(symbols_.begin(), symbols_.end(), [&](const auto& one) { return offset - one.offset < one.size; });
    return found == symbols_.end() ? nullptr : &*found;
}

const ImageSymbol* Image::counterpart(const Image& other, const ImageSymbol& symbol) const {
    if (&other == this) return &symbol;
    const auto same_name = [&](const ImageSymbol& one) { return one.name == symbol.name; };
    auto earlier = std::count_if(other.symbols_.data(), &symbol, same_name);
    for (const ImageSymbol& candidate : symbols_) {
        if (same_name(candidate) && earlier-- == 0) return &candidate;
    }
    return nullptr;
}

const DebugInfo& Image::debug_info() {
    if (!debug_info_) debug_info_ = std::make_unique<DebugInfo>(binary_);
    return *debug_info_;
}

bool Image::is_users_file(const std::string& path) const {
    static const OwnFolders ours{
        {(resource_dir() / "include/").lexically_normal().string(), std::string(kGeneratedFolder)}};
    const std::string normal = std::filesystem::path(path).lexically_normal();
    return !ours.contain(normal) && !system_files_.contains(normal);
}

std::span<void (*const)()> Image::functions_in(const LoadedKernel& copy, Extent array) {
    using Function = void (*)();
    return {address_in<const Function>(copy, array.offset), array.size / sizeof(Function)};
}

LoadedKernel Image::load_copy() const {
    static const bool keep_debug_info = under_debugger();
    const std::size_t size = keep_debug_info ? binary_.size() : loaded_file_size_;
    // The file stays open: the loader tells libraries apart by name, and a debugger reads it from there.
    const int file = memfd_create("ascsim-kernel", MFD_CLOEXEC);
    if (file < 0 || write(file, binary_.data(), size) != static_cast<ssize_t>(size))
        throw_load_failure(std::strerror(errno));
    const std::string process = keep_debug_info ? std::to_string(getpid()) : "self";
    void* const handle = dlopen(fmt::format("/proc/{}/fd/{}", process, file).c_str(), RTLD_NOW | RTLD_LOCAL);
    link_map* map = nullptr;
    if (handle == nullptr || dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0) throw_load_failure(dlerror());

    LoadedKernel copy;
    copy.base = map->l_addr;
    copy.size = memory_size_;
    copy.image = number_;
    copy.constant_size = constant_size_;
    copy.accesses_elements = accesses_elements_;
    copy.constructors = functions_in(copy, constructors_);
    loaded_ranges = new LoadedRange{copy.base, copy.size, number_, loaded_ranges};
    return copy;
}

void Image::finalise(const LoadedKernel& copy) const {
    const std::span<void (*const)()> destructors = functions_in(copy, destructors_);
    std::for_each(destructors.rbegin(), destructors.rend(), [](void (*destructor)()) { destructor(); });
}

LoadedKernel Image::fresh_copy(CoreId core) {
    const CoreId owner = has_mutable_globals_ ? core : CoreId{};
    auto copy = copies_.find(owner);
    const bool is_new = copy == copies_.end();
    if (is_new) copy = copies_.emplace(owner, CoreCopy{load_copy()}).first;
    char* const globals = address_in<char>(copy->second.loaded, globals_.offset);
    if (is_new) {
        copy->second.initial_globals.assign(globals, globals_.size);
    } else if (has_mutable_globals_) {
        copy->second.initial_globals.copy(globals, globals_.size);
    }
    return copy->second.loaded;
}

CoreImages::CoreImages(BuiltLibraries built) {
    for (std::size_t kind = 0; kind < kCoreKindCount; ++kind) {
        if (built.binaries[kind].empty()) continue;
        images_[kind] = &Image::create(std::move(built.binaries[kind]), built.dependencies);
    }
}

Image& CoreImages::on(CoreKind kind) const {
    if (images_[index_of(kind)] != nullptr) return *images_[index_of(kind)];
    throw Error(Code::BadParameter,
                fmt::format("the kernel has no code for the {} cores", kind == CoreKind::Cube ? "cube" : "vector"));
}

const std::vector<SourceFrame>& Image::user_frames_at(std::uintptr_t offset) {
    const auto [found, is_new] = user_frames_.try_emplace(offset);
    if (is_new) {
        found->second = debug_info().frames_at(offset);
        std::erase_if(found->second, [&](const SourceFrame& frame) { return !is_users_file(frame.file); });
    }
    return found->second;
}

std::vector<SourceFrame> user_frames_at(CodeAddress address) {
    return Image::numbered(address.image).user_frames_at(address.offset);
}

std::optional<CodeAddress> code_address_of(const void* pointer) {
    for (const LoadedRange* range = loaded_ranges; range != nullptr; range = range->next) {
        const std::uintptr_t offset = reinterpret_cast<std::uintptr_t>(pointer) - range->base;
        if (offset < range->size) return CodeAddress{range->image, static_cast<std::uint32_t>(offset)};
    }
    return std::nullopt;
}

}  // namespace ascsim
