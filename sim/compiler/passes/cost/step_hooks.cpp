#include "sim/compiler/passes/cost/step_hooks.h"

#include "sim/compiler/passes/cost/code_description.h"
#include "sim/compiler/passes/cost/device_view.h"
#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

class StepHooks {
public:
    StepHooks(llvm::Module& module, const StepPlan& plan, const CodeDescription& code) : plan_(plan), code_(code) {
        llvm::Constant* bytes = llvm::ConstantDataArray::getString(module.getContext(), code.table(), false);
        table_ = new llvm::GlobalVariable(module, bytes->getType(), true, llvm::GlobalValue::PrivateLinkage, bytes,
                                          "ascsim.code_table");
        table_->setAlignment(llvm::Align(alignof(CodeTable)));
    }

    void add_to(const FunctionSteps& steps) {
        IrBuilder builder(steps.starts.front().before);
        if (!steps.firsts.empty() && counts_steps(steps)) {
            llvm::Value* first = builder.getInt64(steps.own_first.value_or(steps.firsts.front()));
            if (steps.firsts.size() > 1) first = call_hook(builder, "ascsim_take_steps", {first}, builder.getInt64Ty());
            count_steps(steps, builder, first);
        }
        for (llvm::CallBase* access : steps.accesses) {
            builder.SetInsertPoint(access);
            call_hook(builder, "ascsim_own_access", {});
        }
    }

private:
    void count_steps(const FunctionSteps& steps, IrBuilder& builder, llvm::Value* first) {
        for (const auto& [step, start] : llvm::enumerate(steps.starts)) {
            if (!costs_anywhere(steps, step)) continue;
            builder.SetInsertPoint(start.before);
            call_hook(builder, "ascsim_step", {table_, builder.CreateAdd(first, builder.getInt64(step))});
        }
        for (const auto& [call, offset] : steps.inlined) pass_steps(*call, builder, first, offset);
    }

    void pass_steps(llvm::CallBase& call, IrBuilder& builder, llvm::Value* first, std::uint32_t offset) {
        const FunctionSteps& callee = *plan_.of(*callee_of(call));
        if (callee.firsts.size() == 1 || !counts_steps(callee)) return;
        builder.SetInsertPoint(&call);
        call_hook(builder, "ascsim_pass_steps", {builder.CreateAdd(first, builder.getInt64(offset))});
    }

    /// Whether the step costs anything, at any place where its function is called.
    bool costs_anywhere(const FunctionSteps& steps, std::size_t step) const {
        return llvm::any_of(steps.firsts, [&](std::uint32_t first) { return code_.costs(first + step); });
    }

    /// Whether the function, or one that it inlines, has such a step.
    bool counts_steps(const FunctionSteps& steps) {
        if (const auto known = counts_steps_.find(&steps); known != counts_steps_.end()) return known->second;
        const bool counts = llvm::any_of(llvm::seq(steps.starts.size()),
                                         [&](std::size_t step) { return costs_anywhere(steps, step); }) ||
                            llvm::any_of(steps.inlined, [&](const auto& call) {
                                return counts_steps(*plan_.of(*callee_of(*call.first)));
                            });
        return counts_steps_[&steps] = counts;
    }

    const StepPlan& plan_;
    const CodeDescription& code_;
    llvm::GlobalVariable* table_;
    llvm::DenseMap<const FunctionSteps*, bool> counts_steps_;
};

CodeDescription describe_code(llvm::Module& module, const Roles& roles, const StepPlan& plan,
                              ApiEffectsTable& effects) {
    CodeDescription code(plan.size());
    visit_device_views(module, roles, plan, effects,
                       [&](llvm::Function& view, std::uint32_t first) { code.add(view, first); });
    return code;
}

}  // namespace

std::string code_table_of(llvm::Module& module) {
    const Roles roles(module);
    ApiEffectsTable effects(roles);
    return describe_code(module, roles, StepPlan(roles, effects), effects).table();
}

void add_step_hooks(llvm::Module& module, const Roles& roles) {
    ApiEffectsTable effects(roles);
    const StepPlan plan(roles, effects);
    if (plan.size() == 0) return;
    const CodeDescription code = describe_code(module, roles, plan, effects);
    StepHooks hooks(module, plan, code);
    for (const llvm::Function* function : plan.functions()) hooks.add_to(*plan.of(*function));
}

}  // namespace ascsim
