// Bytes of GM that count as a result.
#pragma once

#include <string>

#include "models/isa/dtype.h"
#include "sim/base/diagnostic.h"

namespace ascsim {

/// What is being run, which says what its tensors are for.
enum class Subject : std::uint8_t { Kernel, Operator, Program };

/// How much of an output a right kernel writes, as far as is known.
enum class Coverage : std::uint8_t { All, AllOrNothing, AnyPart };

struct Output {
    std::string name;
    Range range;
    /// None where nothing says what the elements are, as in a program.
    DType dtype = DType::None;
    /// Where it is declared, or copied to the host.
    Location place;
    Coverage coverage = Coverage::All;
};

}  // namespace ascsim
