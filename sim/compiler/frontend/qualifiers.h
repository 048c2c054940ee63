// The device compiler's function qualifiers, which ascsim/dialect.h turns into annotations.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>

namespace ascsim {

/// Null if no declaration of the function has it. `name` is as in "ascsim.aicore".
inline const clang::AnnotateAttr* annotation_of(const clang::FunctionDecl& function, llvm::StringRef name) {
    for (const clang::FunctionDecl* declaration : function.redecls()) {
        for (const auto* annotation : declaration->specific_attrs<clang::AnnotateAttr>()) {
            if (annotation->getAnnotation() == name) return annotation;
        }
    }
    return nullptr;
}

inline bool is_entry(const clang::FunctionDecl& function) {
    return annotation_of(function, "ascsim.global") != nullptr;
}
/// Whether it is written with __aicore__ or __global__.
inline bool is_device_function(const clang::FunctionDecl& function) {
    return is_entry(function) || annotation_of(function, "ascsim.aicore") != nullptr;
}

}  // namespace ascsim
