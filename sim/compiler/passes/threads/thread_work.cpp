#include "sim/compiler/passes/threads/thread_work.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include "sim/include/ascsim/simt/math_table.h"

namespace ascsim {
namespace {

constexpr llvm::StringLiteral kMathPrefix = "ascsim_simt_";

const llvm::StringMap<ThreadWork>& thread_math() {
#define ASCSIM_MATH_ROW(name, work, formula) {#name, ThreadWork::work},
    static const llvm::StringMap<ThreadWork> rows{
        ASCSIM_MATH_OF_ONE(ASCSIM_MATH_ROW) ASCSIM_MATH_OF_TWO(ASCSIM_MATH_ROW) ASCSIM_MATH_OF_ORDER(ASCSIM_MATH_ROW)};
#undef ASCSIM_MATH_ROW
    return rows;
}

llvm::FunctionCallee simulated_math(llvm::Module& module, llvm::StringRef name, llvm::FunctionType* type) {
    return module.getOrInsertFunction((kMathPrefix + name).str(), type);
}

/// Empty unless it is one of the table's.
llvm::StringRef math_name_of(const llvm::Instruction& instruction) {
    if (!instruction.getType()->isFloatTy()) return {};
    if (instruction.getOpcode() == llvm::Instruction::FDiv) return "fdividef";
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
    if (callee == nullptr || !callee->isDeclaration()) return {};
    if (callee->getIntrinsicID() == llvm::Intrinsic::maxnum) return "fmaxf";
    if (callee->getIntrinsicID() == llvm::Intrinsic::minnum) return "fminf";
    return thread_math().contains(callee->getName()) ? callee->getName() : llvm::StringRef();
}

ThreadWork work_of_call(llvm::StringRef name) {
    const auto row = name.consume_front(kMathPrefix) ? thread_math().find(name) : thread_math().end();
    if (row != thread_math().end()) return row->second;
    return name.starts_with("sqrt") || name.starts_with("llvm.sqrt") ? ThreadWork::Special : ThreadWork::Simple;
}

/// A multiplication whose only user adds is part of that instruction.
bool fuses_with_user(const llvm::Instruction& product) {
    if (!product.hasOneUse()) return false;
    const unsigned user = product.user_back()->getOpcode();
    return user == llvm::Instruction::Add || user == llvm::Instruction::FAdd || user == llvm::Instruction::FSub;
}

/// A program that includes the C library's headers gets its functions, whose stores would have no hooks.
void replace_library_call(llvm::CallInst& call, llvm::StringRef name) {
    llvm::IRBuilder<> builder(&call);
    llvm::Module& module = *call.getModule();
    if (name == "sincosf") {
        llvm::FunctionType* type = llvm::FunctionType::get(builder.getFloatTy(), {builder.getFloatTy()}, false);
        for (const auto& [part, place] : {std::pair{"sinf", 1U}, {"cosf", 2U}})
            builder.CreateStore(builder.CreateCall(simulated_math(module, part, type), {call.getArgOperand(0)}),
                                call.getArgOperand(place));
        call.eraseFromParent();
    } else if (name == "clock") {
        const auto clock = module.getOrInsertFunction("ascsim_thread_clock", call.getType(), builder.getInt32Ty());
        call.replaceAllUsesWith(builder.CreateCall(clock, {builder.getInt32(0)}));
        call.eraseFromParent();
    } else if (name == "modff" || name == "frexpf" || name == "remquof") {
        llvm::Value* result = call.getArgOperand(call.arg_size() - 1);
        llvm::Value* own =
            llvm::IRBuilder<>(&call.getFunction()->getEntryBlock().front()).CreateAlloca(builder.getInt32Ty());
        call.setArgOperand(call.arg_size() - 1, own);
        builder.SetInsertPoint(call.getNextNode());
        builder.CreateStore(builder.CreateLoad(builder.getInt32Ty(), own), result);
    }
}

/// The chip's conversions to integers saturate.
void saturate_conversion(llvm::Instruction& conversion) {
    llvm::IRBuilder<> builder(&conversion);
    llvm::Value* value = conversion.getOperand(0);
    if (conversion.getType()->isVectorTy() || conversion.getType()->getScalarSizeInBits() < 32) return;
    if (value->getType()->is16bitFPTy()) value = builder.CreateFPExt(value, builder.getFloatTy());
    const auto id = llvm::isa<llvm::FPToSIInst>(conversion) ? llvm::Intrinsic::fptosi_sat : llvm::Intrinsic::fptoui_sat;
    conversion.replaceAllUsesWith(builder.CreateIntrinsic(id, {conversion.getType(), value->getType()}, {value}));
    conversion.eraseFromParent();
}

}  // namespace

void use_thread_math(llvm::Function& function) {
    for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(function))) {
        const llvm::StringRef name = math_name_of(instruction);
        if (name.empty()) {
            auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
            if (llvm::isa<llvm::FPToSIInst, llvm::FPToUIInst>(instruction)) saturate_conversion(instruction);
            if (call != nullptr && call->getCalledFunction() != nullptr && call->getCalledFunction()->isDeclaration())
                replace_library_call(*call, call->getCalledFunction()->getName());
            continue;
        }
        llvm::SmallVector<llvm::Value*> arguments(instruction.operand_values());
        if (llvm::isa<llvm::CallInst>(instruction)) arguments.pop_back();
        const auto types =
            llvm::to_vector(llvm::map_range(arguments, [](llvm::Value* each) { return each->getType(); }));
        llvm::FunctionType* type = llvm::FunctionType::get(instruction.getType(), types, false);
        instruction.replaceAllUsesWith(
            llvm::IRBuilder<>(&instruction).CreateCall(simulated_math(*function.getParent(), name, type), arguments));
        instruction.eraseFromParent();
    }
}

