// What a kernel gets where C++ defines no value: an unset variable, a division by zero, or a missing return.
#include <cstring>
#include <cwchar>

#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/raw_access.h"
#include "sim/runtime/hooks.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

void (*host_division_listener)() = nullptr;

std::uint64_t stand_in_bits(FrameRecord frame, UndefinedCause cause) {
    if (ThreadFunction* threads = ThreadFunction::running) {
        std::uint64_t bits = 0;
        threads->state().announce(&RuntimeListener::undefined_value_made, UndefinedValue{threads->site(), cause, bits});
        return bits;
    }
    // Host code may call a function that kernels call too.
    if (Worker::current() == nullptr) {
        if (cause == UndefinedCause::DivisionByZero && host_division_listener != nullptr) host_division_listener();
        return 0;
    }
    return api_call_from(frame, [&](Block& block) {
        std::uint64_t bits = 0;
        block.issuer.state().announce(&RuntimeListener::undefined_value_made,
                                      UndefinedValue{block.issuer.site(), cause, bits});
        return bits;
    });
}

}  // namespace

void watch_host_divisions(void (*listener)()) { host_division_listener = listener; }

}  // namespace ascsim

using namespace ascsim;

void ascsim_leave_unset(void* variable, std::uint64_t bytes) {
    // The C library has no faster way to repeat more than one byte.
    const std::uint64_t words = bytes / sizeof(wchar_t);
    wchar_t* const first = std::wmemset(static_cast<wchar_t*>(variable), static_cast<wchar_t>(kUnsetPattern), words);
    if (bytes % sizeof(wchar_t) != 0) std::memcpy(first + words, &kUnsetPattern, bytes % sizeof(wchar_t));
}

std::uint64_t ascsim_undefined_value(std::uint64_t cause) {
    return stand_in_bits(calling_frame(), static_cast<UndefinedCause>(cause));
}

void ascsim_before_lending(void* number, std::uint64_t bytes) {
    if (is_simulated_memory(number) || std::memcmp(number, &kUnsetPattern, bytes) != 0) return;
    const std::uint64_t bits = stand_in_bits(calling_frame(), UndefinedCause::UnsetVariable);
    std::memcpy(number, &bits, bytes);
}

void ascsim_missing_return() {
    if (ThreadFunction::running != nullptr)
        ThreadFunction::running->stop(
            {Code::KernelAssert, "a function that must return a value reached its end without a return statement"});
    if (Worker::current() == nullptr) __builtin_trap();
    api_call([](Block& block) {
        throw Error(Code::KernelAssert,
                    "a function that must return a value reached its end without a return statement",
                    {block.issuer.here()}, "return a value on every path, or declare the function void");
    });
}
