// The parts of C++ that device code lacks, and what an entry may take.
#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

constexpr DeviceRule kVirtualCall{"device code cannot call the virtual function {}",
                                  "make the class a template parameter, or select the function with a switch"};
constexpr DeviceRule kVirtualBase{"device code cannot use {}, which has a virtual base class",
                                  "inherit without `virtual`, or hold the base as a member"};
constexpr DeviceRule kException{"device code has no exceptions, so it cannot use {}",
                                "return a status, or stop with ascendc_assert or Trap"};
constexpr DeviceRule kRunTimeType{"device code has no run-time type information, so it cannot use {}",
                                  "compare types with std::is_same in an `if constexpr`"};
constexpr DeviceRule kGlobalVariable{"device code cannot use the global variable {} on this chip",
                                     "make it constexpr or __BLOCK_LOCAL__, or pass it as an argument"};
constexpr DeviceRule kGlobalString{"device code cannot use {}, a string that is defined outside a function",
                                   "define it in the function that uses it"};
constexpr DeviceRule kEntryParameter{"an entry cannot have a parameter of type {}",
                                     "pass numbers, pointers to GM, and plain structs by value"};

void check_virtual_call(Review& review, const clang::CallExpr& call) {
    const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(call.getDirectCallee());
    if (method == nullptr || !method->isVirtual() || review.origin(*method) != FileOrigin::User) return;
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(call.getCallee()->IgnoreParens());
    // The call is a direct one if it names the class, or if the object's class is known.
    if (member == nullptr || member->hasQualifier()) return;
    if (method->getDevirtualizedMethod(member->getBase(), false) != nullptr) return;
    review.report(kVirtualCall, call.getExprLoc(), method->getNameAsString());
}

/// Whether it is declared __gm__, __BLOCK_LOCAL__ or [[block_local]]. The last leaves no trace but its text.
bool has_device_storage(const clang::VarDecl& variable, const Review& review) {
    const clang::SourceLocation name = review.sources.getExpansionLoc(variable.getLocation());
    const unsigned column = review.sources.getExpansionColumnNumber(name) - 1;
    const llvm::StringRef before(review.sources.getCharacterData(name) - column, column);
    return before.contains("__gm__") || before.contains("__ubuf__") || before.contains_insensitive("_local");
}

void check_global(Review& review, const clang::DeclRefExpr& name) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(name.getDecl());
    if (variable == nullptr || !variable->isFileVarDecl() || review.origin(*variable) != FileOrigin::User) return;
    if (variable->getType().isConstant(review.context) || variable->isConstexpr()) return;
    const clang::Expr* value = variable->getAnyInitializer();
    if (value != nullptr && variable->getType()->isPointerType() &&
        llvm::isa<clang::StringLiteral>(value->IgnoreParenCasts())) {
        review.report(kGlobalString, name.getLocation(), variable->getName());
    } else if (review.chip.refusals.global_variables && !has_device_storage(*variable, review)) {
        review.report(kGlobalVariable, name.getLocation(), variable->getName());
    }
}

void check_construct(Review& review, const clang::Stmt& statement) {
    using llvm::dyn_cast;
    const clang::SourceLocation place = statement.getBeginLoc();
    if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
        check_virtual_call(review, *call);
    } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(&statement)) {
        check_global(review, *name);
    } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
        const clang::CXXRecordDecl& made = *construction->getConstructor()->getParent();
        if (made.getNumVBases() != 0 && review.origin(made) == FileOrigin::User &&
            construction->getConstructionKind() == clang::CXXConstructionKind::Complete) {
            review.report(kVirtualBase, place, made.getName());
        }
    } else if (llvm::isa<clang::CXXThrowExpr, clang::CXXTryStmt>(statement)) {
        review.report(kException, place, llvm::isa<clang::CXXThrowExpr>(statement) ? "throw" : "try");
    } else if (const auto* query = dyn_cast<clang::CXXTypeidExpr>(&statement)) {
        if (!query->isValueDependent()) review.report(kRunTimeType, place, "typeid");
    } else if (const auto* cast = dyn_cast<clang::CastExpr>(&statement)) {
        if (cast->getCastKind() == clang::CK_Dynamic) review.report(kRunTimeType, place, "dynamic_cast");
    }
}

void check_entry_parameters(Review& review, const clang::FunctionDecl& entry) {
    for (const clang::ParmVarDecl* parameter : entry.parameters()) {
        const clang::QualType type = parameter->getType();
        const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
        const bool owns_host_memory =
            record != nullptr && record->isInStdNamespace() && !record->hasTrivialDestructor();
        if (type->isReferenceType() || owns_host_memory || (record != nullptr && record->isDynamicClass())) {
            review.report(kEntryParameter, parameter->getLocation(), review.type_name(type));
        }
    }
}

}  // namespace

void check_language(Review& review) {
    check_entry_parameters(review, review.reach(Branches::All).entry());
    review.visit(
        Branches::All,
        [&](const clang::Stmt& statement) {
            check_construct(review, statement);
            return true;
        },
        Runner::Any);
}

}  // namespace ascsim
