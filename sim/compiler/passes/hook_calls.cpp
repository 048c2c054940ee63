#include "sim/compiler/passes/hook_calls.h"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace ascsim {
namespace {

constexpr llvm::StringLiteral kHookAttribute = "ascsim.hook";
constexpr llvm::StringLiteral kMarkPrefix = "ascsim.undefined_if.";

llvm::Value* call_for_stand_in(IrBuilder& builder, llvm::Type* type, llvm::Value* cause) {
    const std::uint64_t bits = builder.GetInsertBlock()->getDataLayout().getTypeSizeInBits(type);
    llvm::Value* word = call_hook(builder, "ascsim_undefined_value", {cause}, builder.getInt64Ty());
    return builder.CreateBitOrPointerCast(builder.CreateZExtOrTrunc(word, builder.getIntNTy(bits)), type);
}

void expand_mark(llvm::CallInst& mark) {
    llvm::Value* condition = mark.getArgOperand(0);
    llvm::Value* value = mark.getArgOperand(1);
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(condition);
    if (!mark.use_empty() && (known == nullptr || known->isOne())) {
        llvm::BasicBlock* before = mark.getParent();
        llvm::Instruction* rare = llvm::SplitBlockAndInsertIfThen(
            condition, &mark, false, llvm::MDBuilder(mark.getContext()).createUnlikelyBranchWeights());
        IrBuilder builder(rare);
        llvm::Value* stand_in = call_for_stand_in(builder, mark.getType(), mark.getArgOperand(2));
        builder.SetInsertPoint(&mark);
        llvm::PHINode* either = builder.CreatePHI(mark.getType(), 2);
        either->addIncoming(value, before);
        either->addIncoming(stand_in, rare->getParent());
        value = either;
        rare->getParent()->moveAfter(&before->getParent()->back());
    }
    mark.replaceAllUsesWith(value);
    mark.eraseFromParent();
}

}  // namespace

llvm::CallInst* call_hook(IrBuilder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                          llvm::Type* result) {
    llvm::SmallVector<llvm::Value*> values;
    llvm::SmallVector<llvm::Type*> types;
    for (llvm::Value* argument : arguments) {
        const bool is_integer = argument->getType()->isIntegerTy();
        values.push_back(is_integer ? builder.CreateZExt(argument, builder.getInt64Ty()) : argument);
        types.push_back(values.back()->getType());
    }
    llvm::FunctionType* type = llvm::FunctionType::get(result == nullptr ? builder.getVoidTy() : result, types, false);
    // A timeout that strikes in a stub of the PLT has no line, and a busy loop would often be in one.
    const llvm::AttributeList tag = llvm::AttributeList()
                                        .addFnAttribute(builder.getContext(), kHookAttribute)
                                        .addFnAttribute(builder.getContext(), llvm::Attribute::NonLazyBind);
    llvm::CallInst* call =
        builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(name, type, tag), values);
    call->setCannotMerge();
    return call;
}

bool is_hook(const llvm::Function& function) { return function.hasFnAttribute(kHookAttribute); }

bool is_scalar(const llvm::Type& type) { return type.isIntOrPtrTy() || type.isFloatingPointTy(); }

llvm::Value* cause_constant(IrBuilder& builder, UndefinedCause cause) {
    return builder.getInt64(static_cast<std::uint64_t>(cause));
}

llvm::CallInst* mark_undefined_if(IrBuilder& builder, llvm::Value* condition, llvm::Value* value, llvm::Value* cause) {
    llvm::Type* type = value->getType();
    std::string name = kMarkPrefix.str();
    llvm::raw_string_ostream(name) << *type;
    const llvm::FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
        name, type, builder.getInt1Ty(), type, builder.getInt64Ty());
    llvm::CallInst* mark = builder.CreateCall(callee, {condition, value, cause});
    mark->setOnlyAccessesInaccessibleMemory();
    mark->setDoesNotThrow();
    return mark;
}

void expand_undefined_marks(llvm::Module& module) {
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
        if (!function.getName().starts_with(kMarkPrefix)) continue;
        while (!function.use_empty()) expand_mark(*llvm::cast<llvm::CallInst>(function.user_back()));
        function.eraseFromParent();
    }
}

}  // namespace ascsim
