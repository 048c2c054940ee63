// One error of Clang's, with its typed arguments and its notes.
#pragma once

#include <clang/AST/Decl.h>
#include <clang/Basic/Diagnostic.h>

#include <string>
#include <vector>

namespace ascsim {

struct Message {
    unsigned id = 0;
    /// For the user to read. Nothing is decided by it.
    std::string text;
    clang::SourceLocation place;
    /// The arguments that are names or strings, in order.
    std::vector<std::string> names;
    /// The first argument that is a declaration.
    const clang::NamedDecl* declaration = nullptr;
    /// The first argument that is a namespace, a class or an enumeration.
    const clang::DeclContext* scope = nullptr;
    /// What Clang would write in place of a misspelt name.
    std::string correction;
};

/// Its places and declarations are valid as long as the source manager and the AST that they came from.
struct ErrorRecord : Message {
    std::vector<Message> notes;
    /// Where the templates that led to it were used, innermost first.
    std::vector<clang::SourceLocation> instantiations;

    /// Null if it has no such note.
    const Message* note(unsigned wanted) const;
};

Message read_message(const clang::Diagnostic& report);

}  // namespace ascsim
