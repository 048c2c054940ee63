// Pointers that change their address space. On the device __gm__ and __ubuf__ are part of a type. Here they are
// attributes, which template arguments and `auto` lose, so a conversion is judged only if both sides are known.
#include <fmt/core.h>

#include "sim/compiler/frontend/qualifiers.h"
#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

enum class PointerSpace : std::uint8_t { Unknown, Plain, Gm, Ub };

constexpr DeviceRule kChangedSpace{
    "device code cannot convert {}",
    "keep the address space in each cast, variable and parameter, as in (__gm__ float*)x. To move the data, copy it"};

constexpr DeviceRule kVectorParameter{"a __simd_vf__ function cannot have a parameter that is {}",
                                      "pass numbers and __ubuf__ pointers by value"};
constexpr DeviceRule kThreadParameter{"a __simt_vf__ function cannot have a parameter that is {}",
                                      "pass numbers, and __gm__ and __ubuf__ pointers, by value"};

std::string_view pointer_name(PointerSpace space) {
    if (space == PointerSpace::Plain) return "a plain pointer";
    return space == PointerSpace::Gm ? "a __gm__ pointer" : "a __ubuf__ pointer";
}

/// Whether the device compiler may have seen an address space in the argument, or have deduced one.
bool may_hide_space(const clang::SubstTemplateTypeParmType& parameter, const Review& review) {
    const clang::Decl* owner = parameter.getAssociatedDecl();
    if (!parameter.isArithmeticType() || review.origin(*owner) != FileOrigin::User) return true;
    const clang::FunctionDecl* function = owner->getAsFunction();
    return function != nullptr && !is_entry(*function);
}

bool is_deduced(const clang::Type& type) {
    return llvm::isa<clang::DeducedType, clang::DecltypeType, clang::TypeOfExprType, clang::UnaryTransformType>(type);
}

/// The space that an object's type is written with. See ascsim/dialect.h for the marks.
PointerSpace written_space(clang::QualType type, const Review& review) {
    int marks = 0;
    while (true) {
        const clang::Type& step = *type.getTypePtr();
        const auto* attributed = llvm::dyn_cast<clang::AttributedType>(&step);
        const auto* parameter = llvm::dyn_cast<clang::SubstTemplateTypeParmType>(&step);
        if (attributed != nullptr && attributed->getAttrKind() == clang::attr::NoDeref) ++marks;
        if (is_deduced(step) || (parameter != nullptr && may_hide_space(*parameter, review))) {
            if (marks == 0) return PointerSpace::Unknown;
            break;
        }
        const auto* array = llvm::dyn_cast<clang::ArrayType>(&step);
        const clang::QualType next =
            array != nullptr ? array->getElementType() : step.getLocallyUnqualifiedSingleStepDesugaredType();
        if (next.getTypePtr() == &step) break;
        type = next;
    }
    if (marks == 0) return PointerSpace::Plain;
    return marks % 3 == 0 ? PointerSpace::Ub : PointerSpace::Gm;
}

/// The space that a pointer or reference type is written to point into.
PointerSpace target_space(clang::QualType type, const Review& review) {
    if (!type->isObjectPointerType() && !type->isVoidPointerType() && !type->isReferenceType()) return {};
    while (!llvm::isa<clang::PointerType, clang::ReferenceType>(type.getTypePtr())) {
        if (is_deduced(*type) || llvm::isa<clang::SubstTemplateTypeParmType>(type.getTypePtr())) return {};
        type = type->getLocallyUnqualifiedSingleStepDesugaredType();
    }
    return written_space(type->getPointeeType(), review);
}

/// The vector unit cannot reach the scalar unit's stack, and only its threads can reach GM.
void check_function_parameters(Review& review, const clang::FunctionDecl& function) {
    const bool has_threads = !is_entry(function) && annotation_of(function, "ascsim.threads") != nullptr;
    if (!has_threads && annotation_of(function, "ascsim.simd_vf") == nullptr) return;
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
        const PointerSpace space = target_space(parameter->getType(), review);
        if (space != PointerSpace::Plain && (space != PointerSpace::Gm || has_threads)) continue;
        review.report(has_threads ? kThreadParameter : kVectorParameter, parameter->getLocation(),
                      parameter->getType()->isReferenceType() ? "a reference" : pointer_name(space));
    }
}

class SpaceCheck {
public:
    explicit SpaceCheck(Review& review) : review_(review) {}

    void check(const clang::FunctionDecl& function, const clang::Stmt& statement) {
        using llvm::dyn_cast;
        if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(&statement)) {
            check_conversion(cast->getSubExpr(), pointer_space(*cast));
        } else if (const auto* call = dyn_cast<clang::CallExpr>(&statement)) {
            check_call(*call);
        } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(&statement)) {
            if (assignment->getOpcode() == clang::BO_Assign) {
                check_conversion(assignment->getRHS(), pointer_space(*assignment->getLHS()));
            }
        } else if (const auto* result = dyn_cast<clang::ReturnStmt>(&statement)) {
            check_conversion(result->getRetValue(), declared_space(function, function.getDeclaredReturnType()));
        } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(&statement)) {
            for (const clang::Decl* declaration : declarations->decls()) {
                const auto* variable = dyn_cast<clang::VarDecl>(declaration);
                if (variable != nullptr) check_conversion(variable->getInit(), declared_space(*variable));
            }
        }
    }

