// Plain host code, such as an operator's tiling function, compiled without instrumentation or the device's macros.
#pragma once

#include <memory>
#include <string>

#include "sim/compiler/build/build_options.h"

namespace ascsim {

class HostLibrary {
public:
    /// Builds it, or finds it in the cache, and runs none of it. Throws Error: compile-error or unsupported.
    explicit HostLibrary(const BuildOptions& build);
    ~HostLibrary();

    /// Loads it for the rest of this process's life, and runs its constructors.
    void load();
    /// A symbol that nothing defines faults when it is used. This gives its linker name from the fault's address,
    /// or null.
    const std::string* undefined_symbol_at(std::uintptr_t address) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace ascsim
