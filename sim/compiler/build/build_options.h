// What to compile, and how.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace ascsim {

struct BuildOptions {
    std::vector<std::filesystem::path> sources;
    std::vector<std::filesystem::path> include_dirs;
    /// Macros and their values.
    std::map<std::string, std::string> defines;
    /// Files made up for this build, by the name that #include gives. Those that end in .cpp are compiled as well.
    /// A name may start with `../`, a few times over.
    std::map<std::string, std::string> generated;
    /// Included before the first line of each source: names of generated files.
    std::vector<std::string> forced_includes;
    /// Optimise host code too.
    bool optimise = false;
    /// Optimise nothing, and describe variables to a debugger.
    bool debug = false;
};

/// A member of the struct that is generated for a kernel that declares no tiling struct.
struct TilingField {
    std::string name;
    /// A C++ type, such as uint32_t. Unused if the field is a struct.
    std::string type;
    /// Zero if it is no array.
    std::size_t length = 0;
    /// Its members, if it is a struct.
    std::vector<TilingField> fields;
};

struct TilingOptions {
    /// The value of TILING_KEY_VAR.
    std::uint64_t key = 0;
    /// The struct that GET_TILING_DATA reads if the kernel registers none. A forced include must declare it.
    std::string default_struct;
    /// The fields that the run file sets. They pick among the kernel's own structs, or else one is made of them.
    std::vector<TilingField> fields;
};

}  // namespace ascsim
