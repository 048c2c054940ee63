// The code of hand-written interfaces. Each source is a library of its own, built and loaded when the program first
// calls a function in it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>

#include "sim/compiler/build/build_options.h"
#include "sim/compiler/loader/image.h"
#include "sim/host/aclnn/operator_library.h"

namespace ascsim {

class InterfaceCode {
public:
    using Headers = std::map<std::string, std::string>;
    /// Gives the generated interface that has this header or function, or nothing.
    using Generator = std::function<Headers(const std::string& name)>;

    /// `settings` has the user's defines and include folders.
    InterfaceCode(OperatorLibrary& library, BuildOptions settings, Generator generate);

    /// The aclnn headers that these sources include, and that an installed library would have. Throws Error.
    Headers headers_for(const Paths& sources, const Paths& include_dirs);
    /// An address to call for a function that `caller` lacks. If nothing defines it, the call ends the program.
    std::uintptr_t function(const std::string& symbol, const std::filesystem::path& caller,
                            std::uintptr_t provided = 0);

private:
    struct Loaded {
        Image* image = nullptr;
        LoadedKernel copy;
    };

    BuildOptions build_of(const std::filesystem::path& source) const;
    Paths sources_beside_headers(const std::filesystem::path& caller) const;
    std::uintptr_t find(const std::string& symbol, const std::filesystem::path& caller, std::uintptr_t provided);
    std::uintptr_t find_in(const Paths& sources, const std::string& symbol);
    std::uintptr_t load_and_find(const std::filesystem::path& source, const std::function<BuildOptions()>& build,
                                 const std::string& symbol);

    OperatorLibrary& library_;
    BuildOptions settings_;
    Generator generate_;
    std::map<std::filesystem::path, Loaded> loaded_;
    std::map<std::string, std::uintptr_t> entries_;
};

}  // namespace ascsim
