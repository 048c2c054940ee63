#include "sim/compiler/passes/access_hooks.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/pointer_facts.h"
#include "sim/compiler/passes/unset_variables.h"

namespace ascsim {
namespace {

/// Whether it is a temporary that holds an argument: it is stored, then passed, and has no other use.
bool is_set_temporary(const llvm::Value& pointer, const llvm::BasicBlock& block) {
    const auto is_marker = [](const llvm::User* user) { return llvm::isa<llvm::LifetimeIntrinsic>(user); };
    return llvm::isa<llvm::AllocaInst>(pointer) && llvm::count_if(pointer.users(), std::not_fn(is_marker)) == 2 &&
           llvm::any_of(pointer.users(), [&](const llvm::User* user) {
               const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
               return store != nullptr && store->getPointerOperand() == &pointer && store->getParent() == &block;
           });
}

class AccessHooks {
public:
    AccessHooks(llvm::Module& module, const Roles& roles)
        : roles_(roles), layout_(module.getDataLayout()), private_(module), builder_(module.getContext()) {}

    void add_to(llvm::Function& function) {
        in_kernel_ = roles_.of(function) == Role::Kernel;
        llvm::SmallVector<llvm::Instruction*> accesses;
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            if (instruction.mayReadOrWriteMemory()) accesses.push_back(&instruction);
        }
        for (llvm::Instruction* access : accesses) add_to(*access);
    }

private:
    void add_to(llvm::Instruction& access) {
        builder_.SetInsertPoint(&access);
        if (auto* load = llvm::dyn_cast<llvm::LoadInst>(&access)) {
            llvm::Value* simulated = before_read(load->getPointerOperand(), size_of(load->getType()));
            if (may_be_unset(*load->getPointerOperand())) test_for_unset_pattern(*load, simulated);
        } else if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&access)) {
            before_write(store->getPointerOperand(), size_of(store->getValueOperand()->getType()));
        } else if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(access)) {
            before_read(access.getOperand(0), size_of(access.getOperand(1)->getType()));
            before_write(access.getOperand(0), size_of(access.getOperand(1)->getType()));
        } else if (auto* fill = llvm::dyn_cast<llvm::MemSetInst>(&access)) {
            before_write(fill->getRawDest(), fill->getLength());
        } else if (auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&access)) {
            if (private_.contains(*copy->getRawDest()) && private_.contains(*copy->getRawSource())) return;
            call_hook(builder_, "ascsim_move", {copy->getRawDest(), copy->getRawSource(), copy->getLength()});
            copy->eraseFromParent();
        } else if (auto* call = llvm::dyn_cast<llvm::CallBase>(&access)) {
            add_to_arguments(*call);
        }
    }

    void add_to_arguments(llvm::CallBase& call) {
        const llvm::Function* callee = call.getCalledFunction();
        const bool compares =
            callee != nullptr && call.arg_size() == 3 && (callee->getName() == "memcmp" || callee->getName() == "bcmp");
        const bool is_api = callee != nullptr && roles_.of(*callee) == Role::Library;
        for (unsigned index = 0; index < call.arg_size(); ++index) {
            llvm::Value* argument = call.getArgOperand(index);
            if (call.isByValArgument(index)) {
                before_read(argument, size_of(call.getParamByValType(index)));
            } else if (compares && index < 2) {
                before_read(argument, call.getArgOperand(2));
            } else if (is_api && in_kernel_ && index < callee->arg_size()) {
                add_to_lent_number(argument, *callee->getArg(index));
            }
        }
    }

    /// The API takes many numbers by reference, and has no hooks. `Muls(y, x, scales[i], n)` reads `scales[i]` here.
    void add_to_lent_number(llvm::Value* number, const llvm::Argument& parameter) {
        const std::uint64_t bytes = parameter.getDereferenceableBytes();
        if (!llvm::isPowerOf2_64(bytes) || bytes > sizeof(std::uint64_t)) return;
        const ReferenceUse use = references_.of(parameter);
        if (use.may_write || parameter.use_empty()) return;
        before_read(number, builder_.getInt64(bytes));
        const bool shows = bytes >= sizeof(std::uint32_t) || (use.loaded_as != nullptr && use.loaded_as->isHalfTy());
        if (shows && may_be_unset(*number) && !is_set_temporary(*number, *builder_.GetInsertBlock()))
            call_hook(builder_, "ascsim_before_lending", {number, builder_.getInt64(bytes)});
    }

    bool may_be_unset(const llvm::Value& pointer) const {
        if (!in_kernel_ || llvm::isa<llvm::GlobalVariable>(llvm::getUnderlyingObject(&pointer))) return false;
        const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&pointer);
        return variable == nullptr || !is_plain_scalar(*variable);
    }

    /// Gives the hook's result, or null if none is needed.
    llvm::Value* before_read(llvm::Value* pointer, llvm::Value* bytes) {
        if (private_.contains(*pointer)) return nullptr;
        return call_hook(builder_, "ascsim_before_read", {pointer, bytes}, builder_.getInt8Ty());
    }

    void before_write(llvm::Value* pointer, llvm::Value* bytes) {
        if (!private_.contains(*pointer)) call_hook(builder_, "ascsim_before_write", {pointer, bytes});
    }

    llvm::Value* size_of(llvm::Type* type) { return builder_.getInt64(layout_.getTypeStoreSize(type)); }

    const Roles& roles_;
    const llvm::DataLayout& layout_;
    const PrivatePointers private_;
    ReferenceUses references_;
    IrBuilder builder_;
    bool in_kernel_ = false;
};

}  // namespace

void add_access_hooks(llvm::Module& module, const Roles& roles) {
    AccessHooks hooks(module, roles);
    for (llvm::Function* function : roles.device_functions()) {
        if (roles.of(*function) != Role::Library) hooks.add_to(*function);
    }
}

}  // namespace ascsim
