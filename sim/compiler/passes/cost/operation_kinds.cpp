#include "sim/compiler/passes/cost/operation_kinds.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Support/KnownBits.h>

#include "sim/compiler/passes/cost/stand_ins.h"

namespace ascsim {
namespace {

using OperationKind = ScalarOperation::Kind;

/// Whether the pointer is worked out from a LocalTensor's memory.
bool points_into_ub(const llvm::Value& pointer) {
    llvm::SmallSetVector<const llvm::Value*, 16> sources;
    sources.insert(&pointer);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < sources.size(); ++next) {
        const llvm::Value* source = sources[next];
        if (const llvm::CallInst* memory = as_stand_in(*source, kMemoryStandIn)) {
            if (llvm::cast<llvm::Constant>(memory->getArgOperand(1))->isOneValue()) return true;
        } else if (const auto* offset = llvm::dyn_cast<llvm::GetElementPtrInst>(source)) {
            sources.insert(offset->getPointerOperand());
        } else if (llvm::isa<llvm::PHINode, llvm::SelectInst, llvm::CastInst, llvm::BinaryOperator>(source)) {
            for (const llvm::Value* operand : llvm::cast<llvm::User>(source)->operands()) sources.insert(operand);
        }
    }
    return false;
}

/// What an API call gives back is in registers.
bool is_result_of_call(const llvm::Value& pointer) {
    llvm::SmallVector<const llvm::Value*> objects;
    llvm::getUnderlyingObjects(&pointer, objects);
    return llvm::all_of(objects, [](const llvm::Value* object) {
        return as_stand_in(*object, kApiStandIn) != nullptr || as_stand_in(*object, kFormulaStandIn) != nullptr;
    });
}

Expansion load_from(const llvm::Value& pointer) {
    if (is_result_of_call(pointer)) return {};
    return {{points_into_ub(pointer) ? OperationKind::LocalLoad : OperationKind::CachedLoad}};
}

Expansion store_to(const llvm::Value& pointer) {
    return {{points_into_ub(pointer) ? OperationKind::LocalStore : OperationKind::CachedStore}};
}

/// A word at a time. Our tensors are larger than the device's, so a longer copy counts as this long.
Expansion block_copy(const llvm::MemIntrinsic& copy) {
    constexpr std::uint64_t kMostWords = 8;
    const auto* length = llvm::dyn_cast<llvm::ConstantInt>(copy.getLength());
    const std::uint64_t words =
        length == nullptr ? kMostWords : std::min(llvm::divideCeil(length->getZExtValue(), 8), kMostWords);
    const auto* transfer = llvm::dyn_cast<llvm::MemTransferInst>(&copy);
    if (transfer != nullptr && is_result_of_call(*transfer->getRawSource())) return {};
    Expansion expansion{.chained = false};
    if (transfer != nullptr) expansion.kinds.append(words, load_from(*transfer->getRawSource()).kinds.front());
    expansion.kinds.append(words, store_to(*copy.getRawDest()).kinds.front());
    return expansion;
}

/// A compiler divides by a constant with shifts and a multiplication.
Expansion division(const llvm::Instruction& instruction) {
    constexpr unsigned kShortBits = 32;
    const auto* divisor = llvm::dyn_cast<llvm::ConstantInt>(instruction.getOperand(1));
    if (divisor == nullptr) {
        const bool is_long = instruction.getType()->getScalarSizeInBits() > kShortBits;
        return {{is_long ? OperationKind::LongDivide : OperationKind::Divide}};
    }
    if (divisor->getValue().isPowerOf2())
        return {{OperationKind::Integer, OperationKind::Integer, OperationKind::Integer}};
    Expansion expansion{{OperationKind::Multiply, OperationKind::Integer}};
    if (instruction.getOpcode() == llvm::Instruction::URem || instruction.getOpcode() == llvm::Instruction::SRem)
        expansion.kinds.append({OperationKind::Multiply, OperationKind::Integer});
    return expansion;
}

/// A switch or two that are left open, such as whether an Mmad accumulates, are only bits to set.
bool are_known(llvm::ArrayRef<llvm::Use> sizes, const llvm::DataLayout& layout) {
    constexpr unsigned kSwitchBits = 2;
    unsigned open_bits = 0;
    for (const llvm::Use& size : sizes) {
        if (llvm::isa<llvm::Constant>(size)) continue;
        if (!size->getType()->isIntegerTy()) return false;
        const llvm::KnownBits known = llvm::computeKnownBits(size, layout);
        open_bits += (~(known.Zero | known.One)).popcount();
    }
    return open_bits <= kSwitchBits;
}

/// Whether the kernel worked the address out itself, rather than from a buffer that it was handed. Products are
/// offsets.
bool is_placed_by_kernel(const llvm::Use& address) {
    llvm::SmallSetVector<const llvm::Value*, 16> terms;
    terms.insert(address.get());
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < terms.size(); ++next) {
        if (llvm::isa<llvm::LoadInst, llvm::Argument, llvm::PtrToIntInst>(terms[next])) return false;
        const auto* term = llvm::dyn_cast<llvm::Instruction>(terms[next]);
        if (term == nullptr) continue;
        if (llvm::isa<llvm::PHINode, llvm::SelectInst>(term) || term->getOpcode() == llvm::Instruction::Add)
            terms.insert(term->value_op_begin(), term->value_op_end());
    }
    return true;
}

