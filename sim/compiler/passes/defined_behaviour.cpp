#include "sim/compiler/passes/defined_behaviour.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

void guard_division(llvm::Instruction& division) {
    llvm::Value* divisor = division.getOperand(1);
    auto* type = llvm::dyn_cast<llvm::IntegerType>(division.getType());
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(divisor);
    if (type == nullptr || (known != nullptr && !known->isZero() && !known->isMinusOne())) return;

    IrBuilder builder(&division);
    llvm::Value* undefined = builder.CreateIsNull(divisor);
    llvm::Value* cause = cause_constant(builder, UndefinedCause::DivisionByZero);
    if (division.getOpcode() == llvm::Instruction::SDiv || division.getOpcode() == llvm::Instruction::SRem) {
        llvm::Value* lowest = builder.getInt(llvm::APInt::getSignedMinValue(type->getBitWidth()));
        llvm::Value* is_lowest = builder.CreateICmpEQ(division.getOperand(0), lowest);
        llvm::Value* overflows =
            builder.CreateAnd(is_lowest, builder.CreateICmpEQ(divisor, llvm::Constant::getAllOnesValue(type)));
        cause = builder.CreateSelect(undefined, cause, cause_constant(builder, UndefinedCause::DivisionOverflow));
        undefined = builder.CreateOr(undefined, overflows);
    }
    llvm::Instruction* safe = division.clone();
    safe->setOperand(1, builder.CreateSelect(undefined, llvm::ConstantInt::get(type, 1), divisor));
    division.replaceAllUsesWith(mark_undefined_if(builder, undefined, builder.Insert(safe), cause));
    division.eraseFromParent();
}

void wrap_shift_count(llvm::Instruction& shift) {
    // Other widths come from bit-fields, whose counts are in range.
    const unsigned width = shift.getType()->getScalarSizeInBits();
    if (llvm::isPowerOf2_32(width)) shift.setOperand(1, IrBuilder(&shift).CreateAnd(shift.getOperand(1), width - 1));
}

/// Clang folds `1 / 0`, `1 << 40` and `int(1e30)` to poison as it generates them.
void replace_poison(llvm::Instruction& instruction) {
    for (llvm::Use& operand : instruction.operands()) {
        if (!llvm::isa<llvm::PoisonValue>(operand) || !is_scalar(*operand->getType())) continue;
        auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
        IrBuilder builder(phi == nullptr ? &instruction : phi->getIncomingBlock(operand)->getTerminator());
        builder.SetCurrentDebugLocation(instruction.getDebugLoc());
        operand = mark_undefined_if(builder, builder.getTrue(), llvm::Constant::getNullValue(operand->getType()),
                                    cause_constant(builder, UndefinedCause::ConstantExpression));
    }
}

/// The optimiser folds the conversion of a constant that is out of range to poison, so it must not see the constant.
void hide_operand(llvm::Instruction& conversion) {
    llvm::Type* type = conversion.getOperand(0)->getType();
    llvm::Value* slot = IrBuilder(&conversion.getFunction()->getEntryBlock().front()).CreateAlloca(type);
    IrBuilder builder(&conversion);
    builder.CreateStore(conversion.getOperand(0), slot, true);
    conversion.setOperand(0, builder.CreateLoad(type, slot, true));
}

template <class FunctionOrCall>
void drop_promises(FunctionOrCall& holder) {
    using llvm::Attribute;
    llvm::AttributeMask promises;
    for (const auto kind : {Attribute::NoUndef, Attribute::NonNull, Attribute::Dereferenceable, Attribute::NoAlias})
        promises.addAttribute(kind);
    holder.removeRetAttrs(promises);
    for (unsigned index = 0; index < holder.arg_size(); ++index) holder.removeParamAttrs(index, promises);
}

bool follows_call_without_return(const llvm::Instruction& instruction) {
    const auto* call = llvm::dyn_cast_or_null<llvm::CallInst>(instruction.getPrevNode());
    return call != nullptr && call->doesNotReturn();
}

}  // namespace

void define_arithmetic(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
        instruction.dropPoisonGeneratingAnnotations();
        instruction.setMetadata(llvm::LLVMContext::MD_noundef, nullptr);
        replace_poison(instruction);
        if (instruction.isShift()) {
            wrap_shift_count(instruction);
        } else if (instruction.isIntDivRem()) {
            guard_division(instruction);
        }
    }
}

void define_missing_returns(llvm::Function& function, bool on_device) {
    for (llvm::BasicBlock& block : function) {
        // It comes from -fsanitize=return with -fsanitize-trap=return.
        auto* trap = llvm::dyn_cast_or_null<llvm::IntrinsicInst>(block.getTerminator()->getPrevNode());
        if (trap == nullptr || trap->getIntrinsicID() != llvm::Intrinsic::ubsantrap) continue;
        IrBuilder builder(trap);
        llvm::Type* result = function.getReturnType();
        if (on_device) {
            if (llvm::DISubprogram* source = function.getSubprogram()) {
                builder.SetCurrentDebugLocation(
                    llvm::DILocation::get(function.getContext(), source->getLine(), 0, source));
            }
            call_hook(builder, "ascsim_missing_return", {});
        } else {
            block.getTerminator()->eraseFromParent();
            builder.CreateRet(result->isVoidTy() ? nullptr : llvm::Constant::getNullValue(result));
        }
        trap->eraseFromParent();
    }
}

void restrain_optimiser(llvm::Function& function) {
    function.removeFnAttr(llvm::Attribute::MustProgress);
    function.addFnAttr(llvm::Attribute::NullPointerIsValid);
    drop_promises(function);
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
        auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
        if (llvm::isa<llvm::AssumeInst>(instruction) || instruction.isLifetimeStartOrEnd()) {
            instruction.eraseFromParent();
        } else if (call != nullptr && !llvm::isa<llvm::IntrinsicInst>(call)) {
            drop_promises(*call);
            call->setCannotMerge();
            call->setCannotDuplicate();
        } else if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) {
            hide_operand(instruction);
        } else if (llvm::isa<llvm::UnreachableInst>(instruction) && !follows_call_without_return(instruction)) {
            IrBuilder(&instruction).CreateIntrinsic(llvm::Intrinsic::trap, {}, {});
        } else if (instruction.isTerminator()) {
            instruction.setMetadata(llvm::LLVMContext::MD_loop, nullptr);
        }
    }
}

}  // namespace ascsim
