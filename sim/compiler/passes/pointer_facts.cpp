#include "sim/compiler/passes/pointer_facts.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/compiler/passes/roles.h"

namespace ascsim {

PrivatePointers::PrivatePointers(const llvm::Module& module) {
    std::vector<const llvm::Argument*> candidates;
    for (const llvm::Function& function : module) {
        if (!function.hasLocalLinkage() || function.hasAddressTaken()) continue;
        for (const llvm::Argument& parameter : function.args()) {
            if (parameter.getType()->isPointerTy()) candidates.push_back(&parameter);
        }
    }
    parameters_.insert(candidates.begin(), candidates.end());
    const auto refute = [&](const llvm::Argument* parameter) {
        const bool holds = llvm::all_of(parameter->getParent()->users(), [&](const llvm::User* user) {
            const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
            return call == nullptr || contains(*call->getArgOperand(parameter->getArgNo()));
        });
        return !holds && parameters_.erase(parameter);
    };
    while (std::erase_if(candidates, refute) != 0) {
    }
}

bool PrivatePointers::contains(const llvm::Value& pointer) const {
    llvm::SmallVector<const llvm::Value*> objects;
    llvm::getUnderlyingObjects(&pointer, objects, nullptr, 0);
    return llvm::all_of(objects, [&](const llvm::Value* object) {
        const auto* parameter = llvm::dyn_cast<llvm::Argument>(object);
        if (parameter != nullptr) return parameter->hasByValAttr() || parameters_.contains(parameter);
        return llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(object);
    });
}

ReferenceUse ReferenceUses::of(const llvm::Argument& reference) {
    // The empty entry ends a recursion.
    if (const auto [entry, is_new] = known_.try_emplace(&reference); !is_new) return entry->second;
    ReferenceUse all;
    for (const llvm::Use& use : reference.uses()) {
        const ReferenceUse one = of_one(use);
        all.may_write = all.may_write || one.may_write;
        if (one.loaded_as != nullptr) all.loaded_as = one.loaded_as;
    }
    return known_[&reference] = all;
}

ReferenceUse ReferenceUses::of_one(const llvm::Use& use) {
    const llvm::User* user = use.getUser();
    if (llvm::isa<llvm::LoadInst>(user)) return {.loaded_as = user->getType()};
    if (llvm::isa<llvm::StoreInst>(user))
        return {.may_write = use.getOperandNo() == llvm::StoreInst::getPointerOperandIndex()};
    if (llvm::isa<llvm::MemIntrinsic>(user)) return {.may_write = use.getOperandNo() == 0};
    const auto* call = llvm::dyn_cast<llvm::CallBase>(user);
    if (call == nullptr) return {.may_write = llvm::isa<llvm::GetElementPtrInst>(user)};
    const llvm::Function* callee = defined_callee(*call);
    if (callee == nullptr || use.getOperandNo() >= callee->arg_size()) return {.may_write = true};
    return of(*callee->getArg(use.getOperandNo()));
}

}  // namespace ascsim
