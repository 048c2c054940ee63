// A value may wait in a narrow variable, member or parameter of the user's before it gets to the API. So the search
// goes back from the API's fields, through whatever is copied into them.
#include "sim/compiler/frontend/narrowed_arguments.h"

#include <clang/AST/ExprCXX.h>
#include <clang/Basic/Builtins.h>
#include <fmt/core.h>
#include <llvm/ADT/SetVector.h>

#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/reach.h"
#include "sim/compiler/passes/narrowed_values.h"

namespace ascsim {
namespace {

/// Not a tensor's element, whose type comes from a template argument. Data may wrap on purpose.
bool is_narrow_api_field(const clang::ValueDecl& target) {
    constexpr llvm::StringRef kNarrowTypes[] = {"int8_t", "uint8_t", "int16_t", "uint16_t"};
    const auto* alias = target.getType().getNonReferenceType()->getAs<clang::TypedefType>();
    return alias != nullptr && llvm::is_contained(kNarrowTypes, alias->getDecl()->getName()) &&
           origin_of(target.getASTContext().getSourceManager(), target.getLocation()) == FileOrigin::Ours;
}

/// The manual knows a constructor's parameter by the field that it sets.
const clang::ValueDecl& documented_as(const clang::ValueDecl& target) {
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(target.getDeclContext());
    if (constructor == nullptr) return target;
    for (const clang::CXXCtorInitializer* initialiser : constructor->inits()) {
        const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(initialiser->getInit()->IgnoreImplicit());
        if (name != nullptr && name->getDecl() == &target && initialiser->isAnyMemberInitializer())
            return *initialiser->getAnyMember();
    }
    return target;
}

/// As in "blockLen of DataCopyParams".
std::string field_in_words(const clang::ValueDecl& target) {
    const clang::ValueDecl& field = documented_as(target);
    const auto* owner = llvm::cast<clang::NamedDecl>(field.getDeclContext());
    while (owner->getDeclName().isEmpty() && llvm::isa<clang::NamedDecl>(owner->getDeclContext()))
        owner = llvm::cast<clang::NamedDecl>(owner->getDeclContext());
    return fmt::format("{} of {}", field.getName().empty() ? "an argument" : field.getName().str(),
                       owner->getNameAsString());
}

const clang::ValueDecl* variable_named_by(const clang::Expr& expression) {
    if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&expression)) return name->getDecl();
    const auto* member = llvm::dyn_cast<clang::MemberExpr>(&expression);
    return member == nullptr ? nullptr : member->getMemberDecl();
}

class NarrowingMarker {
public:
    explicit NarrowingMarker(clang::Sema& sema) : sema_(sema), context_(sema.Context) {}

    void read(const clang::FunctionDecl& function) {
        if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
            for (const clang::CXXCtorInitializer* each : constructor->inits())
                add(each->getAnyMember(), each->getInit());
        }
        visit_code(
            function,
            [this](const clang::Stmt& statement) {
                read(statement);
                return true;
            },
            Branches::Live);
    }

    void mark() {
        for (const auto& [target, values] : copied_into_) {
            if (is_narrow_api_field(*target)) follow(*target, field_in_words(*target));
        }
    }

