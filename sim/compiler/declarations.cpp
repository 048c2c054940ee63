// Finds where each declaration begins and ends, and what it is called, without parsing C++ in full.
#include "sim/compiler/declarations.h"

#include <algorithm>

namespace ascsim {
namespace {

/// The token of the name that stands before `at`, with or without template arguments.
std::size_t name_ending_before(const TokenList& tokens, std::size_t at) {
    const std::size_t open = tokens.opening_angle(at - 1);
    return open != TokenList::kNone ? open - 1 : at - 1;
}

bool takes_parentheses(const TokenList& tokens, std::size_t at) {
    return tokens.is_any_of(at, {"__attribute__", "alignas", "decltype", "__mix__", "__launch_bounds__"});
}

}  // namespace

Declarations::Declarations(const TokenList& tokens, bool (TokenList::*belongs)(std::size_t) const) : tokens_(tokens) {
    constexpr std::size_t kDeepestScope = 256;
    std::vector<std::string> scopes{""};
    for (std::size_t at = 0; at < tokens.size();) {
        if (tokens[at] == "}" && (tokens.*belongs)(at) && scopes.size() > 1) scopes.pop_back();
        if (!(tokens.*belongs)(at) || tokens.is_any_of(at, {"}", ";"}) || tokens[at].starts_with('#')) {
            ++at;
        } else if (const std::size_t inside = scopes.size() < kDeepestScope ? enter_scope(at, scopes) : at;
                   inside != at) {
            at = inside;
        } else {
            at = read_declaration(at, scopes.back());
        }
    }
}

/// The first token inside the namespace or `extern "C"` block that opens here; `at` if none does.
std::size_t Declarations::enter_scope(std::size_t at, std::vector<std::string>& scopes) {
    std::string scope = scopes.back();
    std::size_t brace = at + 2;
    if (tokens_[at] == "namespace" || tokens_.matches(at, {"inline", "namespace"})) {
        for (brace = tokens_[at] == "inline" ? at + 2 : at + 1; tokens_.is_name(brace) || tokens_[brace] == "::";
             ++brace) {
            if (tokens_[brace] == "::") continue;
            namespaces_.insert(tokens_[brace]);
            scope.append(tokens_[brace]).append("::");
        }
    } else if (tokens_[at] != "extern" || !tokens_[at + 1].starts_with('"')) {
        return at;
    }
    if (tokens_[brace] != "{") return at;
    scopes.push_back(std::move(scope));
    return brace + 1;
}

/// Reads up to a function's parameters, an initialiser, a list of base classes or the end, and returns that token.
std::size_t Declarations::read_head(Declaration& declaration, std::vector<std::string_view>& names) const {
    std::size_t at = declaration.all.begin;
    for (; at < tokens_.size() && !tokens_.is_any_of(at, {";", "=", ":", "}"}); at = tokens_.skip(at)) {
        if (tokens_[at] == "operator") {
            declaration.name = at;
            while (at < tokens_.size() && !tokens_.is_any_of(at, {"(", ";"})) ++at;
            declaration.parameters = at;
            break;
        }
        if (tokens_[at] == "(" && !takes_parentheses(tokens_, at - 1)) {
            declaration.name = name_ending_before(tokens_, at);
            declaration.parameters = at;
            break;
        }
        const std::size_t close = tokens_.closing_angle(at + 1);
        const std::size_t last = close != TokenList::kNone ? close : at;
        if (tokens_[at] == "template") {
            if (!declaration.is_template()) declaration.template_head = {at, last + 1};
        } else if (tokens_[at] == "{") {
            declaration.body = at;
        } else if (tokens_.is_name(at) && tokens_.is_any_of(last + 1, {"=", ";", "[", "{", ":", ",", "final"}) &&
                   !tokens_.is_any_of(at, {"struct", "class", "union", "enum", "final"})) {
            if (names.empty()) declaration.name = at;
            names.push_back(tokens_[at]);
        }
        at = last;
    }
    return at;
}

/// A member that is defined outside its class counts as part of the class.
std::string_view Declarations::key_of_function(const Declaration& function) const {
    const std::size_t before = tokens_[function.name - 1] == "~" ? function.name - 2 : function.name - 1;
    if (tokens_[before] != "::") return tokens_[function.name];
    const std::string_view owner = tokens_[name_ending_before(tokens_, before)];
    return namespaces_.contains(owner) ? tokens_[function.name] : owner;
}

std::size_t Declarations::read_declaration(std::size_t at, const std::string& scope) {
    Declaration declaration{{at, at}, scope};
    std::vector<std::string_view> names;
    at = read_head(declaration, names);
    if (declaration.is_function()) names = {key_of_function(declaration)};
    const bool initialised = tokens_[at] == "=";
    for (; at < tokens_.size() && !tokens_.is_any_of(at, {";", "}"}); at = tokens_.skip(at)) {
        if (tokens_[at] != "{" || initialised) continue;
        declaration.body = at;
        // Braces that a comma or further braces follow initialise a member.
        if (declaration.is_function() && !tokens_.is_any_of(tokens_.skip(at), {",", "{"})) {
            at = tokens_.skip(at);
            break;
        }
    }
    declaration.all.end = std::max(at, declaration.all.begin + 1);
    for (const std::string_view name : names) by_name_.emplace(name, all_.size());
    all_.push_back(std::move(declaration));
    return all_.back().all.end;
}

std::vector<const Declaration*> Declarations::named(std::string_view name) const {
    std::vector<const Declaration*> found;
    for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry) found.push_back(&all_[entry->second]);
    return found;
}

std::size_t Declarations::specifier(const Declaration& function, std::string_view word) const {
    for (std::size_t at = function.all.begin; function.is_function() && at < function.parameters; ++at) {
        if (tokens_[at] == word) return at;
    }
    return TokenList::kNone;
}

bool Declarations::is_entry(const Declaration& declaration) const {
    return has_specifier(declaration, "__global__") && !has_specifier(declaration, "__aicpu__") &&
           tokens_.is_name(declaration.name);
}

std::vector<const Declaration*> Declarations::reachable_from(std::vector<const Declaration*> roots) const {
    std::set<const Declaration*> seen(roots.begin(), roots.end());
    std::set<std::string_view> followed;
    for (std::size_t next = 0; next < roots.size(); ++next) {
        const TokenRange range = roots[next]->all;
        for (std::size_t at = range.begin; at < range.end; ++at) {
            if (!tokens_.is_name(at) || tokens_.erased(at) || !followed.insert(tokens_[at]).second) continue;
            for (const Declaration* declaration : named(tokens_[at])) {
                if (seen.insert(declaration).second) roots.push_back(declaration);
            }
        }
    }
    return roots;
}

std::vector<std::size_t> Declarations::names_reachable_from(const Declaration& root) const {
    std::vector<std::size_t> names;
    for (const Declaration* declaration : reachable_from({&root})) {
        for (std::size_t at = declaration->all.begin; at < declaration->all.end; ++at) {
            if (tokens_.is_name(at) && !tokens_.erased(at)) names.push_back(at);
        }
    }
    return names;
}

}  // namespace ascsim
