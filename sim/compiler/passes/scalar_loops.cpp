#include "sim/compiler/passes/scalar_loops.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/threads/thread_code.h"

namespace ascsim {
namespace {

/// Beside a hot function the others take nearly twice as long too, which a module with more instructions cannot afford.
constexpr unsigned kLargestModuleWithHotLoops = 20'000;

class ScalarLoops {
public:
    llvm::DenseSet<const llvm::Function*> hot;

    void find_in(llvm::Function& function) {
        const llvm::DominatorTree order(function);
        const llvm::LoopInfo loops(order);
        for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
            if (llvm::any_of(loop->blocks(), [&](const llvm::BasicBlock* block) { return calls_api(*block); }))
                continue;
            hot.insert(&function);
            for (const llvm::BasicBlock* block : loop->blocks()) add_callees(*block);
        }
    }

private:
    bool calls_api(const llvm::BasicBlock& block) {
        return llvm::any_of(block, [&](const llvm::Instruction& instruction) {
            const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
            return callee != nullptr && calls_api(*callee);
        });
    }

    bool calls_api(const llvm::Function& function) {
        if (function.isDeclaration()) return function.getName().starts_with("ascsim_") && !is_hook(function);
        if (const auto [entry, is_new] = calls_api_.try_emplace(&function); !is_new) return entry->second;
        const bool does = llvm::any_of(function, [&](const llvm::BasicBlock& block) { return calls_api(block); });
        return calls_api_[&function] = does;
    }

    void add_callees(const llvm::BasicBlock& block) {
        for (const llvm::Instruction& instruction : block) {
            const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            const llvm::Function* callee = call == nullptr ? nullptr : defined_callee(*call);
            if (callee == nullptr || !callees_.insert(callee).second) continue;
            hot.insert(callee);
            for (const llvm::BasicBlock& each : *callee) add_callees(each);
        }
    }

    llvm::DenseMap<const llvm::Function*, bool> calls_api_;
    llvm::DenseSet<const llvm::Function*> callees_;
};

}  // namespace

bool choose_hot_functions(llvm::Module& module, const Roles& roles, const CodeOptions& options) {
    const bool affords_loops = options.optimise_kernels && module.getInstructionCount() <= kLargestModuleWithHotLoops;
    ScalarLoops loops;
    for (llvm::Function& function : module) {
        if (function.isDeclaration()) continue;
        if (roles.of(function) == Role::Kernel && affords_loops) loops.find_in(function);
        if (is_thread_code(function) && options.optimise_kernels) loops.hot.insert(&function);
        if (roles.of(function) == Role::Host && options.optimise_host) loops.hot.insert(&function);
    }
    if (loops.hot.empty()) return false;
    for (llvm::Function& function : module) {
        if (function.isDeclaration() || loops.hot.contains(&function)) continue;
        function.removeFnAttr(llvm::Attribute::AlwaysInline);
        function.addFnAttr(llvm::Attribute::NoInline);
        function.addFnAttr(llvm::Attribute::OptimizeNone);
    }
    return true;
}

}  // namespace ascsim
