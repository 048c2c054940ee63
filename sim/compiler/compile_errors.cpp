// Reads the messages of g++ and clang, and tells a fault in the user's source from a gap in our headers.
#include "sim/compiler/compile_errors.h"

#include <cxxabi.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <memory>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/build/vendor_names.h"
#include "sim/compiler/tiling_markers.h"

namespace ascsim {
namespace {

constexpr std::size_t kErrorsShown = 4;
constexpr std::size_t kLongestCompilerMessage = 400;

struct CompilerError {
    std::string message;
    /// Its own place, then those of the calls and includes that led there, innermost first.
    std::vector<Location> places;
    /// The text of its notes.
    std::string notes;
};

bool has_text(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// Takes `file:line:` and perhaps `column:` off the front of a line.
std::optional<Location> take_place(std::string_view& line) {
    for (std::size_t colon = line.find(':'); colon != std::string_view::npos; colon = line.find(':', colon + 1)) {
        int number = 0;
        const char* const end = line.data() + line.size();
        const auto [rest, failure] = std::from_chars(line.data() + colon + 1, end, number);
        if (failure != std::errc() || rest == end || (*rest != ':' && *rest != ',')) continue;
        const Location place{std::string(line.substr(0, colon)), number};
        line.remove_prefix(std::min(line.find_first_not_of("0123456789:, ", colon), line.size()));
        return place;
    }
    return std::nullopt;
}

/// g++ prints the context before an error, and only once for a run of errors; clang prints it after, as notes.
std::vector<CompilerError> parse_compiler_errors(std::string_view output) {
    std::vector<CompilerError> errors;
    std::vector<Location> context;
    for (const std::string& whole : split(output, '\n')) {
        std::string_view line = whole;
        if (has_text(line, ": In ") || has_text(line, ": At global scope")) context.clear();
        const std::optional<Location> place = take_place(line);
        if (!place) continue;
        if (line.starts_with("error: ") || line.starts_with("fatal error: ")) {
            errors.push_back({to_utf8(line.substr(line.find(": ") + 2)), {*place}});
            errors.back().places.insert(errors.back().places.end(), context.begin(), context.end());
        } else if (line.starts_with("required ") || line.starts_with("in 'constexpr'") ||
                   line.starts_with("recursively")) {
            context.push_back(*place);
        } else if (line.starts_with("note: ") && !errors.empty()) {
            errors.back().places.push_back(*place);
            errors.back().notes += line;
        }
    }
    return errors;
}

std::string_view quoted_from(std::string_view message, std::size_t quote) {
    if (quote >= message.size()) return {};
    return message.substr(quote + 1, message.find('\'', quote + 1) - quote - 1);
}

/// The name that a message says is undeclared, without its namespaces.
std::string_view undeclared_name_in(std::string_view message) {
    std::string_view name;
    for (const std::string_view lead : {"named '", "undeclared identifier '", "type name '", "arguments to '"}) {
        if (name.empty() && has_text(message, lead)) name = quoted_from(message, message.find(lead) + lead.size() - 1);
    }
    for (const std::string_view tail : {"was not declared", "is not a member of", "does not name a",
                                        "has not been declared", "is not a namespace-name", "is not a template"}) {
        if (name.empty() && has_text(message, tail)) name = quoted_from(message, message.find('\''));
    }
    return name.substr(name.rfind(':') + 1);
}

bool is_in_our_headers(std::string_view name) {
    for (const auto& file : std::filesystem::recursive_directory_iterator(resource_dir() / "include")) {
        const std::string text = file.path().extension() == ".h" ? read_file(file.path()) : "";
        if (text.find(name) == std::string::npos) continue;
        const TokenList tokens(text, {});
        int comment_line = 0;
        for (std::size_t at = 0; at < tokens.size(); ++at) {
            if (tokens.matches(at, {"/", "/"})) comment_line = tokens.location(at).line;
            if (tokens[at] == name && tokens.location(at).line != comment_line) return true;
            if (tokens[at].starts_with(fmt::format("#define {}(", name))) return true;
        }
    }
    return false;
}

std::string shortened_message(std::string message) {
    if (message.size() <= kLongestCompilerMessage) return message;
    return to_utf8(message.substr(0, kLongestCompilerMessage)) + "...";
}

std::string hint_for_error(std::string_view message, std::string_view undeclared) {
    if (has_text(message, kGeneratedTilingStruct) && !undeclared.empty()) {
        return fmt::format("the kernel reads this tiling field: give '{}' a value under `tiling`", undeclared);
    }
    if (undeclared.starts_with("DTYPE_")) {
        return fmt::format("name a tensor '{}', or define the macro with `defines` or -D",
                           to_lower(undeclared.substr(6)));
    }
    if (is_vendor_name(undeclared) && !has_text(message, "member")) {
        return "check that its header is included, and that it has its namespace, such as AscendC::";
    }
    if (!missing_header_in(message).empty()) return "add its folder with `include_dirs` or -I";
    if (only_clang_accepts(message)) return "clang accepts this: install it, or set CXX=clang++";
    return {};
}

/// The API call that a message finds no overload of, or nothing.
std::string_view unmatched_call_in(std::string_view message) {
    if (!message.starts_with("no matching ") || !has_text(message, "function for call to")) return {};
    std::string_view name = quoted_from(message, message.find('\''));
    name = name.substr(0, name.find('('));
    if (name.ends_with('>')) name = name.substr(0, name.find('<', name.rfind("::") + 1));
    name = name.substr(name.rfind(':') + 1);
    return is_vendor_name(name) ? name : std::string_view();
}

std::string hint_for_call(std::string_view call, std::string_view notes) {
    if (has_text(notes, "deduced conflicting types")) {
        return fmt::format("the tensors of {} need one element type: convert with Cast, or use ReinterpretCast", call);
    }
    return fmt::format(
        "compare the arguments with the manual's prototypes of {} for this chip. If the device compiler accepts them, "
        "this form is missing from ascsim",
        call);
}

/// Our half is a class, so the compiler finds no common type for it and a built-in one.
bool mixes_half_in_conditional(std::string_view message) {
    return (has_text(message, "operands to '?:'") || has_text(message, "conditional expression is ambiguous")) &&
           (has_text(message, "half'") || has_text(message, "bfloat16_t'")) && !has_text(message, "Tensor");
}

Diagnostic judge_error(const CompilerError& error) {
    const std::string& message = error.message;
    const std::string header = missing_header_in(message);
    if (is_vendor_name(header)) return not_supported(fmt::format("the header {}", header));
    const std::string_view name = undeclared_name_in(message);
    // If our headers have the name, the user has only left out its namespace or its header.
    if (!has_text(message, kGeneratedTilingStruct) && is_vendor_name(name) && !is_in_our_headers(name)) {
        return not_supported(name);
    }
    if (has_text(message, "in 'asm'") || has_text(message, "in asm") || has_text(message, "instruction mnemonic")) {
        return not_supported("inline assembly for the AI Core");
    }
    if (mixes_half_in_conditional(message)) {
        return {Code::Unsupported, "a ?: with half or bfloat16_t on only one side is not supported",
                "cast both sides to one type"};
    }
    if (const std::string_view call = unmatched_call_in(message); !call.empty()) {
        return {Code::CompileError, shortened_message(message), hint_for_call(call, error.notes)};
    }
    return {Code::CompileError, shortened_message(message), hint_for_error(message, name)};
}

}  // namespace

Diagnostic explain_compiler_output(std::string_view output,
                                   const std::function<bool(const std::string&)>& is_users_file) {
    const std::vector<CompilerError> errors = parse_compiler_errors(output);
    if (errors.empty()) {
        if (has_text(output, "Assembler messages") && has_text(output, "instruction")) {
            return not_supported("inline assembly for the AI Core");
        }
        return {Code::CompileError, "the compiler failed\n" + shortened_message(to_utf8(trim(output)))};
    }
    Diagnostic diagnostic = judge_error(errors[0]);
    for (const CompilerError& error : errors) {
        const bool first = &error == errors.data();
        const auto users = std::find_if(error.places.begin(), error.places.end(),
                                        [&](const Location& place) { return is_users_file(place.file); });
        if (users == error.places.end()) {
            if (first) break;
            continue;
        }
        const auto same_line = [&](const Location& shown) {
            return shown.file == users->file && shown.line == users->line;
        };
        if (std::any_of(diagnostic.locations.begin(), diagnostic.locations.end(), same_line)) continue;
        diagnostic.locations.push_back({users->file, users->line, first ? "" : shortened_message(error.message)});
        if (diagnostic.code == Code::Unsupported || diagnostic.locations.size() == kErrorsShown) break;
    }
    return diagnostic;
}

std::string missing_header_in(std::string_view output) {
    if (const std::size_t end = output.find("' file not found"); end != std::string_view::npos && end > 0) {
        return std::string(quoted_from(output, output.rfind('\'', end - 1)));
    }
    const std::size_t end = output.find(": No such file or directory");
    if (end == std::string_view::npos) return {};
    const std::size_t lead = output.rfind("error: ", end);
    const std::size_t begin = lead == std::string_view::npos ? 0 : lead + 7;
    return std::string(output.substr(begin, end - std::min(begin, end)));
}

bool only_clang_accepts(std::string_view output) {
    return has_text(output, "explicit specialization in non-namespace scope") || has_text(output, "designator order") ||
           has_text(output, "designated initializers") || has_text(output, "explicit template specialization cannot");
}

bool lacks_standard_library(std::string_view output) {
    // Functions such as exp are left out, since the AI Core has none.
    static const std::set<std::string_view> names{
        "FLT_EPSILON", "FLT_MAX", "FLT_MIN",        "INFINITY", "INT_MAX", "INT_MIN",        "NAN",
        "UINT_MAX",    "uint",    "ulong",          "ushort",   "forward", "index_sequence", "max",
        "min",         "move",    "numeric_limits", "pair",     "swap",    "tuple"};
    const std::vector<CompilerError> errors = parse_compiler_errors(output);
    return !errors.empty() && names.contains(undeclared_name_in(errors[0].message));
}

}  // namespace ascsim
