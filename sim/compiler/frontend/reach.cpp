#include "sim/compiler/frontend/reach.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include <algorithm>

namespace ascsim {
namespace {

std::optional<bool> constant_condition(const clang::Expr* condition, const clang::ASTContext& context) {
    clang::Expr::EvalResult result;
    if (condition == nullptr || condition->isValueDependent() || !condition->EvaluateAsInt(result, context)) return {};
    return result.Val.getInt().getBoolValue();
}

/// Nothing if both branches count. Null for an `else` that is not there.
std::optional<const clang::Stmt*> only_branch(const clang::IfStmt& choice, const clang::ASTContext& context,
                                              Branches branches) {
    if (!choice.isConstexpr() && branches == Branches::All) return {};
    const std::optional<bool> taken = constant_condition(choice.getCond(), context);
    if (!taken) return {};
    return *taken ? choice.getThen() : choice.getElse();
}

bool always_jumps(const clang::Stmt* statement, const clang::ASTContext& context) {
    if (const auto* block = llvm::dyn_cast_or_null<clang::CompoundStmt>(statement)) {
        return always_jumps(block->body_back(), context);
    }
    if (const auto* choice = llvm::dyn_cast_or_null<clang::IfStmt>(statement)) {
        if (const auto taken = only_branch(*choice, context, Branches::Live)) return always_jumps(*taken, context);
        return always_jumps(choice->getElse(), context) && always_jumps(choice->getThen(), context);
    }
    return llvm::isa_and_nonnull<clang::ReturnStmt, clang::BreakStmt, clang::ContinueStmt>(statement);
}

void add_live_statements(const clang::CompoundStmt& block, const clang::ASTContext& context, Statements& parts) {
    bool live = true;
    for (const clang::Stmt* statement : block.body()) {
        if (!live && !llvm::isa<clang::SwitchCase, clang::LabelStmt>(statement)) continue;
        parts.push_back(statement);
        live = !always_jumps(statement, context);
    }
}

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

/// Some of the parts may be null.
void add_parts(const clang::Stmt& statement, const clang::ASTContext& context, Branches branches, Statements& parts) {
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
            const auto& choice = cast<clang::IfStmt>(statement);
            const std::optional<const Stmt*> taken = only_branch(choice, context, branches);
            if (!taken) break;
            parts.append({choice.getInit(), *taken});
            return;
        }
        case Stmt::ConditionalOperatorClass: {
            const auto& choice = cast<clang::ConditionalOperator>(statement);
            const auto taken =
                branches == Branches::Live ? constant_condition(choice.getCond(), context) : std::nullopt;
            if (!taken) break;
            parts.push_back(*taken ? choice.getTrueExpr() : choice.getFalseExpr());
            return;
        }
        case Stmt::CompoundStmtClass:
            if (branches == Branches::All) break;
            add_live_statements(cast<clang::CompoundStmt>(statement), context, parts);
            return;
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
    UseFinder(const clang::FunctionDecl& function, Branches branches) : context_(function.getASTContext()) {
        const auto visit = [this](const clang::Stmt& statement) {
            add_statement(statement);
            return true;
        };
        visit_code(function, visit, branches);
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

Statements code_of(const clang::FunctionDecl& function) {
    Statements code;
    if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
        for (const clang::CXXCtorInitializer* initialiser : constructor->inits())
            code.push_back(initialiser->getInit());
    }
    code.push_back(function.getBody());
    llvm::erase(code, nullptr);
    return code;
}

Statements parts_of(const clang::Stmt& statement, const clang::ASTContext& context, Branches branches) {
    Statements parts;
    add_parts(statement, context, branches, parts);
    llvm::erase(parts, nullptr);
    return parts;
}

void visit_code(const clang::FunctionDecl& function, llvm::function_ref<bool(const clang::Stmt&)> visit,
                Branches branches) {
    Statements pending = code_of(function);
    std::reverse(pending.begin(), pending.end());
    while (!pending.empty()) {
        const clang::Stmt& statement = *pending.pop_back_val();
        if (!visit(statement)) continue;
        const Statements parts = parts_of(statement, function.getASTContext(), branches);
        pending.append(parts.rbegin(), parts.rend());
    }
}

Reach::Reach(const clang::FunctionDecl& entry, Branches branches) {
    functions_.insert({&entry, {}});
    for (std::size_t next = 0; next < functions_.size(); ++next) {
        const clang::FunctionDecl* function = functions_.begin()[next].first;
        std::vector<Use> uses = UseFinder(*function, branches).uses;
        for (const Use& use : uses) functions_.insert({use.function, Node{function, {}}});
        functions_.begin()[next].second.uses = std::move(uses);
    }
}

}  // namespace ascsim
