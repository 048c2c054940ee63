#include "sim/compiler/passes/unset_variables.h"

#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace ascsim {
namespace {

/// Up to this size a variable is filled by stores, which leave the optimiser free to keep it in registers.
constexpr std::uint64_t kMostBytesFilledInline = 64;

/// The instructions after which a variable is new. One in a loop is new in each iteration.
llvm::SmallVector<llvm::Instruction*> births_of(llvm::AllocaInst& variable) {
    llvm::SmallVector<llvm::Instruction*> births;
    for (llvm::User* user : variable.users()) {
        auto* marker = llvm::dyn_cast<llvm::IntrinsicInst>(user);
        if (marker != nullptr && marker->getIntrinsicID() == llvm::Intrinsic::lifetime_start) births.push_back(marker);
    }
    if (births.empty()) births.push_back(&variable);
    return births;
}

/// The inliner moves only the allocas that open a function, so nothing may come between them.
llvm::Instruction* first_place_after(llvm::Instruction& birth) {
    llvm::Instruction* place = birth.getNextNode();
    while (llvm::isa<llvm::AllocaInst>(place) && llvm::cast<llvm::AllocaInst>(place)->isStaticAlloca())
        place = place->getNextNode();
    return place;
}

bool sets_all_of(const llvm::Instruction& user, const llvm::AllocaInst& variable, const Roles& roles) {
    const llvm::DataLayout& layout = variable.getDataLayout();
    const std::optional<llvm::TypeSize> size = variable.getAllocationSize(layout);
    if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&user)) {
        return store->getPointerOperand() == &variable &&
               size == layout.getTypeAllocSize(store->getValueOperand()->getType());
    }
    if (const auto* fill = llvm::dyn_cast<llvm::MemIntrinsic>(&user)) {
        const auto* length = llvm::dyn_cast<llvm::ConstantInt>(fill->getLength());
        return fill->getRawDest() == &variable && length != nullptr && size && length->getZExtValue() == *size;
    }
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&user);
    const llvm::Function* callee = call == nullptr ? nullptr : defined_callee(*call);
    return callee != nullptr && roles.is_ours(*callee) && call->hasStructRetAttr() &&
           call->getArgOperand(0) == &variable;
}

/// Most variables are: one instruction sets all of it before any other use.
bool is_set_at_once(const llvm::AllocaInst& variable, const llvm::DominatorTree& order, const Roles& roles) {
    llvm::SmallVector<const llvm::Instruction*> users;
    const llvm::Instruction* first = nullptr;
    for (const llvm::User* each : variable.users()) {
        const auto* user = llvm::cast<llvm::Instruction>(each);
        if (user->isLifetimeStartOrEnd()) continue;
        users.push_back(user);
        if (first == nullptr || order.dominates(user, first)) first = user;
    }
    if (first == nullptr) return true;
    return sets_all_of(*first, variable, roles) && llvm::all_of(users, [&](const llvm::Instruction* user) {
               return user == first || order.dominates(first, user);
           });
}

llvm::AllocaInst* add_unset_flag(llvm::AllocaInst& variable) {
    IrBuilder builder(&variable);
    llvm::AllocaInst* unset = builder.CreateAlloca(builder.getInt1Ty());
    for (llvm::Instruction* birth : births_of(variable))
        IrBuilder(first_place_after(*birth)).CreateStore(builder.getTrue(), unset);
    for (llvm::User* user : variable.users()) {
        if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
            IrBuilder(store).CreateStore(builder.getFalse(), unset);
        } else if (auto* load = llvm::dyn_cast<llvm::LoadInst>(user)) {
            mark_unset_if(*load, [&](IrBuilder& after) { return after.CreateLoad(after.getInt1Ty(), unset); });
        }
    }
    return unset;
}

llvm::Constant* unset_pattern_of(IrBuilder& builder, std::uint64_t bytes) {
    return builder.getInt(llvm::APInt(64, kUnsetPattern).trunc(8 * bytes));
}

