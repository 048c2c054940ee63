#include "sim/compiler/passes/vector_functions.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <array>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

void call_simulator(IrBuilder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments = {}) {
    llvm::SmallVector<llvm::Type*> types;
    for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    llvm::CallInst* call = builder.CreateCall(
        module.getOrInsertFunction(name, llvm::FunctionType::get(builder.getVoidTy(), types, false)), arguments);
    call->setDoesNotThrow();
    call->setCannotMerge();
}

void mark_ends(llvm::Function& function) {
    IrBuilder builder(&*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
    llvm::DISubprogram* source = function.getSubprogram();
    if (source != nullptr)
        builder.SetCurrentDebugLocation(llvm::DILocation::get(function.getContext(), source->getLine(), 0, source));
    const llvm::StringRef name = source == nullptr ? "a vector function" : source->getName().split('<').first;
    call_simulator(builder, "ascsim_begin_function", {builder.CreateGlobalString(name)});
    for (llvm::BasicBlock& block : function) {
        if (!llvm::isa<llvm::ReturnInst>(block.getTerminator())) continue;
        builder.SetInsertPoint(block.getTerminator());
        call_simulator(builder, "ascsim_end_function");
    }
}

/// `name` is a part of the mangled name.
bool calls_function_named(const llvm::Instruction& instruction, llvm::StringRef name) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
    return callee != nullptr && callee->getName().contains(name);
}

bool asks_for_iterations(const llvm::Instruction& instruction) {
    constexpr std::array kNames{"asc_update_addr_reg_b", "asc_create_iter_reg_b", "vag_b", "3Reg13CreateAddrReg"};
    return llvm::any_of(kNames, [&](const char* name) { return calls_function_named(instruction, name); });
}

/// A loop around a __VEC_SCOPE__ block is the scalar unit's.
bool starts_vector_scope(const llvm::Loop& loop) {
    return llvm::any_of(loop.blocks(), [](const llvm::BasicBlock* block) {
        return llvm::any_of(
            *block, [](const llvm::Instruction& each) { return calls_function_named(each, "10ascsim_reg5ScopeC"); });
    });
}

/// Clang steps the counter of a `for` in a block of its own.
bool has_short_counter(const llvm::Loop& loop) {
    const llvm::BasicBlock* latch = loop.getLoopLatch();
    bool found = false;
    for (const llvm::Instruction& instruction : latch == nullptr ? *loop.getHeader() : *latch) {
        const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
        if (store != nullptr && !store->getValueOperand()->getType()->isIntegerTy(16)) return false;
        found = found || store != nullptr;
    }
    return found && latch != nullptr;
}

class TurnCounters {
public:
    explicit TurnCounters(llvm::Function& function) : function_(function), tree_(function), loops_(tree_) {}

    void add() {
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function_))) {
            if (asks_for_iterations(instruction)) pass_iterations(instruction);
        }
        llvm::SmallVector<std::pair<llvm::PHINode*, llvm::DebugLoc>> watched;
        for (llvm::Loop* loop : loops_.getLoopsInPreorder()) {
            if (has_short_counter(*loop)) watched.emplace_back(turns_of(*loop), loop->getStartLoc());
        }
        for (const auto& [iterations, place] : watched) {
            llvm::Instruction* first = &*iterations->getParent()->getFirstInsertionPt();
            IrBuilder builder(first);
            llvm::Value* wrapped = builder.CreateICmpEQ(iterations, builder.getInt64(1 << 16));
            builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(wrapped, first, false));
            builder.SetCurrentDebugLocation(place);
            call_simulator(builder, "ascsim_counter_wrapped");
        }
    }

private:
    llvm::PHINode* turns_of(const llvm::Loop& loop) {
        llvm::PHINode*& iterations = iterations_[&loop];
        if (iterations != nullptr) return iterations;
        llvm::BasicBlock* header = loop.getHeader();
        IrBuilder builder(header, header->begin());
        iterations = builder.CreatePHI(builder.getInt64Ty(), 2);
        builder.SetInsertPoint(header, header->getFirstInsertionPt());
        llvm::Value* next = builder.CreateAdd(iterations, builder.getInt64(1));
        for (llvm::BasicBlock* before : llvm::predecessors(header))
            iterations->addIncoming(loop.contains(before) ? next : builder.getInt64(0), before);
        return iterations;
    }

    void pass_iterations(llvm::Instruction& call) {
        constexpr std::size_t kLevels = 4;
        IrBuilder builder(&call);
        llvm::SmallVector<llvm::Value*> arguments(1 + kLevels, builder.getInt64(0));
        std::size_t depth = 0;
        for (const llvm::Loop* loop = loops_.getLoopFor(call.getParent());
             loop != nullptr && depth < kLevels && !starts_vector_scope(*loop); loop = loop->getParentLoop()) {
            arguments[++depth] = turns_of(*loop);
        }
        arguments[0] = builder.getInt64(depth);
        call_simulator(builder, "ascsim_loop_iterations", arguments);
    }

    llvm::Function& function_;
    llvm::DominatorTree tree_;
    llvm::LoopInfo loops_;
    llvm::DenseMap<const llvm::Loop*, llvm::PHINode*> iterations_;
};

}  // namespace

void mark_vector_functions(const Roles& roles) {
    for (llvm::Function* function : roles.device_functions()) {
        if (roles.is_vector_function(*function)) mark_ends(*function);
    }
}

void count_loop_iterations(llvm::Module& module, const Roles& roles) {
    if (module.getFunction("ascsim_register_step") == nullptr) return;
    for (llvm::Function* function : roles.device_functions()) {
        if (roles.of(*function) == Role::Kernel) TurnCounters(*function).add();
    }
}

}  // namespace ascsim
