#include "sim/compiler/passes/threads/thread_code.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>

#include "sim/compiler/passes/cost/api_effects.h"
#include "sim/compiler/passes/defined_behaviour.h"
#include "sim/compiler/passes/hook_calls.h"
#include "sim/compiler/passes/threads/thread_hooks.h"
#include "sim/compiler/passes/threads/thread_work.h"
#include "sim/compiler/passes/unset_variables.h"

namespace ascsim {
namespace {

/// The first has a root's launch bound, or zero for a function that threads in other files may call.
constexpr llvm::StringLiteral kRootAttribute = "ascsim.thread_root";
constexpr llvm::StringLiteral kThreadAttribute = "ascsim.thread";
/// None of these depends on the host's instructions.
constexpr llvm::StringLiteral kThreadPasses = "sroa<modify-cfg>,early-cse,instsimplify,simplifycfg,adce";
/// A function that has grown to this size inlines only what is small.
constexpr unsigned kLargeThreadFunction = 50'000;
constexpr unsigned kSmallThreadFunction = 100;

class ThreadCopies {
public:
    explicit ThreadCopies(const Roles& roles) : roles_(roles) {
        builder_.registerModuleAnalyses(module_analyses_);
        builder_.registerFunctionAnalyses(function_analyses_);
        function_analyses_.registerPass([&] { return llvm::ModuleAnalysisManagerFunctionProxy(module_analyses_); });
        llvm::cantFail(builder_.parsePassPipeline(passes_, kThreadPasses));
    }

    llvm::Function& of(llvm::Function& function) {
        if (llvm::Function* known = copies_.lookup(&function)) return *known;
        llvm::ValueToValueMapTy values;
        llvm::Function& copy = *(copies_[&function] = llvm::CloneFunction(&function, values));
        copy.setComdat(nullptr);
        copy.setVisibility(llvm::GlobalValue::DefaultVisibility);
        copy.setLinkage(llvm::GlobalValue::InternalLinkage);
        for (const auto kind : {llvm::Attribute::AlwaysInline, llvm::Attribute::OptimizeNone}) copy.removeFnAttr(kind);
        copy.removeFnAttr(kRootAttribute);
        copy.addFnAttr(kThreadAttribute);
        copy.addFnAttr(llvm::Attribute::NoInline);
        for (llvm::BasicBlock& block : copy) {
            if (auto* invoke = llvm::dyn_cast<llvm::InvokeInst>(block.getTerminator())) llvm::changeToCall(invoke);
        }
        llvm::EliminateUnreachableBlocks(copy);
        copy.setPersonalityFn(nullptr);
        define_arithmetic(copy);
        if (!roles_.is_ours(function)) track_unset_variables(copy, roles_);
        promise_nothing(copy);
        open_.insert(&copy);
        inline_calls(copy);
        open_.erase(&copy);
        passes_.run(copy, function_analyses_);
        function_analyses_.clear(copy, copy.getName());
        return copy;
    }

    /// Erases those that were inlined everywhere, and gives the others.
    std::vector<llvm::Function*> finish() {
        std::vector<llvm::Function*> left;
        for (const auto& [original, copy] : copies_) left.push_back(copy);
        const auto erase_if_unused = [](llvm::Function* copy) {
            const bool unused = copy->use_empty();
            if (unused) copy->eraseFromParent();
            return unused;
        };
        while (std::erase_if(left, erase_if_unused) != 0) {
        }
        return left;
    }

private:
    /// Lanes meet by the place of a call, so the optimiser must neither copy nor merge one.
    static void promise_nothing(llvm::Function& copy) {
        restrain_optimiser(copy);
        for (llvm::Instruction& instruction : llvm::instructions(copy)) {
            auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
            if (call == nullptr || llvm::isa<llvm::IntrinsicInst>(call)) continue;
            call->removeFnAttr(llvm::Attribute::NoDuplicate);
            if (!call->doesNotAccessMemory()) call->setConvergent();
        }
    }

