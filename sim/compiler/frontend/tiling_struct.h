// Gives a struct to each GET_TILING_DATA: the registered one, the host's, one of the kernel's own, or a generated one.
#pragma once

#include <clang/AST/DeclCXX.h>

#include "sim/compiler/build/build_options.h"
#include "sim/compiler/frontend/token_stream.h"

namespace ascsim {

/// Whether a struct could hold tiling data: it has members, and nothing of the kernel API among them.
bool is_plain_data(const clang::CXXRecordDecl& record);
bool is_named_as_tiling(const clang::NamedDecl& declaration);

class TilingStructs {
public:
    explicit TilingStructs(const TilingOptions& options) : options_(options) {}

    /// Edits the words of a source, and returns the declarations that must come before them.
    std::string translate(Words& words, const TokenStream& tokens);
    /// Whether that has used a struct made from the run file's fields.
    bool is_generated() const;
    /// After the first parse. Returns whether the kernel has a struct that fits, which translate() then uses instead.
    bool find_own_structs(const std::vector<clang::Decl*>& declarations);

    /// The keys that the source tests and gives as numbers.
    const std::vector<std::uint64_t>& literal_keys() const { return literal_keys_; }
    /// What is read from a variable of GET_TILING_DATA that had no registered struct.
    std::vector<std::string> members_read_from(const clang::VarDecl& variable) const;

private:
    struct Reader {
        clang::SourceLocation variable;
        std::vector<std::string> members;
        /// Empty for the generated struct.
        std::string type;
    };

    const TilingOptions& options_;
    std::vector<Reader> readers_;
    std::vector<std::uint64_t> literal_keys_;
};

}  // namespace ascsim
