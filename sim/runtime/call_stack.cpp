#include "sim/runtime/call_stack.h"

// These read the kernel's frames, which AddressSanitizer knows nothing of.
#define ASCSIM_READS_STACK __attribute__((no_sanitize("address")))

namespace ascsim {

template <class Visitor>
ASCSIM_READS_STACK void CallStack::walk(FrameRecord frame, Visitor visit) const {
    for (std::size_t depth = 0; depth < Backtrace::kMaxDepth && in_kernel(frame.return_address); ++depth) {
        // One byte back lies in the call instruction, and so on the caller's line.
        visit(static_cast<std::uint32_t>(frame.return_address - 1 - code_.base));
        if (!fiber_.stack_holds(reinterpret_cast<std::uintptr_t>(frame.caller), sizeof(FrameRecord))) break;
        frame = {frame.caller->caller, frame.caller->return_address};
    }
}

Backtrace CallStack::backtrace(FrameRecord frame) const {
    Backtrace trace;
    walk(frame, [&](std::uint32_t offset) { trace.frames[trace.depth++] = {code_.image, offset}; });
    return trace;
}

SiteId CallStack::look_up() {
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15ULL;
    std::uint64_t digest = kMultiplier * (code_.image + 1);
    walk(frame_, [&](std::uint32_t offset) { digest = (digest ^ offset) * kMultiplier; });
    auto& [known, site] = recent_[(digest >> 40) % recent_.size()];
    if (known != digest) {
        known = digest;
        site = backtrace(frame_).site(sites_);
    }
    return site;
}

ASCSIM_READS_STACK Backtrace CallStack::interrupted_at(std::uintptr_t program_counter, std::uintptr_t frame_pointer,
                                                       std::uintptr_t stack_pointer) const {
    FrameRecord frame{reinterpret_cast<const FrameRecord*>(frame_pointer), program_counter + 1};
    // In a function of the C library, which keeps no frame pointer: the kernel's return address is nearby on the stack.
    constexpr std::uintptr_t kSearchedBytes = 4096;
    for (std::uintptr_t at = stack_pointer; !in_kernel(frame.return_address) && at < stack_pointer + kSearchedBytes;
         at += sizeof(at)) {
        if (fiber_.stack_holds(at, sizeof(at))) frame.return_address = *reinterpret_cast<const std::uintptr_t*>(at);
    }
    return backtrace(frame);
}

}  // namespace ascsim
