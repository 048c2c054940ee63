// The arithmetic and the conversions that the scalar unit lacks. A constant expression is exempt: it is folded.
#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>

#include <array>

#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

/// Sets of scalar types.
enum ScalarKinds : std::uint8_t {
    kHalfKind = 1,
    kBfloatKind = 2,
    kFloatKind = 4,
    kDoubleKind = 8,
    kUnsignedKind = 16,
    kSignedKind = 32,
    kRealKinds = kHalfKind | kBfloatKind | kFloatKind | kDoubleKind,
    kAllKinds = kRealKinds | kUnsignedKind | kSignedKind,
};

unsigned scalar_kind(clang::QualType type) {
    if (type->isHalfType() || type->isFloat16Type()) return kHalfKind;
    if (type->isBFloat16Type()) return kBfloatKind;
    if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return kFloatKind;
    if (type->isRealFloatingType()) return kDoubleKind;
    if (!type->isBuiltinType() || !type->isIntegerType()) return 0;
    return type->isUnsignedIntegerType() ? kUnsignedKind : kSignedKind;
}

enum class ScalarUse : std::uint8_t { Arithmetic, WrittenCast, AnyConversion };

struct ScalarRow {
    ScalarUse use;
    /// The operands' types, or the two sides of a conversion in either direction.
    unsigned one;
    unsigned other;
    /// Null for every generation.
    bool GenerationRefusals::*refused;
    DeviceRule rule;
};

constexpr std::string_view kDoubleHint = "use float, and give literals the suffix f, as in 0.5f";
constexpr std::string_view kBfloatHint =
    "compute in float: AscendC::ToFloat and AscendC::ToBfloat16 convert a scalar, and Cast converts a tensor";

/// The first row that fits counts. The device compiler refuses arithmetic and written casts as it parses them, so in
/// every branch. It refuses the other conversions when it finds no instruction for them.
constexpr std::array kScalarRows{
    ScalarRow{ScalarUse::Arithmetic,
              kDoubleKind,
              kAllKinds,
              nullptr,
              {"device code cannot compute in double: {}", kDoubleHint}},
    ScalarRow{ScalarUse::Arithmetic,
              kBfloatKind,
              kAllKinds,
              nullptr,
              {"device code cannot compute with bfloat16_t scalars: {}", kBfloatHint}},
    ScalarRow{ScalarUse::Arithmetic,
              kHalfKind,
              kAllKinds,
              &GenerationRefusals::half_arithmetic,
              {"device code cannot compute with half scalars on this chip: {}",
               "cast each half to float first, as in static_cast<float>(a) * static_cast<float>(b)"}},
    ScalarRow{ScalarUse::WrittenCast, kDoubleKind, kAllKinds, nullptr, {"device code cannot convert {}", kDoubleHint}},
    ScalarRow{
        ScalarUse::WrittenCast,
        kUnsignedKind,
        kRealKinds,
        &GenerationRefusals::unsigned_float_casts,
        {"device code cannot cast {} on this chip",
         "convert through a signed type, as in static_cast<float>(static_cast<int32_t>(n)), or convert in host code"}},
    ScalarRow{
        ScalarUse::AnyConversion, kDoubleKind, kAllKinds, nullptr, {"device code cannot convert {}", kDoubleHint}},
    ScalarRow{
        ScalarUse::AnyConversion, kBfloatKind, kAllKinds, nullptr, {"device code cannot convert {}", kBfloatHint}},
};

/// Whether it picks a branch by a variable alone, as `if (dtype == 2)` does. Inlining may make that a constant.
bool selects_by_variable(const clang::Stmt& statement, const Review& review) {
    const clang::Expr* selector = nullptr;
    if (const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement)) selector = choice->getCond();
    if (const auto* choice = llvm::dyn_cast<clang::SwitchStmt>(&statement)) selector = choice->getCond();
    if (selector == nullptr || review.is_constant(*selector)) return false;
    const auto* test = llvm::dyn_cast<clang::BinaryOperator>(selector->IgnoreParenImpCasts());
    if (test != nullptr && test->isEqualityOp()) {
        if (review.is_constant(*test->getRHS())) selector = test->getLHS();
        if (review.is_constant(*test->getLHS())) selector = test->getRHS();
    }
    return llvm::isa<clang::DeclRefExpr, clang::MemberExpr>(selector->IgnoreParenImpCasts());
}