    void inline_calls(llvm::Function& copy) {
        llvm::SmallVector<llvm::CallInst*> calls;
        for (llvm::Instruction& instruction : llvm::instructions(copy)) {
            if (auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction)) calls.push_back(call);
        }
        unsigned size = copy.getInstructionCount();
        for (llvm::CallInst* call : calls) {
            llvm::Function* callee = callee_of(*call);
            if (callee != nullptr && callee->getName().starts_with("_Z15ascsim_launched")) {
                call->replaceAllUsesWith(llvm::Constant::getNullValue(call->getType()));
                call->eraseFromParent();
                continue;
            }
            if (callee == nullptr || callee->isDeclaration() || callee->getFunctionType() != call->getFunctionType())
                continue;
            llvm::Function& inner = of(*callee);
            call->setCalledFunction(&inner);
            const unsigned more = inner.getInstructionCount();
            if (open_.contains(&inner) || (size > kLargeThreadFunction && more > kSmallThreadFunction)) continue;
            llvm::InlineFunctionInfo unused;
            if (llvm::InlineFunction(*call, unused, false, nullptr, false).isSuccess()) size += more;
        }
    }

    const Roles& roles_;
    llvm::MapVector<const llvm::Function*, llvm::Function*> copies_;
    llvm::DenseSet<const llvm::Function*> open_;
    llvm::PassBuilder builder_;
    llvm::FunctionAnalysisManager function_analyses_;
    llvm::ModuleAnalysisManager module_analyses_;
    llvm::FunctionPassManager passes_;
};

/// On a thread the root calls its copy. Host code and the scalar unit may still need its own body.
void divert_to_copy(llvm::Function& root, llvm::Function& copy, bool keeps_body) {
    llvm::BasicBlock& entry = root.getEntryBlock();
    llvm::BasicBlock* body = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());
    llvm::BasicBlock* diversion = llvm::BasicBlock::Create(root.getContext(), "", &root);
    entry.getTerminator()->eraseFromParent();
    IrBuilder builder(&entry);
    if (llvm::DISubprogram* source = root.getSubprogram())
        builder.SetCurrentDebugLocation(llvm::DILocation::get(root.getContext(), source->getLine(), 0, source));
    if (keeps_body) {
        llvm::Value* in_thread = call_hook(builder, "ascsim_in_thread", {}, builder.getInt8Ty());
        builder.CreateCondBr(builder.CreateIsNotNull(in_thread), diversion, body);
    } else {
        builder.CreateBr(diversion);
    }
    builder.SetInsertPoint(diversion);
    llvm::CallInst* call =
        builder.CreateCall(&copy, llvm::SmallVector<llvm::Value*>(llvm::make_pointer_range(root.args())));
    call->setAttributes(copy.getAttributes().removeFnAttributes(root.getContext()));
    builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
    llvm::EliminateUnreachableBlocks(root);
}

/// Whether the threads of another file may call it, whatever its qualifier. Those of a mixed kernel call only
/// __simt_callee__ functions, so what a file with such a kernel calls itself is left out.
bool is_for_other_files(const llvm::Function& function, bool has_scalar_entry) {
    const auto is_call = [](const llvm::User* user) { return llvm::isa<llvm::Instruction>(user); };
    return function.hasExternalLinkage() && !function.isVarArg() &&
           (!has_scalar_entry || llvm::none_of(function.users(), is_call));
}

/// The name in the source, from the linker's name of a static variable of a function.
std::string plain_name(llvm::StringRef symbol) {
    std::string name = llvm::demangle(symbol);
    const std::size_t scope = name.rfind("::");
    return scope == std::string::npos ? name : name.substr(scope + 2);
}

}  // namespace

