#include "sim/compiler/passes/threads/thread_arrays.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {

llvm::AllocaInst* indexed_array(llvm::Instruction& access) {
    llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access);
    if (pointer == nullptr || llvm::isa<llvm::AllocaInst>(pointer->stripInBoundsConstantOffsets())) return nullptr;
    auto* array = llvm::dyn_cast<llvm::AllocaInst>(llvm::getUnderlyingObject(pointer, 0));
    return array != nullptr && array->isStaticAlloca() ? array : nullptr;
}

void guard_array(llvm::Instruction& access, llvm::Value* point) {
    const llvm::DataLayout& layout = access.getDataLayout();
    llvm::AllocaInst* array = indexed_array(access);
    const std::uint64_t size = layout.getTypeAllocSize(array->getAllocatedType()) *
                               llvm::cast<llvm::ConstantInt>(array->getArraySize())->getZExtValue();
    const std::uint64_t bytes = layout.getTypeStoreSize(llvm::getLoadStoreType(&access));
    if (bytes > size) return;
    IrBuilder builder(&access);
    llvm::Value* offset = builder.CreatePtrDiff(builder.getInt8Ty(), llvm::getLoadStorePointerOperand(&access), array);
    llvm::Value* outside = builder.CreateICmpUGT(offset, builder.getInt64(size - bytes));
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(outside, &access, false));
    call_hook(builder, "ascsim_thread_overrun",
              {point, offset, builder.getInt64(size), builder.getInt64(llvm::isa<llvm::StoreInst>(access) ? 1 : 0)});
}

}  // namespace ascsim
