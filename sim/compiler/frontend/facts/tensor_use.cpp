// An address is followed through assignments, calls and SetGlobalBuffer, in any order. Each variable, parameter and
// member is one holder, whichever object or call it belongs to, and a function is the holder of its result.
#include "sim/compiler/frontend/facts/tensor_use.h"

#include <clang/AST/DeclTemplate.h>
#include <clang/AST/ExprCXX.h>
#include <llvm/ADT/SetVector.h>

#include <map>

#include "sim/compiler/frontend/facts/layouts.h"
#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

using Holder = const clang::Decl*;
using Holders = llvm::SetVector<Holder>;

/// Calls that only read a GlobalTensor that is their first argument. Any other call writes it.
constexpr llvm::StringRef kReadingCalls[] = {"SetTensor",  "SetBias",         "SetQuant",  "SetAntiQuant", "SetSparse",
                                             "DumpTensor", "DumpAccChkPoint", "DataCache", "ReadGm"};

const clang::ClassTemplateSpecializationDecl* global_tensor_of(clang::QualType type) {
    const auto* record = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
    return record != nullptr && record->getName() == "GlobalTensor" ? record : nullptr;
}

bool is_list_descriptor(clang::QualType type) {
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    return record != nullptr && record->getName() == "ListTensorDesc";
}

bool carries_address(clang::QualType type) {
    if (type.isNull()) return false;
    const clang::QualType element(type.getNonReferenceType()->getBaseElementTypeUnsafe(), 0);
    return element->isPointerType() || global_tensor_of(element) != nullptr || is_list_descriptor(element);
}

class AddressFlow {
public:
    explicit AddressFlow(const LiveCode& code) : context_(code.entry.getASTContext()) {
        for (const clang::Stmt* statement : code.statements) add_statement(*statement);
        for (const clang::FunctionDecl* function : code.functions) {
            if (!is_ours(function)) add_results(*function);
        }
        // A helper that binds one argument to another does so anew at each call.
        for (const Binding& binding : llvm::reverse(bindings_)) {
            if (reached_from(binding.from).contains(binding.to)) add_assignment(binding.target, binding.value);
        }
    }

    void describe(ParameterOutline& outline, Holder parameter) const {
        for (const Holder holder : reached_from(parameter)) {
            outline.written = outline.written || written_.contains(holder);
            outline.is_list = outline.is_list || lists_.contains(holder);
            if (outline.element == DType::None && elements_.contains(holder)) outline.element = elements_.at(holder);
        }
    }

private:
    /// Two arguments of a call, of which the target is passed by reference, with their parameters.
    struct Binding {
        const clang::Expr* value;
        Holder from;
        const clang::Expr* target;
        Holder to;
    };

    Holders reached_from(Holder start) const {
        Holders reached;
        reached.insert(start);
        for (std::size_t next = 0; next < reached.size(); ++next) {
            for (auto [flow, end] = flows_.equal_range(reached[next]); flow != end; ++flow)
                reached.insert(flow->second);
        }
        return reached;
    }

    bool is_ours(const clang::FunctionDecl* function) const {
        return !is_users(context_.getSourceManager(), function->getLocation());
    }

    /// The holders that the address in an expression comes from.
    void add_sources(const clang::Expr* value, Holders& sources) const {
        const auto* call = llvm::dyn_cast<clang::CallExpr>(value);
        const auto* member = llvm::dyn_cast<clang::MemberExpr>(value);
        if (const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(value)) {
            if (carries_address(name->getType())) sources.insert(name->getDecl());
        } else if (member != nullptr && llvm::isa<clang::FieldDecl>(member->getMemberDecl())) {
            if (carries_address(member->getType())) sources.insert(member->getMemberDecl());
        } else if (call != nullptr && call->getDirectCallee() != nullptr && !is_ours(call->getDirectCallee())) {
            sources.insert(call->getDirectCallee()->getCanonicalDecl());
            for (const clang::Expr* argument : call->arguments()) {
                if (carries_address(argument->getType())) add_sources(argument, sources);
            }
        } else {
            // An offset may be read from another tensor.
            for (const clang::Stmt* child : value->children()) {
                const auto* part = llvm::dyn_cast_or_null<clang::Expr>(child);
                if (part != nullptr && !part->getType()->isArithmeticType()) add_sources(part, sources);
            }
        }
    }

    Holders sources_of(const clang::Expr* value) const {
        Holders sources;
        if (value != nullptr) add_sources(value, sources);
        return sources;
    }

    void add_flow(const clang::Expr* value, Holder to) {
        if (value == nullptr || !carries_address(value->getType())) return;
        for (const Holder from : sources_of(value)) flows_.emplace(from, to);
    }
    void add_assignment(const clang::Expr* target, const clang::Expr* value) {
        for (const Holder to : sources_of(target)) add_flow(value, to);
    }
    void add_write(const clang::Expr* target) { written_.set_union(sources_of(target)); }
    void add_element(const clang::Expr* pointer, clang::QualType element) {
        const DType dtype = dtype_of(element, context_);
        if (dtype == DType::None) return;
        for (const Holder holder : sources_of(pointer)) elements_.try_emplace(holder, dtype);
    }

