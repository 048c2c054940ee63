// What the simulator asks of ascsim-compile, and what it gets back.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/pipe.h"
#include "sim/base/archive.h"
#include "sim/base/inputs.h"
#include "sim/compiler/build/build_options.h"
#include "sim/compiler/build/entry_outline.h"
#include "sim/compiler/build/file_origin.h"

namespace ascsim {

/// A survey gives the entries alone, and passes over errors that come after preprocessing.
enum class BuildTarget : std::uint8_t { Kernel, Program, HostLibrary, Survey };

using Macros = std::map<std::string, std::string>;

/// What a build needs to know of the chip.
struct DeviceTarget {
    int npu_arch = 0;
    /// Whether one core has both the cube and the vector unit. It counts as a vector core.
    bool coupled = false;
    /// What the device compiler defines for each kind of core.
    std::array<Macros, kCoreKindCount> macros;
};

struct BuildRequest {
    BuildTarget target = BuildTarget::Kernel;
    BuildOptions options;
    /// Nothing for a host library.
    std::optional<DeviceTarget> device;
    /// The entry that will run, or empty; and a template's arguments with their angle brackets.
    std::string entry;
    std::string template_arguments;
    TilingOptions tiling;
    /// Replaces the type of every entry.
    std::optional<KernelType> type;
    /// Changes when ascsim or Clang does, or a variable that steers Clang.
    std::string compiler;
    std::filesystem::path resource_dir;
    /// Whether BuiltLibraries::objects is wanted.
    bool keeps_objects = false;
};

struct Dependency {
    std::string path;
    FileOrigin origin = FileOrigin::User;
    /// Contents for a file that was read, Presence for a place where a header was looked for.
    Aspect aspect = Aspect::Contents;
    std::string digest;
    /// For the system's many headers: while it is the same, the digest need not be taken.
    std::string stamp;
};

struct BuiltLibraries {
    /// The shared library for each kind of core; empty for a kind that no entry runs on. Host code counts as Vector.
    std::array<std::string, kCoreKindCount> binaries;
    std::vector<EntryOutline> entries;
    std::vector<Dependency> dependencies;
    /// Whether it serves only the request's entry, with its tiling fields.
    bool specific = false;
    /// Why there are no libraries.
    std::optional<Diagnostic> error;
    /// What the first of the binaries was linked from.
    std::vector<std::string> objects;
};

void archive_members(Archive& archive, BuildRequest& one);
void archive_members(Archive& archive, Dependency& one);
void archive_members(Archive& archive, EntryOutline& one);
void archive_members(Archive& archive, BuiltLibraries& one);

template <class Value>
std::string archived(Value value) {
    Archive archive;
    archive(value);
    return archive.written();
}

template <class Value>
Value unarchived(std::string_view bytes) {
    Value value;
    Archive{bytes}(value);
    return value;
}

}  // namespace ascsim
