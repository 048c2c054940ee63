#include "sim/compiler/optional_headers.h"

#include <algorithm>
#include <unordered_set>

#include "sim/compiler/declarations.h"

namespace ascsim {
namespace {

/// The declarations of the optional headers that are needed, as they come to light.
class NeededDeclarations {
public:
    NeededDeclarations(const TokenList& tokens, const Declarations& optional) : tokens_(tokens), optional_(optional) {}

    bool has(const Declaration& declaration) const { return needed_.contains(&declaration); }

    void add(const Declaration& declaration) {
        if (needed_.insert(&declaration).second) unread_.push_back(&declaration);
    }

    void note_name(std::size_t at) {
        // What follows a dot is a member, and an opcode only has the name of a call.
        if (!tokens_.is_name(at) || tokens_[at] == "operator" || tokens_[at - 1] == "." ||
            tokens_.matches(at - 2, {"Opcode", "::"}) || !names_.insert(tokens_[at]).second)
            return;
        for (const Declaration* declaration : optional_.named(tokens_[at])) add(*declaration);
    }

    /// Follows what was added since the last call, and says whether there was anything.
    bool follow() {
        const bool any = !unread_.empty();
        while (!unread_.empty()) {
            const TokenRange range = unread_.back()->all;
            unread_.pop_back();
            for (std::size_t at = range.begin; at < range.end; ++at) note_name(at);
        }
        return any;
    }

    /// An operator on types of the other headers alone could be used anywhere.
    bool takes_needed_type(const Declaration& function) const {
        bool takes_optional = false;
        for (std::size_t at = function.parameters; at < tokens_.partner(function.parameters); ++at) {
            for (const Declaration* type : optional_.named(tokens_[at])) {
                if (type->is_class() && has(*type)) return true;
                takes_optional = takes_optional || type->is_class();
            }
        }
        return !takes_optional;
    }

private:
    const TokenList& tokens_;
    const Declarations& optional_;
    std::unordered_set<const Declaration*> needed_;
    std::unordered_set<std::string_view> names_;
    std::vector<const Declaration*> unread_;
};

/// Using-directives and plain enumerations bring in names other than their own.
bool has_no_one_name(const TokenList& tokens, const Declaration& declaration) {
    const std::size_t first = declaration.all.begin;
    return !tokens.is_name(declaration.name) || tokens.matches(first, {"using", "namespace"}) ||
           tokens[first] == "static_assert" || (tokens[first] == "enum" && tokens[first + 1] != "class");
}

}  // namespace

void drop_unused_declarations(TokenList& tokens) {
    const Declarations optional(tokens, &TokenList::is_optional);
    NeededDeclarations needed(tokens, optional);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        // What the headers share with the model needs nothing of the API.
        if (!tokens.is_users(at) && tokens.matches(at, {"namespace", "ascsim", "{"}))
            at = std::max(at, tokens.partner(at + 2));
        if (!tokens.is_optional(at) && !tokens.erased(at)) needed.note_name(at);
    }
    std::vector<const Declaration*> operators;
    for (const Declaration& declaration : optional.all()) {
        if (tokens[declaration.name] == "operator") {
            operators.push_back(&declaration);
        } else if (has_no_one_name(tokens, declaration)) {
            needed.add(declaration);
        }
    }
    needed.follow();
    do {
        for (const Declaration* function : operators) {
            if (needed.takes_needed_type(*function)) needed.add(*function);
        }
    } while (needed.follow());
    for (const Declaration& declaration : optional.all()) {
        if (!needed.has(declaration)) tokens.erase(declaration.all);
    }
}

}  // namespace ascsim