/// Measured loops on tensors that the kernel places itself are quick, whatever their counts.
OperationKind api_call_kind(const llvm::CallBase& call, const llvm::Loop* loop) {
    const auto number = [&](unsigned at) {
        return llvm::cast<llvm::ConstantInt>(call.getArgOperand(at))->getZExtValue();
    };
    const auto operands = llvm::ArrayRef(call.arg_begin(), call.arg_end()).drop_front(2);
    const auto sizes = operands.take_front(number(0));
    if (are_known(sizes, call.getDataLayout()) ||
        llvm::any_of(operands.slice(number(0), number(1)), is_placed_by_kernel))
        return OperationKind::Await;
    const bool change =
        loop != nullptr && !llvm::all_of(sizes, [&](const llvm::Use& size) { return loop->isLoopInvariant(size); });
    return change ? OperationKind::ChangingCall : OperationKind::RunTimeCall;
}

Expansion call_of(const llvm::CallBase& call, const llvm::Loop* loop) {
    if (as_stand_in(call, kMemoryStandIn) != nullptr) return {};
    if (as_stand_in(call, kFormulaStandIn) != nullptr) return {{OperationKind::Float}};
    if (as_stand_in(call, kApiStandIn) != nullptr) return {{api_call_kind(call, loop)}};
    if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) return block_copy(*copy);
    const llvm::StringRef name = call.getCalledOperand()->getName();
    if (name == "sqrt" || name == "sqrtf" || name.starts_with("llvm.sqrt.")) return {{OperationKind::FloatDivide}};
    // There and back. The callee has steps of its own.
    if (!llvm::isa<llvm::IntrinsicInst>(call)) return {{OperationKind::Branch, OperationKind::Branch}};
    if (call.getType()->isVoidTy()) return {};
    return {{call.getType()->isFloatingPointTy() ? OperationKind::Float : OperationKind::Integer}};
}

/// An access adds a constant, or one register, to its base for nothing.
Expansion address_of(const llvm::GetElementPtrInst& offset) {
    const bool in_bytes = offset.getSourceElementType()->isIntegerTy(8);
    return offset.hasAllConstantIndices() || in_bytes ? Expansion{} : Expansion{{OperationKind::Integer}};
}

}  // namespace

Expansion expansion_of(const llvm::Instruction& instruction, const llvm::Loop* loop) {
    using llvm::Instruction;
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction)) return call_of(*call, loop);
    if (instruction.isIntDivRem()) return division(instruction);
    if (instruction.isTerminator())
        return instruction.getNumSuccessors() > 1 ? Expansion{{OperationKind::Branch}} : Expansion{};
    switch (instruction.getOpcode()) {
        case Instruction::Load:
        case Instruction::AtomicRMW:
        case Instruction::AtomicCmpXchg: return load_from(*instruction.getOperand(0));
        case Instruction::Store: return store_to(*instruction.getOperand(1));
        case Instruction::GetElementPtr: return address_of(llvm::cast<llvm::GetElementPtrInst>(instruction));
        case Instruction::Mul: return {{OperationKind::Multiply}};
        case Instruction::FDiv:
        case Instruction::FRem: return {{OperationKind::FloatDivide}};
        case Instruction::FAdd:
        case Instruction::FSub:
        case Instruction::FMul:
        case Instruction::FCmp:
        case Instruction::FPExt:
        case Instruction::FPTrunc:
        case Instruction::FPToSI:
        case Instruction::FPToUI:
        case Instruction::SIToFP:
        case Instruction::UIToFP: return {{OperationKind::Float}};
        default: break;
    }
    const bool computes =
        llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::ICmpInst, llvm::SelectInst>(instruction);
    return computes ? Expansion{{OperationKind::Integer}} : Expansion{};
}

}  // namespace ascsim
