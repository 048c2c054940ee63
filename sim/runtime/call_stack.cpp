#include "sim/runtime/call_stack.h"

#include <array>

namespace ascsim {

__attribute__((no_sanitize("address"))) SiteId CallStack::walk(FrameRecord frame) const {
    constexpr std::size_t kMaxDepth = 32;
    std::array<CodeAddress, kMaxDepth> stack;
    std::size_t depth = 0;
    while (depth < kMaxDepth && in_kernel(frame.return_address)) {
        // One byte back lies in the call instruction, and so on the caller's line.
        stack[depth++] = {code_.image, static_cast<std::uint32_t>(frame.return_address - 1 - code_.base)};
        if (!fiber_.stack_holds(reinterpret_cast<std::uintptr_t>(frame.caller), sizeof(FrameRecord))) break;
        frame = *frame.caller;
    }
    return sites_.intern({stack.data(), depth});
}

__attribute__((no_sanitize("address"))) SiteId CallStack::interrupted_at(std::uintptr_t program_counter,
                                                                         std::uintptr_t frame_pointer,
                                                                         std::uintptr_t stack_pointer) const {
    FrameRecord frame{reinterpret_cast<const FrameRecord*>(frame_pointer), program_counter + 1};
    // In a function of the C library, which keeps no frame pointer: the kernel's return address is nearby on the stack.
    constexpr std::uintptr_t kSearchedBytes = 4096;
    for (std::uintptr_t at = stack_pointer; !in_kernel(frame.return_address) && at < stack_pointer + kSearchedBytes;
         at += sizeof(at)) {
        if (fiber_.stack_holds(at, sizeof(at))) frame.return_address = *reinterpret_cast<const std::uintptr_t*>(at);
    }
    return walk(frame);
}

}  // namespace ascsim
