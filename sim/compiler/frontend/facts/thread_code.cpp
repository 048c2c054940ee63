#include "sim/compiler/frontend/facts/thread_code.h"

#include <llvm/ADT/SetVector.h>

#include "sim/compiler/build/file_origin.h"
#include "sim/compiler/frontend/places.h"
#include "sim/compiler/frontend/qualifiers.h"

namespace ascsim {
namespace {

bool has_threads(const clang::FunctionDecl& entry) {
    clang::ASTContext& context = entry.getASTContext();
    return !context.getTranslationUnitDecl()->lookup(&context.Idents.get("ascsim_simt")).empty();
}

bool starts_threads(const clang::FunctionDecl& function) {
    return !is_entry(function) && annotation_of(function, "ascsim.threads") != nullptr;
}

bool is_bare(const clang::FunctionDecl& entry) {
    return annotation_of(entry, "ascsim.aicore") == nullptr && annotation_of(entry, "ascsim.mix") == nullptr;
}

std::string file_of(const clang::FunctionDecl& function) {
    return location_of(function.getASTContext().getSourceManager(), function.getLocation()).file;
}

/// Such an entry is plain C++, so only its launch says whether threads run it.
bool suits_threads_too(const Reach& reach) {
    for (const auto& [function, node] : reach.functions()) {
        const std::string file = file_of(*function);
        if (is_own_file(file) && !file.ends_with("/launch_glue.h")) return false;
    }
    return is_bare(reach.entry());
}

}  // namespace

bool is_pure_simt(const Reach& reach) {
    const clang::FunctionDecl& entry = reach.entry();
    if (!has_threads(entry)) return false;
    bool is_pure = annotation_of(entry, "ascsim.bound") != nullptr;
    for (const auto& [function, node] : reach.functions()) {
        if (starts_threads(*function)) return false;
        is_pure = is_pure || (is_bare(entry) && file_of(*function).find("/ascsim/simt/") != std::string::npos) ||
                  annotation_of(*function, "ascsim.thread_index") != nullptr;
    }
    return is_pure;
}

llvm::DenseSet<const clang::FunctionDecl*> scalar_functions(const Reach& reach) {
    llvm::SetVector<const clang::FunctionDecl*> found;
    if (!is_pure_simt(reach)) found.insert(&reach.entry());
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows meanwhile.
    for (std::size_t next = 0; next < found.size(); ++next) {
        for (const Use& use : reach.functions().find(found[next])->second.uses) {
            if (!starts_threads(*use.function) && annotation_of(*use.function, "ascsim.thread_callee") == nullptr)
                found.insert(use.function);
        }
    }
    return {found.begin(), found.end()};
}

void mark_pure_simt(clang::FunctionDecl& entry) {
    if (!has_threads(entry)) return;
    const Reach reach(entry);
    if (is_pure_simt(reach) || suits_threads_too(reach))
        entry.addAttr(clang::AnnotateAttr::CreateImplicit(entry.getASTContext(), "ascsim.threads", nullptr, 0));
}

}  // namespace ascsim
