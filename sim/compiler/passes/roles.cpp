#include "sim/compiler/passes/roles.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>

#include <filesystem>

#include "sim/compiler/build/file_origin.h"

namespace ascsim {
namespace {

Role role_by_source(const llvm::Function& function) {
    const llvm::DISubprogram* source = function.getSubprogram();
    if (source == nullptr) return Role::Kernel;
    // Clang splits a path where it leaves the folder that Clang runs in.
    const std::filesystem::path file =
        std::filesystem::path(source->getDirectory().str()) / source->getFilename().str();
    if (!is_own_file(file.lexically_normal().native())) return Role::Kernel;
    const bool is_lambda = function.getName().starts_with("_ZZ");
    return is_lambda ? Role::Library : Role::Element;
}

}  // namespace

Roles::Roles(llvm::Module& module) {
    read_annotations(module);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < device_functions_.size(); ++next) {
        for (llvm::Instruction& instruction : llvm::instructions(*device_functions_[next])) {
            for (llvm::Value* operand : instruction.operands()) {
                if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(operand)) operand = alias->getAliaseeObject();
                auto* reached = llvm::dyn_cast<llvm::Function>(operand);
                if (reached != nullptr && !roles_.contains(reached)) add(*reached, role_by_source(*reached));
            }
        }
    }
}

void Roles::read_annotations(llvm::Module& module) {
    llvm::GlobalVariable* table = module.getNamedGlobal("llvm.global.annotations");
    if (table == nullptr) return;
    for (llvm::Value* operand : table->getInitializer()->operands()) {
        const auto* row = llvm::cast<llvm::ConstantStruct>(operand);
        auto* function = llvm::dyn_cast<llvm::Function>(row->getOperand(0));
        llvm::StringRef text;
        if (function == nullptr || !llvm::getConstantStringInfo(row->getOperand(1), text)) continue;
        if (text == "ascsim.simd_vf") vector_functions_.insert(function);
        const bool unhooked = text == "ascsim.unhooked";
        if (text == "ascsim.global") entries_.insert(function);
        if (!unhooked && text != "ascsim.global" && text != "ascsim.aicore") continue;
        annotated_.insert(function);
        if (unhooked || !roles_.contains(function))
            add(*function, unhooked ? Role::Library : role_by_source(*function));
    }
    table->eraseFromParent();
    for (const llvm::Function& function : module) function.removeDeadConstantUsers();
}

void Roles::add(llvm::Function& function, Role role) {
    if (function.isDeclaration()) return;
    if (roles_.insert_or_assign(&function, role).second) device_functions_.push_back(&function);
}

llvm::Function* defined_callee(const llvm::CallBase& call) {
    llvm::Function* callee = call.getCalledFunction();
    return callee == nullptr || callee->isDeclaration() ? nullptr : callee;
}

}  // namespace ascsim