class ScalarCheck {
public:
    explicit ScalarCheck(Review& review) : review_(review) {}

    bool check_as_parsed(const clang::Stmt& statement) {
        if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(&statement)) check_arithmetic(*operation);
        if (const auto* cast = llvm::dyn_cast<clang::ExplicitCastExpr>(&statement)) {
            check_conversion(ScalarUse::WrittenCast, *cast->getSubExprAsWritten(), cast->getType());
        }
        return true;
    }

    bool check_as_generated(const clang::Stmt& statement) {
        if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) excuse_arguments(*call);
        const auto* cast = llvm::dyn_cast<clang::CastExpr>(&statement);
        if (cast != nullptr && cast->isPRValue() && !excused_.contains(cast)) {
            check_conversion(ScalarUse::AnyConversion, *cast->getSubExpr(), cast->getType());
        }
        return !selects_by_variable(statement, review_);
    }

private:
    const DeviceRule* rule_against(ScalarUse use, clang::QualType a, clang::QualType b) const {
        for (const ScalarRow& row : kScalarRows) {
            if (row.use != use || (row.refused != nullptr && !(review_.chip.refusals.*row.refused))) continue;
            // The vendor's operators for such a chip have scalars of double and of bfloat16_t.
            if (row.refused == nullptr && review_.chip.units.vector_functions) continue;
            const auto fits = [&](clang::QualType one, clang::QualType other) {
                return (scalar_kind(one) & row.one) != 0 && (scalar_kind(other) & row.other) != 0;
            };
            if (fits(a, b) || fits(b, a)) return &row.rule;
        }
        return nullptr;
    }

    bool calls_library(const clang::Expr& expression) const {
        const auto* call = llvm::dyn_cast<clang::CallExpr>(expression.IgnoreParenImpCasts());
        return call != nullptr && call->getDirectCallee() != nullptr &&
               review_.origin(*call->getDirectCallee()) != FileOrigin::User;
    }

    /// The host's printf and sqrt take a double where the device's take a float.
    void excuse_arguments(const clang::CallExpr& call) {
        if (!calls_library(call)) return;
        for (const clang::Expr* argument : call.arguments()) {
            if (llvm::isa<clang::ImplicitCastExpr>(argument) && scalar_kind(argument->getType()) == kDoubleKind) {
                excused_.insert(argument);
            }
        }
    }

    void check_conversion(ScalarUse use, const clang::Expr& value, clang::QualType to) {
        const clang::QualType from = value.getType();
        if (scalar_kind(from) == scalar_kind(to)) return;
        const DeviceRule* rule = rule_against(use, from, to);
        if (rule == nullptr || review_.is_constant(value)) return;
        if (scalar_kind(from) == kDoubleKind && calls_library(value)) return;
        review_.report(*rule, value.getExprLoc(), review_.type_name(from) + " to " + review_.type_name(to));
    }

    void check_arithmetic(const clang::BinaryOperator& operation) {
        if (!operation.isAdditiveOp() && !operation.isMultiplicativeOp() && !operation.isComparisonOp() &&
            !operation.isCompoundAssignmentOp()) {
            return;
        }
        const clang::QualType left = operation.getLHS()->IgnoreImpCasts()->getType();
        const clang::QualType right = operation.getRHS()->IgnoreImpCasts()->getType();
        const DeviceRule* rule = rule_against(ScalarUse::Arithmetic, left, right);
        if (rule == nullptr || review_.is_constant(operation)) return;
        review_.report(
            *rule, operation.getExprLoc(),
            fmt::format("{} {} {}", review_.type_name(left), operation.getOpcodeStr().str(), review_.type_name(right)));
    }

    Review& review_;
    llvm::DenseSet<const clang::Expr*> excused_;
};

}  // namespace

void check_scalars(Review& review) {
    ScalarCheck scalars(review);
    review.visit(Branches::All, [&](const clang::Stmt& statement) { return scalars.check_as_parsed(statement); });
    review.visit(Branches::Live, [&](const clang::Stmt& statement) { return scalars.check_as_generated(statement); });
}

}  // namespace ascsim
