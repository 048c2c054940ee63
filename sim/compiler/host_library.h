// Plain host code, such as an operator's tiling function, compiled without instrumentation or the device's macros.
#pragma once

#include <memory>
#include <string_view>

#include "sim/compiler/build_options.h"

namespace ascsim {

class HostLibrary {
public:
    /// Builds it, or finds it in the cache, and runs none of it. Throws Error: compile-error or unsupported.
    explicit HostLibrary(const BuildOptions& build);
    ~HostLibrary();

    /// Loads it for the rest of this process's life, and runs its constructors. Throws Error for an undefined symbol.
    void load();
    /// After load(): a function or variable by its linker name, whatever its visibility. Null if there is none.
    void* symbol(std::string_view name) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ascsim
