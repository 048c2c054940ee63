#include "sim/compiler/frontend/facts/thread_code.h"

#include <llvm/ADT/SetVector.h>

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

}  // namespace

bool is_pure_simt(const Reach& reach) {
    const clang::FunctionDecl& entry = reach.entry();
    if (!has_threads(entry)) return false;
    const bool is_bare =
        annotation_of(entry, "ascsim.aicore") == nullptr && annotation_of(entry, "ascsim.mix") == nullptr;
    bool is_pure = annotation_of(entry, "ascsim.bound") != nullptr;
    for (const auto& [function, node] : reach.functions()) {
        if (starts_threads(*function)) return false;
        const std::string file = location_of(entry.getASTContext().getSourceManager(), function->getLocation()).file;
        is_pure = is_pure || (is_bare && file.find("/ascsim/simt/") != std::string::npos) ||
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
    if (has_threads(entry) && is_pure_simt(Reach(entry)))
        entry.addAttr(clang::AnnotateAttr::CreateImplicit(entry.getASTContext(), "ascsim.threads", nullptr, 0));
}

}  // namespace ascsim
