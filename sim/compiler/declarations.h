// The user's declarations at namespace scope, and which of them refer to which. It goes by names alone, so it may see a
// reference that is not there, but misses none.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "sim/compiler/token_list.h"

namespace ascsim {

struct Declaration {
    TokenRange all;
    /// Its namespaces, as in `ops::detail::`.
    std::string scope;
    /// The token of its name, the `(` of a function's parameters, and the `{` of a function's or a class's body.
    std::size_t name = TokenList::kNone;
    std::size_t parameters = TokenList::kNone;
    std::size_t body = TokenList::kNone;
    /// Empty unless it is a template.
    TokenRange template_head;

    bool is_function() const { return parameters != TokenList::kNone; }
    bool has_body() const { return body != TokenList::kNone; }
    bool is_class() const { return has_body() && !is_function(); }
    bool is_template() const { return template_head.end > template_head.begin; }
};

class Declarations {
public:
    /// Reads the user's tokens, or those of another kind.
    explicit Declarations(const TokenList& tokens,
                          bool (TokenList::*belongs)(std::size_t) const = &TokenList::is_users);

    const std::vector<Declaration>& all() const { return all_; }
    std::vector<const Declaration*> named(std::string_view name) const;

    /// The token of a word that stands before a function's parameters, or TokenList::kNone.
    std::size_t specifier(const Declaration& function, std::string_view word) const;
    bool has_specifier(const Declaration& function, std::string_view word) const {
        return specifier(function, word) != TokenList::kNone;
    }
    bool is_entry(const Declaration& declaration) const;

    /// These, then all that they refer to, nearest first. Erased tokens refer to nothing.
    std::vector<const Declaration*> reachable_from(std::vector<const Declaration*> roots) const;
    /// The names in those declarations that are not erased, in the same order.
    std::vector<std::size_t> names_reachable_from(const Declaration& root) const;

private:
    std::size_t enter_scope(std::size_t at, std::vector<std::string>& scopes);
    std::size_t read_declaration(std::size_t at, const std::string& scope);
    std::size_t read_head(Declaration& declaration, std::vector<std::string_view>& names) const;
    std::string_view key_of_function(const Declaration& function) const;

    const TokenList& tokens_;
    std::vector<Declaration> all_;
    std::multimap<std::string_view, std::size_t> by_name_;
    std::set<std::string_view> namespaces_;
};

}  // namespace ascsim
