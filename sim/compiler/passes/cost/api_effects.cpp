#include "sim/compiler/passes/cost/api_effects.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace ascsim {

namespace {

/// The loop that Clang makes of `= {}`. One that is written out has several blocks.
bool clears_array(const llvm::BasicBlock& block) {
    return llvm::is_contained(llvm::successors(&block), &block) && llvm::none_of(block, llvm::IsaPred<llvm::CallBase>);
}

}  // namespace

AbiUse abi_use_of(const llvm::Function& function) {
    llvm::StringRef name = function.getName();
    if (!function.isDeclaration() || !name.consume_front("ascsim_")) return AbiUse::None;
    return llvm::StringSwitch<AbiUse>(name)
        .Cases("complain", "break_rule", "fail_assertion", "bound_global", "size_unset", "missing_return", "note",
               AbiUse::Check)
        .Cases("register_step", "loop_offset", AbiUse::Check)
        .Case("load", AbiUse::Load)
        .Case("store", AbiUse::Store)
        .Case("element", AbiUse::Element)
        .Case("pointer", AbiUse::Pointer)
        .Case("load_tiling", AbiUse::LoadTiling)
        .Case("issue", AbiUse::Instruction)
        .Cases("init_buffer", "spare_buffer", "alloc_tensor", "deque", AbiUse::FillsTensor)
        .Default(AbiUse::Other);
}

llvm::Function* callee_of(const llvm::CallBase& call) {
    return llvm::dyn_cast<llvm::Function>(call.getCalledOperand()->stripPointerCastsAndAliases());
}

bool ApiEffects::is_transparent() const {
    // More is our emulation of something that the device has an instruction for.
    constexpr std::size_t kMostBranches = 4;
    return !calls_out && !has_loops && branches <= kMostBranches;
}

ApiEffects ApiEffectsTable::of(const llvm::Function& function) {
    // A function that calls itself finds this.
    const auto [known, is_new] = effects_.try_emplace(&function, ApiEffects{.has_loops = true});
    if (!is_new) return known->second;

    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> loops;
    llvm::FindFunctionBackedges(function, loops);
    ApiEffects effects{.has_loops = !llvm::all_of(loops, [](const auto& edge) { return clears_array(*edge.first); })};
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
            add_call(effects, *call);
        } else if (instruction.isTerminator() && instruction.getNumSuccessors() > 1 &&
                   !clears_array(*instruction.getParent())) {
            ++effects.branches;
        }
    }
    return effects_[&function] = effects;
}

void ApiEffectsTable::add_call(ApiEffects& effects, const llvm::CallBase& call) {
    const llvm::Function* callee = callee_of(call);
    if (callee == nullptr) {
        effects.calls_out = true;
    } else if (callee->isDeclaration()) {
        const AbiUse use = abi_use_of(*callee);
        effects.issues_instructions |= use == AbiUse::Instruction;
        effects.accesses_elements |= use == AbiUse::Load || use == AbiUse::Store || use == AbiUse::Element;
        effects.calls_out |= use >= AbiUse::Instruction;
    } else {
        const ApiEffects inner = of(*callee);
        effects.issues_instructions |= inner.issues_instructions;
        effects.accesses_elements |= inner.accesses_elements;
        effects.calls_out |= inner.calls_out || (!roles_.is_ours(*callee) && roles_.is_annotated(*callee));
        effects.has_loops |= inner.has_loops;
        effects.branches += inner.branches;
    }
}

bool ApiEffectsTable::writes_through(const llvm::Argument& parameter) {
    if (const auto [known, is_new] = writes_.try_emplace(&parameter, false); !is_new) return known->second;
    llvm::SmallSetVector<const llvm::Value*, 16> pointers;
    pointers.insert(&parameter);
    const auto is_write = [&](const llvm::Use& use) {
        const llvm::User* user = use.getUser();
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(user))
            return call->isArgOperand(&use) && writes_through(*call, call->getArgOperandNo(&use));
        if (llvm::isa<llvm::GetElementPtrInst, llvm::PHINode, llvm::SelectInst>(user)) pointers.insert(user);
        const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
        if (store == nullptr) return false;
        if (store->getPointerOperand() == use.get()) return true;
        // Clang keeps each parameter in a variable.
        if (llvm::isa<llvm::AllocaInst>(store->getPointerOperand())) {
            for (const llvm::User* reader : store->getPointerOperand()->users()) {
                if (llvm::isa<llvm::LoadInst>(reader)) pointers.insert(reader);
            }
        }
        return false;
    };
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < pointers.size(); ++next) {
        if (llvm::any_of(pointers[next]->uses(), is_write)) return writes_[&parameter] = true;
    }
    return false;
}

bool ApiEffectsTable::writes_through(const llvm::CallBase& call, unsigned argument) {
    if (llvm::isa<llvm::MemIntrinsic>(call)) return argument == 0;
    const llvm::Function* callee = callee_of(call);
    if (callee == nullptr) return false;
    if (callee->isDeclaration()) return abi_use_of(*callee) == AbiUse::FillsTensor;
    return argument < callee->arg_size() && writes_through(*callee->getArg(argument));
}

}  // namespace ascsim
