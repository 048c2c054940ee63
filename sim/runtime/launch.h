// What the device needs to know to start a kernel.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

/// The cores that each block starts. On a coupled chip that is one core, whatever this says.
struct KernelType {
    int cube_cores = 0;
    int vector_cores = 1;

    bool operator==(const KernelType&) const = default;
    bool mixed() const { return cube_cores > 0 && vector_cores > 0; }
};

/// A kernel's machine code as one core sees it. It keeps frame pointers.
struct LoadedKernel {
    std::function<void(const void* arguments)> entry;
    /// Constructors of the kernel's globals, to run before the entry.
    std::span<void (*const)()> constructors;
    /// Where this copy of the library lies. Its addresses are CodeAddress{image, address - base}.
    std::uintptr_t base = 0;
    std::size_t size = 0;
    std::uint32_t image = 0;
    /// The bytes from `base` that never change. They hold the tables that a kernel declares `const __gm__`.
    std::size_t constant_size = 0;
    /// False if it has no code that loads or stores an element of a tensor, which is all that auto-sync orders.
    bool accesses_elements = true;
};

class KernelCode {
public:
    virtual ~KernelCode() = default;
    /// Called before each block. The globals that the core sees are its own, and as they were when loaded.
    virtual LoadedKernel fresh_instance(CoreId core, CoreKind kind) = 0;
};

/// What a launch says for the sake of SIMT threads.
struct ThreadLaunch {
    /// Only a pure SIMT kernel has these. The grid holds block_dim blocks.
    std::optional<std::array<std::uint32_t, 3>> grid;
    std::optional<std::array<std::uint32_t, 3>> block;
    /// Empty if it is not known.
    std::optional<Bytes> dynamic_ub;
};

struct Launch {
    std::string kernel;
    std::int64_t block_dim = 1;
    KernelType type;
    KernelCode* code = nullptr;
    /// Passed to the entry.
    const void* arguments = nullptr;
    /// What GetSysWorkSpacePtr returns until the kernel sets it; null if the launch has no workspace.
    void* system_workspace = nullptr;
    /// Whether the kernel's workspace argument already points past the system's part, as in an operator project.
    bool workspace_is_user_part = false;
    /// Whether neither the source nor the run file gives the type.
    bool type_deduced = false;
    /// Whether the device compiler has added its automatic synchronisation.
    bool auto_sync = true;
    ThreadLaunch threads{};
};

}  // namespace ascsim
