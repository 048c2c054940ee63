#include "sim/compiler/passes/bfloat16_casts.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace ascsim {
namespace {

/// A double that rounds to the same bfloat16_t. Of an integer too long for it, one sticky bit stands for the lowest 11.
llvm::Value* double_of_integer(llvm::IRBuilder<>& builder, llvm::Value* integer, bool is_signed) {
    constexpr std::uint64_t kLowBits = 0x7ff;
    const auto to_double = [&](llvm::Value* value) {
        return is_signed ? builder.CreateSIToFP(value, builder.getDoubleTy())
                         : builder.CreateUIToFP(value, builder.getDoubleTy());
    };
    llvm::Value* rounded = to_double(integer);
    if (!integer->getType()->isIntegerTy(64)) return rounded;
    llvm::Value* carried = builder.CreateAdd(builder.CreateAnd(integer, kLowBits), builder.getInt64(kLowBits));
    llvm::Value* sticky = builder.CreateAnd(builder.CreateOr(integer, carried), ~kLowBits);
    llvm::Value* is_long = builder.CreateFCmpOGE(builder.CreateUnaryIntrinsic(llvm::Intrinsic::fabs, rounded),
                                                 llvm::ConstantFP::get(builder.getDoubleTy(), 0x1p53));
    return builder.CreateSelect(is_long, to_double(sticky), rounded);
}

/// The operand as a double, or null if the back end gets this cast right.
llvm::Value* detour_for(llvm::CastInst& cast) {
    const llvm::Type* from = cast.getSrcTy();
    const llvm::Type* to = cast.getDestTy();
    if (!from->isBFloatTy() && !to->isBFloatTy()) return nullptr;
    llvm::IRBuilder<> builder(&cast);
    if (llvm::isa<llvm::SIToFPInst, llvm::UIToFPInst>(cast)) {
        return double_of_integer(builder, cast.getOperand(0), llvm::isa<llvm::SIToFPInst>(cast));
    }
    // That leaves long double, and a bfloat16_t that meets a half in an expression.
    if (!llvm::isa<llvm::FPTruncInst>(cast) || from->isFloatTy() || from->isDoubleTy()) return nullptr;
    return builder.CreateFPCast(cast.getOperand(0), builder.getDoubleTy());
}

}  // namespace

void expand_bfloat16_casts(llvm::Module& module) {
    for (llvm::Function& function : module) {
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
            auto* cast = llvm::dyn_cast<llvm::CastInst>(&instruction);
            llvm::Value* wide = cast == nullptr ? nullptr : detour_for(*cast);
            if (wide == nullptr) continue;
            cast->replaceAllUsesWith(llvm::IRBuilder<>(cast).CreateFPTrunc(wide, cast->getDestTy()));
            cast->eraseFromParent();
        }
    }
}

}  // namespace ascsim
