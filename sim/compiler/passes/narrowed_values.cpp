#include "sim/compiler/passes/narrowed_values.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include "sim/compiler/passes/hook_calls.h"

namespace ascsim {
namespace {

/// After it come an s or a u for the type that is cut, the same for the result, and the field's name.
constexpr llvm::StringLiteral kNarrowingPrefix = "ascsim.narrowed.";

void check_cut(llvm::TruncInst& cut, llvm::StringRef note) {
    IrBuilder builder(cut.getNextNode());
    builder.SetCurrentDebugLocation(cut.getDebugLoc());
    llvm::Value* whole = builder.CreateIntCast(cut.getOperand(0), builder.getInt64Ty(), note[0] == 's');
    llvm::Value* kept = builder.CreateIntCast(&cut, builder.getInt64Ty(), note[1] == 's');
    llvm::Value* differs = builder.CreateICmpNE(whole, kept);
    builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(differs, builder.GetInsertPoint(), false));
    builder.SetCurrentDebugLocation(cut.getDebugLoc());
    call_hook(builder, "ascsim_value_narrowed",
              {builder.CreateGlobalString(note.drop_front(2)), builder.getInt64(cut.getType()->getIntegerBitWidth()),
               whole, kept});
}

void replace_narrowing_mark(llvm::CallBase& mark) {
    llvm::StringRef note;
    if (llvm::getConstantStringInfo(mark.getArgOperand(1), note) && note.consume_front(kNarrowingPrefix)) {
        for (llvm::User* user : llvm::to_vector(mark.users())) {
            auto* cut = llvm::dyn_cast<llvm::TruncInst>(user);
            if (cut == nullptr) continue;
            cut->setDebugLoc(mark.getDebugLoc());
            check_cut(*cut, note);
        }
    }
    mark.replaceAllUsesWith(mark.getArgOperand(0));
    mark.eraseFromParent();
}

}  // namespace

std::string narrowing_note(bool from_signed, bool to_signed, const std::string& field) {
    return kNarrowingPrefix.str() + (from_signed ? 's' : 'u') + (to_signed ? 's' : 'u') + field;
}

void check_narrowed_values(llvm::Module& module) {
    for (llvm::Function& function : module) {
        if (function.getIntrinsicID() != llvm::Intrinsic::annotation) continue;
        while (!function.use_empty()) replace_narrowing_mark(*llvm::cast<llvm::CallBase>(function.user_back()));
    }
}

}  // namespace ascsim
