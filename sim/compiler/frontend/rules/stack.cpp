// Recursion, and the size of the stack. The size is a lower bound: it counts only the user's own arrays.
#include <fmt/core.h>
#include <llvm/ADT/DenseSet.h>

#include <algorithm>

#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

constexpr DeviceRule kRecursion{"device code cannot recurse, but this call of {} does",
                                "write a loop, or recurse on a template parameter"};
/// The manual forbids it, but an example of the vendor's shows that it compiles.
constexpr DeviceRule kThreadRecursion{
    "threads should not recurse, but this call of {} does, and can overflow their stack", kRecursion.hint,
    Severity::Warning};
constexpr DeviceRule kLargeStack{"the stack is too large for this chip: {}",
                                 "keep large arrays in a TBuf, or in the workspace"};

/// Variables that are alive together.
struct StackNeed {
    std::uint64_t bytes = 0;
    const clang::VarDecl* largest = nullptr;
    std::uint64_t largest_bytes = 0;

    StackNeed operator+(const StackNeed& other) const {
        StackNeed sum = largest_bytes >= other.largest_bytes ? *this : other;
        sum.bytes = bytes + other.bytes;
        return sum;
    }
    bool operator<(const StackNeed& other) const { return bytes < other.bytes; }
};

class StackWalk {
public:
    explicit StackWalk(Review& review) : review_(review) {
        for (const clang::FunctionDecl* function : review.functions(Branches::Live, Runner::Any))
            judged_.insert(function);
    }

    StackNeed need_of(const clang::FunctionDecl& function) {
        if (const auto known = needs_.find(&function); known != needs_.end()) return known->second;
        open_.insert(&function);
        StackNeed need;
        for (const clang::Stmt* code : code_of(function)) need = std::max(need, need_of(*code));
        open_.erase(&function);
        return needs_[&function] = need;
    }

private:
    /// The API's objects have other sizes on the device, and single values may live in registers.
    std::uint64_t array_bytes(clang::QualType type, bool in_array) const {
        if (const clang::ConstantArrayType* array = review_.context.getAsConstantArrayType(type)) {
            return array->getZExtSize() * array_bytes(array->getElementType(), true);
        }
        const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
        if (record == nullptr) {
            return in_array && type->isScalarType() ? review_.context.getTypeSizeInChars(type).getQuantity() : 0;
        }
        if (!record->hasDefinition() || review_.origin(*record) == FileOrigin::Ours) return 0;
        std::uint64_t bytes = 0;
        for (const clang::CXXBaseSpecifier& base : record->bases()) bytes += array_bytes(base.getType(), in_array);
        for (const clang::FieldDecl* field : record->fields()) {
            const std::uint64_t more = array_bytes(field->getType(), in_array);
            bytes = record->isUnion() ? std::max(bytes, more) : bytes + more;
        }
        return bytes;
    }

    StackNeed declared_by(const clang::Stmt& statement) const {
        StackNeed need;
        const auto* declarations = llvm::dyn_cast<clang::DeclStmt>(&statement);
        if (declarations == nullptr) return need;
        for (const clang::Decl* declaration : declarations->decls()) {
            const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
            // The optimiser moves a constant table out of the stack, and removes a variable that nothing uses.
            if (variable == nullptr || !variable->hasLocalStorage() || !variable->isReferenced() ||
                variable->getType().isConstant(review_.context) ||
                !is_users(review_.sources, variable->getLocation())) {
                continue;
            }
            const std::uint64_t bytes = array_bytes(variable->getType(), false);
            need = need + StackNeed{bytes, variable, bytes};
        }
        return need;
    }

    StackNeed called_by(const clang::Stmt& statement) {
        const clang::FunctionDecl* callee = nullptr;
        if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) callee = call->getDirectCallee();
        if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(&statement)) callee = made->getConstructor();
        if (callee != nullptr) callee = callee->getDefinition();
        if (!judged_.contains(callee)) return {};
        const auto& call = llvm::cast<clang::Expr>(statement);
        if (callee->isConstexpr() && review_.is_constant(call)) return {};
        if (!open_.contains(callee)) return need_of(*callee);
        review_.report(review_.runs_on_scalar_unit(*callee) ? kRecursion : kThreadRecursion, call.getExprLoc(),
                       callee->getNameAsString());
        return {};
    }

    /// Blocks that follow one another share their space.
    StackNeed need_of(const clang::Stmt& statement) {
        StackNeed alive;
        StackNeed most = called_by(statement);
        for (const clang::Stmt* part : parts_of(statement, review_.context, Branches::Live)) {
            alive = alive + declared_by(*part);
            most = std::max(most, alive + need_of(*part));
        }
        return most;
    }

    Review& review_;
    llvm::DenseSet<const clang::FunctionDecl*> judged_;
    /// The functions that have been called and have not returned.
    llvm::DenseSet<const clang::FunctionDecl*> open_;
    llvm::DenseMap<const clang::FunctionDecl*, StackNeed> needs_;
};

}  // namespace

void check_stack(Review& review) {
    StackWalk walk(review);
    // The stack of threads has another size, which is checked when they start.
    for (const clang::FunctionDecl* function : review.functions(Branches::Live, Runner::Any)) {
        if (!review.runs_on_scalar_unit(*function)) walk.need_of(*function);
    }
    if (review.functions(Branches::Live).empty()) return;
    const StackNeed need = walk.need_of(review.reach(Branches::Live).entry());
    const std::uint32_t limit = review.chip.refusals.stack_above;
    if (need.bytes <= limit) return;
    review.report(kLargeStack, need.largest->getLocation(),
                  fmt::format("it needs at least {} bytes, {} of them for {}, and the limit is {}", need.bytes,
                              need.largest_bytes, need.largest->getName().str(), limit));
}

}  // namespace ascsim
