// A Clang instance with the flags of a build, and the precompiled API that it starts from.
#pragma once

#include <clang/Frontend/CompilerInstance.h>

#include "sim/compiler/build/build_cache.h"
#include "sim/compiler/frontend/errors/error_collector.h"
#include "sim/compiler/frontend/source_files.h"

namespace ascsim {

/// ascsim/api.h for one kind of core, or the standard library for plain host code; from the cache or else compiled now.
/// Throws Error.
CacheView precompiled_api(const BuildRequest& request, CoreKind kind);

struct ClangSetup {
    /// `api` is null, or what precompiled_api() gave, which must outlive this. `source` may be a generated file's name.
    ClangSetup(const BuildRequest& request, CoreKind kind, const std::filesystem::path& source, const CacheView* api);

    llvm::IntrusiveRefCntPtr<SourceFiles> files;
    ErrorCollector errors;
    clang::CompilerInstance clang;
};

}  // namespace ascsim