void fill_with_pattern(llvm::AllocaInst& variable, llvm::Instruction& birth) {
    IrBuilder builder(first_place_after(birth));
    const std::uint64_t each = variable.getDataLayout().getTypeAllocSize(variable.getAllocatedType());
    llvm::Value* count = builder.CreateZExt(variable.getArraySize(), builder.getInt64Ty());
    llvm::Value* bytes = builder.CreateMul(count, builder.getInt64(each));
    const auto* known = llvm::dyn_cast<llvm::ConstantInt>(bytes);
    if (known == nullptr || known->getZExtValue() > kMostBytesFilledInline) {
        variable.setAlignment(std::max(variable.getAlign(), llvm::Align(alignof(wchar_t))));
        call_hook(builder, "ascsim_leave_unset", {&variable, bytes});
        return;
    }
    for (std::uint64_t at = 0, step = sizeof kUnsetPattern; at < known->getZExtValue(); at += step) {
        while (at + step > known->getZExtValue()) step /= 2;
        builder.CreateAlignedStore(unset_pattern_of(builder, step),
                                   builder.CreateConstGEP1_64(builder.getInt8Ty(), &variable, at), llvm::Align(1));
    }
}

/// An integer of 8 or 16 bits may hold it by chance.
bool shows_unset_pattern(const llvm::Type& type) {
    return type.isIntegerTy(32) || type.isIntegerTy(64) || type.isPointerTy() || type.isHalfTy() || type.isFloatTy() ||
           type.isDoubleTy();
}

bool loads_bool(const llvm::LoadInst& load) {
    return load.getType()->isIntegerTy(8) && load.hasOneUse() && llvm::isa<llvm::TruncInst>(load.user_back());
}

}  // namespace

void track_unset_variables(llvm::Function& function, const Roles& roles) {
    llvm::DominatorTree order(function);
    llvm::SmallVector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        if (variable != nullptr && !is_set_at_once(*variable, order, roles)) variables.push_back(variable);
    }
    llvm::SmallVector<llvm::AllocaInst*> flags;
    for (llvm::AllocaInst* variable : variables) {
        if (is_plain_scalar(*variable)) {
            flags.push_back(add_unset_flag(*variable));
            continue;
        }
        for (llvm::Instruction* birth : births_of(*variable)) fill_with_pattern(*variable, *birth);
    }
    llvm::PromoteMemToReg(flags, order);
}

void mark_unset_if(llvm::LoadInst& load, llvm::function_ref<llvm::Value*(IrBuilder&)> test) {
    const llvm::SmallVector<llvm::Use*> uses(llvm::make_pointer_range(load.uses()));
    IrBuilder builder(load.getNextNode());
    builder.SetCurrentDebugLocation(load.getDebugLoc());
    llvm::Value* marked =
        mark_undefined_if(builder, test(builder), &load, cause_constant(builder, UndefinedCause::UnsetVariable));
    for (llvm::Use* use : uses) use->set(marked);
}

void test_for_unset_pattern(llvm::LoadInst& load, llvm::Value* simulated) {
    const bool is_bool = loads_bool(load);
    if (load.use_empty() || (!is_bool && !shows_unset_pattern(*load.getType()))) return;
    mark_unset_if(load, [&](IrBuilder& builder) {
        llvm::Constant* pattern = unset_pattern_of(builder, load.getDataLayout().getTypeStoreSize(load.getType()));
        llvm::Value* bits = builder.CreateBitOrPointerCast(&load, pattern->getType());
        // A bool at an odd address holds the pattern's other byte, which is greater.
        llvm::Value* unset = is_bool ? builder.CreateICmpUGE(bits, pattern) : builder.CreateICmpEQ(bits, pattern);
        return simulated == nullptr ? unset : builder.CreateAnd(unset, builder.CreateIsNull(simulated));
    });
}

bool is_plain_scalar(const llvm::AllocaInst& variable) {
    return variable.isStaticAlloca() && is_scalar(*variable.getAllocatedType()) && llvm::isAllocaPromotable(&variable);
}

}  // namespace ascsim
