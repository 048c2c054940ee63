// Finds the compiler and holds every flag that a build uses.
#include "sim/compiler/toolchain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "models/arch/lookup.h"
#include "sim/base/diagnostic.h"
#include "sim/base/inputs.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

std::string chosen_compiler() {
    const char* setting = std::getenv("CXX");
    return setting == nullptr ? "" : std::string(trim(setting));
}

void append_words(std::vector<std::string>& words, const std::vector<std::string>& more) {
    words.insert(words.end(), more.begin(), more.end());
}

/// A wrapper script is small enough to read on every run, and a compiler is not.
std::string program_identity(const std::filesystem::path& program) {
    constexpr std::uintmax_t kLargestScript = 1 << 16;
    const std::uintmax_t size = file_size(program);
    if (size > kLargestScript) return fmt::format("{} {}", size, last_write_time(program).time_since_epoch().count());
    note_input(program);
    return digest_of(program);
}

}  // namespace

std::map<std::string, std::string> device_macros(const ChipSpec& chip, CoreKind kind) {
    std::map<std::string, std::string> macros{{"__NPU_ARCH__", std::to_string(chip.npu_arch)},
                                              {"__CCE_AICORE__", std::to_string(chip.cce_aicore)}};
    if (chip.coupled() || kind == CoreKind::Vector) macros["ASCSIM_CORE_VECTOR"] = "1";
    if (chip.coupled() || kind == CoreKind::Cube) macros["ASCSIM_CORE_CUBE"] = "1";
    const std::string_view unit = kind == CoreKind::Vector ? "VEC" : "CUBE";
    if (!chip.coupled()) macros[fmt::format("__DAV_{}__", unit)] = "1";
    const char* core = generation_of(chip).names.core;
    macros[chip.coupled() ? fmt::format("__DAV_{}__", core) : fmt::format("__DAV_{}_{}__", core, unit)] = "1";
    return macros;
}

Toolchain Toolchain::find() {
    const std::string hint = "install one, as with `sudo apt install g++`, or name yours in $CXX";
    if (const std::string chosen = chosen_compiler(); !chosen.empty()) {
        // As for make, it may be a command with arguments.
        std::vector<std::string> command = find_program(chosen) ? std::vector{chosen} : split(chosen, ' ');
        std::erase(command, "");
        const std::optional<std::filesystem::path> program = find_program(command[0]);
        if (!program)
            throw Error(Code::InvalidInput, fmt::format("$CXX is '{}', but there is no such compiler", chosen), {},
                        hint);
        command[0] = *program;
        return Toolchain(std::move(command));
    }
    for (const char* name : {"g++", "clang++", "c++"}) {
        if (const auto program = find_program(name)) return Toolchain({program->string()});
    }
    throw Error(Code::InvalidInput, "kernels need a C++ compiler, and neither g++ nor clang++ is installed", {}, hint);
}

std::optional<Toolchain> Toolchain::find_clang() {
    const auto program = chosen_compiler().empty() ? find_program("clang++") : std::nullopt;
    return program ? std::optional(Toolchain({program->string()})) : std::nullopt;
}

std::string Toolchain::settings() const {
    std::string settings;
    for (const std::string& word : command_) {
        if (word.starts_with('@')) settings += digest_of(word.substr(1));
        if (word.starts_with('-') || !find_program(word)) settings += word + '\n';
    }
    for (const char* variable : {"CCC_OVERRIDE_OPTIONS", "SOURCE_DATE_EPOCH"}) {
        if (const char* value = std::getenv(variable)) settings += fmt::format("{}={}\n", variable, value);
    }
    return settings;
}

std::string Toolchain::identity() const {
    std::string identity = settings();
    // A relative path in an option or a variable means another file in each folder.
    bool depends_on_folder =
        std::ranges::any_of(command_, [](const std::string& word) { return word.starts_with('-'); });
    for (const std::string& word : command_) {
        if (const auto program = find_program(word))
            identity += fmt::format("{} {}\n", program->string(), program_identity(*program));
    }
    for (const char* variable :
         {"CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_RUN_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX"}) {
        const char* value = std::getenv(variable);
        if (value == nullptr) continue;
        identity += fmt::format("{}={}\n", variable, value);
        for (const std::string& folder : split(value, ':')) depends_on_folder |= !folder.starts_with('/');
    }
    return depends_on_folder ? identity + std::filesystem::current_path().string() : identity;
}

ProcessSpec Toolchain::list_header_folders() const { return with({"-v", "-E", "-x", "c++", "/dev/null"}); }

ProcessSpec Toolchain::with(const std::vector<std::string>& arguments) const {
    constexpr double kLongestStepSeconds = 900;
    // Messages are parsed, so they must be in English with plain quotes.
    ProcessSpec spec{command_, {"LC_ALL=C"}, {}, kLongestStepSeconds};
    append_words(spec.arguments, {"-std=gnu++17", "-fPIC", "-fsigned-char", "-fdiagnostics-color=never"});
    append_words(spec.arguments, arguments);
    return spec;
}

ProcessSpec Toolchain::preprocess(const std::filesystem::path& source, const std::vector<std::string>& options) const {
    ProcessSpec spec = with(options);
    append_words(spec.arguments, {"-w", "-E", "-x", "c++", source});
    return spec;
}

ProcessSpec Toolchain::compile(const std::filesystem::path& source, const std::filesystem::path& object,
                               const CompileOptions& options) const {
    // The runtime finds call sites by walking frame pointers, and its fibers have small stacks with one guard page.
    ProcessSpec spec = with({options.optimise ? "-O1" : "-O0", "-g", "-w", "-pipe", "-fno-omit-frame-pointer",
                             "-fno-optimize-sibling-calls", "-fno-strict-aliasing", "-ffp-contract=off",
                             "-fstack-clash-protection", "-fvisibility=hidden"});
    std::vector<std::string>& words = spec.arguments;
    if (options.clang) {
        append_words(words, {"-fstandalone-debug", "-gdwarf-aranges", "-fno-caret-diagnostics", "-ferror-limit=10",
                             "-Wno-c++11-narrowing", "-Wno-register"});
    } else {
        append_words(words, {"-fno-gnu-unique", "-fno-diagnostics-show-caret", "-fmax-errors=10", "-fpermissive",
                             "-Wno-narrowing", "-ftemplate-backtrace-limit=0"});
    }
    if (options.instrument) {
        append_words(words, {"-fsanitize=thread,return", options.clang ? "-fno-sanitize-thread-func-entry-exit"
                                                                       : "--param=tsan-instrument-func-entry-exit=0"});
    }
    append_words(words, {"-c", "-x", "c++-cpp-output", source, "-o", object});
    return spec;
}

ProcessSpec Toolchain::link(const std::vector<std::filesystem::path>& objects, const std::filesystem::path& library,
                            bool has_host_code) const {
    ProcessSpec spec = with({"-w", "-shared", "-Wl,-Bsymbolic", "-o", library});
    spec.arguments.insert(spec.arguments.end(), objects.begin(), objects.end());
    append_words(spec.arguments, has_host_code ? std::vector<std::string>{"-pthread"}
                                               : std::vector<std::string>{"-nodefaultlibs", "-lgcc"});
    return spec;
}

}  // namespace ascsim
