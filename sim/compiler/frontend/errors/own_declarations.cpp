#include "sim/compiler/frontend/errors/own_declarations.h"

#include <clang/AST/ASTContext.h>
#include <clang/Frontend/ASTUnit.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Tooling/Tooling.h>
#include <fmt/core.h>

#include <array>

#include "sim/base/files.h"
#include "sim/compiler/build/clang_package.h"
#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

/// Together they declare all that we have. A name is credited to the first that brings it in.
constexpr std::array kPublicHeaders{"kernel_operator.h",
                                    "lib/matmul_intf.h",
                                    "acl/acl.h",
                                    "graph/types.h",
                                    "register/tilingdata_base.h",
                                    "register/op_impl_registry.h",
                                    "register/op_def_registry.h",
                                    "tiling/platform/platform_ascendc.h",
                                    "tiling/tiling_api.h",
                                    "ascendc/host_api/tiling/template_argument.h",
                                    "graph/utils/type_utils.h",
                                    "graph/operator_reg.h",
                                    "platform/platform_info.h",
                                    "log/log.h",
                                    "util/math_util.h",
                                    "util/platform_util.h",
                                    "util/shape_util.h",
                                    "util/const_util.h",
                                    "util/fp16.h",
                                    "tikicpulib.h"};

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

/// One on each line, for the same chip as the source that failed.
std::unique_ptr<clang::ASTUnit> parse_public_headers(const clang::Sema& sema, clang::DiagnosticConsumer& errors) {
    const std::string folder = resource_dir() / "include";
    std::vector<std::string> flags{"-std=gnu++17", "-ferror-limit=0", "-I" + folder, "-I" + folder + "/vendor"};
    flags.insert(flags.end(), {"-Xclang", "-fnative-half-type", "-Xclang", "-fnative-half-arguments-and-returns"});
    for (const auto& [macro, undefined] : sema.getPreprocessor().getPreprocessorOpts().Macros) {
        if (macro.starts_with("__")) flags.push_back("-D" + macro);
    }
    std::string text;
    for (const char* header : kPublicHeaders) text += fmt::format("#include <{}>\n", header);
    return clang::tooling::buildASTFromCodeWithArgs(text, flags, "headers.cpp", clang_program(),
                                                    std::make_shared<clang::PCHContainerOperations>(),
                                                    clang::tooling::getClangStripOutputAdjuster(), {}, &errors);
}

std::optional<OwnDeclaration> find_in_public_headers(const std::string& name, const clang::Sema& sema) {
    clang::IgnoringDiagConsumer errors;
    const std::unique_ptr<clang::ASTUnit> headers = parse_public_headers(sema, errors);
    if (headers == nullptr) return std::nullopt;
    clang::Preprocessor& macros = headers->getPreprocessor();
    const clang::MacroInfo* macro = macros.getMacroInfo(macros.getIdentifierInfo(name));
    const clang::NamedDecl* declaration = look_up_ours(headers->getASTContext(), name);
    if (macro == nullptr && declaration == nullptr) return std::nullopt;

    const clang::SourceManager& sources = headers->getSourceManager();
    clang::SourceLocation place = declaration != nullptr ? declaration->getLocation() : macro->getDefinitionLoc();
    place = sources.getFileLoc(place);
    while (place.isValid() && !sources.isWrittenInMainFile(place)) {
        place = sources.getIncludeLoc(sources.getFileID(place));
    }
    if (place.isInvalid()) return std::nullopt;
    return OwnDeclaration{declaration != nullptr ? declaration->getQualifiedNameAsString() : name,
                          kPublicHeaders.at(sources.getSpellingLineNumber(place) - 1)};
}

}  // namespace

bool is_ours(const clang::Decl& declaration) {
    const clang::SourceLocation place = declaration.getCanonicalDecl()->getLocation();
    return place.isValid() && origin_of(declaration.getASTContext().getSourceManager(), place) == FileOrigin::Ours;
}

std::optional<OwnDeclaration> find_own_declaration(const std::string& name, const clang::Sema& sema) {
    const clang::NamedDecl* seen = look_up_ours(sema.getASTContext(), name);
    if (seen == nullptr) return find_in_public_headers(name, sema);
    return OwnDeclaration{seen->getQualifiedNameAsString()};
}

}  // namespace ascsim
