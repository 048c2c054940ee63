#include "sim/compiler/frontend/clang_setup.h"

#include <clang/Basic/Version.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Serialization/ASTWriter.h>
#include <fmt/core.h>

#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/build/clang_package.h"

namespace ascsim {
namespace {

using Arguments = std::vector<std::string>;

constexpr const char* kApiSource = "ascsim_api.cpp";

const char* api_source_text(const BuildRequest& request) {
    return request.device ? "#include <ascsim/api.h>\n" : "#include <ascsim/host/standard_library.h>\n";
}

constexpr const char* kFlags[] = {
    "-std=gnu++17", "-fsigned-char",
    // The fields of a tensor's address are properties.
    "-fdeclspec",
    // half and bfloat16_t are types of their own, and each operation on them rounds.
    "-Xclang", "-fnative-half-type", "-Xclang", "-fnative-half-arguments-and-returns", "-Xclang",
    "-fbfloat16-excess-precision=none",
    // Some warnings are errors by default, such as narrowing in braces. This one would trap when it runs.
    "-w", "-Wno-everything", "-Wnon-pod-varargs", "-ferror-limit=0", "-fno-caret-diagnostics",
    // The level only shapes the IR. Our own passes optimise it.
    "-O1", "-fPIC", "-fvisibility=hidden", "-fno-strict-aliasing", "-ffp-contract=off",
    // It marks where a function ends without its value, for define_missing_returns.
    "-fsanitize=return", "-fsanitize-trap=return", "-fdebug-compilation-dir=/"};

Arguments arguments_for(const BuildRequest& request, CoreKind kind) {
    const BuildOptions& options = request.options;
    Arguments words{clang_program(), "-fsyntax-only"};
    words.insert(words.end(), std::begin(kFlags), std::end(kFlags));
    words.emplace_back(options.debug ? "-fstandalone-debug" : "-gline-tables-only");
    if (options.debug) words.emplace_back("-g");

    Macros macros = request.device ? request.device->macros[index_of(kind)] : Macros{};
    for (const auto& [name, value] : options.defines) macros[name] = value;
    for (const auto& [name, value] : macros) words.push_back(fmt::format("-D{}={}", name, value));

    std::set<std::string> generated_folders{SourceFiles::folder_for("")};
    for (const auto& [name, text] : options.generated) generated_folders.insert(SourceFiles::folder_for(name));
    for (const std::string& folder : generated_folders) words.push_back("-I" + folder);
    for (const std::filesystem::path& folder : options.include_dirs) words.push_back("-I" + folder.string());
    for (const char* ours : {"include/vendor", "include"}) words.push_back("-I" + (resource_dir() / ours).string());
    words.push_back(fmt::format("-idirafter{}", kSuppliedFolder));
    return words;
}

/// Under the CPU twin the key is a variable, which ICPU_SET_TILING_KEY sets.
std::string tiling_key_text(const BuildRequest& request) {
    const Macros& defines = request.options.defines;
    const bool twin = request.target == BuildTarget::Program &&
                      (defines.contains("ASCENDC_CPU_DEBUG") || defines.contains("__CCE_KT_TEST__"));
    return twin ? "ascsim_tiling_key" : fmt::format("{}UL", request.tiling.key);
}

class PrecompileAction final : public clang::ASTFrontendAction {
public:
    std::shared_ptr<clang::PCHBuffer> buffer = std::make_shared<clang::PCHBuffer>();

private:
    clang::TranslationUnitKind getTranslationUnitKind() override { return clang::TU_Prefix; }
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& clang, llvm::StringRef) override {
        // Without dates, a header that is saved unchanged is still known as included.
        return std::make_unique<clang::PCHGenerator>(clang.getPreprocessor(), clang.getModuleCache(), "api.pch", "",
                                                     buffer, clang.getFrontendOpts().ModuleFileExtensions, false,
                                                     false);
    }
};

/// Of the user's settings, only those that steer the standard library are in it.
BuildRequest api_request(const BuildRequest& request) {
    BuildRequest api{.device = request.device};
    api.options.generated[kApiSource] = api_source_text(request);
    for (const auto& [name, value] : request.options.defines) {
        if (name.starts_with("_GLIBCXX")) api.options.defines[name] = value;
    }
    return api;
}

std::string compile_api(const BuildRequest& request, CoreKind kind) {
    for (const char* variable : {"CPATH", "CPLUS_INCLUDE_PATH"}) unsetenv(variable);
    ClangSetup setup(request, kind, kApiSource, nullptr);
    setup.clang.getPreprocessorOpts().Includes.clear();
    setup.clang.getLangOpts().PCHInstantiateTemplates = true;
    PrecompileAction action;
    setup.clang.ExecuteAction(action);
    BuiltLibraries built{.dependencies = setup.files->dependencies(), .error = setup.errors.verdict()};
    built.binaries[0].assign(action.buffer->Data.begin(), action.buffer->Data.end());
    for (Dependency& dependency : built.dependencies) {
        if (dependency.origin == FileOrigin::Ours) continue;
        dependency.origin = FileOrigin::System;
        if (dependency.aspect == Aspect::Contents) dependency.stamp = stamp_of(dependency.path);
    }
    return archived(std::move(built));
}

}  // namespace

