// The scalar unit's operations for each instruction of the device's view of a kernel.
#pragma once

#include <llvm/ADT/SmallVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Instruction.h>

#include "models/isa/scalar_operation.h"

namespace ascsim {

struct Expansion {
    /// Empty for an instruction that needs none, such as a cast or a constant offset.
    llvm::SmallVector<ScalarOperation::Kind, 4> kinds;
    /// Whether each operation uses the result of the one before, rather than the instruction's operands.
    bool chained = true;
};

/// `loop` is the innermost one around it, if any.
Expansion expansion_of(const llvm::Instruction& instruction, const llvm::Loop* loop);

}  // namespace ascsim
