// What only the scalar unit can do, and what only SIMT threads can: the borders of vector functions and thread code.
#include "sim/compiler/frontend/qualifiers.h"
#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

constexpr DeviceRule kBreakInFunction{"a loop in a vector function cannot contain `break`",
                                      "compute the number of iterations before the loop"};
constexpr DeviceRule kTensorCall{"a vector function or a SIMT function cannot call {} on tensors",
                                 "make the call outside the function, and pass the function a __ubuf__ pointer"};
constexpr DeviceRule kIndexOutsideThreads{
    "the scalar unit cannot use threadIdx, blockIdx, blockDim or gridDim",
    "use them in a __simt_vf__ or __simt_callee__ function; elsewhere use GetBlockIdx and GetBlockNum"};
constexpr DeviceRule kDirectThreadCall{"{} is a __simt_vf__ function, so it cannot be called directly",
                                       "start it with asc_vf_call, or declare it with __simt_callee__"};

bool is_vector_scope(const clang::Stmt& statement) {
    const auto* choice = llvm::dyn_cast<clang::IfStmt>(&statement);
    const auto* start = choice == nullptr ? nullptr : llvm::dyn_cast_or_null<clang::DeclStmt>(choice->getInit());
    const auto* guard = start == nullptr ? nullptr : llvm::dyn_cast<clang::VarDecl>(*start->decl_begin());
    return guard != nullptr && guard->getIdentifier() != nullptr && guard->getName() == "ascsim_scope";
}

/// A copy or a computation, and not a question about a tensor.
bool works_on_tensors(const clang::FunctionDecl& callee) {
    const auto is_tensor = [](const clang::ParmVarDecl* parameter) {
        const clang::CXXRecordDecl* record = parameter->getType().getNonReferenceType()->getAsCXXRecordDecl();
        return record != nullptr && record->getIdentifier() != nullptr && record->getName() == "LocalTensor";
    };
    return !llvm::isa<clang::CXXMethodDecl>(callee) && callee.getReturnType()->isVoidType() &&
           !llvm::StringRef(callee.getNameAsString()).contains_insensitive("dump") &&
           llvm::any_of(callee.parameters(), is_tensor);
}

struct Surroundings {
    bool on_threads = false;
    bool in_vector_function = false;
    /// Whether `break` would leave a loop of that function.
    bool in_its_loop = false;
};

void check_border_call(Review& review, const clang::CallExpr& call, Surroundings around) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (callee == nullptr) return;
    if (!around.on_threads && annotation_of(*callee, "ascsim.threads") != nullptr && !is_entry(*callee))
        review.report(kDirectThreadCall, call.getExprLoc(), callee->getNameAsString());
    if ((around.on_threads || around.in_vector_function) && review.origin(*callee) == FileOrigin::Ours &&
        works_on_tensors(*callee)) {
        review.report(kTensorCall, call.getExprLoc(), callee->getNameAsString());
    }
}

void check_borders(Review& review, const clang::Stmt& statement, Surroundings around) {
    around.in_vector_function = around.in_vector_function || is_vector_scope(statement);
    if (llvm::isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt, clang::SwitchStmt>(statement))
        around.in_its_loop = around.in_vector_function && llvm::isa<clang::ForStmt>(statement);
    if (llvm::isa<clang::BreakStmt>(statement) && around.in_its_loop)
        review.report(kBreakInFunction, statement.getBeginLoc());
    if (const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement)) check_border_call(review, *call, around);
    for (const clang::Stmt* part : parts_of(statement, review.context, Branches::Live))
        check_borders(review, *part, around);
}

}  // namespace

void check_functions(Review& review) {
    if (!review.chip.units.vector_functions) return;
    for (const clang::FunctionDecl* function : review.functions(Branches::Live, Runner::Any)) {
        const Surroundings around{.on_threads = !review.runs_on_scalar_unit(*function),
                                  .in_vector_function = annotation_of(*function, "ascsim.simd_vf") != nullptr};
        for (const clang::Stmt* code : code_of(*function)) check_borders(review, *code, around);
        if (around.on_threads || annotation_of(*function, "ascsim.threads") != nullptr) continue;
        for (const Use& use : review.reach(Branches::Live).functions().find(function)->second.uses) {
            if (annotation_of(*use.function, "ascsim.thread_index") != nullptr)
                review.report(kIndexOutsideThreads, use.place);
        }
    }
}

}  // namespace ascsim