CacheView precompiled_api(const BuildRequest& request, CoreKind kind) {
    const BuildRequest api = api_request(request);
    const CacheKey key{CacheKind::Headers,
                       join(arguments_for(api, kind)) + clang::getClangFullVersion() + stamp_of(clang_program())};
    if (std::optional<CacheView> cached = view_in_cache(key)) return std::move(*cached);

    const ProcessResult result = run_forked([&] { return compile_api(api, kind); });
    if (!result.ok()) fail_for_stopped_compiler(result);
    auto built = unarchived<BuiltLibraries>(result.output);
    if (built.error) throw Error(*built.error);
    const auto bytes = std::make_shared<std::string>(std::move(built.binaries[0]));
    store_in_cache(key, {built.dependencies, *bytes});
    return {std::move(built.dependencies), *bytes, bytes};
}

ClangSetup::ClangSetup(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source,
                       const CacheView* api)
    : files(new SourceFiles) {
    std::map<std::string, std::string> paths{{source, source}};
    for (const auto& [name, text] : request.options.generated) paths[name] = files->generate(name, text);

    Arguments words = arguments_for(request, kind);
    if (request.device && !request.options.defines.contains("TILING_KEY_VAR")) {
        words.push_back("-DTILING_KEY_VAR=" + tiling_key_text(request));
    }
    words.insert(words.end(), {"-x", "c++", paths[source]});
    std::vector<const char*> arguments;
    for (const std::string& word : words) arguments.push_back(word.c_str());
    std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments);
    if (invocation == nullptr)
        throw Error(Code::InvalidInput, "Clang does not accept the options: " + join(words, " "));
    clang.setInvocation(std::move(invocation));

    clang::PreprocessorOptions& preprocessing = clang.getPreprocessorOpts();
    if (api != nullptr) {
        preprocessing.ImplicitPCHInclude = files->lend("api.pch", api->contents);
        // Clang opens it when it has to order two places in the API's headers.
        files->generate(kApiSource, api_source_text(request));
        // The cache has checked its files.
        preprocessing.DisablePCHOrModuleValidation = clang::DisableValidationForModuleKind::All;
    } else if (request.device) {
        preprocessing.Includes.push_back(resource_dir() / "include/ascsim/dialect.h");
    }
    for (const std::string& header : request.options.forced_includes)
        preprocessing.Includes.push_back(paths.at(header));
    clang.createDiagnostics(&errors, false);
    clang.createFileManager(files);
}

}  // namespace ascsim
