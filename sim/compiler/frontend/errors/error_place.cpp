#include "sim/compiler/frontend/errors/error_place.h"

#include <clang/AST/ASTContext.h>
#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/qualifiers.h"

namespace ascsim {
namespace {

constexpr std::size_t kLongestQuote = 160;

/// Where the text at a place was written: in each macro that it came through, innermost first.
std::vector<clang::SourceLocation> macro_texts_at(const clang::SourceManager& sources, clang::SourceLocation place) {
    std::vector<clang::SourceLocation> texts;
    for (; place.isMacroID(); place = sources.getImmediateMacroCallerLoc(place)) {
        texts.push_back(sources.getSpellingLoc(place));
    }
    return texts;
}

const clang::FunctionDecl* first_entry_in(const clang::DeclContext& scope, const clang::SourceManager& sources) {
    for (const clang::Decl* declaration : scope.noload_decls()) {
        const clang::FunctionDecl* function = declaration->getAsFunction();
        if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
            function = first_entry_in(*llvm::cast<clang::DeclContext>(declaration), sources);
        }
        if (function != nullptr && is_entry(*function) && is_users(sources, function->getLocation())) return function;
    }
    return nullptr;
}

std::string line_text_at(const clang::SourceManager& sources, clang::SourceLocation place) {
    const auto [file, offset] = sources.getDecomposedLoc(place);
    const llvm::StringRef text = sources.getBufferData(file);
    // Without an earlier line end, npos + 1 is the start of the text.
    const llvm::StringRef line = text.slice(text.rfind('\n', offset) + 1, text.find('\n', offset));
    return to_utf8(line.trim().take_front(kLongestQuote));
}

}  // namespace

std::optional<Location> users_line_of(const ErrorRecord& error, const clang::SourceManager& sources) {
    std::vector<clang::SourceLocation> places{error.place};
    llvm::append_range(places, error.instantiations);
    for (const Message& note : error.notes) places.push_back(note.place);
    llvm::append_range(places, macro_texts_at(sources, error.place));
    for (clang::SourceLocation place = error.place; place.isValid();) {
        place = sources.getIncludeLoc(sources.getFileID(sources.getFileLoc(place)));
        places.push_back(place);
    }
    const auto users = llvm::find_if(places, [&](clang::SourceLocation place) { return is_users(sources, place); });
    return users == places.end() ? std::nullopt : std::optional(location_of(sources, *users));
}

std::optional<Location> users_source(const clang::SourceManager& sources, const clang::Sema* sema) {
    if (sema != nullptr) {
        const clang::FunctionDecl* entry = first_entry_in(*sema->getASTContext().getTranslationUnitDecl(), sources);
        if (entry != nullptr) return location_of(sources, entry->getLocation());
    }
    for (unsigned i = 1; i < sources.local_sloc_entry_size(); ++i) {
        const clang::SrcMgr::SLocEntry& entry = sources.getLocalSLocEntry(i);
        const auto start = clang::SourceLocation::getFromRawEncoding(entry.getOffset());
        if (entry.isFile() && is_users(sources, start)) return Location{location_of(sources, start).file};
    }
    return std::nullopt;
}

std::string quote_hidden_line(const ErrorRecord& error, const clang::SourceManager& sources) {
    if (error.place.isInvalid()) return {};
    std::vector<clang::SourceLocation> texts = macro_texts_at(sources, error.place);
    texts.push_back(sources.getFileLoc(error.place));
    for (const clang::SourceLocation text : texts) {
        const bool generated = sources.getFilename(text).starts_with(kGeneratedFolder);
        if (generated || sources.isWrittenInCommandLineFile(text)) {
            return fmt::format("this is in `{}`, which ascsim generated from the options, the run file or the operator",
                               line_text_at(sources, text));
        }
    }
    return {};
}

}  // namespace ascsim
