// A stack of its own for one core's program.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace ascsim {

/// The readable part of a stack.
struct StackExtent {
    std::uintptr_t bottom;
    std::size_t size;

    bool holds(std::uintptr_t address, std::size_t bytes) const { return address - bottom <= size - bytes; }
};

class Fiber {
public:
    /// Listeners and the DWARF reader run on it too.
    static constexpr std::size_t kUsualStackBytes = 4 << 20;

    /// `body` starts at the first resume(), and must not throw.
    explicit Fiber(std::function<void()> body, std::size_t stack_bytes = kUsualStackBytes);
    /// A fiber that has not ended is abandoned, not unwound: a kernel's destructors would issue instructions.
    ~Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;

    void resume();
    /// Called on the fiber.
    void suspend();
    /// Called before a jump that leaves frames of the stack behind without returning from them.
    void abandon_frames() const;

    StackExtent stack() const { return stack_; }

private:
    struct Context;
    std::unique_ptr<Context> context_;
    StackExtent stack_;
};

}  // namespace ascsim
