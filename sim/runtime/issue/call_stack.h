// Finds where in the kernel an API call was made, by following frame pointers through the kernel's library.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <utility>

#include "models/program/fiber.h"
#include "sim/base/sites.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// The two words that a frame pointer points at, on x86-64 and AArch64 alike.
struct FrameRecord {
    const FrameRecord* caller;
    std::uintptr_t return_address;
};

/// The kernel's frames, innermost first.
struct Backtrace {
    static constexpr std::size_t kMaxDepth = 32;

    std::array<CodeAddress, kMaxDepth> frames;
    std::size_t depth = 0;

    SiteId site(SiteTable& sites) const { return sites.intern({frames.data(), depth}); }
};

/// The sites that a launch has met lately, by a 64-bit digest of their return addresses. Each place holds two, the
/// newer first, so that two calls of one loop do not evict each other.
using RecentSites = std::array<std::array<std::pair<std::uint64_t, SiteId>, 2>, 1024>;

class CallStack {
public:
    CallStack(SiteTable& sites, RecentSites& recent, const Fiber& fiber)
        : sites_(sites), recent_(recent), fiber_(fiber) {}

    void set_code(const LoadedKernel& code) { code_ = code; }
    const LoadedKernel& code() const { return code_; }
    bool in_kernel(std::uintptr_t address) const { return address - code_.base < code_.size; }

    /// Notes the frame of the function that the kernel has just called.
    void enter(FrameRecord frame) {
        frame_ = frame;
        site_ = principal_;
    }
    /// The site of that call. It is looked up only when asked for.
    SiteId site() { return site_ == kUnknown ? look_up() : site_; }
    /// While a core works for another, its calls have the site at which that one asked.
    void act_for(std::optional<SiteId> site) { site_ = principal_ = site.value_or(kUnknown); }

    /// The frames at which a signal interrupted the kernel. It is safe to call in the handler.
    Backtrace interrupted_at(std::uintptr_t program_counter, std::uintptr_t frame_pointer,
                             std::uintptr_t stack_pointer) const;

private:
    static constexpr auto kUnknown = static_cast<SiteId>(~0U);

    template <class Visitor>
    void walk(FrameRecord frame, Visitor visit) const;
    Backtrace backtrace(FrameRecord frame) const;
    SiteId look_up();
    SiteId remember(RecentSites::value_type& recent, std::uint64_t digest);

    SiteTable& sites_;
    RecentSites& recent_;
    const Fiber& fiber_;
    LoadedKernel code_;
    FrameRecord frame_{};
    SiteId site_ = kUnknown;
    SiteId principal_ = kUnknown;
};

}  // namespace ascsim
