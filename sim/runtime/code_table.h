// How the compiler describes a module's device code to the simulator, which gives it a time for the chip at hand.
//
// A step is a stretch of the kernel's own code between two branches or calls. A function has other steps at each place
// where the device compiler would inline it.
#pragma once

#include <cstdint>

#include "models/isa/scalar_operation.h"

namespace ascsim {

/// It is followed by its ScalarOperations, a uint32_t for each step, its Lines, and the names of their files, each with
/// a final zero. That number is how many copies of the step unrolling has made. Its operations are those of all copies.
struct CodeTable {
    struct Line {
        /// Where the file's name starts among the names.
        std::uint32_t file = 0;
        /// Zero for code without a line.
        std::uint32_t number = 0;
    };

    std::uint32_t steps = 0;
    std::uint32_t operations = 0;
    std::uint32_t lines = 0;
};

}  // namespace ascsim