private:
    /// A plain pointer proves nothing in our headers, nor among an entry's parameters, which always point to GM.
    PointerSpace declared_space(const clang::Decl& declaration, clang::QualType type) const {
        if (!type->isPointerType()) return {};
        const PointerSpace space = target_space(type, review_);
        if (space != PointerSpace::Plain) return space;
        const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(declaration.getDeclContext());
        const bool of_entry = llvm::isa<clang::ParmVarDecl>(declaration) && owner != nullptr && is_entry(*owner);
        return of_entry || review_.origin(declaration) != FileOrigin::User ? PointerSpace::Unknown : space;
    }

    PointerSpace declared_space(const clang::ValueDecl& variable) const {
        const clang::QualType type = variable.getType();
        const auto* local = llvm::dyn_cast<clang::VarDecl>(&variable);
        if (local == nullptr || !local->isLocalVarDecl() || type->getContainedAutoType() == nullptr) {
            return declared_space(variable, type);
        }
        return local->hasInit() && type->isPointerType() ? pointer_space(*local->getInit()) : PointerSpace::Unknown;
    }

    /// Where an lvalue lies.
    PointerSpace object_space(const clang::Expr& written) const {
        using llvm::dyn_cast;
        const clang::Expr* object = written.IgnoreParens();
        if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(object))
            return pointer_space(*element->getBase());
        if (const auto* unary = dyn_cast<clang::UnaryOperator>(object)) {
            return unary->getOpcode() == clang::UO_Deref ? pointer_space(*unary->getSubExpr()) : PointerSpace::Unknown;
        }
        if (const auto* member = dyn_cast<clang::MemberExpr>(object)) {
            const auto* field = dyn_cast<clang::FieldDecl>(member->getMemberDecl());
            if (field == nullptr || field->getType()->isReferenceType()) return {};
            return member->isArrow() ? pointer_space(*member->getBase()) : object_space(*member->getBase());
        }
        const auto* name = dyn_cast<clang::DeclRefExpr>(object);
        const auto* variable = name == nullptr ? nullptr : dyn_cast<clang::VarDecl>(name->getDecl());
        if (variable == nullptr || !variable->hasLocalStorage() || variable->getType()->isReferenceType()) return {};
        return written_space(variable->getType(), review_);
    }

    /// Where a pointer points.
    PointerSpace pointer_space(const clang::Expr& written) const {
        using llvm::dyn_cast;
        const clang::Expr* value = written.IgnoreParens();
        if (!value->getType()->isPointerType()) return {};
        if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(value)) {
            const bool in_our_macro = review_.is_in_our_macro(cast->getBeginLoc());
            const clang::QualType type = cast->getTypeAsWritten().getNonReferenceType();
            return in_our_macro ? PointerSpace::Unknown : target_space(type, review_);
        }
        if (const auto* cast = dyn_cast<clang::ImplicitCastExpr>(value)) {
            const bool of_array = cast->getCastKind() == clang::CK_ArrayToPointerDecay;
            return of_array ? object_space(*cast->getSubExpr()) : pointer_space(*cast->getSubExpr());
        }
        if (const auto* full = dyn_cast<clang::FullExpr>(value)) return pointer_space(*full->getSubExpr());
        if (const auto* name = dyn_cast<clang::DeclRefExpr>(value)) return declared_space(*name->getDecl());
        if (const auto* member = dyn_cast<clang::MemberExpr>(value)) return declared_space(*member->getMemberDecl());
        if (const auto* call = dyn_cast<clang::CallExpr>(value)) {
            const clang::FunctionDecl* callee = call->getDirectCallee();
            return callee == nullptr ? PointerSpace::Unknown : declared_space(*callee, callee->getDeclaredReturnType());
        }
        if (const auto* sum = dyn_cast<clang::BinaryOperator>(value); sum != nullptr && sum->isAdditiveOp()) {
            return pointer_space(sum->getLHS()->getType()->isPointerType() ? *sum->getLHS() : *sum->getRHS());
        }
        const auto* unary = dyn_cast<clang::UnaryOperator>(value);
        if (unary != nullptr && unary->getOpcode() == clang::UO_AddrOf) return object_space(*unary->getSubExpr());
        return {};
    }

    void check_conversion(const clang::Expr* value, PointerSpace to) {
        if (value == nullptr || to == PointerSpace::Unknown) return;
        const PointerSpace from = pointer_space(*value);
        if (from == PointerSpace::Unknown || from == to) return;
        review_.report(kChangedSpace, value->getExprLoc(),
                       fmt::format("{} to {}", pointer_name(from), pointer_name(to)));
    }

    void check_call(const clang::CallExpr& call) {
        const clang::FunctionDecl* callee = call.getDirectCallee();
        if (callee == nullptr || llvm::isa<clang::CXXOperatorCallExpr>(call)) return;
        // On the device, the address space might have chosen another overload.
        if (review_.origin(*callee) == FileOrigin::User &&
            !callee->getDeclContext()->getRedeclContext()->lookup(callee->getDeclName()).isSingleResult()) {
            return;
        }
        for (unsigned i = 0; i < std::min(call.getNumArgs(), callee->getNumParams()); ++i) {
            check_conversion(call.getArg(i), declared_space(*callee->getParamDecl(i)));
        }
    }

    Review& review_;
};

}  // namespace

void check_address_spaces(Review& review) {
    for (const clang::FunctionDecl* function : review.functions(Branches::All, Runner::Any))
        check_function_parameters(review, *function);
    SpaceCheck spaces(review);
    for (const clang::FunctionDecl* function : review.functions(Branches::All)) {
        visit_code(*function, [&](const clang::Stmt& statement) {
            spaces.check(*function, statement);
            return true;
        });
    }
}

}  // namespace ascsim
