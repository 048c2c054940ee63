#include "sim/compiler/frontend/parsed_source.h"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Sema/ExternalSemaSource.h>
#include <clang/Sema/Lookup.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/Support/SaveAndRestore.h>

#include "sim/compiler/frontend/errors/source_encoding.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/passes/emit_object.h"

namespace ascsim {
namespace {

/// Finds the names of ascsim/core/standard_library.h, when nothing else has them.
class ImpliedNames final : public clang::ExternalSemaSource {
public:
    bool LookupUnqualified(clang::LookupResult& lookup, clang::Scope* /*scope*/) override {
        if (lookup.isForRedeclaration() || lookup.getLookupKind() != clang::Sema::LookupOrdinaryName) return false;
        clang::Sema& sema = lookup.getSema();
        const auto found = sema.Context.getTranslationUnitDecl()->lookup(&sema.Context.Idents.get("ascsim_implied"));
        auto* implied = found.find_first<clang::NamespaceDecl>();
        return implied != nullptr && sema.LookupQualifiedName(lookup, implied);
    }
};

}  // namespace

/// Holds back what the code generator is to hear, until the source is known to be right and its entries are complete.
class ParsedSource::Consumer final : public clang::ASTConsumer {
public:
    explicit Consumer(BodyFilter skips) : skips_(std::move(skips)) {}

    void release_to(clang::ASTConsumer& generator) {
        generator_ = &generator;
        for (const Message& message : std::exchange(held_, {})) message(generator);
    }

    bool shouldSkipFunctionBody(clang::Decl* declaration) override {
        return declaration->getAsFunction() != nullptr && skips_(*declaration->getAsFunction());
    }
    bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
        pass(&ASTConsumer::HandleTopLevelDecl, group);
        return true;
    }
    void HandleInlineFunctionDefinition(clang::FunctionDecl* function) override {
        pass(&ASTConsumer::HandleInlineFunctionDefinition, function);
    }
    void HandleTagDeclDefinition(clang::TagDecl* type) override { pass(&ASTConsumer::HandleTagDeclDefinition, type); }
    void HandleCXXStaticMemberVarInstantiation(clang::VarDecl* variable) override {
        pass(&ASTConsumer::HandleCXXStaticMemberVarInstantiation, variable);
    }
    void HandleVTable(clang::CXXRecordDecl* type) override { pass(&ASTConsumer::HandleVTable, type); }

private:
    using Message = std::function<void(clang::ASTConsumer&)>;

    template <class Handler, class Subject>
    void pass(Handler handler, Subject subject) {
        const auto message = [=](clang::ASTConsumer& generator) { (generator.*handler)(subject); };
        if (generator_ != nullptr) return message(*generator_);
        held_.emplace_back(message);
    }

    BodyFilter skips_;
    std::vector<Message> held_;
    clang::ASTConsumer* generator_ = nullptr;
};

ParsedSource::ParsedSource(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source,
                           const CacheView* api, BodyFilter skips)
    : setup_(request, kind, source, api), consumer_(new Consumer(std::move(skips))) {
    clang::CompilerInstance& clang = setup_.clang;
    action_.consumer.reset(consumer_);
    if (!clang.createTarget() || !action_.BeginSourceFile(clang, clang.getFrontendOpts().Inputs[0])) {
        throw Error(setup_.errors.verdict().value_or(Diagnostic{Code::CompileError, "Clang cannot read the source"}));
    }
    clang.createSema(clang::TU_Complete, nullptr);
    sema().addExternalSource(new ImpliedNames);
    // The parser turns pragmas into tokens, so it must be there while the source is preprocessed.
    parser_.emplace(clang.getPreprocessor(), sema(), true);
    clang.getPreprocessor().EnterMainSourceFile();
    if (clang::ExternalASTSource* precompiled = clang.getASTContext().getExternalSource()) {
        precompiled->StartTranslationUnit(consumer_);
    }
    // Sema judges comments and some pragmas as they are lexed, and needs a context before the parser has given it one.
    const llvm::SaveAndRestore<clang::DeclContext*> context(sema().CurContext, sema().Context.getTranslationUnitDecl());
    tokens_.emplace(clang.getPreprocessor(), *setup_.files);
}

std::optional<Diagnostic> ParsedSource::error() const {
    for (const auto& [path, text] : files().users_texts()) {
        if (std::optional<Diagnostic> misread = check_encoding(path, text)) return misread;
    }
    return setup_.errors.verdict();
}

void ParsedSource::add_declaration(clang::Decl& declaration) {
    if (!is_users(sema().getSourceManager(), declaration.getLocation())) return;
    declarations_.push_back(&declaration);
    if (!llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) return;
    for (clang::Decl* inner : llvm::cast<clang::DeclContext>(declaration).noload_decls()) add_declaration(*inner);
}

void ParsedSource::parse() {
    if (std::exchange(started_, true)) {
        parser_->ConsumeToken();
    } else {
        setup_.errors.attach(&sema());
        parser_->Initialize();
        sema().ActOnStartOfTranslationUnit();
    }
    while (parser_->getCurToken().isNot(clang::tok::eof)) {
        clang::Parser::DeclGroupPtrTy group;
        auto modules = clang::Sema::ModuleImportState::NotACXX20Module;
        parser_->ParseTopLevelDecl(group, modules);
        if (!group) continue;
        consumer_->HandleTopLevelDecl(group.get());
        for (clang::Decl* declaration : group.get()) add_declaration(*declaration);
    }
}

void ParsedSource::finish() {
    sema().ActOnEndOfTranslationUnit();
    for (clang::Decl* weak : sema().WeakTopLevelDecls()) consumer_->HandleTopLevelDecl(clang::DeclGroupRef(weak));
}

std::string ParsedSource::compile(const BuildOptions& options, bool exports) {
    clang::CompilerInstance& clang = setup_.clang;
    // Neither is freed: the process ends soon after.
    auto* context = new llvm::LLVMContext;
    clang::CodeGenerator* generator = clang::CreateLLVMCodeGen(
        clang.getDiagnostics(), action_.getCurrentFile(), setup_.files, clang.getHeaderSearchOpts(),
        clang.getPreprocessorOpts(), clang.getCodeGenOpts(), *context);
    context->setDiscardValueNames(true);
    generator->Initialize(clang.getASTContext());
    consumer_->release_to(*generator);
    generator->HandleTranslationUnit(clang.getASTContext());
    llvm::Module* module = generator->GetModule();
    if (module == nullptr || clang.getDiagnostics().hasErrorOccurred()) return {};
    for (llvm::GlobalValue& value : module->global_values()) {
        // The generated aclnn functions are inline.
        const bool is_public =
            value.hasExternalLinkage() || value.hasWeakAnyLinkage() || value.getName().starts_with("aclnn");
        if (exports && is_public && !value.isDeclaration()) value.setVisibility(llvm::GlobalValue::DefaultVisibility);
    }
    return emit_object(*module, {.optimise_kernels = !options.debug,
                                 .optimise_host = options.optimise && !options.debug,
                                 .report_comparisons = options.defines.contains("ASCSIM_OPERATOR_HOST")});
}

}  // namespace ascsim
