#include "sim/compiler/frontend/ub_addresses.h"

#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SetVector.h>

#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/reach.h"

namespace ascsim {
namespace {

/// See ascsim/dialect.h for the marks.
bool is_written_as_ub_pointer(clang::QualType type) {
    if (!type->isPointerType()) return false;
    int marks = 0;
    for (const auto* marked = type->getPointeeType()->getAs<clang::AttributedType>(); marked != nullptr;
         marked = marked->getEquivalentType()->getAs<clang::AttributedType>()) {
        if (marked->getAttrKind() == clang::attr::NoDeref) ++marks;
    }
    return marks != 0 && marks % 3 == 0;
}

/// Null unless the cast makes a pointer into UB from a number. What GetPhyAddr gives is the host's pointer already.
clang::Expr* number_in_ub_cast(clang::ExplicitCastExpr& cast, const clang::SourceManager& sources) {
    clang::Expr* value = cast.getSubExprAsWritten();
    if (!value->getType()->isIntegerType() || !is_written_as_ub_pointer(cast.getTypeAsWritten())) return nullptr;
    const auto* call = llvm::dyn_cast<clang::CallExpr>(value->IgnoreParens());
    const clang::FunctionDecl* callee = call == nullptr ? nullptr : call->getDirectCallee();
    const bool from_api = callee != nullptr && origin_of(sources, callee->getLocation()) == FileOrigin::Ours &&
                          callee->getReturnType()->isUnsignedIntegerType() &&
                          callee->getASTContext().getTypeSize(callee->getReturnType()) == 64;
    return from_api ? nullptr : value;
}

clang::FunctionDecl* find_ub_address(clang::ASTContext& context) {
    const auto* api =
        context.getTranslationUnitDecl()->lookup(&context.Idents.get("ascsim_api")).find_first<clang::NamespaceDecl>();
    return api == nullptr ? nullptr : api->lookup(&context.Idents.get("ub_address")).find_first<clang::FunctionDecl>();
}

}  // namespace

void rebase_ub_addresses(clang::Sema& sema, const std::vector<clang::FunctionDecl*>& entries) {
    llvm::SetVector<clang::ExplicitCastExpr*> casts;
    const auto collect = [&](const clang::Stmt& statement) {
        auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(const_cast<clang::Stmt*>(&statement));
        if (cast != nullptr && number_in_ub_cast(*cast, sema.getSourceManager()) != nullptr) casts.insert(cast);
        return true;
    };
    for (const clang::FunctionDecl* entry : entries) {
        const Reach reach(*entry, Branches::Live);
        for (const auto& [function, node] : reach.functions()) {
            if (is_users(sema.getSourceManager(), function->getLocation()))
                visit_code(*function, collect, Branches::Live);
        }
    }
    clang::FunctionDecl* rebase = casts.empty() ? nullptr : find_ub_address(sema.Context);
    if (rebase == nullptr) return;
    for (clang::ExplicitCastExpr* cast : casts) {
        clang::Expr* number = cast->getSubExprAsWritten();
        const clang::SourceLocation place = number->getExprLoc();
        clang::Expr* name = sema.BuildDeclRefExpr(rebase, rebase->getType(), clang::VK_LValue, place);
        const clang::ExprResult call = sema.BuildCallExpr(nullptr, name, place, number, place);
        if (!call.isUsable()) continue;
        cast->setSubExpr(call.get());
        cast->setCastKind(clang::CK_IntegralToPointer);
    }
}

}  // namespace ascsim
