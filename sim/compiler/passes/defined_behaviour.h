// Gives a meaning to what C++ leaves undefined, so that a kernel does the same whether or not it is optimised.
#pragma once

#include <llvm/IR/Function.h>

namespace ascsim {

/// Signed arithmetic wraps, a shift takes its count modulo the width, and a division that has no result gives an
/// undefined value instead of a trap. It must come before any other change to the function.
void define_arithmetic(llvm::Function& function);

/// Where a function ends without its value, device code tells the simulator, and host code returns zero.
void define_missing_returns(llvm::Function& function, bool on_device);

/// Takes away what lets the optimiser assume that a pointer is valid, a loop ends or a conversion is in range, and
/// forbids it to merge or copy calls, since the address of a call is its site.
void restrain_optimiser(llvm::Function& function);

}  // namespace ascsim
