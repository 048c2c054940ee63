// Finds the struct that a kernel reads its tiling data as, or generates one.
#include "sim/compiler/tiling_markers.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/text.h"

namespace ascsim {
namespace {

bool mentions_tiling(std::string_view name) { return to_lower(name).find("tiling") != std::string::npos; }
bool is_capitalised(std::string_view name) { return name[0] >= 'A' && name[0] <= 'Z'; }

void add_once(std::vector<std::string>& names, std::string_view name) {
    if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) names.emplace_back(name);
}

/// `ops::Tiling<float>` gives `Tiling`.
std::string_view bare_type_name(std::string_view type) {
    type = type.substr(0, type.find('<'));
    const std::size_t colon = type.rfind(':');
    return trim(colon == std::string_view::npos ? type : type.substr(colon + 1));
}

/// The last name of the type that starts at a token.
std::size_t last_name_of_type(const TokenList& tokens, std::size_t at) {
    while (tokens.is_any_of(at, {"::", "const", "struct", "typename"}) || tokens[at + 1] == "::") ++at;
    return at;
}

std::string member_declarations(const std::vector<TilingField>& fields) {
    std::string text;
    for (const TilingField& field : fields) {
        text += field.fields.empty() ? field.type : fmt::format("struct {{ {}}}", member_declarations(field.fields));
        text +=
            field.length == 0 ? fmt::format(" {}; ", field.name) : fmt::format(" {}[{}]; ", field.name, field.length);
    }
    return text;
}

/// Names such as AddTilingData that are only ever used as a type: the build of an operator project would declare them.
std::set<std::string_view> undeclared_tiling_types(const TokenList& tokens) {
    std::set<std::string_view> used;
    std::set<std::string_view> declared;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (!tokens.is_name(at) || !tokens[at].ends_with("TilingData") || !is_capitalised(tokens[at])) continue;
        const bool is_declared = !tokens.is_users(at) || tokens.is_any_of(at + 1, {"(", ";", "=", ".", "->"}) ||
                                 tokens.is_any_of(at - 1, {"struct", "class", "typename", "::", ".", "->", "*", "&"}) ||
                                 tokens.is_any_of(at + 1, {"{", ":", "::"});
        (is_declared ? declared : used).insert(tokens[at]);
    }
    for (const std::string_view name : declared) used.erase(name);
    return used;
}

/// The key of the test `(__ascsim_key_test this_key == (key))` whose marker is at this token.
TokenRange tested_key(const TokenList& tokens, std::size_t marker) {
    const std::size_t test_end = tokens.partner(marker - 1);
    return {tokens.partner(test_end - 1), test_end};
}

}  // namespace

void drop_branches_of_other_keys(TokenList& tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        // if ((__ascsim_key_test this_key == (key))) {
        if (tokens[at] != "__ascsim_key_test" || !tokens.matches(at - 3, {"if", "(", "("})) continue;
        const auto [key, test_end] = tested_key(tokens, at);
        const std::optional<std::uint64_t> ours = tokens.integer({at + 1, key - 2});
        const std::optional<std::uint64_t> theirs = tokens.integer({key, test_end});
        if (!ours || !theirs || ours == theirs || !tokens.matches(test_end, {")", ")", "{"})) continue;
        tokens.erase({test_end + 3, tokens.partner(test_end + 2)});
    }
}

TilingMarkers::TilingMarkers(TokenList& tokens, const Declarations& declarations, const TilingOptions& options)
    : tokens_(tokens), declarations_(declarations), options_(options) {
    const std::string registered = registered_in({0, tokens.size()});
    for (const Declaration& reader : declarations.all()) {
        std::string type;
        for (std::size_t at = reader.all.begin; at < reader.all.end; ++at) {
            if (tokens[at] != "__ascsim_default_tiling" || tokens.erased(at)) continue;
            if (type.empty()) type = registered_in(reader.all);
            if (type.empty()) type = registered.empty() ? options.default_struct : registered;
            if (type.empty()) type = declared_for(reader);
            defaults_[at] = type;
        }
    }
}

std::string TilingMarkers::registered_in(TokenRange range) const {
    for (std::size_t at = range.begin; at < range.end; ++at) {
        if (tokens_[at] == "__ascsim_register_tiling") return tokens_.spelling({at + 2, tokens_.partner(at + 1)});
    }
    return {};
}

