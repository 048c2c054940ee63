#include "sim/compiler/passes/optimiser.h"

#include <llvm/Analysis/InlineCost.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/IPO/GlobalDCE.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/SROA.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace ascsim {
namespace {

/// The most instructions of a function that is inlined.
constexpr unsigned kSmallKernelFunction = 40;
constexpr unsigned kSmallLibraryFunction = 12;

class Optimiser {
public:
    Optimiser(const Roles& roles, const CodeOptions& options) : roles_(roles), options_(options) {
        builder_.registerFunctionAnalyses(function_analyses_);
        builder_.registerModuleAnalyses(module_analyses_);
        function_analyses_.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(module_analyses_); });
        passes_.addPass(llvm::SROAPass(llvm::SROAOptions::PreserveCFG));
        passes_.addPass(llvm::EarlyCSEPass());
        passes_.addPass(llvm::SimplifyCFGPass());
    }

    /// Its callees come first, so that they are judged by their final size.
    void visit(llvm::Function& function) {
        if (!visited_.insert(&function).second) return;
        llvm::SmallVector<llvm::CallBase*> calls;
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
            if (call != nullptr && defined_callee(*call) != nullptr) calls.push_back(call);
        }
        for (llvm::CallBase* call : calls) {
            visit(*defined_callee(*call));
            llvm::InlineFunctionInfo unused;
            if (should_inline(*call)) llvm::InlineFunction(*call, unused, false, nullptr, false);
        }
        if (!is_optimised(function)) return;
        passes_.run(function, function_analyses_);
        function_analyses_.clear(function, function.getName());
    }

    void erase_unused(llvm::Module& module) { llvm::GlobalDCEPass().run(module, module_analyses_); }

private:
    bool is_optimised(const llvm::Function& function) const {
        if (function.hasOptNone()) return false;
        return roles_.of(function) == Role::Host ? options_.optimise_host : options_.optimise_kernels;
    }

    bool should_inline(const llvm::CallBase& call) const {
        const llvm::Function& caller = *call.getFunction();
        llvm::Function& callee = *defined_callee(call);
        const bool would_lose_lines = caller.getSubprogram() == nullptr && callee.getSubprogram() != nullptr;
        if (would_lose_lines || call.isNoInline() || callee.isInterposable() || roles_.is_entry(callee)) return false;
        // Kernels force the inlining of large functions for the device compiler's sake, which here only costs time.
        const bool is_forced = callee.hasFnAttribute(llvm::Attribute::AlwaysInline) &&
                               (roles_.of(callee) != Role::Kernel || callee.hasAvailableExternallyLinkage());
        const unsigned most = roles_.is_ours(callee) ? kSmallLibraryFunction : kSmallKernelFunction;
        const bool pays = is_optimised(caller) && is_optimised(callee) && callee.getInstructionCount() <= most &&
                          caller.getFnAttribute("target-features") == callee.getFnAttribute("target-features");
        return (is_forced || pays) && llvm::isInlineViable(callee).isSuccess();
    }

    const Roles& roles_;
    const CodeOptions& options_;
    llvm::PassBuilder builder_;
    llvm::FunctionAnalysisManager function_analyses_;
    llvm::ModuleAnalysisManager module_analyses_;
    llvm::FunctionPassManager passes_;
    llvm::DenseSet<const llvm::Function*> visited_;
};

}  // namespace

void promote_variables(llvm::Function& function) {
    llvm::SmallVector<llvm::AllocaInst*> variables;
    for (llvm::Instruction& instruction : function.getEntryBlock()) {
        auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction);
        if (variable != nullptr && llvm::isAllocaPromotable(variable)) variables.push_back(variable);
    }
    llvm::DominatorTree order(function);
    llvm::PromoteMemToReg(variables, order);
}

void optimise(llvm::Module& module, const Roles& roles, const CodeOptions& options) {
    Optimiser optimiser(roles, options);
    for (llvm::Function& function : module) {
        if (!function.isDeclaration()) optimiser.visit(function);
    }
    optimiser.erase_unused(module);
}

}  // namespace ascsim
