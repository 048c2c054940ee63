#include "sim/compiler/frontend/reach.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

namespace ascsim {
namespace {

using Statements = llvm::SmallVector<const clang::Stmt*, 32>;

void add_initialisers(const clang::DeclStmt& statement, Statements& parts) {
    for (const clang::Decl* declaration : statement.decls()) {
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
        if (variable == nullptr || variable->isConstexpr()) continue;
        parts.push_back(variable->getInit());
        if (const auto* decomposed = llvm::dyn_cast<clang::DecompositionDecl>(variable)) {
            for (const clang::BindingDecl* binding : decomposed->bindings()) {
                if (const clang::VarDecl* holder = binding->getHoldingVar()) parts.push_back(holder->getInit());
            }
        }
    }
}

/// Adds the parts of a statement that are compiled to code, in order. Some may be null.
void add_compiled_parts(const clang::Stmt& statement, const clang::ASTContext& context, Statements& parts) {
    using clang::Stmt;
    using llvm::cast;
    switch (statement.getStmtClass()) {
        case Stmt::UnaryExprOrTypeTraitExprClass:
        case Stmt::CXXNoexceptExprClass:
        case Stmt::ConstantExprClass: return;
        case Stmt::CXXTypeidExprClass:
            if (!cast<clang::CXXTypeidExpr>(statement).isPotentiallyEvaluated()) return;
            break;
        case Stmt::IfStmtClass: {
            const auto& branch = cast<clang::IfStmt>(statement);
            const std::optional<const Stmt*> taken = branch.getNondiscardedCase(context);
            if (!taken) break;
            parts.append({branch.getInit(), *taken});
            return;
        }
        case Stmt::DeclStmtClass: add_initialisers(cast<clang::DeclStmt>(statement), parts); return;
        case Stmt::LambdaExprClass:
            llvm::append_range(parts, cast<clang::LambdaExpr>(statement).capture_inits());
            return;
        case Stmt::CXXDefaultArgExprClass: parts.push_back(cast<clang::CXXDefaultArgExpr>(statement).getExpr()); return;
        case Stmt::CXXDefaultInitExprClass:
            parts.push_back(cast<clang::CXXDefaultInitExpr>(statement).getExpr());
            return;
        case Stmt::GenericSelectionExprClass:
            parts.push_back(cast<clang::GenericSelectionExpr>(statement).getResultExpr());
            return;
        case Stmt::ChooseExprClass: parts.push_back(cast<clang::ChooseExpr>(statement).getChosenSubExpr()); return;
        case Stmt::InitListExprClass: parts.push_back(cast<clang::InitListExpr>(statement).getArrayFiller()); break;
        case Stmt::ArrayInitLoopExprClass:
            parts.push_back(cast<clang::ArrayInitLoopExpr>(statement).getCommonExpr()->getSourceExpr());
            break;
        default: break;
    }
    llvm::append_range(parts, statement.children());
}

/// The functions that one function uses.
class UseFinder {
public:
    explicit UseFinder(const clang::FunctionDecl& function) : context_(function.getASTContext()) {
        visit_code(function, [this](const clang::Stmt& statement) {
            add_statement(statement);
            return true;
        });
        if (const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function)) add_implied(*method);
    }

    std::vector<Use> uses;

private:
    void add(const clang::Decl* declaration, clang::SourceLocation place) {
        const auto* function = llvm::dyn_cast_or_null<clang::FunctionDecl>(declaration);
        if (function == nullptr) return;
        const clang::FunctionDecl* definition = function->getDefinition();
        uses.push_back({definition != nullptr ? definition : function->getCanonicalDecl(), place});
    }

    void add_destructor(clang::QualType type, clang::SourceLocation place) {
        const clang::CXXRecordDecl* record =
            type.isNull() ? nullptr : context_.getBaseElementType(type)->getAsCXXRecordDecl();
        if (record != nullptr && record->hasDefinition() && !record->hasTrivialDestructor()) {
            add(record->getDestructor(), place);
        }
    }

    /// The functions whose addresses a constant holds, as a table of handlers does.
    void add_addresses(const clang::APValue& value, clang::SourceLocation place) {
        if (value.isLValue()) {
            add(value.getLValueBase().dyn_cast<const clang::ValueDecl*>(), place);
        } else if (value.isMemberPointer()) {
            add(value.getMemberPointerDecl(), place);
        } else if (value.isArray()) {
            for (unsigned i = 0; i < value.getArrayInitializedElts(); ++i) {
                add_addresses(value.getArrayInitializedElt(i), place);
            }
        } else if (value.isStruct()) {
            for (unsigned i = 0; i < value.getStructNumBases(); ++i) add_addresses(value.getStructBase(i), place);
            for (unsigned i = 0; i < value.getStructNumFields(); ++i) add_addresses(value.getStructField(i), place);
        }
    }

