#include "sim/compiler/passes/cost/device_view.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "sim/compiler/passes/cost/stand_ins.h"

namespace ascsim {
namespace {

constexpr llvm::StringLiteral kDeviceLayout = "e-i64:64-i128:128-n32:64-S128";
/// For each function before it is inlined, and for the whole before and after its short loops are known.
constexpr llvm::StringLiteral kEarlyPasses = "sroa<preserve-cfg>";
constexpr llvm::StringLiteral kLoopPasses =
    "sroa<modify-cfg>,early-cse,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm<allowspeculation>)";
constexpr llvm::StringLiteral kLatePasses =
    "loop(loop-unroll-full),sroa<modify-cfg>,early-cse<memssa>,instcombine<no-verify-fixpoint>,adce,simplifycfg";
/// The measured scalar loops fit best if those of up to this many iterations are unrolled, and longer ones only on
/// request.
constexpr unsigned kMostUnrolledIterations = 8;

class DeviceViews {
public:
    DeviceViews(llvm::Module& module, const Roles& roles, const StepPlan& plan, ApiEffectsTable& effects)
        : roles_(roles), plan_(plan), effects_(effects), views_("device", module.getContext()) {
        views_.setDataLayout(kDeviceLayout);
        builder_.registerModuleAnalyses(module_analyses_);
        builder_.registerFunctionAnalyses(function_analyses_);
        builder_.registerLoopAnalyses(loop_analyses_);
        builder_.crossRegisterProxies(loop_analyses_, function_analyses_, call_graph_analyses_, module_analyses_);
        llvm::cantFail(builder_.parsePassPipeline(early_, kEarlyPasses));
        llvm::cantFail(builder_.parsePassPipeline(loops_, kLoopPasses));
        llvm::cantFail(builder_.parsePassPipeline(late_, kLatePasses));
    }

    /// With all that it inlines. Its steps count from zero.
    llvm::Function& of(const llvm::Function& function) {
        if (llvm::Function* known = made_.lookup(&function)) return *known;
        llvm::ValueToValueMapTy copies;
        llvm::Function& view = copy_of(function, copies);
        const FunctionSteps* steps = plan_.of(function);
        llvm::DenseMap<const llvm::Value*, std::uint32_t> offsets;
        if (steps != nullptr) {
            for (const auto& [step, start] : llvm::enumerate(steps->starts))
                mark_step(*llvm::cast<llvm::Instruction>(copies[start.before]), step, start.after_call);
            for (const auto& [call, offset] : steps->inlined) offsets[copies[call]] = offset;
        }
        for (const auto& [call, offset] : plain_calls_in(view, offsets)) lower(*call, offset);
        if (function.getName().starts_with("_ZNK7AscendC11LocalTensor")) place_in_ub(view);
        run(early_, view);
        return *(made_[&function] = &view);
    }

    /// No function can inline it afterwards.
    void optimise(llvm::Function& view) {
        run(loops_, view);
        // At the level that we ask of Clang, it forbids the unrolling of every loop without a pragma.
        llvm::ScalarEvolution& evolution = function_analyses_.getResult<llvm::ScalarEvolutionAnalysis>(view);
        for (llvm::Loop* loop : function_analyses_.getResult<llvm::LoopAnalysis>(view).getLoopsInPreorder()) {
            const unsigned iterations = evolution.getSmallConstantTripCount(loop);
            if (iterations != 0 && iterations <= kMostUnrolledIterations &&
                llvm::getBooleanLoopAttribute(loop, "llvm.loop.unroll.disable"))
                loop->setLoopID(nullptr);
        }
        run(late_, view);
    }

private:
    using Call = std::pair<llvm::CallInst*, std::optional<std::uint32_t>>;

    llvm::Function& copy_of(const llvm::Function& function, llvm::ValueToValueMapTy& copies) {
        llvm::Function* view =
            llvm::Function::Create(function.getFunctionType(), llvm::GlobalValue::InternalLinkage, "", views_);
        view->setAttributes(function.getAttributes().removeFnAttributes(function.getContext()));
        for (const auto& [parameter, copy] : llvm::zip(function.args(), view->args())) copies[&parameter] = &copy;
        for (const llvm::BasicBlock& block : function) copies[&block] = llvm::CloneBasicBlock(&block, copies, "", view);
        const bool has_lines = plan_.is_users(function);
        for (llvm::Instruction& instruction : llvm::instructions(*view)) {
            instruction.dropDbgRecords();
            // Inlining gives it the line of the call.
            if (!has_lines) instruction.setDebugLoc({});
            llvm::RemapInstruction(&instruction, copies, llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals);
        }
        return *view;
    }

