// The scalar unit's own operations, as far as their time depends on them.
#pragma once

#include <cstdint>

namespace ascsim {

struct ScalarOperation {
    enum class Kind : std::uint32_t {
        /// No instruction. Its result is ready when both inputs are.
        Join,
        /// No instruction. The unit waits for its inputs, as before an API call.
        Await,
        /// The same, before a call whose counts or strides are known only at run time.
        RunTimeCall,
        /// The same, where they also change from one iteration of the loop to the next.
        ChangingCall,
        Integer,
        Multiply,
        Divide,
        LongDivide,
        Float,
        FloatDivide,
        /// In UB.
        LocalLoad,
        LocalStore,
        /// In GM or on the stack.
        CachedLoad,
        CachedStore,
        Branch,
    };

    Kind kind = Kind::Join;
    /// The earlier operations whose results it uses, counted from 1. Zero for none.
    std::uint32_t first = 0;
    std::uint32_t second = 0;
    /// What its time is charged to. The model only passes these on.
    std::uint32_t step = 0;
    std::uint32_t line = 0;
};

}  // namespace ascsim
