#include "sim/compiler/tokens/dialect_words.h"

#include <dlfcn.h>

#include <map>
#include <string>

namespace ascsim {
namespace {

constexpr std::string_view kRenamePrefix = "ascsim_kernel_";

void translate_qualifiers(Words& words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        const std::size_t after = words.skip(at);
        const bool on_device = words.matches(at, {"[", "aicore", "]"}) ||
                               words.matches(at, {"[", "host", ",", "aicore", "]"}) ||
                               words.matches(at, {"[", "aicore", ",", "host", "]"});
        // A subscript is followed by no name.
        if ((on_device || words.matches(at, {"[", "host", "]"})) && (words.is_name(after) || words[after] == "~")) {
            words.replace(at, after,
                          {words.inserted(on_device ? "__attribute__((annotate(\"ascsim.aicore\")))" : "", at)});
        }
        if (words.matches(at, {"[", "[", "bisheng", "::", "core_ratio", "("}) && words.skip(at + 5) + 2 == after) {
            words.replace(at, at + 6, {words.inserted("__attribute__((annotate(\"ascsim.mix\",", at)});
            words.replace(after - 2, after, {words.inserted("))", after - 1)});
        }
        // Clang takes no attribute between a lambda's captures and its parameters.
        if (words.matches(at, {"]", "__attribute__"}) && words.is_any_of(words.skip(at + 2), {"(", "{"})) {
            words.replace(at + 1, words.skip(at + 2));
        }
    }
    words.apply();
}

/// Whether template arguments and then a call start at this `<`, where `a.x < b, c > (d)` could be two comparisons.
bool opens_template_call(const Words& words, std::size_t open) {
    const std::string_view member = words[open - 1];
    const bool named_as_api = member.size() > 2 && member[0] >= 'A' && member[0] <= 'Z';
    int depth = 0;
    for (std::size_t at = open; at < words.size(); at = words.skip(at)) {
        if (words.is_any_of(at,
                            {";", "{", "}", ")", "]", "?", "&", "|", "^", "=", "&&", "||", "==", "!=", "<=", ">="}) ||
            (words[at] == "," && depth == 1 && !named_as_api)) {
            return false;
        }
        depth += words[at] == "<" ? 1 : words[at] == ">" ? -1 : words[at] == ">>" ? -2 : 0;
        if (depth <= 0) return depth == 0 && words[at + 1] == "(";
    }
    return false;
}

void add_template_keywords(Words& words) {
    for (std::size_t at = 1; at < words.size(); ++at) {
        if (words[at + 1] == "<" && words.is_any_of(at - 1, {".", "->"}) && words.is_name(at) &&
            words[at] != "operator" && opens_template_call(words, at + 1)) {
            words.replace(at, at, {words.inserted("template", at)});
        }
    }
    words.apply();
}

/// Whether a statement of a function starts at this word, with the qualifier of a local memory or `static` and that.
bool opens_local_declaration(const Words& words, std::size_t at) {
    if (!words.matches(at, {"__attribute__", "(", "(", "noderef", ",", "noderef", ",", "noderef", ")"}) &&
        !words.matches(at, {"__attribute__", "(", "(", "ascsim_memory"}))
        return false;
    return words.is_any_of(at - (words[at - 1] == "static" ? 2 : 1), {";", "{", "}"}) &&
           words.is_any_of(words.block_of(at) - 1, {")", "const", "noexcept", "else", "do", "{", "}", ";", ":"});
}

void place_local_arrays(Words& words, bool also_in_ub) {
    for (std::size_t start = 0; start < words.size(); ++start) {
        if (!opens_local_declaration(words, start)) continue;
        const bool in_cube = words[start + 3] == "ascsim_memory";
        if (!in_cube && !also_in_ub) continue;
        for (std::size_t at = start; at < words.size() && !words.is_any_of(at, {";", "=", "*", "&", "{"});
             at = words.skip(at)) {
            if (!words.is_name(at) || words[at + 1] != "[") continue;
            std::size_t end = at + 1;
            while (words[end] == "[") end = words.skip(end);
            if (!words.is_any_of(end, {";", ","})) break;
            words.replace(at, at + 1, {words.inserted("(&", at), words.all()[at], words.inserted(")", at)});
            if (in_cube) {
                words.replace(end, end,
                              {words.inserted("= ::ascsim_api::cube_array<::ascsim_abi::Space::", at),
                               words.inserted(words[start + 5], at), words.inserted(">([] {})", at)});
            } else {
                words.replace(end, end, {words.inserted("= ::ascsim_api::ub_array([] {})", at)});
            }
        }
    }
    words.apply();
}

/// On a chip with threads any variable may lie in UB, even outside a function. A section tells the passes which do.
void mark_ub_variables(Words& words) {
    for (std::size_t mark = 0; mark < words.size(); ++mark) {
        if (!words.matches(mark, {"__attribute__", "(", "(", "noderef", ",", "noderef", ",", "noderef", ")"})) continue;
        std::size_t start = mark;
        bool has_storage = false;
        for (; words.is_name(start - 1) || words[words.partner(start - 1) - 1] == "__attribute__"; --start) {
            if (words[start - 1] == ")") start = words.partner(start - 1);
            has_storage = has_storage || words.is_any_of(start - 1, {"static", "extern"});
        }
        std::size_t end = mark;
        for (; end < words.size() && !words.is_any_of(end, {";", "=", "*", "&", "&&", "{", ")", "typedef"});
             end = words.skip(end)) {
            if (words[end] == "(" && words[end - 1] != "__attribute__" && words[end - 1] != "alignas") break;
            has_storage = has_storage || words.is_any_of(end, {"static", "extern"});
        }
        const bool opens_statement =
            start == 0 || words[start - 1].empty() || words.is_any_of(start - 1, {";", "{", "}"});
        const bool in_function =
            words.is_any_of(words.block_of(start) - 1, {")", "const", "noexcept", "else", "do", "{", "}", ";", ":"});
        const bool in_class = !in_function && words.block_of(start) != Words::kNone &&
                              words[words.block_of(start) - 1] != "namespace" &&
                              words[words.block_of(start) - 2] != "namespace";
        if (!opens_statement || in_class || words[end] != ";" || words.is_any_of(start, {"typedef", "using"})) continue;
        words.replace(mark, mark,
                      {words.inserted(has_storage ? "" : "static", mark),
                       words.inserted("__attribute__((section(\"ascsim.ub\")))", mark)});
    }
    words.apply();
}

bool opens_launch(const Words& words, std::size_t at) {
    return words.matches(at, {"<<", "<"}) && at > 0 && words[at - 1] != "operator";
}

/// The kernel's name, or the `(` around it, given the `<<<` that follows.
std::size_t launched_name(const Words& words, std::size_t chevrons) {
    int depth = 0;
    for (std::size_t at = chevrons; at-- > 0 && words[at] != ";";) {
        at = std::min(at, words.partner(at));
        if (depth == 0 && !words.is_any_of(at, {">", ">>"})) return at;
        depth += words[at] == "<" ? -1 : words[at] == ">" ? 1 : words[at] == ">>" ? 2 : 0;
    }
    return chevrons;
}

/// The name of the function that is declared with this word among its attributes.
std::size_t declared_name(const Words& words, std::size_t at) {
    for (; at < words.size() && !words.is_any_of(at, {";", "{"}); at = words.skip(at)) {
        if (words.is_any_of(at + 1, {"(", "<"}) && words.is_name(at) && !words[at].starts_with("__")) return at;
    }
    return Words::kNone;
}

/// Null if the C library has no such function.
const std::string* new_entry_name(std::string_view entry) {
    // A lookup in the maths library also searches the C library, which it depends on.
    static void* const c_library = dlopen("libm.so.6", RTLD_LAZY);
    static std::map<std::string, std::string> names;
    const std::string name(entry);
    if (c_library == nullptr || dlsym(c_library, name.c_str()) == nullptr) return nullptr;
    return &names.try_emplace(name, std::string(kRenamePrefix) + name).first->second;
}

void rename_clashing_entries(Words& words) {
    std::map<std::string_view, const std::string*> renamed;
    for (std::size_t at = 0; at < words.size(); ++at) {
        std::size_t name = Words::kNone;
        if (words[at] == "\"ascsim.global\"") {
            name = declared_name(words, at);
            renamed.try_emplace(words[name], new_entry_name(words[name]));
        } else if (opens_launch(words, at)) {
            name = launched_name(words, at);
        } else if (words[at] == "ascsim_configure_twin_launch") {
            name = words.skip(at + 1) + 1;
        }
        const auto found = name < words.size() ? renamed.find(words[name]) : renamed.end();
        if (found != renamed.end() && found->second != nullptr) {
            words.replace(name, name + 1, {words.inserted(*found->second, name)});
        }
    }
    words.apply();
}

std::optional<std::size_t> translate_launches(Words& words) {
    for (std::size_t at = 0; at < words.size(); ++at) {
        if (!opens_launch(words, at)) continue;
        std::size_t begin = launched_name(words, at);
        while (words[begin - 1] == "::") {
            begin -= words.is_name(begin - 2) && !words.is_any_of(begin - 2, {"return", "else", "do"}) ? 2 : 1;
        }
        std::size_t close = at + 2;
        while (close < words.size() && words[close] != ";" && !words.matches(close, {">>", ">", "("})) {
            close = words.skip(close);
        }
        const std::size_t last = words.partner(close + 2);
        if (words[close] != ">>" || last == Words::kNone) return words.all()[at].token;
        std::vector<Word> call = words.between(begin, at);
        call.insert(call.begin(), words.inserted("),", close));
        words.replace(begin, at + 2, {words.inserted("(::ascsim_glue::configure(", begin)});
        words.replace(close, close + 2, std::move(call));
        words.replace(last + 1, last + 1, {words.inserted(")", last)});
        at = close;
    }
    words.apply();
    return std::nullopt;
}

}  // namespace

std::optional<std::size_t> translate_dialect(Words& words, bool has_threads) {
    translate_qualifiers(words);
    add_template_keywords(words);
    if (has_threads) mark_ub_variables(words);
    place_local_arrays(words, !has_threads);
    rename_clashing_entries(words);
    return translate_launches(words);
}

std::string_view name_as_written(std::string_view function) {
    return function.starts_with(kRenamePrefix) ? function.substr(kRenamePrefix.size()) : function;
}

}  // namespace ascsim
