// The entries of a source, and what their declarations say.
#pragma once

#include <clang/AST/Decl.h>

#include <vector>

#include "sim/compiler/build/entry_outline.h"

namespace ascsim {

/// The definitions of functions and templates that are marked __global__, without the templates' specialisations.
std::vector<clang::FunctionDecl*> entries_among(const std::vector<clang::Decl*>& declarations);
/// The entry itself, or the instances of a template that have a body.
std::vector<clang::FunctionDecl*> instances_of(clang::FunctionDecl& entry);

/// As in `ops::detail::`. Namespaces that need not be written are left out.
std::string scope_of(const clang::Decl& declaration);

/// Its name, template and parameters.
EntryOutline outline_of(const clang::FunctionDecl& entry);

}  // namespace ascsim
