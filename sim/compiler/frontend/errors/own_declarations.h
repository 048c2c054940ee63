// Whether our headers declare a name, and where.
#pragma once

#include <clang/Sema/Sema.h>

#include <optional>
#include <string>

namespace ascsim {

/// Whether it was first declared in one of our headers.
bool is_ours(const clang::Decl& declaration);

struct OwnDeclaration {
    /// With its namespaces.
    std::string name;
    /// The header to include for it. Empty if the source sees it already.
    std::string header;
};

/// A macro, or a name in any namespace. It takes a second or two if the source does not see the name.
std::optional<OwnDeclaration> find_own_declaration(const std::string& name, const clang::Sema& sema);

}  // namespace ascsim