private:
    bool is_narrow(clang::QualType type) const {
        return type->isBuiltinType() && type->isIntegerType() && !type->isBooleanType() &&
               context_.getTypeSize(type) <= 16;
    }

    void add(const clang::ValueDecl* target, const clang::Expr* value) {
        if (target != nullptr && value != nullptr && is_narrow(target->getType().getNonReferenceType()))
            copied_into_[target].push_back(value);
    }

    void add_arguments(const clang::FunctionDecl* callee, llvm::ArrayRef<const clang::Expr*> arguments) {
        if (callee == nullptr || callee->isOverloadedOperator()) return;
        if (callee->getDefinition() != nullptr) callee = callee->getDefinition();
        for (const auto [parameter, argument] : llvm::zip(callee->parameters(), arguments)) add(parameter, argument);
    }

    void read(const clang::Stmt& statement) {
        using llvm::dyn_cast;
        if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
            add_arguments(call->getDirectCallee(), {call->getArgs(), call->getNumArgs()});
        } else if (const auto* made = dyn_cast<clang::CXXConstructExpr>(&statement)) {
            add_arguments(made->getConstructor(), {made->getArgs(), made->getNumArgs()});
        } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement)) {
            if (assignment->getOpcode() == clang::BO_Assign)
                add(variable_named_by(*assignment->getLHS()->IgnoreParens()), assignment->getRHS());
        } else if (const auto* list = dyn_cast<clang::InitListExpr>(&statement)) {
            const clang::CXXRecordDecl* record = list->getType()->getAsCXXRecordDecl();
            if (record == nullptr || record->isUnion() || record->getNumBases() != 0) return;
            for (const auto [field, value] : llvm::zip(record->fields(), list->inits())) add(field, value);
        } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
            for (const clang::Decl* declaration : declarations->decls()) {
                const auto* variable = dyn_cast<clang::VarDecl>(declaration);
                if (variable != nullptr && !variable->isUsableInConstantExpressions(context_))
                    add(variable, variable->getInit());
            }
        }
    }

    void follow(const clang::ValueDecl& target, const std::string& field) {
        const auto found = copied_into_.find(&target);
        if (found == copied_into_.end() || !followed_.insert(&target)) return;
        for (const clang::Expr* value : found->second) follow(*value, field);
    }

    void follow(const clang::Expr& written, const std::string& field) {
        const clang::Expr* value = written.IgnoreParens();
        if (const auto* temporary = llvm::dyn_cast<clang::MaterializeTemporaryExpr>(value)) {
            follow(*temporary->getSubExpr(), field);
        } else if (const auto* choice = llvm::dyn_cast<clang::ConditionalOperator>(value)) {
            follow(*choice->getTrueExpr(), field);
            follow(*choice->getFalseExpr(), field);
        } else if (const auto* cast = llvm::dyn_cast<clang::CastExpr>(value)) {
            if (may_cut(*cast) && followed_.insert(cast)) mark(const_cast<clang::CastExpr&>(*cast), field);
            follow(*cast->getSubExpr(), field);
        } else if (const clang::ValueDecl* variable = variable_named_by(*value)) {
            if (!is_narrow_api_field(*variable)) follow(*variable, field);
        }
    }

    /// A negative constant, such as -1 for "all bits", is meant.
    bool may_cut(const clang::CastExpr& cast) const {
        const clang::Expr& value = *cast.getSubExpr();
        if (cast.getCastKind() != clang::CK_IntegralCast || !is_narrow(cast.getType()) ||
            !value.getType()->isBuiltinType() || !is_users(context_.getSourceManager(), value.getExprLoc())) {
            return false;
        }
        const unsigned bits = context_.getTypeSize(cast.getType());
        if (context_.getTypeSize(value.getType()) <= bits) return false;
        clang::Expr::EvalResult constant;
        if (!value.EvaluateAsInt(constant, context_)) return true;
        return !constant.Val.getInt().isNegative() && constant.Val.getInt().getActiveBits() > bits;
    }

    void mark(clang::CastExpr& cast, const std::string& field) {
        clang::Expr* const value = cast.getSubExpr();
        const clang::SourceLocation place = value->getExprLoc();
        const std::string note =
            narrowing_note(value->getType()->isSignedIntegerType(), cast.getType()->isSignedIntegerType(), field);
        clang::Expr* arguments[] = {
            value,
            clang::StringLiteral::Create(context_, note, clang::StringLiteralKind::Ordinary, false,
                                         context_.getStringLiteralArrayType(context_.CharTy, note.size()), place)};
        cast.setSubExpr(clang::CallExpr::Create(context_, annotation_at(place), arguments, value->getType(),
                                                clang::VK_PRValue, place, {}));
    }

    /// Sema can no longer look __builtin_annotation up, since the source has ended.
    clang::Expr* annotation_at(clang::SourceLocation place) {
        clang::FunctionDecl* builtin = sema_.CreateBuiltin(&context_.Idents.get("__builtin_annotation"),
                                                           context_.getFunctionType(context_.VoidTy, {}, {}),
                                                           clang::Builtin::BI__builtin_annotation, place);
        auto* name = clang::DeclRefExpr::Create(context_, {}, {}, builtin, false, place, context_.BuiltinFnTy,
                                                clang::VK_PRValue);
        return clang::ImplicitCastExpr::Create(context_, context_.getPointerType(builtin->getType()),
                                               clang::CK_BuiltinFnToFnPtr, name, nullptr, clang::VK_PRValue, {});
    }

    clang::Sema& sema_;
    clang::ASTContext& context_;
    llvm::MapVector<const clang::ValueDecl*, std::vector<const clang::Expr*>> copied_into_;
    /// Variables, and casts, which the instances of a template may share.
    llvm::SetVector<const void*> followed_;
};

}  // namespace

void mark_narrowed_arguments(clang::Sema& sema, const std::vector<clang::FunctionDecl*>& entries) {
    llvm::SetVector<const clang::FunctionDecl*> functions;
    for (const clang::FunctionDecl* entry : entries) {
        const Reach reach(*entry, Branches::Live);
        for (const auto& [function, node] : reach.functions()) {
            // A mark is no constant expression.
            if (is_users(sema.getSourceManager(), function->getLocation()) && !function->isConstexprSpecified())
                functions.insert(function);
        }
    }
    NarrowingMarker marker(sema);
    for (const clang::FunctionDecl* function : functions) marker.read(*function);
    marker.mark();
}

}  // namespace ascsim
