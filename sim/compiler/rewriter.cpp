// Outlines a source's entries, and adds the code through which the simulator or a program's host code starts them.
#include "sim/compiler/rewriter.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/text.h"
#include "sim/compiler/declarations.h"
#include "sim/compiler/dialect_mends.h"
#include "sim/compiler/kernel_type.h"
#include "sim/compiler/optional_headers.h"
#include "sim/compiler/tiling_markers.h"

namespace ascsim {
namespace {

/// The compiler calls this where a function ends without the value that it promised.
constexpr std::string_view kMissingReturnHandler = R"(
extern "C" __attribute__((weak, visibility("hidden"))) void ascsim_missing_return(void*)
    asm("__ubsan_handle_missing_return");
void ascsim_missing_return(void*) {
    ascsim_complain(ascsim_abi::Complaint::Assertion, "return a value on every path, or declare the function void",
                    "a function that returns a value reached its end without one");
    __builtin_trap();
}
)";

bool is_builtin_type(std::string_view word) {
    static const std::set<std::string_view> types{
        "void",   "bool",    "char",    "short",    "int",     "long",     "signed",  "unsigned", "float", "double",
        "int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "size_t"};
    return types.contains(word);
}

/// A parameter's tokens, up to its default value or its array bounds.
TokenRange without_suffixes(const TokenList& tokens, TokenRange parameter) {
    std::size_t end = parameter.begin;
    while (end < parameter.end && !tokens.is_any_of(end, {"=", "["})) {
        end = std::min(tokens.closing_angle(end), parameter.end) < parameter.end ? tokens.closing_angle(end) + 1
                                                                                 : tokens.skip(end);
    }
    return {parameter.begin, std::min(end, parameter.end)};
}

bool ends_with_name(const TokenList& tokens, TokenRange parameter) {
    const std::size_t last = parameter.end - 1;
    const auto is_qualifier = [&](std::size_t at) {
        return tokens.is_any_of(at, {"const", "volatile", "struct", "enum", "__gm__", "__restrict", "__restrict__"});
    };
    if (!tokens.is_name(last) || is_qualifier(last) || is_builtin_type(tokens[last]) || tokens[last - 1] == "::") {
        return false;
    }
    for (std::size_t at = parameter.begin; at < last; ++at) {
        if (!is_qualifier(at)) return true;
    }
    return false;
}

/// An unnamed parameter is given a name, so that it can be passed on.
std::vector<ParameterOutline> outline_parameters(TokenList& tokens, const Declaration& entry) {
    std::vector<ParameterOutline> parameters;
    if (tokens.matches(entry.parameters, {"(", "void", ")"})) return parameters;
    for (const TokenRange whole : tokens.split_at_commas({entry.parameters + 1, tokens.partner(entry.parameters)})) {
        const TokenRange range = without_suffixes(tokens, whole);
        if (ends_with_name(tokens, range)) {
            parameters.push_back({std::string(tokens[range.end - 1]), tokens.spelling({range.begin, range.end - 1})});
        } else {
            parameters.push_back({fmt::format("parameter{}", parameters.size() + 1), tokens.spelling(range)});
            tokens.insert_after(range.end - 1, " " + parameters.back().name);
        }
        if (range.end < whole.end && tokens[range.end] == "[") parameters.back().type_text += '*';
    }
    return parameters;
}

EntryOutline outline(TokenList& tokens, const Declarations& declarations, const TilingMarkers& tiling,
                     const Declaration& definition) {
    const std::vector<std::size_t> names = declarations.names_reachable_from(definition);
    const std::optional<KernelType> declared = declared_type(tokens, declarations, definition);
    EntryOutline entry;
    entry.name = tokens[definition.name];
    entry.scope = definition.scope;
    entry.template_head = tokens.spelling(definition.template_head);
    entry.parameters = outline_parameters(tokens, definition);
    entry.location = tokens.location(definition.name);
    entry.type = declared ? *declared : deduced_type(tokens, names);
    entry.type_declared = declared.has_value();
    entry.tiling_structs = tiling.structs_among(names);
    entry.tiling_members = tiling.members_among(names);
    entry.tiling_keys = tiling.keys_for(names);
    return entry;
}

void erase_body(TokenList& tokens, const Declaration& function) {
    tokens.erase({function.body, function.all.end});
    tokens.replace(function.body, ";");
}

/// Without main() and its helpers, a program's source can serve a run file: they may need more than is linked.
void drop_host_functions(TokenList& tokens, const Declarations& declarations) {
    const auto may_drop = [&](const Declaration& function) {
        const auto has = [&](std::string_view word) { return declarations.has_specifier(function, word); };
        return function.is_function() && function.has_body() && !function.is_template() &&
               !tokens.is_any_of(function.name - 1, {"::", "~"}) && !has("__aicore__") && !has("aicore") &&
               !has("__global__") && !has("constexpr") && !has("auto") && !has("operator");
    };
    std::vector<const Declaration*> roots;
    for (const Declaration& declaration : declarations.all()) {
        if (!may_drop(declaration) && (declaration.has_body() || !declaration.is_function()))
            roots.push_back(&declaration);
    }
    const std::vector<const Declaration*> reachable = declarations.reachable_from(std::move(roots));
    const std::set<const Declaration*> needed(reachable.begin(), reachable.end());
    for (const Declaration& declaration : declarations.all()) {
        if (may_drop(declaration) && !needed.contains(&declaration)) erase_body(tokens, declaration);
    }
}

/// The template arguments that the request asks for, which are taken out of the text.
std::optional<std::string> take_instance(TokenList& tokens) {
    for (std::size_t at = tokens.size(); at-- > 0 && !tokens.is_users(at);) {
        if (tokens[at] != kInstanceMarker) continue;
        std::string arguments = tokens.spelling({at + 1, tokens.size()});
        tokens.erase({at, tokens.size()});
        return arguments;
    }
    return std::nullopt;
}

std::string thunk(const EntryOutline& entry, std::string_view template_arguments) {
    const std::string own_names =
        entry.scope.empty() ? "" : fmt::format("using namespace ::{};", entry.scope.substr(0, entry.scope.size() - 2));
    return fmt::format(
        "extern \"C\" __attribute__((used)) void {}(const void* ascsim_arguments) {{ {}\n"
        "    auto* entry = &::{}{}{}; ::ascsim_glue::call(entry, ascsim_arguments); }}\n",
        thunk_name(entry), own_names, entry.scope, linker_safe_name(entry.name), template_arguments);
}

void make_entry_launch_itself(TokenList& tokens, const Declaration& definition, const EntryOutline& entry,
                              std::size_t number) {
    std::vector<std::string> types;
    std::vector<std::string> values{std::to_string(number)};
    for (const ParameterOutline& parameter : entry.parameters) {
        const std::string_view expansion = parameter.type_text.ends_with("...") ? "..." : "";
        types.push_back(fmt::format("decltype({}){}", parameter.name, expansion));
        values.push_back(fmt::format("{}{}", parameter.name, expansion));
    }
    // The device copies call the function that holds the return address, so it must not be inlined or cloned.
    tokens.insert_before(definition.name, "__attribute__((noinline, noipa)) ");
    tokens.insert_after(definition.body,
                        fmt::format(" if (ascsim_in_host_code()) return ::ascsim_glue::Signature<{}>::launch({}); ",
                                    join(types), join(values)));
}

/// ACLRT_LAUNCH_KERNEL takes pointers as void*, numbers by value, and anything else by its address.
struct StubParameters {
    std::vector<std::string> declarations{"uint32_t ascsim_block_dim", "void* ascsim_stream"};
    std::vector<std::string> values;
};

StubParameters stub_parameters(const EntryOutline& entry) {
    StubParameters stub;
    for (const ParameterOutline& parameter : entry.parameters) {
        const std::vector<std::string> words = split(parameter.type_text, ' ');
        if (parameter.type_text.find('*') != std::string::npos) {
            stub.declarations.push_back("const void* " + parameter.name);
            stub.values.push_back(fmt::format("::ascsim_glue::AnyPointer{{{}}}", parameter.name));
        } else if (!words.empty() && is_builtin_type(words.back())) {
            stub.declarations.push_back(parameter.type_text + " " + parameter.name);
            stub.values.push_back(parameter.name);
        } else {
            stub.declarations.push_back("const void* " + parameter.name);
            stub.values.push_back(fmt::format("*({}*){}", parameter.type_text, parameter.name));
        }
    }
    return stub;
}

std::string stub_head(const EntryOutline& entry) {
    return fmt::format("extern \"C\" uint32_t aclrtlaunch_{}({})", entry.name,
                       join(stub_parameters(entry).declarations));
}

std::string launch_stub(const EntryOutline& entry) {
    if (!entry.scope.empty() || entry.signature().find('&') != std::string::npos) return {};
    return fmt::format(
        "#pragma weak aclrtlaunch_{}\n{} {{ ::ascsim_glue::configure(ascsim_block_dim, 0, ascsim_stream); {}({}); "
        "return 0; }}\n",
        entry.name, stub_head(entry), linker_safe_name(entry.name), join(stub_parameters(entry).values));
}

bool has_device_functions(const TokenList& tokens, const Declarations& declarations) {
    return std::any_of(declarations.all().begin(), declarations.all().end(), [&](const Declaration& declaration) {
        for (std::size_t at = declaration.all.begin; declaration.has_body() && at < declaration.all.end; ++at) {
            if (tokens.is_any_of(at, {"__aicore__", "__global__", "aicore"})) return true;
        }
        return false;
    });
}

/// Overloads have no one address to take, so only host code can start them.
bool is_overloaded(const std::vector<EntryOutline>& entries, const EntryOutline& entry) {
    return std::count_if(entries.begin(), entries.end(), [&](const EntryOutline& other) {
               return other.name == entry.name && other.scope == entry.scope && other.template_head != "template <>" &&
                      other.template_head != "template<>";
           }) > 1;
}

}  // namespace

std::string EntryOutline::signature() const {
    std::vector<std::string> parts;
    parts.reserve(parameters.size());
    for (const ParameterOutline& parameter : parameters) parts.push_back(parameter.type_text + " " + parameter.name);
    return fmt::format("{}{}{}{}({})", template_head, template_head.empty() ? "" : " ", scope, name, join(parts));
}

bool EntryOutline::is_called(std::string_view wanted) const {
    return wanted == name || wanted == scope + name || wanted == "::" + scope + name;
}

std::string thunk_name(const EntryOutline& entry) {
    std::string name = fmt::format("ascsim_entry_{}{}", entry.scope, entry.name);
    std::replace(name.begin(), name.end(), ':', '_');
    return name;
}

std::string launch_header(const EntryOutline& entry) {
    return fmt::format("#pragma once\n#include \"acl/acl.h\"\n{};\n", stub_head(entry));
}

RewrittenSource rewrite_source(std::string preprocessed, const RewriteOptions& options) {
    TokenList tokens(std::move(preprocessed), options.ours);
    const std::optional<std::string> instance = take_instance(tokens);
    drop_branches_of_other_keys(tokens);
    const Declarations declarations(tokens);
    TilingMarkers tiling(tokens, declarations, options.tiling);

    RewrittenSource result;
    result.has_device_code = has_device_functions(tokens, declarations);
    result.specific = instance || tiling.needs_generated_struct();
    std::vector<const Declaration*> definitions;
    for (const Declaration& declaration : declarations.all()) {
        if (!declarations.is_entry(declaration) || !declaration.has_body()) continue;
        definitions.push_back(&declaration);
        result.entries.push_back(outline(tokens, declarations, tiling, declaration));
    }

    std::string tail = fmt::format("\n# 1 \"{}launch.cpp\"\n", kGeneratedFolder);
    std::set<std::string> served;
    for (std::size_t i = 0; i < definitions.size(); ++i) {
        const EntryOutline& entry = result.entries[i];
        const bool plain = entry.template_head.empty();
        const bool first = !is_overloaded(result.entries, entry) && served.insert(thunk_name(entry)).second;
        if (options.program) {
            make_entry_launch_itself(tokens, *definitions[i], entry, options.first_entry + i);
            if (plain && first) tail += launch_stub(entry);
        } else if (result.specific && !options.entry.empty() && !entry.is_called(options.entry)) {
            erase_body(tokens, *definitions[i]);
        } else if (first && (plain || instance)) {
            tail += thunk(entry, instance.value_or(""));
        }
    }
    if (!options.program) drop_host_functions(tokens, declarations);

    drop_unused_declarations(tokens);
    erase_device_keywords(tokens);
    tiling.apply();
    add_missing_template_keywords(tokens);
    rename_clashing_entries(tokens, declarations);
    rewrite_launches(tokens);
    result.text = tokens.text() + tail;
    if (result.has_device_code) result.text += kMissingReturnHandler;
    return result;
}

}  // namespace ascsim
