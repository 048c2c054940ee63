// From Clang's source locations to files, lines, and whose they are.
#pragma once

#include <clang/Basic/SourceManager.h>

#include "sim/base/diagnostic.h"
#include "sim/compiler/build/file_origin.h"

namespace ascsim {

/// Of the file in which a macro was used, or in which a macro's argument was written.
FileOrigin origin_of(const clang::SourceManager& sources, clang::SourceLocation place);
inline bool is_users(const clang::SourceManager& sources, clang::SourceLocation place) {
    return origin_of(sources, place) == FileOrigin::User;
}

/// That file and line.
Location location_of(const clang::SourceManager& sources, clang::SourceLocation place);

}  // namespace ascsim