    void add_name(const clang::ValueDecl* named, clang::SourceLocation place) {
        const auto* variable = llvm::dyn_cast<clang::VarDecl>(named);
        if (variable == nullptr) return add(named, place);
        if (!variable->hasGlobalStorage() && !variable->isConstexpr()) return;
        if (context_.getBaseElementType(variable->getType())->isArithmeticType()) return;
        const clang::VarDecl* initialised = nullptr;
        const clang::Expr* initialiser = variable->getAnyInitializer(initialised);
        if (initialiser == nullptr || initialiser->isValueDependent()) return;
        if (const clang::APValue* value = initialised->evaluateValue()) add_addresses(*value, place);
    }

    void add_statement(const clang::Stmt& statement) {
        using llvm::dyn_cast;
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(&statement)) {
            add_name(name->getDecl(), name->getLocation());
        } else if (const auto* member = dyn_cast<clang::MemberExpr>(&statement)) {
            // The call of a conversion function has no name in the source.
            const clang::SourceLocation place = member->getMemberLoc();
            add_name(member->getMemberDecl(), place.isValid() ? place : member->getBeginLoc());
        } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
            if (!construction->isElidable()) add(construction->getConstructor(), construction->getLocation());
        } else if (const auto* inherited = dyn_cast<clang::CXXInheritedCtorInitExpr>(&statement)) {
            add(inherited->getConstructor(), inherited->getLocation());
        } else if (const auto* temporary = dyn_cast<clang::CXXBindTemporaryExpr>(&statement)) {
            add_destructor(temporary->getType(), temporary->getExprLoc());
        } else if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(&statement)) {
            add(allocation->getOperatorNew(), allocation->getBeginLoc());
        } else if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&statement)) {
            add_destructor(deletion->getDestroyedType(), deletion->getBeginLoc());
            add(deletion->getOperatorDelete(), deletion->getBeginLoc());
        } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
            for (const clang::Decl* declaration : declarations->decls()) {
                const auto* variable = dyn_cast<clang::VarDecl>(declaration);
                if (variable != nullptr) add_destructor(variable->getType(), variable->getLocation());
            }
        }
    }

    /// What a member function uses without a statement that says so.
    void add_implied(const clang::CXXMethodDecl& method) {
        const clang::CXXRecordDecl& record = *method.getParent();
        const clang::SourceLocation place = method.getLocation();
        if (llvm::isa<clang::CXXDestructorDecl>(method) && !record.isUnion()) {
            for (const clang::FieldDecl* field : record.fields()) add_destructor(field->getType(), place);
            for (const clang::CXXBaseSpecifier& base : record.bases()) add_destructor(base.getType(), place);
        } else if (llvm::isa<clang::CXXConstructorDecl>(method) && record.isDynamicClass()) {
            // A virtual call may end in any class of which an object is made.
            for (const clang::CXXMethodDecl* other : record.methods()) {
                if (other->isVirtual()) add(other, place);
            }
        } else if (method.isLambdaStaticInvoker()) {
            add_lambda_body(method);
        }
    }

    /// `invoker` is the function that a lambda's conversion to a pointer gives.
    void add_lambda_body(const clang::CXXMethodDecl& invoker) {
        const clang::CXXRecordDecl& lambda = *invoker.getParent();
        if (const clang::TemplateArgumentList* arguments = invoker.getTemplateSpecializationArgs()) {
            void* position = nullptr;
            add(lambda.getDependentLambdaCallOperator()->findSpecialization(arguments->asArray(), position),
                invoker.getLocation());
        } else {
            add(lambda.getLambdaCallOperator(), invoker.getLocation());
        }
    }

    const clang::ASTContext& context_;
};

}  // namespace

void visit_code(const clang::FunctionDecl& function, llvm::function_ref<bool(const clang::Stmt&)> visit) {
    Statements pending{function.getBody()};
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
        for (const clang::CXXCtorInitializer* initialiser : llvm::reverse(constructor->inits())) {
            pending.push_back(initialiser->getInit());
        }
    }
    while (!pending.empty()) {
        const clang::Stmt* statement = pending.pop_back_val();
        if (statement == nullptr || !visit(*statement)) continue;
        const std::size_t first = pending.size();
        add_compiled_parts(*statement, function.getASTContext(), pending);
        std::reverse(pending.begin() + first, pending.end());
    }
}

Reach::Reach(const clang::FunctionDecl& entry) {
    functions_.insert({&entry, {}});
    for (std::size_t next = 0; next < functions_.size(); ++next) {
        const clang::FunctionDecl* function = functions_.begin()[next].first;
        std::vector<Use> uses = UseFinder(*function).uses;
        for (const Use& use : uses) functions_.insert({use.function, Node{function, use.place, {}}});
        functions_.begin()[next].second.uses = std::move(uses);
    }
}

}  // namespace ascsim
