#include "models/program/fiber.h"

#include <sys/mman.h>

#include <boost/context/fiber.hpp>
#include <utility>

#include "models/storage/mapping.h"

// Weak, so that they are null unless the program was built with AddressSanitizer, which must be told of each switch.
extern "C" {
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
__attribute__((weak, visibility("default"))) void __sanitizer_start_switch_fiber(void** fake_stack, const void* bottom,
                                                                                 std::size_t size);
__attribute__((weak, visibility("default"))) void __sanitizer_finish_switch_fiber(void* fake_stack,
                                                                                  const void** old_bottom,
                                                                                  std::size_t* old_size);
__attribute__((weak, visibility("default"))) void __asan_unpoison_memory_region(const volatile void* address,
                                                                                std::size_t size);
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
}

namespace ascsim {
namespace {

constexpr std::size_t kGuardBytes = 64 << 10;
/// Linux allows a process 65530 mappings, and a stack with a guard takes two. Those without merge into one.
constexpr int kMostGuardedSmallStacks = 8192;

bool gets_guard(std::size_t stack_bytes) {
    static int small_stacks = 0;
    return stack_bytes >= Fiber::kUsualStackBytes || small_stacks++ < kMostGuardedSmallStacks;
}

/// The Fiber owns the stack.
struct BorrowedStack {
    void deallocate(boost::context::stack_context& /*stack*/) const {}
};

void leaving_for(void** fake_stack, const void* bottom, std::size_t size) {
    if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(fake_stack, bottom, size);
}

void arrived(void* fake_stack, const void** old_bottom, std::size_t* old_size) {
    if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(fake_stack, old_bottom, old_size);
}

}  // namespace

struct Fiber::Context {
    const std::size_t size;
    Mapping stack{Bytes(size)};
    // In unions, so that their destructors never unwind the stack.
    union {
        boost::context::fiber inside;
    };
    union {
        boost::context::fiber outside;
    };
    const void* outside_bottom = nullptr;
    std::size_t outside_size = 0;

    explicit Context(std::size_t bytes) : size(bytes), inside(), outside() {}
    ~Context() {}  // NOLINT(modernize-use-equals-default): the unions would delete a defaulted one.
};

Fiber::Fiber(std::function<void()> body, std::size_t stack_bytes)
    : context_(std::make_unique<Context>(stack_bytes)),
      stack_{reinterpret_cast<std::uintptr_t>(context_->stack.data()) + kGuardBytes, stack_bytes - kGuardBytes} {
    Context* context = context_.get();
    if (gets_guard(stack_bytes)) mprotect(context->stack.data(), kGuardBytes, PROT_NONE);
    boost::context::stack_context stack;
    stack.size = stack_bytes;
    stack.sp = context->stack.data() + stack_bytes;
    context->inside =
        boost::context::fiber(std::allocator_arg, boost::context::preallocated(stack.sp, stack.size, stack),
                              BorrowedStack(), [context, run = std::move(body)](boost::context::fiber&& caller) {
                                  arrived(nullptr, &context->outside_bottom, &context->outside_size);
                                  context->outside = std::move(caller);
                                  run();
                                  leaving_for(nullptr, context->outside_bottom, context->outside_size);
                                  return std::move(context->outside);
                              });
}

Fiber::~Fiber() = default;

void Fiber::resume() {
    void* fake_stack = nullptr;
    leaving_for(&fake_stack, context_->stack.data(), context_->size);
    context_->inside = std::move(context_->inside).resume();
    arrived(fake_stack, nullptr, nullptr);
}

void Fiber::abandon_frames() const {
    if (__asan_unpoison_memory_region != nullptr) __asan_unpoison_memory_region(context_->stack.data(), context_->size);
}

void Fiber::suspend() {
    void* fake_stack = nullptr;
    leaving_for(&fake_stack, context_->outside_bottom, context_->outside_size);
    context_->outside = std::move(context_->outside).resume();
    arrived(fake_stack, &context_->outside_bottom, &context_->outside_size);
}

}  // namespace ascsim
