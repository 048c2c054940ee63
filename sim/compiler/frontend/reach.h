// The code that an entry reaches, once its templates are instantiated.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/AST/Stmt.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/ADT/STLFunctionalExtras.h>

#include <cstdint>
#include <vector>

namespace ascsim {

/// Which branches count. The compiler checks the types in `if (false) {...}`, but makes no instructions of it.
enum class Branches : std::uint8_t { All, Live };

using Statements = llvm::SmallVector<const clang::Stmt*, 8>;

/// A constructor's initialisers, and a function's body.
Statements code_of(const clang::FunctionDecl& function);

/// The parts of a statement or expression that are compiled to code, in order, with the default arguments and member
/// initialisers that it uses. It leaves out the discarded branch of an `if constexpr`, unevaluated operands, the
/// initialisers of constexpr variables, and the bodies of lambdas, which are functions of their own.
Statements parts_of(const clang::Stmt& statement, const clang::ASTContext& context, Branches branches);

/// Visits a function's code and all its parts, parents first. `visit` returns whether to go on into the parts.
void visit_code(const clang::FunctionDecl& function, llvm::function_ref<bool(const clang::Stmt&)> visit,
                Branches branches = Branches::All);

struct Use {
    /// Called, constructed or destroyed with, or its address taken. It is the definition, if there is one.
    const clang::FunctionDecl* function = nullptr;
    clang::SourceLocation place;
};

class Reach {
public:
    struct Node {
        /// The function through which it was first reached. Null for the entry.
        const clang::FunctionDecl* caller = nullptr;
        std::vector<Use> uses;
    };

    /// `entry` is a definition, and no template.
    explicit Reach(const clang::FunctionDecl& entry, Branches branches = Branches::All);

    const clang::FunctionDecl& entry() const { return *functions_.front().first; }
    /// The entry first. Ours and the system's are among them, and those that have no body.
    const llvm::MapVector<const clang::FunctionDecl*, Node>& functions() const { return functions_; }

private:
    llvm::MapVector<const clang::FunctionDecl*, Node> functions_;
};

}  // namespace ascsim
