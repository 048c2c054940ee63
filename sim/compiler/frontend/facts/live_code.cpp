#include "sim/compiler/frontend/facts/live_code.h"

#include <clang/AST/ASTContext.h>
#include <llvm/ADT/SmallPtrSet.h>

#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

/// Null unless it is an `if` with a constant condition, and has that branch.
const clang::Stmt* dead_branch_of(const clang::Stmt& statement, const clang::ASTContext& context) {
    const auto* branch = llvm::dyn_cast<clang::IfStmt>(&statement);
    const clang::Expr* condition = branch == nullptr ? nullptr : branch->getCond();
    bool holds = false;
    if (condition == nullptr || condition->isValueDependent() ||
        !condition->EvaluateAsBooleanCondition(holds, context)) {
        return nullptr;
    }
    return holds ? branch->getElse() : branch->getThen();
}

}  // namespace

LiveCode::LiveCode(const Reach& reach) : entry(reach.entry()), functions{&entry} {
    const clang::ASTContext& context = entry.getASTContext();
    const clang::SourceManager& sources = context.getSourceManager();
    const auto is_ours = [&](const clang::FunctionDecl* function) {
        return origin_of(sources, function->getLocation()) == FileOrigin::Ours;
    };
    llvm::SmallPtrSet<const clang::FunctionDecl*, 32> seen{&entry};
    for (std::size_t next = 0; next < functions.size(); ++next) {
        const clang::FunctionDecl* function = functions[next];
        const bool in_api = is_ours(function);
        std::vector<const clang::Stmt*> dead;
        if (!in_api) {
            visit_code(*function, [&](const clang::Stmt& statement) {
                if (llvm::is_contained(dead, &statement)) return false;
                if (const clang::Stmt* branch = dead_branch_of(statement, context)) dead.push_back(branch);
                statements.push_back(&statement);
                return true;
            });
        }
        for (const Use& use : reach.functions().find(function)->second.uses) {
            const auto holds_use = [&](const clang::Stmt* branch) {
                return use.place.isValid() &&
                       sources.isPointWithin(use.place, branch->getBeginLoc(), branch->getEndLoc());
            };
            if (llvm::any_of(dead, holds_use)) continue;
            if (!in_api && is_ours(use.function)) api_calls.push_back(use);
            if (seen.insert(use.function).second) functions.push_back(use.function);
        }
    }
}

}  // namespace ascsim
