// How the kernel's types lie in memory, and how they are spelt.
#pragma once

#include <clang/AST/ASTContext.h>

#include "sim/compiler/build/type_layout.h"

namespace ascsim {

/// None for anything but a number.
DType dtype_of(clang::QualType type, const clang::ASTContext& context);
/// A reference counts as what it refers to. A type that is not complete is Opaque.
TypeLayout layout_of(clang::QualType type, const clang::ASTContext& context);

/// As in Ascend C: `half`, and `__gm__ uint8_t*`.
std::string spelling_of(clang::QualType type, const clang::ASTContext& context);
std::string spelling_of(llvm::ArrayRef<clang::TemplateArgument> arguments, const clang::ASTContext& context);

}  // namespace ascsim