void place_ub_variables(llvm::Module& module) {
    for (llvm::GlobalVariable& variable : llvm::make_early_inc_range(module.globals())) {
        if (variable.getSection() != "ascsim.ub") continue;
        const llvm::DataLayout& layout = module.getDataLayout();
        const std::uint64_t bytes =
            variable.isDeclaration() ? 0 : layout.getTypeAllocSize(variable.getValueType()).getFixedValue();
        llvm::Constant* text = llvm::ConstantDataArray::getString(module.getContext(), plain_name(variable.getName()));
        auto* name = new llvm::GlobalVariable(module, text->getType(), true, llvm::GlobalValue::PrivateLinkage, text);
        llvm::convertUsersOfConstantsToInstructions({&variable});
        llvm::DenseMap<llvm::Function*, llvm::Value*> places;
        for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
            auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
            if (user == nullptr) continue;
            llvm::Value*& place = places[user->getFunction()];
            if (place == nullptr) {
                IrBuilder builder(&*user->getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
                place = call_hook(
                    builder, "ascsim_ub_variable",
                    {name, builder.getInt64(bytes), builder.getInt64(variable.getAlign().valueOrOne().value())},
                    builder.getPtrTy());
            }
            use.set(place);
        }
        if (variable.use_empty()) variable.eraseFromParent();
    }
}

void mark_thread_roots(llvm::Module& module) {
    llvm::GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
    if (table == nullptr) return;
    llvm::DenseMap<llvm::Function*, std::uint64_t> bounds;
    std::vector<std::pair<llvm::Function*, bool>> roots;
    llvm::MapVector<llvm::Function*, bool> is_plain;
    llvm::DenseSet<llvm::Function*> scalar_entries;
    for (llvm::Value* operand : table->getInitializer()->operands()) {
        const auto* row = llvm::cast<llvm::ConstantStruct>(operand);
        auto* function = llvm::dyn_cast<llvm::Function>(row->getOperand(0));
        llvm::StringRef text;
        if (function == nullptr || function->isDeclaration() || !llvm::getConstantStringInfo(row->getOperand(1), text))
            continue;
        is_plain.try_emplace(function, true).first->second &= text == "ascsim.aicore";
        if (text == "ascsim.global") scalar_entries.insert(function);
        if (text == "ascsim.threads") roots.emplace_back(function, true);
        if (text == "ascsim.thread_callee" && !function->isDiscardableIfUnused()) roots.emplace_back(function, false);
        const auto* arguments = llvm::dyn_cast<llvm::GlobalVariable>(row->getOperand(4));
        if (text == "ascsim.bound" && arguments != nullptr)
            bounds[function] = arguments->getInitializer()->getAggregateElement(0U)->getUniqueInteger().getZExtValue();
    }
    for (const auto& [function, starts] : roots) scalar_entries.erase(function);
    const bool has_threads = module.getNamedGlobal("ascsim_has_threads") != nullptr;
    for (const auto& [function, plain] : is_plain) {
        if (has_threads && plain && is_for_other_files(*function, !scalar_entries.empty()))
            roots.emplace_back(function, false);
    }
    for (const auto& [function, starts] : roots) {
        const std::uint64_t bound = bounds.contains(function) ? bounds[function] : kUsualThreadBound;
        function->addFnAttr(kRootAttribute, std::to_string(starts ? bound : 0));
    }
}

void make_thread_code(llvm::Module& module, const Roles& roles) {
    std::vector<std::pair<llvm::Function*, llvm::Function*>> roots;
    for (llvm::Function& function : module) {
        if (function.hasFnAttribute(kRootAttribute)) roots.emplace_back(&function, nullptr);
    }
    ThreadCopies copies(roles);
    for (auto& [root, copy] : roots) copy = &copies.of(*root);
    llvm::DenseMap<const llvm::Function*, std::uint32_t> bounds;
    for (const auto& [root, copy] : roots) {
        bounds[copy] = static_cast<std::uint32_t>(root->getFnAttributeAsParsedInteger(kRootAttribute));
        divert_to_copy(*root, *copy, roles.is_entry(*root) || bounds[copy] == 0);
    }
    for (llvm::Function* copy : copies.finish()) {
        use_thread_math(*copy);
        add_thread_hooks(*copy, bounds.lookup(copy));
    }
    link_missing_math(module);
}

bool is_thread_code(const llvm::Function& function) { return function.hasFnAttribute(kThreadAttribute); }

}  // namespace ascsim
