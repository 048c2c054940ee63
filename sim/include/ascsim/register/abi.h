// The part of the simulator's interface that vector functions use.
#pragma once

#include "../abi.h"
#include "../isa/register_ops.h"

extern "C" {

/// `name` is a string literal, or null if the function has none. Calls may nest.
ASCSIM_EXPORT void ascsim_begin_function(const char* name) noexcept;
ASCSIM_EXPORT void ascsim_end_function() noexcept;
/// Gives the first result. `pointer` is that of a load or a store.
ASCSIM_EXPORT ascsim::RegisterValue ascsim_register_step(const char* api, const ascsim::RegisterCall* call,
                                                         const void* pointer) noexcept;
/// The sum of each stride times the iterations of its loop. The last stride is that of the innermost loop. `indices`
/// may be null, and otherwise stand in for the iterations of the loops that lie in a calling function.
ASCSIM_EXPORT uint32_t ascsim_loop_offset(const char* api, const uint32_t* strides, const uint16_t* indices,
                                          uint32_t count) noexcept;

// The compiler's passes add these two: before a call that asks for that sum, and to a loop with a 16-bit counter.
ASCSIM_EXPORT void ascsim_loop_iterations(uint64_t depth, uint64_t innermost, uint64_t second, uint64_t third,
                                          uint64_t fourth) noexcept;
ASCSIM_EXPORT void ascsim_counter_wrapped() noexcept;
}
