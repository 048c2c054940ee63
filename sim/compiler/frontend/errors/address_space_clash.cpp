// Clang drops the second declaration, and the first has lost most qualifiers, so both are read from their tokens.
#include "sim/compiler/frontend/errors/address_space_clash.h"

#include <clang/Basic/DiagnosticSema.h>
#include <clang/Lex/Lexer.h>
#include <clang/Lex/Preprocessor.h>

#include <array>

namespace ascsim {
namespace {

constexpr auto kAddressSpaceMacros = std::to_array<llvm::StringRef>(
    {"__gm__", "__ubuf__", "__cbuf__", "__ca__", "__cb__", "__cc__", "__fbuf__", "__ssbuf__", "__biasbuf__"});

constexpr auto kRedefinitionErrors = std::to_array<unsigned>({
    clang::diag::err_constructor_redeclared,
    clang::diag::err_explicit_instantiation_duplicate,
    clang::diag::err_member_redeclared,
    clang::diag::err_member_redeclared_in_instantiation,
    clang::diag::err_ovl_diff_return_type,
    clang::diag::err_partial_spec_redeclared,
    clang::diag::err_redefinition,
    clang::diag::err_var_partial_spec_redeclared,
});

/// Macros may name each other in a circle.
constexpr int kDeepestMacro = 4;

/// Each address space that is written, after the number of the parameter that it is in.
using WrittenSpaces = std::vector<std::pair<int, llvm::StringRef>>;

void add_spaces_of(llvm::StringRef word, int parameter, clang::Preprocessor& macros, WrittenSpaces& spaces, int depth) {
    if (llvm::is_contained(kAddressSpaceMacros, word)) {
        spaces.emplace_back(parameter, word);
        return;
    }
    const clang::MacroInfo* macro = macros.getMacroInfo(macros.getIdentifierInfo(word));
    if (macro == nullptr || depth == kDeepestMacro) return;
    for (const clang::Token& token : macro->tokens()) {
        if (token.is(clang::tok::identifier)) {
            add_spaces_of(token.getIdentifierInfo()->getName(), parameter, macros, spaces, depth + 1);
        }
    }
}

/// From a declaration's name to the end of its parameters or template arguments.
void add_spaces_from(clang::SourceLocation name, const clang::Sema& sema, WrittenSpaces& spaces) {
    const clang::SourceManager& sources = sema.getSourceManager();
    const auto [file, offset] = sources.getDecomposedLoc(name);
    const llvm::StringRef text = sources.getBufferData(file);
    clang::Lexer lexer(sources.getLocForStartOfFile(file), sema.getLangOpts(), text.begin(), text.begin() + offset,
                       text.end());
    int parameter = 0;
    int depth = 0;
    for (clang::Token token; !lexer.LexFromRawLexer(token) && !token.isOneOf(clang::tok::l_brace, clang::tok::semi);) {
        if (token.is(clang::tok::comma)) ++parameter;
        if (token.is(clang::tok::l_paren)) ++depth;
        // The parameters of operator() follow at once.
        if (token.is(clang::tok::r_paren) && --depth == 0 && *lexer.getBufferLocation() != '(') break;
        if (token.is(clang::tok::raw_identifier)) {
            add_spaces_of(token.getRawIdentifier(), parameter, sema.getPreprocessor(), spaces, 0);
        }
    }
}

/// For a declaration that a macro makes, the macro's arguments count too.
WrittenSpaces spaces_at(clang::SourceLocation name, const clang::Sema& sema) {
    WrittenSpaces spaces;
    add_spaces_from(sema.getSourceManager().getSpellingLoc(name), sema, spaces);
    if (name.isMacroID()) add_spaces_from(sema.getSourceManager().getExpansionLoc(name), sema, spaces);
    return spaces;
}

}  // namespace

bool is_address_space_clash(const ErrorRecord& error, const clang::Sema& sema) {
    if (error.place.isInvalid()) return false;
    // As in `template <class T> struct IsGlobal<__gm__ T>`.
    if (error.id == clang::diag::err_partial_spec_args_match_primary_template) {
        return !spaces_at(error.place, sema).empty();
    }
    if (!llvm::is_contained(kRedefinitionErrors, error.id) || error.notes.empty()) return false;
    const clang::SourceLocation earlier = error.notes[0].place;
    return earlier.isValid() && spaces_at(error.place, sema) != spaces_at(earlier, sema);
}

}  // namespace ascsim
