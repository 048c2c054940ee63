// The functions that the passes of sim/compiler/passes make a kernel call, and what the two sides agree on.
#pragma once

#include <cstdint>

namespace ascsim {

/// Why a value has no defined bits.
enum class UndefinedCause : std::uint8_t {
    UnsetVariable,
    DivisionByZero,
    DivisionOverflow,
    ConstantExpression,
    InactiveLane
};

/// What a kernel's objects and arrays hold until it sets them. Each 16 bits are a signalling NaN as a half, and no
/// byte is a bool.
constexpr std::uint64_t kUnsetPattern = 0xFD9B'FD9B'FD9B'FD9B;

/// `listener` hears when host code divides by zero in a function that kernels call too. The quotient is zero.
void watch_host_divisions(void (*listener)());

}  // namespace ascsim

#pragma GCC visibility push(default)
extern "C" {

/// Returns whether the bytes lie in UB or GM.
bool ascsim_before_read(const void* pointer, std::uint64_t bytes);
void ascsim_before_write(const void* pointer, std::uint64_t bytes);
/// A memmove, with both of those.
void ascsim_move(void* to, const void* from, std::uint64_t bytes);

/// The kernel begins a step of its module's CodeTable. Like the three below, it does nothing in host code.
void ascsim_step(const void* table, std::uint64_t step);
/// The steps of a function that is about to be called count from `first`.
void ascsim_pass_steps(std::uint64_t first);
/// Gives that number to the function, or `own` if its caller passed none.
std::uint64_t ascsim_take_steps(std::uint64_t own);
/// The next load or store through a tensor is the kernel's own, whose time is in a step.
void ascsim_own_access();

/// Fills a new variable with kUnsetPattern. It must be aligned as a wchar_t.
void ascsim_leave_unset(void* variable, std::uint64_t bytes);
/// Gives the bits that stand in for an undefined value: zero, except in a trial. `cause` is an UndefinedCause.
std::uint64_t ascsim_undefined_value(std::uint64_t cause);
/// A number of 2, 4 or 8 bytes is about to be passed to the API by reference. If it is unset, it gets those bits.
void ascsim_before_lending(void* number, std::uint64_t bytes);

/// The value `whole` has become `kept` on its way into a field of the API, which has so many bits.
void ascsim_value_narrowed(const char* field, std::uint64_t bits, std::int64_t whole, std::int64_t kept);

/// A function has reached its end without the value that it promised. It does not return.
void ascsim_missing_return();
}
#pragma GCC visibility pop
