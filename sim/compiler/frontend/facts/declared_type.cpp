#include "sim/compiler/frontend/facts/declared_type.h"

#include <clang/AST/DeclCXX.h>

#include "sim/compiler/build/kernel_types.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/qualifiers.h"

namespace ascsim {
namespace {

/// Nothing in a template, while it depends on a parameter.
std::optional<KernelType> mixed_type(const clang::AnnotateAttr& qualifier, const clang::ASTContext& context) {
    std::vector<int> counts;
    for (const clang::Expr* argument : qualifier.args()) {
        if (argument->isValueDependent()) return std::nullopt;
        const std::optional<llvm::APSInt> count = argument->getIntegerConstantExpr(context);
        counts.push_back(count ? static_cast<int>(count->getLimitedValue(INT_MAX)) : -1);
    }
    const KernelType type{counts.at(0), counts.at(1)};
    if (find_kernel_type(&KernelTypeRow::type, type) != nullptr) return type;
    throw Error(Code::CompileError, "__mix__ takes (1, 0), (0, 1), (1, 1) or (1, 2)",
                {location_of(context.getSourceManager(), qualifier.getLocation())});
}

/// The marker is `static_assert(true || (applies), "ascsim.SCOPE TYPE")`. The types of coupled chips give nothing.
std::optional<KernelType> marked_type(const clang::Decl& declaration, llvm::StringRef scope) {
    const auto* marker = llvm::dyn_cast<clang::StaticAssertDecl>(&declaration);
    const auto* message =
        marker == nullptr ? nullptr : llvm::dyn_cast_or_null<clang::StringLiteral>(marker->getMessage());
    if (message == nullptr || !message->getString().starts_with(scope)) return std::nullopt;
    const auto* test = llvm::dyn_cast<clang::BinaryOperator>(marker->getAssertExpr()->IgnoreImplicit());
    bool applies = false;
    if (test == nullptr || test->getRHS()->isValueDependent() ||
        !test->getRHS()->EvaluateAsBooleanCondition(applies, declaration.getASTContext()) || !applies) {
        return std::nullopt;
    }
    const llvm::StringRef text = message->getString();
    const KernelTypeRow* row =
        find_kernel_type(&KernelTypeRow::enumerator, std::string_view(text.substr(text.find_last_of(": ") + 1)));
    return row == nullptr ? std::nullopt : std::optional(row->type);
}

}  // namespace

std::optional<KernelType> declared_type(const LiveCode& code, const std::vector<clang::Decl*>& declarations) {
    if (const clang::AnnotateAttr* qualifier = annotation_of(code.entry, "ascsim.mix")) {
        return mixed_type(*qualifier, code.entry.getASTContext());
    }
    std::vector<const clang::Decl*> places;
    // The vendor's build reads these from the text, so one counts in any branch of the entry itself.
    std::vector<const clang::Stmt*> statements = code.statements;
    visit_code(code.entry, [&](const clang::Stmt& statement) {
        statements.push_back(&statement);
        return true;
    });
    for (const clang::Stmt* statement : statements) {
        if (const auto* group = llvm::dyn_cast<clang::DeclStmt>(statement)) llvm::append_range(places, group->decls());
    }
    llvm::append_range(places, declarations);
    for (const char* scope : {"ascsim.key ", "ascsim.default "}) {
        for (const clang::Decl* place : places) {
            if (const std::optional<KernelType> type = marked_type(*place, scope)) return type;
        }
    }
    return std::nullopt;
}

}  // namespace ascsim
