#include "sim/compiler/frontend/errors/own_declarations.h"

#include <clang/AST/ASTContext.h>

#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

/// Outer namespaces are searched first. Those of our headers' insides are left out: no kernel could mean them.
const clang::NamedDecl* look_up_ours(const clang::ASTContext& context, const std::string& name) {
    const clang::DeclarationName wanted(&context.Idents.get(name));
    std::vector<const clang::DeclContext*> scopes{context.getTranslationUnitDecl()};
    for (std::size_t next = 0; next < scopes.size(); ++next) {
        const clang::DeclContext* scope = scopes[next];
        for (const clang::NamedDecl* found : scope->lookup(wanted)) {
            if (is_ours(*found)) return found;
        }
        for (const clang::Decl* inner : scope->decls()) {
            const auto* space = llvm::dyn_cast<clang::NamespaceDecl>(inner);
            if (space == nullptr || !is_ours(*space)) continue;
            if (space->getName() != "detail" && !space->getName().starts_with("ascsim")) scopes.push_back(space);
        }
    }
    return nullptr;
}

}  // namespace

bool is_ours(const clang::Decl& declaration) {
    const clang::SourceLocation place = declaration.getCanonicalDecl()->getLocation();
    return place.isValid() && origin_of(declaration.getASTContext().getSourceManager(), place) == FileOrigin::Ours;
}

std::optional<OwnDeclaration> find_own_declaration(const std::string& name, const clang::Sema& sema) {
    const clang::NamedDecl* seen = look_up_ours(sema.getASTContext(), name);
    if (seen == nullptr) return std::nullopt;
    return OwnDeclaration{seen->getQualifiedNameAsString()};
}

}  // namespace ascsim
