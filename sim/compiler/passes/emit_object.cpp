#include "sim/compiler/passes/emit_object.h"

#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Local.h>

#include "sim/compiler/passes/access_hooks.h"
#include "sim/compiler/passes/back_end.h"
#include "sim/compiler/passes/bfloat16_casts.h"
#include "sim/compiler/passes/comparison_hooks.h"
#include "sim/compiler/passes/cost/step_hooks.h"
#include "sim/compiler/passes/defined_behaviour.h"
#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/narrow_variables.h"
#include "sim/compiler/passes/narrowed_values.h"
#include "sim/compiler/passes/optimiser.h"
#include "sim/compiler/passes/scalar_loops.h"
#include "sim/compiler/passes/threads/thread_code.h"
#include "sim/compiler/passes/unset_variables.h"
#include "sim/compiler/passes/vector_functions.h"

namespace ascsim {
namespace {

/// Then all its callers are known, and the linker cannot choose another file's copy, which may have no hooks.
void keep_to_this_module(llvm::Function& function) {
    if (!function.hasLinkOnceODRLinkage() || function.hasAddressTaken()) return;
    function.setComdat(nullptr);
    function.setLinkage(llvm::GlobalValue::InternalLinkage);
}

/// A fault ends the launch without unwinding the kernel's frames.
void drop_unwinding(llvm::Function& function) {
    if (!function.hasPersonalityFn()) return;
    for (llvm::BasicBlock& block : function) {
        if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator())) llvm::changeToCall(invoke);
    }
    llvm::EliminateUnreachableBlocks(function);
    function.setPersonalityFn(nullptr);
}

void prepare_device_function(llvm::Function& function, const Roles& roles, const CodeOptions& options) {
    const bool ours = roles.is_ours(function);
    if (!roles.is_entry(function)) keep_to_this_module(function);
    if (roles.is_annotated(function)) drop_unwinding(function);
    // Reports show only the user's lines.
    if (ours && options.optimise_kernels) llvm::stripDebugInfo(function);
    define_arithmetic(function);
    // Even in a debug build, since what they are seen to do with a reference decides whether it gets a hook.
    if (ours) promote_variables(function);
}

}  // namespace

std::string emit_object(llvm::Module& module, const CodeOptions& options) {
    place_ub_variables(module);
    mark_thread_roots(module);
    const Roles roles(module);
    for (llvm::Function& function : module) {
        if (function.isDeclaration()) continue;
        // The runtime finds call sites by walking frame pointers, and its fibers have small stacks with one guard page.
        function.addFnAttr("frame-pointer", "all");
        function.addFnAttr("probe-stack", "inline-asm");
        define_missing_returns(function, roles.of(function) != Role::Host);
    }
    if (options.report_comparisons) add_comparison_hooks(module);
    make_thread_code(module, roles);
    mark_vector_functions(roles);
    add_step_hooks(module, roles);
    count_loop_iterations(module, roles);
    check_narrowed_values(module);
    for (llvm::Function* function : roles.device_functions()) prepare_device_function(*function, roles, options);
    track_narrow_variables(module, roles);
    for (llvm::Function* function : roles.device_functions()) {
        if (roles.is_ours(*function)) continue;
        track_unset_variables(*function, roles);
        if (options.optimise_kernels) promote_variables(*function);
    }
    add_access_hooks(module, roles);
    for (llvm::Function* function : roles.device_functions()) restrain_optimiser(*function);
    optimise(module, roles, options);
    expand_undefined_marks(module);
    expand_bfloat16_casts(module);
    return generate_machine_code(module, choose_hot_functions(module, roles, options));
}

}  // namespace ascsim
