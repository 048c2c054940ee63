#include "sim/compiler/frontend/errors/missing_names.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Basic/DiagnosticParse.h>
#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Lexer.h>
#include <fmt/core.h>

#include <array>

#include "sim/base/text.h"
#include "sim/compiler/build/vendor_names.h"
#include "sim/compiler/frontend/errors/own_declarations.h"
#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

/// The name is their first argument, and the scope that lacks it, if one was written, another.
constexpr auto kErrorsWithMissingName = std::to_array<unsigned>({
    clang::diag::err_field_designator_unknown,
    clang::diag::err_field_designator_unknown_suggest,
    clang::diag::err_no_member,
    clang::diag::err_no_member_suggest,
    clang::diag::err_no_member_template,
    clang::diag::err_no_member_template_suggest,
    clang::diag::err_no_template,
    clang::diag::err_no_template_suggest,
    clang::diag::err_typename_nested_not_found,
    clang::diag::err_undeclared_use,
    clang::diag::err_undeclared_use_suggest,
    clang::diag::err_undeclared_var_use,
    clang::diag::err_undeclared_var_use_suggest,
    clang::diag::err_unknown_nested_typename_suggest,
    clang::diag::err_unknown_type_or_class_name_suggest,
    clang::diag::err_unknown_typename,
    clang::diag::err_unknown_typename_suggest,
    clang::diag::err_using_directive_member_suggest,
    clang::diag::err_using_directive_suggest,
});

/// These only point at the name.
constexpr auto kErrorsAtMissingName = std::to_array<unsigned>({
    clang::diag::err_expected_class_name,
    clang::diag::err_expected_namespace_name,
    clang::diag::err_explicit_spec_non_template,
    clang::diag::err_missing_type_specifier,
});

std::string missing_name_in(const ErrorRecord& error, const clang::Sema& sema) {
    if (llvm::is_contained(kErrorsWithMissingName, error.id) && !error.names.empty()) return error.names[0];
    if (!llvm::is_contained(kErrorsAtMissingName, error.id) || error.place.isInvalid()) return {};
    const clang::SourceManager& sources = sema.getSourceManager();
    llvm::SmallString<32> buffer;
    return clang::Lexer::getSpelling(sources.getSpellingLoc(error.place), buffer, sources, sema.getLangOpts()).str();
}

/// `Class::name`, if the vendor gives that member to a class of ours that this is or derives from.
std::optional<std::string> vendor_member(const clang::TagDecl& type, const std::string& name) {
    const std::string member = fmt::format("{}::{}", type.getNameAsString(), name);
    if (is_ours(type) && is_vendor_name(member)) return member;
    const auto* derived = llvm::dyn_cast<clang::CXXRecordDecl>(&type);
    if (derived == nullptr || !derived->hasDefinition()) return std::nullopt;
    for (const clang::CXXBaseSpecifier& base : derived->bases()) {
        const clang::TagDecl* base_type = base.getType()->getAsTagDecl();
        if (auto found = base_type != nullptr ? vendor_member(*base_type, name) : std::nullopt) return found;
    }
    return std::nullopt;
}

/// Clang's suggestion moves from the message to the hint. A name that only our headers' insides use is no help.
Diagnostic misspelling(const ErrorRecord& error) {
    if (error.correction.empty()) return {Code::CompileError, error.text};
    const llvm::StringRef correction = error.correction;
    const bool internal = correction.contains_insensitive("ascsim") || correction.contains("detail::");
    return {Code::CompileError, error.text.substr(0, error.text.rfind(';')),
            internal ? "" : fmt::format("did you mean '{}'?", error.correction)};
}

/// For a scope of ours whose real contents are not published, so that a gap cannot be told from a misspelling.
std::optional<Diagnostic> judge_unpublished(const ErrorRecord& error, const clang::NamedDecl& scope,
                                            const std::string& name) {
    const std::string prefix = scope.getQualifiedNameAsString() + "::";
    if (!is_ours(scope) || !is_vendor_name(prefix)) return std::nullopt;
    Diagnostic diagnostic = not_supported(prefix + name);
    if (const std::string hint = misspelling(error).hint; !hint.empty()) diagnostic.hint = hint;
    return diagnostic;
}

Diagnostic judge_missing_member(const ErrorRecord& error, const clang::TagDecl& type, const std::string& name) {
    if (const auto member = vendor_member(type, name)) return not_supported(*member);
    if (auto unpublished = judge_unpublished(error, type, name)) return *unpublished;
    Diagnostic diagnostic = misspelling(error);
    const clang::SourceManager& sources = type.getASTContext().getSourceManager();
    if (type.getName() == "RunFileTiling" && !is_users(sources, type.getLocation())) {
        diagnostic.hint = fmt::format("the kernel reads this tiling field: give '{}' a value under `tiling`", name);
    }
    return diagnostic;
}

/// Whether the toolkit may have put names into a namespace. One of the user's sees them only through a directive.
bool may_hold_vendor_names(const clang::NamespaceDecl& space) {
    return is_ours(space) || is_vendor_name(space.getName()) || !space.using_directives().empty();
}

Diagnostic judge_missing_global(const ErrorRecord& error, const std::string& name, const clang::Sema& sema) {
    Diagnostic diagnostic = misspelling(error);
    const auto* space = llvm::dyn_cast_or_null<clang::NamespaceDecl>(error.scope);
    if (space != nullptr && (space->isStdNamespace() || !may_hold_vendor_names(*space))) return diagnostic;
    if (name.starts_with("DTYPE_")) {
        diagnostic.hint =
            fmt::format("name a tensor '{}', or define the macro with `defines` or -D", to_lower(name.substr(6)));
        return diagnostic;
    }
    const std::string qualified = space != nullptr ? fmt::format("{}::{}", space->getNameAsString(), name) : name;
    std::optional<Diagnostic> gap = space != nullptr ? judge_unpublished(error, *space, name) : std::nullopt;
    if (!gap && space != nullptr && is_vendor_name(qualified)) gap = not_supported(qualified);
    if (!gap && !is_vendor_name(name)) return diagnostic;

    const std::optional<OwnDeclaration> ours = find_own_declaration(name, sema);
    // A namesake in another namespace does not fill a gap in this one.
    if (!ours || (gap && !ours->name.ends_with(qualified))) return gap.value_or(not_supported(qualified));
    diagnostic.hint = ours->header.empty() ? fmt::format("write it with its namespace: {}", ours->name)
                                           : fmt::format("include \"{}\", which declares {}", ours->header, ours->name);
    return diagnostic;
}

}  // namespace

std::optional<Diagnostic> judge_missing_name(const ErrorRecord& error, const clang::Sema& sema) {
    const std::string name = missing_name_in(error, sema);
    if (!is_identifier(name)) return std::nullopt;
    if (const auto* type = llvm::dyn_cast_or_null<clang::TagDecl>(error.scope)) {
        return judge_missing_member(error, *type, name);
    }
    return judge_missing_global(error, name, sema);
}

}  // namespace ascsim
