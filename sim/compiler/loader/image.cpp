// Loads copies of a library from memory, and maps addresses back to it.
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
#include <utility>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/build/linker_names.h"
#include "sim/compiler/loader/source_lines.h"
#include "sim/compiler/tokens/dialect_words.h"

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

/// "Run<int>" for "void ns::Kernel::Run<int>(int) const".
std::string unqualified_name(std::string_view function) {
    std::size_t end = function.rfind(')');
    if (end == std::string_view::npos) return std::string(function);
    int depth = 0;
    bool in_parameters = true;
    for (std::size_t at = end + 1; at-- > 0;) {
        const char letter = function[at];
        if (letter == ')' || (letter == '>' && !in_parameters)) ++depth;
        if (letter == '(' || (letter == '<' && !in_parameters)) --depth;
        if (depth > 0) continue;
        if (std::exchange(in_parameters, false)) end = at;
        if (letter == ':' || letter == ' ') return std::string(function.substr(at + 1, end - at - 1));
    }
    return std::string(function.substr(0, end));
}

}  // namespace

Image& Image::create(std::string binary, const std::vector<Dependency>& dependencies) {
    all_images().emplace_back(new Image(std::move(binary), static_cast<std::uint32_t>(all_images().size())));
    Image& image = *all_images().back();
    for (const Dependency& dependency : dependencies) {
        if (dependency.origin == FileOrigin::System) {
            image.system_files_.insert(std::filesystem::path(dependency.path).lexically_normal());
        }
    }
    return image;
}

Image& Image::numbered(std::uint32_t number) { return *all_images().at(number); }

Image::Image(std::string binary, std::uint32_t number) : file_(std::move(binary)), number_(number) {
    // The constructors of a kernel's globals must run on its core, not in the loader.
    file_.set_dynamic_value(DT_INIT_ARRAYSZ, 0);
    file_.set_dynamic_value(DT_FINI_ARRAYSZ, 0);
    read_segments();
    read_sections();
    read_symbols();
}

void Image::read_segments() {
    for (const GElf_Phdr& segment : file_.segments()) {
        if (segment.p_type != PT_LOAD) continue;
        if ((segment.p_flags & PF_W) == 0) constant_size_ = segment.p_vaddr + segment.p_memsz;
        loaded_file_size_ = std::max<std::size_t>(loaded_file_size_, segment.p_offset + segment.p_filesz);
        memory_size_ = std::max<std::size_t>(memory_size_, segment.p_vaddr + segment.p_memsz);
    }
}

void Image::read_sections() {
    for (const auto& [name, section] : file_.sections()) {
        if (section.sh_type == SHT_INIT_ARRAY) constructors_ = {section.sh_addr, section.sh_size};
        if (section.sh_type == SHT_FINI_ARRAY) destructors_ = {section.sh_addr, section.sh_size};
        if (name != ".data" && name != ".bss") continue;
        if (globals_.offset == 0) globals_.offset = section.sh_addr;
        globals_.size = section.sh_addr + section.sh_size - globals_.offset;
    }
}

void Image::read_symbols() {
    for (const auto& [name, symbol] : file_.symbols(SHT_SYMTAB)) {
        const int type = GELF_ST_TYPE(symbol.st_info);
        if (symbol.st_shndx == SHN_UNDEF && is_element_access(name)) accesses_elements_ = true;
        if (symbol.st_shndx == SHN_UNDEF || symbol.st_size == 0 || (type != STT_FUNC && type != STT_OBJECT)) continue;
        symbols_.push_back({std::string(name), symbol.st_value, symbol.st_size});
        if (symbol.st_value - globals_.offset < globals_.size && !is_runtime_variable(name))
            has_mutable_globals_ = true;
    }
}

void Image::bind_undefined_symbols(const SymbolBinder& bind) {
    std::vector<ElfFile::Symbol> symbols = file_.symbols(SHT_DYNSYM);
    for (std::size_t i = 0; i < symbols.size(); ++i) {
        auto& [name, symbol] = symbols[i];
        // The linker gives a type to what it finds in the system's libraries, which may not be loaded yet.
        if (symbol.st_shndx != SHN_UNDEF || symbol.st_info != GELF_ST_INFO(STB_GLOBAL, STT_NOTYPE)) continue;
        symbol.st_value = bind(std::string(name), reinterpret_cast<std::uintptr_t>(dlsym(RTLD_DEFAULT, name.data())));
        if (symbol.st_value == 0) continue;
        // The loader takes a hidden, absolute symbol's value as it stands.
        symbol.st_other = STV_HIDDEN;
        symbol.st_shndx = SHN_ABS;
        file_.set_dynamic_symbol(i, symbol);
    }
}

