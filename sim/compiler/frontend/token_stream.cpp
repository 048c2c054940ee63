#include "sim/compiler/frontend/token_stream.h"

#include <map>

#include "sim/compiler/frontend/places.h"

namespace ascsim {
namespace {

std::string_view text_of(const clang::Token& token, const clang::SourceManager& sources) {
    if (token.isAnnotation()) return {};
    if (token.isLiteral()) return {sources.getCharacterData(token.getLocation()), token.getLength()};
    if (const char* mark = clang::tok::getPunctuatorSpelling(token.getKind())) return mark;
    return token.getIdentifierInfo() == nullptr ? "" : token.getIdentifierInfo()->getName();
}

bool is_function_qualifier(const clang::Token& name) {
    return name.getIdentifierInfo()->isStr("__aicore__") || name.getIdentifierInfo()->isStr("__global__");
}

}  // namespace

class TokenStream::Watcher final : public clang::PPCallbacks {
public:
    Watcher(TokenStream& stream, SourceFiles& files) : stream_(stream), files_(files) {}

    void FileChanged(clang::SourceLocation place, FileChangeReason /*reason*/,
                     clang::SrcMgr::CharacteristicKind /*kind*/, clang::FileID /*previous*/) override {
        const clang::SourceManager& sources = stream_.preprocessor_.getSourceManager();
        const FileOrigin origin = origin_of(sources, place);
        const llvm::StringRef path = sources.getFilename(place);
        stream_.in_users_file_ = origin == FileOrigin::User;
        if (origin == FileOrigin::System) files_.mark_as_system(path);
        if (origin == FileOrigin::Ours && path.ends_with("/kernel_operator.h")) stream_.has_device_code_ = true;
    }

    void MacroExpands(const clang::Token& name, const clang::MacroDefinition& /*macro*/, clang::SourceRange /*range*/,
                      const clang::MacroArgs* /*arguments*/) override {
        if (stream_.in_users_file_ && is_function_qualifier(name)) stream_.has_device_code_ = true;
    }

    /// Sources define the qualifiers for other compilers, often as nothing. Ours must stay, to tell device code.
    void MacroDefined(const clang::Token& name, const clang::MacroDirective* directive) override {
        const llvm::StringRef text = name.getIdentifierInfo()->getName();
        if (!stream_.in_users_file_ || !(is_function_qualifier(name) || text == "__gm__" || text == "__ubuf__")) return;
        const clang::SourceManager& sources = stream_.preprocessor_.getSourceManager();
        for (; directive != nullptr; directive = directive->getPrevious()) {
            const auto* definition = llvm::dyn_cast<clang::DefMacroDirective>(directive);
            if (definition == nullptr || is_users(sources, definition->getInfo()->getDefinitionLoc())) continue;
            stream_.preprocessor_.appendDefMacroDirective(
                name.getIdentifierInfo(), const_cast<clang::MacroInfo*>(definition->getInfo()), name.getLocation());
            return;
        }
    }

private:
    TokenStream& stream_;
    SourceFiles& files_;
};

TokenStream::TokenStream(clang::Preprocessor& preprocessor, SourceFiles& files) : preprocessor_(preprocessor) {
    preprocessor.addPPCallbacks(std::make_unique<Watcher>(*this, files));
    for (preprocessor.Lex(end_); end_.isNot(clang::tok::eof); preprocessor.Lex(end_)) {
        const std::string_view text = in_users_file_ ? text_of(end_, preprocessor.getSourceManager()) : "";
        if (text.empty() && !words_.empty() && words_.back().text.empty()) {
            ++words_.back().count;
        } else {
            words_.push_back({text, tokens_.size()});
        }
        tokens_.push_back(end_);
    }
}

clang::FileID TokenStream::file_of(std::string_view text, const char* name) {
    return preprocessor_.getSourceManager().createFileID(
        llvm::MemoryBuffer::getMemBufferCopy(text, std::string(kGeneratedFolder) + name));
}

std::string TokenStream::expand(const std::string& text) {
    preprocessor_.EnterSourceFile(file_of(text, "entry.cpp"), nullptr, {});
    std::string expanded;
    clang::Token token{};
    for (preprocessor_.Lex(token); token.isNot(clang::tok::eof); preprocessor_.Lex(token)) {
        if (!token.isAnnotation()) expanded += preprocessor_.getSpelling(token) + ' ';
    }
    return expanded;
}

/// No macro of the user's applies to it.
void TokenStream::add_text(std::vector<clang::Token>& tokens, clang::FileID file, clang::SourceLocation place) {
    const clang::SourceManager& sources = preprocessor_.getSourceManager();
    clang::Lexer lexer(file, sources.getBufferOrFake(file), sources, preprocessor_.getLangOpts());
    clang::Token token{};
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
        if (token.is(clang::tok::raw_identifier)) preprocessor_.LookUpIdentifierInfo(token);
        if (place.isValid() && !token.isLiteral()) token.setLocation(place);
        tokens.push_back(token);
    }
}

void TokenStream::enter(const Words& words, const std::string& preamble) {
    std::vector<clang::Token> tokens;
    tokens.reserve(tokens_.size());
    std::map<std::string_view, clang::FileID> texts;
    bool before_user = true;
    for (const Word& word : words.all()) {
        if (!word.text.empty() && std::exchange(before_user, false)) add_text(tokens, file_of(preamble, "tiling.h"));
        tokens.insert(tokens.end(), tokens_.data() + word.token, tokens_.data() + word.token + word.count);
        if (word.count != 0) continue;
        clang::FileID& file = texts[word.text];
        if (file.isInvalid()) file = file_of(word.text, "words.h");
        add_text(tokens, file, place_of(word.token));
    }
    enter(std::move(tokens));
}

void TokenStream::enter(const std::string& text) {
    std::vector<clang::Token> tokens;
    add_text(tokens, file_of(text, "launch.cpp"));
    enter(std::move(tokens));
}

void TokenStream::enter(std::vector<clang::Token> tokens) {
    // The parser may look a few tokens past the end.
    constexpr std::size_t kEnds = 8;
    tokens.insert(tokens.end(), kEnds, end_);
    preprocessor_.EnterTokenStream(entered_.emplace_back(std::move(tokens)), true, true);
}

}  // namespace ascsim