    /// Nothing unwinds on the device.
    static std::vector<Call> plain_calls_in(llvm::Function& view,
                                            const llvm::DenseMap<const llvm::Value*, std::uint32_t>& offsets) {
        std::vector<Call> calls;
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(view))) {
            if (!llvm::isa<llvm::CallInst, llvm::InvokeInst>(instruction)) continue;
            const auto found = offsets.find(&instruction);
            auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(&instruction);
            calls.emplace_back(
                invoke != nullptr ? llvm::changeToCall(invoke) : llvm::cast<llvm::CallInst>(&instruction),
                found == offsets.end() ? std::nullopt : std::optional(found->second));
        }
        llvm::df_iterator_default_set<llvm::BasicBlock*> reached;
        for ([[maybe_unused]] llvm::BasicBlock* block : llvm::depth_first_ext(&view, reached)) continue;
        std::erase_if(calls, [&](const Call& call) { return reached.count(call.first->getParent()) == 0; });
        llvm::EliminateUnreachableBlocks(view);
        return calls;
    }

    void lower(llvm::CallInst& call, std::optional<std::uint32_t> offset) {
        const llvm::Function* callee = callee_of(call);
        if (callee == nullptr || callee->getFunctionType() != call.getFunctionType()) return;
        if (offset) return inline_view(call, of(*callee), *offset);
        if (callee->isIntrinsic()) return drop_hint(call);
        if (const AbiUse use = abi_use_of(*callee); use != AbiUse::None) return replace_abi_call(call, use);
        if (!roles_.is_ours(*callee)) return;
        // Only a program's entries ask whether the host has called them.
        if (callee->getName().starts_with("_Z15ascsim_launched")) {
            call.replaceAllUsesWith(llvm::Constant::getNullValue(call.getType()));
            call.eraseFromParent();
        } else if (effects_.of(*callee).is_transparent()) {
            inline_view(call, of(*callee), 0);
        } else {
            replace_api_call(call, effects_);
        }
    }

    static void drop_hint(llvm::CallInst& call) {
        const llvm::Intrinsic::ID id = call.getIntrinsicID();
        if (id == llvm::Intrinsic::expect || id == llvm::Intrinsic::annotation ||
            id == llvm::Intrinsic::ptr_annotation) {
            call.replaceAllUsesWith(call.getArgOperand(0));
            call.eraseFromParent();
        } else if (call.isLifetimeStartOrEnd() || id == llvm::Intrinsic::var_annotation ||
                   llvm::isa<llvm::DbgInfoIntrinsic>(call)) {
            call.eraseFromParent();
        }
    }

    static void inline_view(llvm::CallInst& call, llvm::Function& view, std::int64_t offset) {
        if (offset != 0) renumber_steps(view, offset);
        call.setCalledFunction(&view);
        llvm::InlineFunctionInfo unused;
        llvm::InlineFunction(call, unused, false, nullptr, false);
        if (offset != 0) renumber_steps(view, -offset);
    }

    void run(llvm::FunctionPassManager& passes, llvm::Function& view) {
        passes.run(view, function_analyses_);
        function_analyses_.clear(view, "");
    }

    const Roles& roles_;
    const StepPlan& plan_;
    ApiEffectsTable& effects_;
    llvm::Module views_;
    llvm::DenseMap<const llvm::Function*, llvm::Function*> made_;
    llvm::PassBuilder builder_;
    llvm::LoopAnalysisManager loop_analyses_;
    llvm::FunctionAnalysisManager function_analyses_;
    llvm::CGSCCAnalysisManager call_graph_analyses_;
    llvm::ModuleAnalysisManager module_analyses_;
    llvm::FunctionPassManager early_;
    llvm::FunctionPassManager loops_;
    llvm::FunctionPassManager late_;
};

}  // namespace

void visit_device_views(llvm::Module& module, const Roles& roles, const StepPlan& plan, ApiEffectsTable& effects,
                        const std::function<void(llvm::Function&, std::uint32_t)>& visit) {
    DeviceViews views(module, roles, plan, effects);
    std::vector<std::pair<llvm::Function*, std::uint32_t>> wholes;
    for (const llvm::Function* function : plan.functions()) {
        const std::optional<std::uint32_t> first = plan.of(*function)->own_first;
        if (first && plan.is_users(*function)) wholes.emplace_back(&views.of(*function), *first);
    }
    for (const auto& [view, first] : wholes) {
        views.optimise(*view);
        visit(*view, first);
    }
}

}  // namespace ascsim
