// Writes calls of the functions in sim/runtime/hooks.h.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "sim/runtime/hooks.h"

namespace ascsim {

using IrBuilder = llvm::IRBuilder<>;

/// Integer arguments are widened to 64 bits. `result` is null for void.
llvm::CallInst* call_hook(IrBuilder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                          llvm::Type* result = nullptr);

bool is_hook(const llvm::Function& function);

/// An integer, a floating-point number or a pointer.
bool is_scalar(const llvm::Type& type);

llvm::Value* cause_constant(IrBuilder& builder, UndefinedCause cause);

/// Gives the scalar `value`, or if `condition` holds, what ascsim_undefined_value returns. Until
/// expand_undefined_marks it is one call, so that the optimiser sees the blocks that the source has.
llvm::CallInst* mark_undefined_if(IrBuilder& builder, llvm::Value* condition, llvm::Value* value, llvm::Value* cause);

/// Makes a branch of each such call, unless its result is unused or its condition is false.
void expand_undefined_marks(llvm::Module& module);

}  // namespace ascsim
