// Finds where in the kernel an API call was made, by following frame pointers through the kernel's library.
#pragma once

#include <cstdint>
#include <optional>

#include "sim/base/sites.h"
#include "sim/runtime/fiber.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// The two words that a frame pointer points at, on x86-64 and AArch64 alike.
struct FrameRecord {
    const FrameRecord* caller;
    std::uintptr_t return_address;
};

class CallStack {
public:
    CallStack(SiteTable& sites, const Fiber& fiber) : sites_(sites), fiber_(fiber) {}

    void set_code(const LoadedKernel& code) { code_ = code; }
    const LoadedKernel& code() const { return code_; }
    bool in_kernel(std::uintptr_t address) const { return address - code_.base < code_.size; }

    /// Notes the frame of the function that the kernel has just called.
    void enter(FrameRecord frame) {
        frame_ = frame;
        site_.reset();
    }
    /// The site of that call. It is looked up only when asked for.
    SiteId site() {
        if (!site_) site_ = walk(frame_);
        return *site_;
    }

    /// The site at which a signal interrupted the kernel.
    SiteId interrupted_at(std::uintptr_t program_counter, std::uintptr_t frame_pointer,
                          std::uintptr_t stack_pointer) const;

private:
    SiteId walk(FrameRecord frame) const;

    SiteTable& sites_;
    const Fiber& fiber_;
    LoadedKernel code_;
    FrameRecord frame_{};
    std::optional<SiteId> site_;
};

}  // namespace ascsim
