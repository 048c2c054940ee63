#include "sim/compiler/frontend/facts/entries.h"

#include <clang/AST/DeclTemplate.h>
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/compiler/frontend/facts/layouts.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/qualifiers.h"
#include "sim/compiler/tokens/dialect_words.h"

namespace ascsim {
namespace {

void outline_template(EntryOutline& entry, const clang::FunctionTemplateDecl& generic) {
    std::string head;
    llvm::raw_string_ostream stream(head);
    generic.getTemplateParameters()->print(stream, generic.getASTContext());
    entry.template_head = trim(head);
    const unsigned required = generic.getTemplateParameters()->getMinRequiredArguments();
    for (const clang::NamedDecl* parameter : *generic.getTemplateParameters()) {
        entry.template_parameters.push_back(
            {llvm::isa<clang::TemplateTypeParmDecl>(parameter), entry.template_parameters.size() >= required});
    }
}

bool is_system_workspace(const clang::ParmVarDecl& parameter) {
    return llvm::any_of(parameter.specific_attrs<clang::AnnotateAttr>(),
                        [](const clang::AnnotateAttr* mark) { return mark->getAnnotation() == "ascsim.workspace"; });
}

}  // namespace

std::vector<clang::FunctionDecl*> entries_among(const std::vector<clang::Decl*>& declarations) {
    std::vector<clang::FunctionDecl*> entries;
    for (clang::Decl* declaration : declarations) {
        clang::FunctionDecl* function = declaration->getAsFunction();
        if (function == nullptr || !is_entry(*function) || function->getPrimaryTemplate() != nullptr) continue;
        // A template may have nothing but specialisations.
        const bool only_declared = function->isTemplated() && function->isFirstDecl() && !function->isDefined();
        if (function->isThisDeclarationADefinition() || only_declared) entries.push_back(function);
    }
    return entries;
}

std::vector<clang::FunctionDecl*> instances_of(clang::FunctionDecl& entry) {
    const clang::FunctionTemplateDecl* generic = entry.getDescribedFunctionTemplate();
    std::vector<clang::FunctionDecl*> instances{&entry};
    if (generic != nullptr) instances.assign(generic->spec_begin(), generic->spec_end());
    for (clang::FunctionDecl*& instance : instances) instance = instance->getDefinition();
    std::erase_if(instances,
                  [](const clang::FunctionDecl* one) { return one == nullptr || one->getBody() == nullptr; });
    return instances;
}

std::string scope_of(const clang::Decl& declaration) {
    std::string scope;
    for (const clang::DeclContext* outer = declaration.getDeclContext(); outer != nullptr; outer = outer->getParent()) {
        const auto* named = llvm::dyn_cast<clang::NamespaceDecl>(outer);
        if (named != nullptr && !named->isAnonymousNamespace()) scope.insert(0, named->getNameAsString() + "::");
    }
    return scope;
}

EntryOutline outline_of(const clang::FunctionDecl& entry) {
    const clang::ASTContext& context = entry.getASTContext();
    EntryOutline outline{std::string(name_as_written(entry.getNameAsString())), scope_of(entry)};
    outline.location = location_of(context.getSourceManager(), entry.getLocation());
    if (const auto* generic = entry.getDescribedFunctionTemplate()) outline_template(outline, *generic);
    if (const auto* generic = entry.getPrimaryTemplate()) {
        outline_template(outline, *generic);
        outline.template_arguments = spelling_of(entry.getTemplateSpecializationArgs()->asArray(), context);
    }
    for (const clang::ParmVarDecl* parameter : entry.parameters()) {
        std::string name = parameter->getNameAsString();
        // The parameters of a pack share one name.
        if (name.empty() || std::ranges::count(outline.parameters, name, &ParameterOutline::name) != 0) {
            name = fmt::format("parameter{}", outline.parameters.size() + 1);
        }
        outline.parameters.push_back({std::move(name), spelling_of(parameter->getType(), context),
                                      layout_of(parameter->getType(), context), is_system_workspace(*parameter)});
    }
    return outline;
}

}  // namespace ascsim