void link_missing_math(llvm::Module& module) {
    for (const char* name : {"rsqrtf", "sinpif", "cospif", "tanpif", "rcbrtf", "erfcxf", "erfinvf", "erfcinvf",
                             "normcdff", "normcdfinvf", "cyl_bessel_i0f", "cyl_bessel_i1f", "fdividef", "rhypotf"}) {
        llvm::Function* declared = module.getFunction(name);
        // Only our headers mark a declaration so. A host program may have a function of its own with such a name.
        if (declared == nullptr || !declared->isDeclaration() || declared->getSection() != "ascsim.math") continue;
        declared->replaceAllUsesWith(simulated_math(module, name, declared->getFunctionType()).getCallee());
        declared->eraseFromParent();
    }
}

void add_work_of(const llvm::Instruction& instruction, ThreadTable::Point& point) {
    using llvm::Instruction;
    const auto add = [&](ThreadWork work, unsigned count) {
        std::uint16_t& sum = point.work[index_of(work)];
        sum = static_cast<std::uint16_t>(std::min(sum + count, unsigned{UINT16_MAX}));
    };
    // Registers have 32 bits, so a longer integer or a vector takes several instructions.
    const llvm::Type* type =
        instruction.getNumOperands() == 0 ? instruction.getType() : instruction.getOperand(0)->getType();
    const auto words =
        static_cast<unsigned>(std::max<std::uint64_t>(type->getPrimitiveSizeInBits().getFixedValue() / 32, 1));
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) {
        const llvm::StringRef name = call->getCalledOperand()->getName();
        if (name.starts_with("ascsim.") || name == "ascsim_ub_variable") return;
        if (llvm::isa<llvm::IntrinsicInst>(call) && call->getType()->isVoidTy()) return;
        return add(work_of_call(name), 1);
    }
    if (instruction.isIntDivRem()) {
        const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
        if (divisor == nullptr) return add(words > 1 ? ThreadWork::LongDivide : ThreadWork::Divide, 1);
        return add(ThreadWork::Simple, (divisor->getValue().isPowerOf2() ? 1 : 3) * words);
    }
    switch (instruction.getOpcode()) {
        case Instruction::FDiv: return add(ThreadWork::Special, words);
        case Instruction::Mul:
        case Instruction::FMul: return add(ThreadWork::Simple, words * words - (fuses_with_user(instruction) ? 1 : 0));
        case Instruction::GetElementPtr:
            return add(ThreadWork::Simple,
                       llvm::cast<llvm::GetElementPtrInst>(instruction).hasAllConstantIndices() ? 0 : 1);
        case Instruction::Br:
        case Instruction::Switch: return add(ThreadWork::Simple, instruction.getNumSuccessors() > 1 ? 1 : 0);
        case Instruction::FPExt:
        case Instruction::FPTrunc:
        case Instruction::FPToSI:
        case Instruction::FPToUI:
        case Instruction::SIToFP:
        case Instruction::UIToFP: return add(ThreadWork::Simple, 1);
        default: break;
    }
    if (llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst, llvm::SelectInst>(instruction))
        add(ThreadWork::Simple, words);
}

}  // namespace ascsim
