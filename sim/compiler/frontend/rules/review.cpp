#include "sim/compiler/frontend/rules/review.h"

#include <clang/AST/ASTLambda.h>
#include <fmt/core.h>

#include "sim/compiler/frontend/qualifiers.h"

namespace ascsim {

bool runs_on_device(const clang::FunctionDecl& function) {
    const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
    const clang::FunctionDecl* pattern = function.getTemplateInstantiationPattern();
    if (pattern != nullptr && is_device_function(*pattern)) return true;
    return is_device_function(function) || function.isImplicit() || function.isDefaulted() ||
           (method != nullptr && method->getParent()->isLambda());
}

Review::Review(const Reach& reach, const Generation& generation)
    : chip(generation),
      context(reach.entry().getASTContext()),
      sources(context.getSourceManager()),
      all_(reach),
      live_(reach.entry(), Branches::Live),
      scalar_(scalar_functions(reach)) {}

std::vector<const clang::FunctionDecl*> Review::functions(Branches branches, Runner runner) const {
    std::vector<const clang::FunctionDecl*> judged;
    for (const auto& [function, node] : reach(branches).functions()) {
        if (origin(*function) == FileOrigin::User && runs_on_device(*function) &&
            (runner == Runner::Any || scalar_.contains(function)))
            judged.push_back(function);
    }
    return judged;
}

void Review::visit(Branches branches, llvm::function_ref<bool(const clang::Stmt&)> visitor, Runner runner) const {
    for (const clang::FunctionDecl* function : functions(branches, runner)) visit_code(*function, visitor, branches);
}

FileOrigin Review::origin(const clang::Decl& declaration) const {
    const auto is_ours = [&](const clang::Decl* each) {
        const clang::SourceLocation place = each->getLocation();
        const bool made_by_us = llvm::isa<clang::FunctionDecl>(each) && is_in_our_macro(place);
        return !each->isImplicit() && (made_by_us || origin_of(sources, place) == FileOrigin::Ours);
    };
    if (llvm::any_of(declaration.redecls(), is_ours)) return FileOrigin::Ours;
    return origin_of(sources, declaration.getLocation());
}

bool Review::is_in_our_macro(clang::SourceLocation place) const {
    return place.isMacroID() && is_own_file(sources.getFilename(sources.getSpellingLoc(place)));
}

bool Review::is_constant(const clang::Expr& expression) const {
    return expression.isValueDependent() || expression.isEvaluatable(context, clang::Expr::SE_AllowUndefinedBehavior);
}

std::string Review::type_name(clang::QualType type) const {
    type = type.getCanonicalType().getUnqualifiedType();
    if (type->isHalfType()) return "half";
    if (type->isBFloat16Type()) return "bfloat16_t";
    if (type->isBuiltinType() && type->isIntegerType() && !type->isBooleanType()) {
        return fmt::format("{}int{}_t", type->isUnsignedIntegerType() ? "u" : "", context.getTypeSize(type));
    }
    return type.getAsString(context.getPrintingPolicy());
}

void Review::report(const DeviceRule& rule, clang::SourceLocation place, std::string_view subject) {
    if (!is_users(sources, place) || is_in_our_macro(place)) return;
    const Location line = location_of(sources, place);
    std::string message(rule.message);
    if (const std::size_t gap = message.find("{}"); gap != std::string::npos) message.replace(gap, 2, subject);
    Diagnostic finding{Code::NotOnDevice, std::move(message), std::string(rule.hint), {line}};
    finding.severity = rule.severity;
    findings_.try_emplace({line.file, line.line, std::string(rule.hint)}, std::move(finding));
}

std::vector<Diagnostic> Review::findings() const {
    std::vector<Diagnostic> sorted;
    sorted.reserve(findings_.size());
    for (const auto& [key, finding] : findings_) sorted.push_back(finding);
    return sorted;
}

}  // namespace ascsim
