#include "sim/compiler/frontend/places.h"

namespace ascsim {

FileOrigin origin_of(const clang::SourceManager& sources, clang::SourceLocation place) {
    if (place.isInvalid()) return FileOrigin::Ours;
    const clang::SourceLocation in_file = sources.getFileLoc(place);
    const clang::OptionalFileEntryRef file = sources.getFileEntryRefForID(sources.getFileID(in_file));
    if (!file || is_own_file(file->getName())) return FileOrigin::Ours;
    return sources.isInSystemHeader(in_file) ? FileOrigin::System : FileOrigin::User;
}

Location location_of(const clang::SourceManager& sources, clang::SourceLocation place) {
    const clang::PresumedLoc presumed = sources.getPresumedLoc(sources.getFileLoc(place));
    return presumed.isValid() ? Location{presumed.getFilename(), static_cast<int>(presumed.getLine())} : Location{};
}

}  // namespace ascsim
