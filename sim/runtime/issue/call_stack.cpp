#include "sim/runtime/issue/call_stack.h"

// These read the kernel's frames, which AddressSanitizer knows nothing of.
#if defined(__SANITIZE_ADDRESS__) || defined(__clang__)
#define ASCSIM_READS_STACK __attribute__((no_sanitize("address")))
#else
// g++ inlines nothing into a function with this attribute.
#define ASCSIM_READS_STACK
#endif

namespace ascsim {

template <class Visitor>
ASCSIM_READS_STACK inline void CallStack::walk(FrameRecord frame, Visitor visit) const {
    const std::uintptr_t base = code_.base;
    const std::size_t size = code_.size;
    const StackExtent stack = fiber_.stack();
    for (std::size_t left = Backtrace::kMaxDepth; frame.return_address - base < size;) {
        // One byte back lies in the call instruction, and so on the caller's line.
        visit(frame.return_address - base - 1);
        if (--left == 0 || !stack.holds(reinterpret_cast<std::uintptr_t>(frame.caller), sizeof(FrameRecord))) break;
        frame = {frame.caller->caller, frame.caller->return_address};
    }
}

Backtrace CallStack::backtrace(FrameRecord frame) const {
    Backtrace trace;
    walk(frame, [&](std::uintptr_t offset) {
        trace.frames[trace.depth++] = {code_.image, static_cast<std::uint32_t>(offset)};
    });
    return trace;
}

[[gnu::flatten]] ASCSIM_READS_STACK SiteId CallStack::look_up() {
    constexpr std::uint64_t kMultiplier = 0x9E3779B97F4A7C15ULL;
    std::uint64_t digest = kMultiplier * (code_.image + 1);
    walk(frame_, [&](std::uintptr_t offset) { digest = (digest ^ offset) * kMultiplier; });
    auto& recent = recent_[digest / (~0ULL / std::tuple_size_v<RecentSites> + 1)];
    if (recent[0].first == digest) return site_ = recent[0].second;
    return site_ = recent[1].first == digest ? recent[1].second : remember(recent, digest);
}

[[gnu::noinline]] SiteId CallStack::remember(RecentSites::value_type& recent, std::uint64_t digest) {
    recent[1] = std::exchange(recent[0], {digest, backtrace(frame_).site(sites_)});
    return recent[0].second;
}

ASCSIM_READS_STACK Backtrace CallStack::interrupted_at(std::uintptr_t program_counter, std::uintptr_t frame_pointer,
                                                       std::uintptr_t stack_pointer) const {
    FrameRecord frame{reinterpret_cast<const FrameRecord*>(frame_pointer), program_counter + 1};
    // In a function of the C library, which keeps no frame pointer: the kernel's return address is nearby on the stack.
    constexpr std::uintptr_t kSearchedBytes = 4096;
    for (std::uintptr_t at = stack_pointer; !in_kernel(frame.return_address) && at < stack_pointer + kSearchedBytes;
         at += sizeof(at)) {
        if (fiber_.stack().holds(at, sizeof(at))) frame.return_address = *reinterpret_cast<const std::uintptr_t*>(at);
    }
    return backtrace(frame);
}

}  // namespace ascsim
