// The calls that stand for our API in the device's view of a kernel, and for the starts of its steps.
#pragma once

#include <llvm/IR/IntrinsicInst.h>

#include "sim/compiler/passes/cost/api_effects.h"

namespace ascsim {

/// `ptr (i32 sizes, i32 tensors, ...)`: an API call. An instruction's counts and strides come next, and then the
/// addresses of its tensors. What the call gives back lies at the pointer, and is free to read.
constexpr llvm::StringLiteral kApiStandIn = "api";
/// The same for a function that only computes, and which is one instruction on the device.
constexpr llvm::StringLiteral kFormulaStandIn = "formula";
/// `ptr (i64 address, i1 in_ub)`: a tensor's memory. It is another after each API call.
constexpr llvm::StringLiteral kMemoryStandIn = "memory";

/// Null unless the value is a call of that stand-in.
const llvm::CallInst* as_stand_in(const llvm::Value& value, llvm::StringRef name);

/// Replaces a call of a function of ours that is not transparent.
void replace_api_call(llvm::CallInst& call, ApiEffectsTable& effects);
/// Replaces a call of the simulator itself.
void replace_abi_call(llvm::CallInst& call, AbiUse use);
/// Says that all memory in the function is UB.
void place_in_ub(llvm::Function& function);

/// Marks are pseudo-probes, which hold up no optimisation, and vanish with a block that becomes a select.
void mark_step(llvm::Instruction& before, std::uint32_t step, bool after_call);
std::uint32_t marked_step(const llvm::PseudoProbeInst& mark);
bool marks_return_of_call(const llvm::PseudoProbeInst& mark);
void renumber_steps(llvm::Function& function, std::int64_t by);

}  // namespace ascsim
