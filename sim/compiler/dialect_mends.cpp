// Edits that turn the device compiler's dialect into plain C++, each leaving every line where it was.
#include "sim/compiler/dialect_mends.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <set>

namespace ascsim {
namespace {

constexpr std::string_view kRenamePrefix = "ascsim_kernel_";

/// `[aicore]` or `[host, aicore]`, but no subscript of an array.
bool is_bracket_attribute(const TokenList& tokens, std::size_t at) {
    const bool spelt = tokens.matches(at, {"[", "aicore", "]"}) ||
                       tokens.matches(at, {"[", "host", ",", "aicore", "]"}) ||
                       tokens.matches(at, {"[", "aicore", ",", "host", "]"}) || tokens.matches(at, {"[", "host", "]"});
    return spelt && (tokens.is_name(tokens.skip(at)) || tokens[tokens.skip(at)] == "~");
}

/// Whether `<` to `>` holds template arguments, where `a.x < b, c > (d)` could hold two comparisons.
bool holds_template_arguments(const TokenList& tokens, std::size_t open, std::size_t close) {
    const std::string_view member = tokens[open - 1];
    const bool named_as_api = member.size() > 2 && member[0] >= 'A' && member[0] <= 'Z';
    for (std::size_t at = open + 1; at < close; at = tokens.skip(at)) {
        if (tokens.is_any_of(at, {"?", "&", "|", "^", "=", "!"}) || (tokens[at] == "," && !named_as_api)) return false;
    }
    return tokens[open + 1] != "<";
}

bool opens_launch(const TokenList& tokens, std::size_t at) {
    return tokens.matches(at, {"<", "<", "<"}) && tokens[at - 1] != "operator" && tokens.is_users(at);
}

/// The token of the kernel's name, or the `(` around it, given the `<<<` that follows.
std::size_t launched_name(const TokenList& tokens, std::size_t chevrons) {
    const std::size_t open = tokens.opening_angle(chevrons - 1);
    return open != TokenList::kNone ? open - 1 : tokens.partner(chevrons - 1);
}

/// The first `>` of the `>>>` that the arguments follow.
std::size_t closing_chevrons(const TokenList& tokens, std::size_t chevrons) {
    for (std::size_t at = chevrons + 3; at < tokens.size() && tokens[at] != ";"; at = tokens.skip(at)) {
        if (tokens.matches(at, {">", ">", ">", "("}) && tokens.partner(at + 3) > at + 3) return at;
    }
    throw Error(Code::CompileError, "this <<< has no >>> followed by the kernel's arguments",
                {tokens.location(chevrons)});
}

}  // namespace

void erase_device_keywords(TokenList& tokens) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        if (tokens[at] == "[" && is_bracket_attribute(tokens, at)) tokens.erase({at, tokens.skip(at)});
        if (!tokens[at].starts_with("__") || tokens.erased(at)) continue;
        if (tokens.is_any_of(at,
                             {"__aicore__", "__gm__", "__ubuf__", "__global__", "__aicpu__", "__vector__", "__cube__",
                              "__kfc_workspace__", "__ascsim_key_test", "__ascsim_tiling_type", "__ascsim_kernel"})) {
            tokens.replace(at, " ");
        } else if (tokens.is_any_of(at, {"__mix__", "__ascsim_task_type", "__ascsim_register_tiling"})) {
            tokens.erase({at + 1, tokens.skip(at + 1)});
            tokens.replace(at, " ");
        }
    }
}

void add_missing_template_keywords(TokenList& tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (!tokens.is_users(at) || tokens.erased(at) || !tokens.is_any_of(at - 1, {".", "->"})) continue;
        if (!tokens.is_name(at) || tokens.is_any_of(at, {"template", "operator"})) continue;
        const std::size_t close = tokens.closing_angle(at + 1);
        if (close != TokenList::kNone && tokens[close + 1] == "(" && holds_template_arguments(tokens, at + 1, close)) {
            tokens.insert_before(at, "template ");
        }
    }
}

std::string linker_safe_name(std::string_view entry) {
    // A lookup in the maths library also searches the C library, which it depends on.
    static void* const c_library = dlopen("libm.so.6", RTLD_LAZY);
    const std::string name(entry);
    return c_library != nullptr && dlsym(c_library, name.c_str()) != nullptr ? std::string(kRenamePrefix) + name : name;
}

std::string_view name_as_written(std::string_view function) {
    return function.starts_with(kRenamePrefix) ? function.substr(kRenamePrefix.size()) : function;
}

void rename_clashing_entries(TokenList& tokens, const Declarations& declarations) {
    std::set<std::string_view> renamed;
    for (const Declaration& declaration : declarations.all()) {
        if (!declarations.is_entry(declaration)) continue;
        const std::string_view name = tokens[declaration.name];
        if (linker_safe_name(name) == name) continue;
        tokens.replace(declaration.name, linker_safe_name(name));
        renamed.insert(name);
    }
    for (std::size_t at = 0; at < tokens.size() && !renamed.empty(); ++at) {
        std::size_t name = tokens[at] == "__ascsim_kernel" ? at + 1 : TokenList::kNone;
        if (opens_launch(tokens, at)) name = launched_name(tokens, at);
        if (renamed.contains(tokens[name]) && !tokens.erased(name))
            tokens.replace(name, linker_safe_name(tokens[name]));
    }
}

void rewrite_launches(TokenList& tokens) {
    for (std::size_t at = 1; at < tokens.size(); ++at) {
        if (!opens_launch(tokens, at) || tokens.erased(at)) continue;
        std::size_t begin = launched_name(tokens, at);
        while (tokens[begin - 1] == "::") {
            const bool qualified = tokens.is_name(begin - 2) && !tokens.is_any_of(begin - 2, {"return", "else", "do"});
            begin -= qualified ? 2 : 1;
        }
        const std::size_t close = closing_chevrons(tokens, at);
        const std::string kernel = tokens.spelling({begin, at});
        tokens.erase({begin, at + 3});
        tokens.erase({close, close + 3});
        tokens.replace(begin, "(::ascsim_glue::configure(");
        tokens.replace(close, fmt::format("), {}", kernel));
        tokens.insert_after(tokens.partner(close + 3), ")");
        at = close;
    }
}

}  // namespace ascsim