/// A tiling struct of the kernel's own with all the members that it reads; else the generated one.
std::string TilingMarkers::declared_for(const Declaration& reader) const {
    const std::vector<std::string> members = members_among(declarations_.names_reachable_from(reader));
    std::vector<const Declaration*> candidates = declarations_.reachable_from({&reader});
    for (const Declaration& declaration : declarations_.all()) {
        if (!members.empty()) candidates.push_back(&declaration);
    }
    for (const Declaration* candidate : candidates) {
        if (!candidate->is_class() || candidate->is_template() || !mentions_tiling(tokens_[candidate->name])) continue;
        std::set<std::string_view> has;
        for (const std::size_t at : declarations_.names_reachable_from(*candidate)) has.insert(tokens_[at]);
        // A class with code of its own is a kernel that has "tiling" in its name.
        if (!has.contains("TPipe") && !has.contains("GlobalTensor") &&
            std::all_of(members.begin(), members.end(), [&](const std::string& name) { return has.contains(name); })) {
            return fmt::format("::{}{}", candidate->scope, tokens_[candidate->name]);
        }
    }
    return std::string(kGeneratedTilingStruct);
}

bool TilingMarkers::needs_generated_struct() const {
    return std::any_of(defaults_.begin(), defaults_.end(), [&](const auto& entry) {
        return entry.second == kGeneratedTilingStruct && !tokens_.erased(entry.first);
    });
}

bool TilingMarkers::is_class(std::string_view name) const {
    const std::vector<const Declaration*> found = declarations_.named(name);
    return std::any_of(found.begin(), found.end(), [](const Declaration* one) { return one->is_class(); });
}

std::vector<std::string> TilingMarkers::structs_among(std::span<const std::size_t> names) const {
    std::vector<std::string> structs;
    for (const std::size_t at : names) {
        if (const auto type = defaults_.find(at); type != defaults_.end()) {
            add_once(structs, bare_type_name(type->second));
        } else if (tokens_[at] == "__ascsim_tiling_type" && !defaults_.contains(at + 1)) {
            add_once(structs, tokens_[last_name_of_type(tokens_, at + 1)]);
        }
    }
    // Without those macros, it casts the pointer or copies the bytes itself.
    for (const std::size_t at : names) {
        const std::string_view pointee = tokens_[at] == "__gm__" ? tokens_[last_name_of_type(tokens_, at + 1)] : "";
        if (!pointee.empty() && is_class(pointee)) add_once(structs, pointee);
    }
    for (const std::size_t at : names) {
        const std::string_view name = tokens_[at];
        if (mentions_tiling(name) && (is_class(name) || is_capitalised(name))) add_once(structs, name);
    }
    return structs;
}

std::vector<std::string> TilingMarkers::members_among(std::span<const std::size_t> names) const {
    std::set<std::string_view> variables;
    std::vector<std::string> members;
    for (const std::size_t at : names) {
        if (tokens_[at] == "__ascsim_default_tiling") variables.insert(tokens_[at + 1]);
        if (tokens_[at + 1] == "." && variables.contains(tokens_[at])) add_once(members, tokens_[at + 2]);
    }
    return members;
}

/// The device compiler takes the keys from the whole preprocessed source, reached or not.
std::vector<std::uint64_t> TilingMarkers::keys_for(std::span<const std::size_t> names) const {
    const auto is_test = [&](std::size_t at) { return tokens_[at] == "__ascsim_key_test"; };
    if (std::none_of(names.begin(), names.end(), is_test)) return {};
    std::vector<std::uint64_t> keys;
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        if (!is_test(at)) continue;
        const std::optional<std::uint64_t> key = tokens_.integer(tested_key(tokens_, at));
        if (!key) return {};
        keys.push_back(*key);
    }
    return keys;
}

std::string TilingMarkers::generated_struct() const {
    std::string text = fmt::format("struct {} {{ {}}}; ", kGeneratedTilingStruct, member_declarations(options_.fields));
    for (const std::string_view name : undeclared_tiling_types(tokens_)) {
        text += fmt::format("using {} = {}; ", name, kGeneratedTilingStruct);
    }
    return text;
}

void TilingMarkers::apply() {
    for (const auto& [at, type] : defaults_) {
        if (!tokens_.erased(at)) tokens_.replace(at, type);
    }
    if (!needs_generated_struct()) return;
    std::size_t first = 0;
    while (first < tokens_.size() && (!tokens_.is_users(first) || tokens_[first].starts_with('#'))) ++first;
    tokens_.insert_before(first, generated_struct());
}

}  // namespace ascsim
