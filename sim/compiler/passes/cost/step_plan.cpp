#include "sim/compiler/passes/cost/step_plan.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Instructions.h>

namespace ascsim {

namespace {

/// Where a destructor is pending, Clang ends a block at each call.
const llvm::InvokeInst* call_that_returns_to(const llvm::BasicBlock& block) {
    const llvm::BasicBlock* before = block.getSinglePredecessor();
    const auto* call = before == nullptr ? nullptr : llvm::dyn_cast<llvm::InvokeInst>(before->getTerminator());
    return call != nullptr && call->getNormalDest() == &block ? call : nullptr;
}

/// Null at the end of what would be one block without such calls.
llvm::Instruction* following(llvm::Instruction& instruction) {
    auto* call = llvm::dyn_cast<llvm::InvokeInst>(&instruction);
    if (call == nullptr) return instruction.getNextNode();
    return call_that_returns_to(*call->getNormalDest()) == call ? call->getNormalDest()->getFirstNonPHI() : nullptr;
}

}  // namespace

StepPlan::StepPlan(const Roles& roles, ApiEffectsTable& effects) : roles_(roles), effects_(effects) {
    for (llvm::Function* function : roles.device_functions()) {
        if (roles.of(*function) != Role::Kernel) continue;
        functions_.push_back(function);
        if (roles.is_annotated(*function) && function->getSubprogram() != nullptr)
            users_files_.insert(function->getSubprogram()->getFilename());
    }
    for (llvm::Function* function : functions_) cut(*function);
    for (llvm::Function* function : functions_) {
        if (is_always_inlined(*function)) continue;
        FunctionSteps& steps = steps_[function];
        steps.own_first = size_;
        place(*function, size_);
        size_ += steps.size;
    }
}

const FunctionSteps* StepPlan::of(const llvm::Function& function) const {
    const auto found = steps_.find(&function);
    return found == steps_.end() ? nullptr : &found->second;
}

bool StepPlan::is_users(const llvm::Function& function) const {
    return function.getSubprogram() != nullptr && users_files_.contains(function.getSubprogram()->getFilename());
}

FunctionSteps& StepPlan::cut(llvm::Function& function) {
    const auto [known, is_new] = steps_.try_emplace(&function);
    FunctionSteps& steps = known->second;
    if (!is_new) return steps;

    std::vector<llvm::CallBase*> inlined;
    for (llvm::BasicBlock& block : function) {
        if (call_that_returns_to(block) == nullptr) cut(block, steps, inlined);
    }
    steps.size = static_cast<std::uint32_t>(steps.starts.size());
    for (llvm::CallBase* call : inlined) {
        steps.inlined[call] = steps.size;
        steps.size += steps_[callee_of(*call)].size;
    }
    steps.complete = true;
    return steps;
}

void StepPlan::cut(llvm::BasicBlock& block, FunctionSteps& steps, std::vector<llvm::CallBase*>& inlined) {
    steps.starts.push_back({&*block.getFirstNonPHIOrDbgOrAlloca()});
    // The first of several accesses is the one that may wait for a pipe.
    bool after_access = false;
    for (llvm::Instruction* instruction = &block.front(); instruction != nullptr;
         instruction = following(*instruction)) {
        auto* call = llvm::dyn_cast<llvm::CallBase>(instruction);
        if (call == nullptr) continue;
        const llvm::Function* callee = callee_of(*call);
        if (callee != nullptr && (callee->isIntrinsic() || abi_use_of(*callee) == AbiUse::Check)) continue;
        if (inlines(*call, steps.size)) {
            inlined.push_back(call);
            steps.size += steps_[callee].size;
            continue;
        }
        if (callee != nullptr && roles_.is_ours(*callee) && !effects_.of(*callee).calls_out) {
            if (!effects_.of(*callee).accesses_elements || !effects_.of(*callee).is_transparent()) continue;
            steps.accesses.push_back(call);
            if (std::exchange(after_access, true)) continue;
        } else {
            after_access = false;
        }
        if (llvm::Instruction* next = following(*call)) steps.starts.push_back({next, true});
    }
}

bool StepPlan::inlines(const llvm::CallBase& call, std::size_t steps_so_far) {
    // Beyond this, more copies of a function would cost the build more time than they are worth.
    constexpr std::size_t kMostSteps = 4000;
    constexpr std::size_t kFewSteps = 16;
    llvm::Function* callee = defined_callee(call);
    if (callee == nullptr || roles_.of(*callee) != Role::Kernel || roles_.is_entry(*callee)) return false;
    if (call.isNoInline() || callee->isVarArg()) return false;
    // The linker may choose another file's copy, which has other steps.
    if (callee->isWeakForLinker() && (!callee->hasLinkOnceODRLinkage() || callee->hasAddressTaken())) return false;
    const FunctionSteps& inner = cut(*callee);
    return inner.complete &&
           (callee->hasOneUse() || inner.size <= kFewSteps || steps_so_far + inner.size <= kMostSteps);
}

bool StepPlan::is_always_inlined(const llvm::Function& function) const {
    if (!function.isDiscardableIfUnused() || roles_.is_entry(function)) return false;
    return llvm::all_of(function.users(), [&](const llvm::User* user) {
        auto* call = const_cast<llvm::CallBase*>(llvm::dyn_cast<llvm::CallBase>(user));
        if (call == nullptr || call->getCalledFunction() != &function) return false;
        const FunctionSteps* caller = of(*call->getFunction());
        return caller != nullptr ? caller->inlined.contains(call) : roles_.of(*call->getFunction()) == Role::Host;
    });
}

void StepPlan::place(const llvm::Function& function, std::uint32_t first) {
    FunctionSteps& steps = steps_[&function];
    steps.firsts.push_back(first);
    for (const auto& [call, offset] : steps.inlined) place(*callee_of(*call), first + offset);
}

}  // namespace ascsim
