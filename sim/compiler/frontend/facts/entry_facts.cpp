#include "sim/compiler/frontend/facts/entry_facts.h"

#include <clang/AST/Mangle.h>

#include "models/arch/lookup.h"
#include "sim/compiler/frontend/facts/declared_type.h"
#include "sim/compiler/frontend/facts/entries.h"
#include "sim/compiler/frontend/facts/tensor_use.h"
#include "sim/compiler/frontend/facts/thread_code.h"
#include "sim/compiler/frontend/facts/tiling_use.h"
#include "sim/compiler/frontend/launch_code.h"
#include "sim/compiler/frontend/qualifiers.h"
#include "sim/compiler/frontend/rules/device_rules.h"

namespace ascsim {
namespace {

bool asks_for_batch_mode(const clang::FunctionDecl& entry) {
    const clang::AnnotateAttr* annotation = annotation_of(entry, "ascsim.schedmode");
    if (annotation == nullptr || annotation->args_size() != 1) return false;
    const clang::Expr* mode = *annotation->args_begin();
    return !mode->isValueDependent() && mode->EvaluateKnownConstInt(entry.getASTContext()) == 1;
}

/// The function that an entry's thunk calls, or null if it has no thunk.
const clang::FunctionDecl* thunk_target(clang::ASTContext& context, const std::string& thunk) {
    const auto found = context.getTranslationUnitDecl()->lookup(&context.Idents.get(thunk));
    const auto* function = found.find_first<clang::FunctionDecl>();
    const clang::FunctionDecl* target = nullptr;
    if (function == nullptr) return nullptr;
    visit_code(*function, [&](const clang::Stmt& statement) {
        const auto* name = llvm::dyn_cast<clang::DeclRefExpr>(&statement);
        const auto* named = name == nullptr ? nullptr : name->getDecl()->getAsFunction();
        if (named != nullptr && target == nullptr) target = named;
        return true;
    });
    return target == nullptr ? nullptr : target->getDefinition();
}

/// Such a source has code that the device compiler never sees, and may define __aicore__ away.
bool is_for_cpu_twin(clang::Preprocessor& preprocessor) {
    return preprocessor.isMacroDefined("ASCENDC_CPU_DEBUG") || preprocessor.isMacroDefined("__CCE_KT_TEST__");
}

std::vector<std::string> global_structs_among(const std::vector<clang::Decl*>& declarations) {
    std::vector<std::string> names;
    for (const clang::Decl* declaration : declarations) {
        const auto* type = llvm::dyn_cast<clang::TypeDecl>(declaration);
        if (type == nullptr || !type->getDeclContext()->getRedeclContext()->isTranslationUnit()) continue;
        const clang::RecordDecl* record = type->getASTContext().getTypeDeclType(type)->getAsRecordDecl();
        if (record != nullptr && record->getDefinition() != nullptr) names.push_back(type->getNameAsString());
    }
    return names;
}

class FactReader {
public:
    const ParsedSource& source;
    const BuildRequest& request;
    const TilingStructs& tiling;
    bool has_errors;

    EntryFacts read(const clang::FunctionDecl& entry, std::string symbol) const {
        EntryFacts facts{outline_of(entry)};
        EntryOutline& outline = facts.outline;
        outline.symbol = std::move(symbol);
        const Reach reach(entry);
        const LiveCode code(reach);
        const std::optional<KernelType> declared = declared_type(code, source.declarations());
        outline.type = declared.value_or(KernelType{});
        outline.type_declared = declared.has_value();
        outline.batch_mode = asks_for_batch_mode(entry);
        outline.pure_simt = is_pure_simt(reach);
        facts.work = work_of(code);
        facts.work.cube_only = source.sema().getPreprocessor().isMacroDefined("ASCENDC_CUBE_ONLY");
        add_tiling_use(outline, code, tiling);
        if (request.target == BuildTarget::Survey) {
            add_tensor_use(outline, code);
            outline.global_structs = global_structs_among(source.declarations());
        } else if (!has_errors && !outline.symbol.empty() && !is_for_cpu_twin(source.sema().getPreprocessor())) {
            outline.refusals = check_device_rules(reach, *find_generation(request.device->npu_arch));
        }
        return facts;
    }
};

}  // namespace

std::vector<EntryFacts> read_entry_facts(const ParsedSource& source, const BuildRequest& request,
                                         const TilingStructs& tiling, bool has_errors) {
    clang::ASTContext& context = source.sema().Context;
    clang::ASTNameGenerator linker_names(context);
    const FactReader reader{source, request, tiling, has_errors};
    std::vector<EntryFacts> facts;
    for (clang::FunctionDecl* entry : entries_among(source.declarations())) {
        if (request.target == BuildTarget::Program) {
            for (const clang::FunctionDecl* one : instances_of(*entry)) {
                facts.push_back(reader.read(*one, has_errors ? "" : linker_names.getName(one)));
            }
            if (!entry->isTemplated()) continue;
        }
        const std::string thunk = thunk_name(outline_of(*entry));
        const clang::FunctionDecl* started = thunk_target(context, thunk);
        if (started != entry) facts.push_back(reader.read(*entry, ""));
        if (started != nullptr) facts.push_back(reader.read(*started, thunk));
    }
    return facts;
}

}  // namespace ascsim
