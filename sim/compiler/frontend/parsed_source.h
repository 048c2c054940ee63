// One source on its way through Clang, in steps between which the front end has its say.
#pragma once

#include <clang/Frontend/FrontendAction.h>
#include <clang/Parse/Parser.h>

#include <functional>

#include "sim/compiler/frontend/clang_setup.h"
#include "sim/compiler/frontend/token_stream.h"

namespace ascsim {

class ParsedSource {
public:
    using BodyFilter = std::function<bool(const clang::FunctionDecl&)>;

    /// Preprocesses it. The arguments are ClangSetup's. The parser passes over the bodies for which `skips` is true.
    ParsedSource(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source, const CacheView* api,
                 BodyFilter skips);

    const SourceFiles& files() const { return *setup_.files; }
    TokenStream& tokens() { return *tokens_; }
    clang::Sema& sema() const { return setup_.clang.getSema(); }
    std::optional<Diagnostic> error() const;
    const ErrorCollector& errors() const { return setup_.errors; }

    /// Parses the tokens that have been entered. It may be called again, for more.
    void parse();
    /// Ends the source, and instantiates its templates.
    void finish();
    /// The user's declarations outside functions and classes, in order.
    const std::vector<clang::Decl*>& declarations() const { return declarations_; }

    /// The object file, unless there is an error() afterwards.
    /// With `exports`, what has external linkage is visible outside the library, as a shared library's caller needs.
    std::string compile(const BuildOptions& options, bool exports);

private:
    class Consumer;
    class Action final : public clang::ASTFrontendAction {
    public:
        std::unique_ptr<clang::ASTConsumer> consumer;

    private:
        std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&, llvm::StringRef) override {
            return std::move(consumer);
        }
    };

    void add_declaration(clang::Decl& declaration);

    ClangSetup setup_;
    Action action_;
    Consumer* consumer_ = nullptr;
    std::optional<clang::Parser> parser_;
    std::optional<TokenStream> tokens_;
    bool started_ = false;
    std::vector<clang::Decl*> declarations_;
};

}  // namespace ascsim
