#include "sim/compiler/passes/comparison_hooks.h"

#include <llvm/IR/InstIterator.h>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

/// The namespaces of the standard library, of JSON and of the framework, as the linker spells them.
constexpr llvm::StringRef kLibraryScopes[] = {"St", "Sa", "9__gnu_cxx", "8nlohmann", "4gert", "2ge", "11ascsim_host"};

bool is_library_function(llvm::StringRef name) {
    if (!name.consume_front("_ZNK") && !name.consume_front("_ZN") && !name.consume_front("_Z")) return false;
    return llvm::any_of(kLibraryScopes, [&](llvm::StringRef scope) { return name.starts_with(scope); });
}

}  // namespace

void add_comparison_hooks(llvm::Module& module) {
    std::vector<llvm::ICmpInst*> comparisons;
    for (llvm::Function& function : module) {
        if (function.hasLinkOnceODRLinkage() && is_library_function(function.getName())) continue;
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            if (auto* comparison = llvm::dyn_cast<llvm::ICmpInst>(&instruction)) comparisons.push_back(comparison);
        }
    }
    for (llvm::ICmpInst* comparison : comparisons) {
        IrBuilder builder(comparison);
        const llvm::Type* type = comparison->getOperand(0)->getType();
        // Any other comparison only shows how far the code has come.
        const bool has_numbers = type->isIntegerTy(32) || type->isIntegerTy(64);
        const auto operand = [&](unsigned which) {
            return has_numbers ? builder.CreateSExt(comparison->getOperand(which), builder.getInt64Ty())
                               : builder.getInt64(0);
        };
        call_hook(builder, "ascsim_host_compares",
                  {operand(0), operand(1), builder.getInt64(has_numbers && comparison->isRelational() ? 1 : 0)});
    }
}

}  // namespace ascsim
