// A built library in memory, and the copies of it that are loaded into this process.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/compiler/build/build_request.h"
#include "sim/compiler/loader/debug_info.h"
#include "sim/compiler/loader/elf_file.h"
#include "sim/runtime/launch.h"

namespace ascsim {

struct ImageSymbol {
    std::string name;
    std::uintptr_t offset = 0;
    std::size_t size = 0;
};

/// What lies at an offset in a loaded copy.
template <class Object>
Object* address_in(const LoadedKernel& copy, std::uintptr_t offset) {
    return reinterpret_cast<Object*>(copy.base + offset);  // NOLINT(performance-no-int-to-ptr)
}

/// The address for a symbol that a library lacks, or zero to leave it to the loader. `provided` is the simulator's
/// definition, or zero.
using SymbolBinder = std::function<std::uintptr_t(const std::string& symbol, std::uintptr_t provided)>;

/// Images and their copies last as long as the process, since call sites and API names point into them.
class Image {
public:
    static Image& create(std::string binary, const std::vector<Dependency>& dependencies);
    static Image& numbered(std::uint32_t number);

    /// Static functions may share a name, and `earlier` says how many of them to pass over.
    const ImageSymbol* symbol(std::string_view name, std::ptrdiff_t earlier = 0) const;
    const ImageSymbol* function_at(std::uintptr_t offset) const;
    /// The same symbol as one of another build of the same sources. Static functions may share a name.
    const ImageSymbol* counterpart(const Image& other, const ImageSymbol& symbol) const;
    const DebugInfo& debug_info();
    bool is_users_file(const std::string& path) const;
    /// The lines of the user's files that an offset stands for, innermost first.
    const std::vector<SourceFrame>& user_frames_at(std::uintptr_t offset);

    /// For the copies that are loaded from now on.
    void bind_undefined_symbols(const SymbolBinder& bind);
    /// Points each symbol that nothing defines at an unmapped page of its own, so that the library loads, and only
    /// a use of the symbol faults.
    void trap_undefined_symbols();
    /// The symbol whose page an address is in, or null.
    const std::string* undefined_symbol_at(std::uintptr_t address) const;

    /// Loads a further copy, with globals of its own, and runs none of its code. `entry` is left empty.
    /// Throws Error for an undefined symbol.
    LoadedKernel load_copy();
    /// Runs a copy's destructors and exit handlers.
    void finalise(const LoadedKernel& copy) const;
    /// A copy whose globals no other core sees, and which are as they were when loaded.
    LoadedKernel fresh_copy(CoreId core);

private:
    struct Extent {
        std::uintptr_t offset = 0;
        std::size_t size = 0;
    };
    struct CoreCopy {
        LoadedKernel loaded;
        std::string initial_globals;
    };

    Image(std::string binary, std::uint32_t number);
    void read_segments();
    void read_sections();
    void read_symbols();
    [[noreturn]] void throw_load_failure(const std::string& reason);
    static std::span<void (*const)()> functions_in(const LoadedKernel& copy, Extent array);

    ElfFile file_;
    std::uint32_t number_;
    std::set<std::string> system_files_;
    std::vector<ImageSymbol> symbols_;
    std::vector<std::string> undefined_;
    std::uintptr_t traps_ = 0;
    /// What the loader needs of the file, and what it takes in memory.
    std::size_t loaded_file_size_ = 0;
    std::size_t memory_size_ = 0;
    std::size_t constant_size_ = 0;
    Extent constructors_;
    Extent destructors_;
    Extent globals_;
    bool has_mutable_globals_ = false;
    bool accesses_elements_ = false;
    std::unique_ptr<DebugInfo> debug_info_;
    std::map<std::uintptr_t, std::vector<SourceFrame>> user_frames_;
    std::map<CoreId, CoreCopy> copies_;
};

/// The images of one build, by the kind of core that runs them.
class CoreImages {
public:
    /// Images are never freed. With `reuses`, a process that meets a binary again takes the earlier image, so no symbol
    /// of it may be bound.
    explicit CoreImages(BuiltLibraries built, bool reuses = false);

    void bind_undefined_symbols(const SymbolBinder& bind) const;
    /// Throws Error if no entry was built for that kind.
    Image& on(CoreKind kind) const;
    /// The vector cores' image, or else the only one.
    Image& primary() const { return images_[0] != nullptr ? *images_[0] : on(CoreKind::Cube); }
    void trap_undefined_symbols() const;

private:
    std::array<Image*, kCoreKindCount> images_{};
};

}  // namespace ascsim
