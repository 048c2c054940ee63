#include "sim/compiler/passes/cost/stand_ins.h"

#include <llvm/IR/InstIterator.h>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

/// A larger argument is a tensor, whose first word is its address, or an object that the call keeps to itself.
constexpr std::uint64_t kLargestParameterStruct = 64;
constexpr std::uint64_t kWordBytes = 8;
constexpr unsigned kStepOperand = 1;

llvm::CallInst* call_stand_in(IrBuilder& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> operands) {
    llvm::Module& module = *builder.GetInsertBlock()->getModule();
    llvm::Function* function = module.getFunction(name);
    if (function == nullptr) {
        function = llvm::Function::Create(llvm::FunctionType::get(builder.getPtrTy(), true),
                                          llvm::GlobalValue::ExternalLinkage, name, module);
        function->setDoesNotThrow();
        function->setWillReturn();
        function->setOnlyAccessesInaccessibleMemory();
        if (name != kApiStandIn) function->setSpeculatable();
        if (name == kMemoryStandIn) function->setOnlyReadsMemory();
        if (name == kFormulaStandIn) function->setDoesNotAccessMemory();
    }
    return builder.CreateCall(function, operands);
}

void replace_with_result_at(llvm::CallInst& call, IrBuilder& builder, llvm::Value* result) {
    if (!call.getType()->isVoidTy()) call.replaceAllUsesWith(builder.CreateLoad(call.getType(), result));
    call.eraseFromParent();
}

std::uint64_t bytes_behind(const llvm::Argument& parameter, const llvm::DataLayout& layout) {
    if (llvm::Type* result = parameter.getParamStructRetType()) return layout.getTypeAllocSize(result);
    return parameter.getDereferenceableBytes();
}

/// Whether an argument by reference is the scalar that an instruction works with, rather than a count.
bool is_real_number(const llvm::Value& pointer, std::uint64_t bytes) {
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&pointer))
        return variable->getAllocatedType()->isFloatingPointTy();
    if (const auto* member = llvm::dyn_cast<llvm::GetElementPtrInst>(&pointer))
        return member->getResultElementType()->isFloatingPointTy();
    return bytes < sizeof(std::int32_t);
}

void load_words(IrBuilder& builder, llvm::Value* object, std::uint64_t bytes, llvm::SmallVectorImpl<llvm::Value*>& to) {
    for (std::uint64_t at = 0; at < bytes; at += kWordBytes) {
        llvm::Type* word = builder.getIntNTy(std::min(kWordBytes, bytes - at) * 8);
        to.push_back(builder.CreateLoad(word, builder.CreateConstGEP1_64(builder.getInt8Ty(), object, at)));
    }
}

llvm::Value* element_of(IrBuilder& builder, llvm::Value* tensor, llvm::Value* offset) {
    llvm::Value* address = builder.CreateLoad(builder.getInt64Ty(), tensor);
    return builder.CreatePtrAdd(call_stand_in(builder, kMemoryStandIn, {address, builder.getFalse()}), offset);
}

}  // namespace

const llvm::CallInst* as_stand_in(const llvm::Value& value, llvm::StringRef name) {
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
    const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
    return callee != nullptr && callee->getParent() == call->getModule() && callee->getName() == name ? call : nullptr;
}

void replace_api_call(llvm::CallInst& call, ApiEffectsTable& effects) {
    const llvm::Function& callee = *callee_of(call);
    const ApiEffects does = effects.of(callee);
    const bool is_formula = !does.calls_out && !does.accesses_elements;
    IrBuilder builder(&call);
    llvm::SmallVector<llvm::Value*> sizes;
    llvm::SmallVector<llvm::Value*> addresses;
    llvm::SmallVector<llvm::Value*> others;
    llvm::SmallVector<std::pair<llvm::Value*, std::uint64_t>> written;
    for (const auto& [parameter, use] : llvm::zip(callee.args(), call.args())) {
        llvm::Value* argument = use.get();
        const std::uint64_t bytes = bytes_behind(parameter, call.getDataLayout());
        if (!argument->getType()->isPointerTy()) {
            (does.issues_instructions && !argument->getType()->isFloatingPointTy() ? sizes : others)
                .push_back(argument);
        } else if (parameter.hasStructRetAttr() || effects.writes_through(parameter)) {
            if (bytes != 0) written.emplace_back(argument, bytes);
        } else if (bytes > kLargestParameterStruct) {
            if (does.issues_instructions) load_words(builder, argument, kWordBytes, addresses);
        } else if (does.issues_instructions || is_formula) {
            load_words(builder, argument, bytes,
                       does.issues_instructions && !is_real_number(*argument, bytes) ? sizes : others);
        }
    }
    llvm::SmallVector<llvm::Value*> operands{builder.getInt32(sizes.size()), builder.getInt32(addresses.size())};
    operands.append(sizes);
    operands.append(addresses);
    operands.append(others);
    llvm::Value* result = call_stand_in(builder, is_formula ? kFormulaStandIn : kApiStandIn, operands);
    for (const auto& [object, bytes] : written) builder.CreateMemCpy(object, {}, result, {}, bytes);
    replace_with_result_at(call, builder, result);
}

void replace_abi_call(llvm::CallInst& call, AbiUse use) {
    IrBuilder builder(&call);
    const auto argument = [&](unsigned index) { return call.getArgOperand(index); };
    if (use == AbiUse::Load) {
        builder.CreateMemCpy(argument(2), {}, element_of(builder, argument(0), argument(1)), {}, argument(3));
    } else if (use == AbiUse::Store) {
        builder.CreateMemCpy(element_of(builder, argument(0), argument(1)), {}, argument(2), {}, argument(3));
    } else if (use == AbiUse::Element || use == AbiUse::Pointer) {
        call.replaceAllUsesWith(
            element_of(builder, argument(0), use == AbiUse::Element ? argument(1) : builder.getInt64(0)));
    } else if (use != AbiUse::Check) {
        llvm::Value* result = call_stand_in(builder, kApiStandIn, {builder.getInt32(0), builder.getInt32(0)});
        if (use == AbiUse::LoadTiling) builder.CreateMemCpy(argument(0), {}, result, {}, argument(2));
        return replace_with_result_at(call, builder, result);
    } else if (!call.getType()->isVoidTy()) {
        call.replaceAllUsesWith(llvm::Constant::getNullValue(call.getType()));
    }
    call.eraseFromParent();
}

void place_in_ub(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (as_stand_in(instruction, kMemoryStandIn) != nullptr)
            instruction.setOperand(1, llvm::ConstantInt::getTrue(function.getContext()));
    }
}

void mark_step(llvm::Instruction& before, std::uint32_t step, bool after_call) {
    IrBuilder builder(&before);
    builder.CreateIntrinsic(
        llvm::Intrinsic::pseudoprobe, {},
        {builder.getInt64(after_call ? 1 : 0), builder.getInt64(step), builder.getInt32(0), builder.getInt64(0)});
}

std::uint32_t marked_step(const llvm::PseudoProbeInst& mark) { return mark.getIndex()->getZExtValue(); }

bool marks_return_of_call(const llvm::PseudoProbeInst& mark) { return mark.getFuncGuid()->isOne(); }

void renumber_steps(llvm::Function& function, std::int64_t by) {
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        if (auto* mark = llvm::dyn_cast<llvm::PseudoProbeInst>(&instruction))
            mark->setOperand(kStepOperand,
                             llvm::ConstantInt::get(mark->getIndex()->getType(), marked_step(*mark) + by));
    }
}

}  // namespace ascsim
