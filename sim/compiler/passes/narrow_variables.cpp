#include "sim/compiler/passes/narrow_variables.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/InstIterator.h>

#include "sim/compiler/passes/pointer_facts.h"
#include "sim/compiler/passes/unset_variables.h"

namespace ascsim {
namespace {

/// The loads and stores of one local variable, or of one member in all objects of its class.
struct NarrowAccesses {
    llvm::SmallVector<llvm::Instruction*> all;
    bool has_unseen_stores = false;
};

llvm::Type* without_arrays(llvm::Type* type) {
    while (type->isArrayTy()) type = type->getArrayElementType();
    return type;
}

/// A class with a tensor or a queue is the kernel's working state. Any other may be tiling data, and arrive as bytes.
bool holds_api_object(llvm::Type* type) {
    return type->isStructTy() && llvm::any_of(type->subtypes(), [](llvm::Type* member) {
               const auto* record = llvm::dyn_cast<llvm::StructType>(without_arrays(member));
               return record != nullptr && record->hasName() && record->getName().starts_with("class.AscendC::");
           });
}

llvm::Value* holds_narrow_pattern(IrBuilder& builder, llvm::Value* value) {
    if (!value->getType()->isIntegerTy(8)) {
        llvm::Value* bits = builder.CreateBitCast(value, builder.getInt16Ty());
        return builder.CreateICmpEQ(bits, builder.getInt16(kUnsetPattern & 0xFFFF));
    }
    llvm::Value* at_even_address = builder.CreateICmpEQ(value, builder.getInt8(kUnsetPattern & 0xFF));
    return builder.CreateOr(at_even_address, builder.CreateICmpEQ(value, builder.getInt8(kUnsetPattern >> 8 & 0xFF)));
}

class NarrowVariables {
public:
    explicit NarrowVariables(const Roles& roles) : roles_(roles) {}

    void note(llvm::Instruction& pointer) {
        if (auto* local = llvm::dyn_cast<llvm::AllocaInst>(&pointer)) {
            if (!is_plain_scalar(*local)) note({local, nullptr}, pointer, local->getAllocatedType());
        } else if (auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(&pointer)) {
            llvm::Type* record = member->getSourceElementType();
            if (member->getNumIndices() == 2 && holds_api_object(record))
                note({record, member->getOperand(2)}, pointer, member->getResultElementType());
        }
    }

    void add_tests(llvm::Module& module) {
        for (const auto& [variable, accesses] : variables_) {
            if (!accesses.has_unseen_stores) add_tests(module, accesses);
        }
    }

private:
    /// A local and null, or a class and the number of its member.
    using Variable = std::pair<const void*, const llvm::Value*>;

    void note(Variable variable, llvm::Instruction& pointer, llvm::Type* type) {
        type = without_arrays(type);
        if (!type->isIntegerTy(8) && !type->isIntegerTy(16) && !type->isBFloatTy()) return;
        NarrowAccesses& accesses = variables_[variable];
        if (roles_.of(*pointer.getFunction()) != Role::Kernel || !collect(pointer, type, accesses))
            accesses.has_unseen_stores = true;
    }

    /// Returns whether it has seen every store through the pointer.
    bool collect(llvm::Instruction& pointer, llvm::Type* type, NarrowAccesses& accesses) {
        return llvm::all_of(pointer.uses(), [&](const llvm::Use& use) {
            auto* user = llvm::cast<llvm::Instruction>(use.getUser());
            if (llvm::isa<llvm::GetElementPtrInst>(user)) return collect(*user, type, accesses);
            if (llvm::getLoadStorePointerOperand(user) == &pointer && llvm::getLoadStoreType(user) == type) {
                accesses.all.push_back(user);
                return true;
            }
            return user->isLifetimeStartOrEnd() || is_lent_to_api(use);
        });
    }

    bool is_lent_to_api(const llvm::Use& use) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        const llvm::Function* callee = call == nullptr ? nullptr : defined_callee(*call);
        if (callee == nullptr || roles_.of(*callee) != Role::Library || use.getOperandNo() >= callee->arg_size())
            return false;
        const ReferenceUse lent = references_.of(*callee->getArg(use.getOperandNo()));
        return !lent.may_write && lent.loaded_as != nullptr;
    }

    static void add_tests(llvm::Module& module, const NarrowAccesses& accesses) {
        // All cores may share the flag: once it is set, it only turns the test off.
        llvm::Constant* no = llvm::ConstantInt::getFalse(module.getContext());
        auto* stored = new llvm::GlobalVariable(module, no->getType(), false, llvm::GlobalValue::PrivateLinkage, no);
        for (llvm::Instruction* access : accesses.all) {
            if (auto* load = llvm::dyn_cast<llvm::LoadInst>(access)) {
                mark_unset_if(*load, [&](IrBuilder& builder) {
                    llvm::Value* never_stored = builder.CreateNot(builder.CreateLoad(no->getType(), stored));
                    return builder.CreateAnd(holds_narrow_pattern(builder, load), never_stored);
                });
            } else {
                IrBuilder builder(access);
                llvm::Value* now = holds_narrow_pattern(builder, access->getOperand(0));
                builder.CreateStore(builder.CreateOr(builder.CreateLoad(no->getType(), stored), now), stored);
            }
        }
    }

    const Roles& roles_;
    ReferenceUses references_;
    llvm::MapVector<Variable, NarrowAccesses> variables_;
};

}  // namespace

void track_narrow_variables(llvm::Module& module, const Roles& roles) {
    NarrowVariables variables(roles);
    for (llvm::Function& function : module) {
        for (llvm::Instruction& instruction : llvm::instructions(function)) variables.note(instruction);
    }
    variables.add_tests(module);
}

}  // namespace ascsim
