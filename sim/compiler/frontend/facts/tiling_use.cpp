#include "sim/compiler/frontend/facts/tiling_use.h"

#include <llvm/ADT/SetVector.h>

#include "sim/compiler/frontend/facts/layouts.h"

namespace ascsim {
namespace {

bool is_called(const clang::FunctionDecl* function, llvm::StringRef name) {
    return function != nullptr && function->getIdentifier() != nullptr && function->getName() == name;
}

/// What a value is, or points to.
const clang::CXXRecordDecl* record_behind(clang::QualType type) {
    if (type.isNull()) return nullptr;
    const clang::CXXRecordDecl* record = type->getPointeeCXXRecordDecl();
    return record != nullptr ? record : type->getAsCXXRecordDecl();
}

/// First what the macros name. Without those, a kernel casts the pointer, or copies the bytes into a struct itself.
llvm::SetVector<const clang::CXXRecordDecl*> tiling_records(const LiveCode& code) {
    llvm::SetVector<const clang::CXXRecordDecl*> records;
    const auto add = [&](const clang::CXXRecordDecl* record) {
        if (record != nullptr && !records.contains(record) && is_plain_data(*record)) records.insert(record);
    };
    for (const Use& call : code.api_calls) {
        const clang::TemplateArgumentList* arguments = call.function->getTemplateSpecializationArgs();
        if (arguments == nullptr || !is_called(call.function, "reads_tiling_as")) continue;
        if (const clang::CXXRecordDecl* record = record_behind(arguments->get(0).getAsType())) records.insert(record);
    }
    for (const clang::ParmVarDecl* parameter : code.entry.parameters()) {
        if (parameter->getType()->isPointerType()) add(record_behind(parameter->getType()));
    }
    for (const clang::Stmt* statement : code.statements) {
        const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(statement);
        if (cast != nullptr && cast->getCastKind() == clang::CK_BitCast) add(record_behind(cast->getType()));
    }
    for (const clang::Stmt* statement : code.statements) {
        const auto* value = llvm::dyn_cast<clang::Expr>(statement);
        const clang::CXXRecordDecl* record = value == nullptr ? nullptr : record_behind(value->getType());
        if (record == nullptr) continue;
        const clang::TypedefNameDecl* alias = record->getTypedefNameForAnonDecl();
        if (alias != nullptr ? is_named_as_tiling(*alias) : is_named_as_tiling(*record)) add(record);
    }
    return records;
}

/// The device compiler takes the keys from the whole preprocessed source, reached or not.
std::vector<std::uint64_t> tested_keys(const LiveCode& code, const TilingStructs& tiling) {
    std::vector<std::uint64_t> keys;
    for (const clang::Stmt* statement : code.statements) {
        const auto* call = llvm::dyn_cast<clang::CallExpr>(statement);
        if (call == nullptr || !is_called(call->getDirectCallee(), "ascsim_key_is")) continue;
        clang::Expr::EvalResult key;
        if (call->getArg(1)->isValueDependent() || !call->getArg(1)->EvaluateAsInt(key, code.entry.getASTContext()))
            return {};
        keys.push_back(key.Val.getInt().getZExtValue());
    }
    if (!keys.empty()) llvm::append_range(keys, tiling.literal_keys());
    return keys;
}

}  // namespace

void add_tiling_use(EntryOutline& outline, const LiveCode& code, const TilingStructs& tiling) {
    const clang::ASTContext& context = code.entry.getASTContext();
    for (const clang::CXXRecordDecl* record : tiling_records(code)) {
        TypeLayout layout = layout_of(context.getRecordType(record), context);
        if (layout.kind == TypeLayout::Kind::Struct) outline.tiling_structs.push_back(std::move(layout));
    }
    for (const clang::Stmt* statement : code.statements) {
        const auto* group = llvm::dyn_cast<clang::DeclStmt>(statement);
        const auto* variable = group == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(*group->decl_begin());
        if (variable == nullptr) continue;
        for (const std::string& member : tiling.members_read_from(*variable)) {
            if (!llvm::is_contained(outline.tiling_members, member)) outline.tiling_members.push_back(member);
        }
    }
    outline.tiling_keys = tested_keys(code, tiling);
}

}  // namespace ascsim