void Image::trap_undefined_symbols() {
    bind_undefined_symbols([this](const std::string& symbol, std::uintptr_t provided) -> std::uintptr_t {
        if (provided != 0) return 0;
        if (traps_ == 0) {
            traps_ = reinterpret_cast<std::uintptr_t>(mmap(nullptr, file_.symbols(SHT_DYNSYM).size() * kTrapBytes,
                                                           PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        }
        undefined_.push_back(symbol);
        return traps_ + (undefined_.size() - 1) * kTrapBytes;
    });
}

const std::string* Image::undefined_symbol_at(std::uintptr_t address) const {
    const std::size_t page = (address - traps_) / kTrapBytes;
    return page < undefined_.size() ? &undefined_[page] : nullptr;
}

const ImageSymbol* Image::symbol(std::string_view name, std::ptrdiff_t earlier) const {
    for (const ImageSymbol& candidate : symbols_) {
        if (candidate.name == name && earlier-- == 0) return &candidate;
    }
    return nullptr;
}

const ImageSymbol* Image::function_at(std::uintptr_t offset) const {
    const auto found =
        std::find_if(symbols_.begin(), symbols_.end(), [&](const auto& one) { return offset - one.offset < one.size; });
    return found == symbols_.end() ? nullptr : &*found;
}

const ImageSymbol* Image::counterpart(const Image& other, const ImageSymbol& symbol) const {
    if (&other == this) return &symbol;
    const auto same_name = [&](const ImageSymbol& one) { return one.name == symbol.name; };
    return this->symbol(symbol.name, std::count_if(other.symbols_.data(), &symbol, same_name));
}

const DebugInfo& Image::debug_info() {
    if (!debug_info_) debug_info_ = std::make_unique<DebugInfo>(file_);
    return *debug_info_;
}

bool Image::is_users_file(const std::string& path) const {
    const std::string normal = std::filesystem::path(path).lexically_normal();
    return !is_own_file(normal) && !system_files_.contains(normal);
}

std::span<void (*const)()> Image::functions_in(const LoadedKernel& copy, Extent array) {
    using Function = void (*)();
    return {address_in<const Function>(copy, array.offset), array.size / sizeof(Function)};
}

void Image::throw_load_failure(const std::string& reason) {
    constexpr std::string_view kUndefined = "undefined symbol: ";
    const std::size_t at = reason.find(kUndefined);
    if (at == std::string::npos) throw Error(Code::Limit, fmt::format("cannot load the compiled code: {}", reason));
    const std::string symbol = reason.substr(at + kUndefined.size());
    Diagnostic diagnostic = explain_undefined_symbol(symbol);
    for (const GElf_Addr use : file_.uses_of(symbol)) {
        const std::vector<SourceFrame>& frames = user_frames_at(use);
        if (frames.empty()) continue;
        diagnostic.locations.push_back({frames.front().file, frames.front().line});
        break;
    }
    throw Error(diagnostic);
}

LoadedKernel Image::load_copy() {
    static const bool keep_debug_info = under_debugger();
    const std::size_t size = keep_debug_info ? file_.bytes().size() : loaded_file_size_;
    // The file stays open: the loader tells libraries apart by name, and a debugger reads it from there.
    const int file = memfd_create("ascsim-kernel", MFD_CLOEXEC);
    if (file < 0 || write(file, file_.bytes().data(), size) != static_cast<ssize_t>(size))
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

CoreImages::CoreImages(BuiltLibraries built, bool reuses) {
    for (std::size_t kind = 0; kind < kCoreKindCount; ++kind) {
        if (built.binaries[kind].empty()) continue;
        static std::array<std::map<std::string, Image*>, kCoreKindCount> known;
        Image*& image = reuses ? known[kind][hash_of(built.binaries[kind])] : images_[kind];
        if (image == nullptr) image = &Image::create(std::move(built.binaries[kind]), built.dependencies);
        images_[kind] = image;
    }
}

void CoreImages::trap_undefined_symbols() const {
    for (Image* image : images_) {
        if (image != nullptr) image->trap_undefined_symbols();
    }
}

void CoreImages::bind_undefined_symbols(const SymbolBinder& bind) const {
    for (Image* image : images_) {
        if (image != nullptr) image->bind_undefined_symbols(bind);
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
        // Line tables describe a function only if something was inlined into it.
        if (!found->second.empty() && found->second.back().function.empty()) {
            if (const ImageSymbol* function = function_at(offset))
                found->second.back().function = name_as_written(unqualified_name(demangled(function->name)));
        }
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
