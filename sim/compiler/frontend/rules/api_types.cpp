// The API's static checks. Where the vendor's headers have a static_assert, ours call ascsim_api::not_on_device under
// an `if constexpr`. Each call of the user's that leads there is reported.
#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/SetVector.h>

#include "sim/base/text.h"
#include "sim/compiler/frontend/rules/review.h"

namespace ascsim {
namespace {

struct ApiRefusal {
    const clang::FunctionDecl* function;
    std::string message;
    std::string hint;
};

bool is_refusal_marker(const clang::FunctionDecl* function) {
    return function != nullptr && function->getIdentifier() != nullptr && function->getName() == "not_on_device" &&
           function->getQualifiedNameAsString() == "ascsim_api::not_on_device";
}

std::vector<ApiRefusal> api_refusals(const Review& review) {
    std::vector<ApiRefusal> refusals;
    for (const auto& [function, node] : review.reach(Branches::All).functions()) {
        if (llvm::none_of(node.uses, [](const Use& use) { return is_refusal_marker(use.function); })) continue;
        visit_code(*function, [&, owner = function](const clang::Stmt& statement) {
            const auto* call = llvm::dyn_cast<clang::CallExpr>(&statement);
            if (call == nullptr || !is_refusal_marker(call->getDirectCallee())) return true;
            const auto text = [&](unsigned index) {
                return call->getArg(index)->tryEvaluateString(owner->getASTContext()).value_or("");
            };
            refusals.push_back({owner, text(0), text(1)});
            return false;
        });
    }
    return refusals;
}

/// The element types of the tensors that a function takes, or else its template's types.
std::string element_types(const clang::FunctionDecl& function, const Review& review) {
    llvm::SetVector<const clang::Type*> types;
    const auto add = [&](const clang::TemplateArgument& argument) {
        if (argument.getKind() == clang::TemplateArgument::Type) types.insert(argument.getAsType().getTypePtr());
    };
    for (const clang::ParmVarDecl* parameter : function.parameters()) {
        const auto* tensor = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
            parameter->getType().getNonReferenceType()->getAsCXXRecordDecl());
        if (tensor != nullptr && tensor->getName().ends_with("Tensor")) add(tensor->getTemplateArgs()[0]);
    }
    if (const auto* arguments = function.getTemplateSpecializationArgs(); arguments != nullptr && types.empty()) {
        llvm::for_each(arguments->asArray(), add);
    }
    std::vector<std::string> names;
    for (const clang::Type* type : types) names.push_back(review.type_name(clang::QualType(type, 0)));
    return join(names);
}

std::string filled_in(std::string text, const clang::FunctionDecl& api, const Review& review) {
    for (const auto& [gap, words] : {std::pair{std::string_view("{api}"), api.getNameAsString()},
                                     std::pair{std::string_view("{types}"), element_types(api, review)}}) {
        for (std::size_t at = text.find(gap); at != std::string::npos; at = text.find(gap, at + words.size())) {
            text.replace(at, gap.size(), words);
        }
    }
    return text;
}

}  // namespace

void check_api_types(Review& review) {
    const std::vector<ApiRefusal> refusals = api_refusals(review);
    if (refusals.empty()) return;
    llvm::DenseMap<const clang::FunctionDecl*, std::vector<Use>> callers;
    for (const auto& [function, node] : review.reach(Branches::All).functions()) {
        for (const Use& use : node.uses) callers[use.function].push_back({function, use.place});
    }
    for (const ApiRefusal& refusal : refusals) {
        llvm::SetVector<const clang::FunctionDecl*> leading;
        leading.insert(refusal.function);
        for (std::size_t next = 0; next < leading.size(); ++next) {
            const clang::FunctionDecl& api = *leading[next];
            for (const Use& caller : callers.lookup(&api)) {
                if (is_users(review.sources, caller.place)) {
                    review.report({filled_in(refusal.message, api, review), filled_in(refusal.hint, api, review)},
                                  caller.place);
                } else {
                    leading.insert(caller.function);
                }
            }
        }
    }
}

}  // namespace ascsim