    void add_own_call(const clang::FunctionDecl& callee, llvm::ArrayRef<const clang::Expr*> arguments) {
        const clang::FunctionDecl* definition = callee.getDefinition();
        if (definition == nullptr) return;
        const auto pairs = llvm::zip(arguments, definition->parameters());
        for (const auto& [value, from] : pairs) {
            if (!carries_address(value->getType())) continue;
            add_flow(value, from);
            for (const auto& [target, to] : pairs) {
                if (to != from && to->getType()->isReferenceType()) bindings_.push_back({value, from, target, to});
            }
        }
    }

    void add_api_call(const clang::FunctionDecl& callee, const clang::Expr* object,
                      llvm::ArrayRef<const clang::Expr*> arguments) {
        const std::string name = callee.getNameAsString();
        const auto* tensor = object == nullptr ? nullptr : global_tensor_of(object->getType());
        if (arguments.empty()) return;
        if (object != nullptr && is_list_descriptor(object->getType())) {
            if (name != "Init" && name != "operator=") return;
            add_assignment(object, arguments[0]);
            lists_.set_union(sources_of(arguments[0]));
        } else if (tensor != nullptr && (name == "SetGlobalBuffer" || name == "operator=")) {
            add_assignment(object, arguments[0]);
            add_element(arguments[0], tensor->getTemplateArgs()[0].getAsType());
        } else if (object != nullptr && (name == "SetValue" || name == "operator=" || name == "operator+=")) {
            add_write(object);
        } else if (global_tensor_of(arguments[0]->getType()) != nullptr &&
                   llvm::none_of(kReadingCalls, [&](llvm::StringRef start) { return name.starts_with(start); })) {
            add_write(arguments[0]);
        }
    }

    void add_call(const clang::CallExpr& call) {
        const clang::FunctionDecl* callee = call.getDirectCallee();
        if (callee == nullptr) return;
        llvm::ArrayRef<const clang::Expr*> arguments(call.getArgs(), call.getNumArgs());
        const clang::Expr* object = nullptr;
        if (const auto* method = llvm::dyn_cast<clang::CXXMemberCallExpr>(&call)) {
            object = method->getImplicitObjectArgument()->IgnoreImpCasts();
        } else if (llvm::isa<clang::CXXOperatorCallExpr>(call) && callee->isCXXClassMember()) {
            object = arguments.front()->IgnoreImpCasts();
            arguments = arguments.drop_front();
        }
        is_ours(callee) ? add_api_call(*callee, object, arguments) : add_own_call(*callee, arguments);
    }

    void add_statement(const clang::Stmt& statement) {
        using llvm::dyn_cast;
        if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
            add_call(*call);
        } else if (const auto* construction = dyn_cast<clang::CXXConstructExpr>(&statement)) {
            if (is_list_descriptor(construction->getType()) && construction->getNumArgs() > 0)
                lists_.set_union(sources_of(construction->getArg(0)));
            if (is_ours(construction->getConstructor())) return;
            add_own_call(*construction->getConstructor(), {construction->getArgs(), construction->getNumArgs()});
        } else if (const auto* list = dyn_cast<clang::InitListExpr>(&statement)) {
            const clang::RecordDecl* record = list->getType()->getAsRecordDecl();
            if (record == nullptr) return;
            for (const auto& [field, value] : llvm::zip(record->fields(), list->inits())) add_flow(value, field);
        } else if (const auto* group = dyn_cast<clang::DeclStmt>(&statement)) {
            for (const clang::Decl* one : group->decls()) {
                if (const auto* variable = dyn_cast<clang::VarDecl>(one)) add_flow(variable->getInit(), variable);
            }
        } else if (const auto* operation = dyn_cast<clang::BinaryOperator>(&statement)) {
            if (!operation->isAssignmentOp()) return;
            const clang::Expr* target = operation->getLHS();
            carries_address(target->getType()) ? add_assignment(target, operation->getRHS()) : add_write(target);
        } else if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&statement)) {
            const clang::QualType pointee = cast->getType()->getPointeeType();
            if (!pointee.isNull() && !pointee->isCharType()) add_element(cast->getSubExpr(), pointee);
        }
    }

    /// What a function returns, and what a constructor gives its members. One that is given an address is taken to
    /// return that, so that its calls do not mix.
    void add_results(const clang::FunctionDecl& function) {
        const bool takes_address = llvm::any_of(
            function.parameters(), [](const clang::ParmVarDecl* one) { return carries_address(one->getType()); });
        visit_code(function, [&](const clang::Stmt& statement) {
            const auto* result = llvm::dyn_cast<clang::ReturnStmt>(&statement);
            if (result != nullptr) add_flow(result->getRetValue(), function.getCanonicalDecl());
            return !takes_address;
        });
        if (const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(&function)) {
            for (const clang::CXXCtorInitializer* one : constructor->inits())
                add_flow(one->getInit(), one->getMember());
        }
    }

    const clang::ASTContext& context_;
    std::multimap<Holder, Holder> flows_;
    std::map<Holder, DType> elements_;
    Holders written_;
    Holders lists_;
    std::vector<Binding> bindings_;
};

}  // namespace

void add_tensor_use(EntryOutline& outline, const LiveCode& code) {
    const AddressFlow flow(code);
    for (std::size_t i = 0; i < outline.parameters.size(); ++i) {
        flow.describe(outline.parameters[i], code.entry.getParamDecl(static_cast<unsigned>(i)));
    }
}

}  // namespace ascsim
