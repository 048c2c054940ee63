#include "sim/driver/compiler_words.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "models/arch/lookup.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/compiler/shared_library.h"
#include "sim/driver/built_program.h"
#include "sim/driver/run_inputs.h"
#include "sim/host/operator/build_files/compile_options.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using CommandWords = std::vector<std::string>;

// In a list, each source has its own options before it, and every path is absolute.
constexpr std::string_view kListOpening = "ascsim: sources and options";
constexpr std::string_view kProjectWord = "--project=";
constexpr std::string_view kNativeWord = "--native=";
/// One that was found by its name. A program has the system's own, and so does without.
constexpr std::string_view kSystemWord = "--system=";

struct CompilerCommand {
    fs::path out;
    bool only_lists = false;
    bool shared = false;
    CommandWords options;
    CommandWords sources;
    /// Files, folders and -lNAME.
    CommandWords linked;
    std::vector<fs::path> library_folders;
};

CompilerCommand parse_command(const CommandWords& words) {
    constexpr std::array<std::string_view, 14> kWithValue{"-o", "-D", "-U",  "-I",  "-isystem", "-include", "-L",
                                                          "-l", "-x", "-MF", "-MT", "-MQ",      "-mllvm",   "-Xlinker"};
    CompilerCommand command;
    for (std::size_t i = 0; i < words.size(); ++i) {
        std::string word = words[i];
        if (std::ranges::count(kWithValue, word) != 0 && i + 1 < words.size()) word += words[++i];
        for (const std::string flag : {"-I", "-isystem", "-include", "-L"}) {
            if (word.starts_with(flag) && word != flag)
                word.replace(flag.size(), word.size(), fs::absolute(word.substr(flag.size())));
        }
        if (word == "-c" || word == "-dc" || word == "-lib" || word == "--cce-build-static-lib") {
            command.only_lists = true;
        } else if (word == "-shared" || word == "--shared") {
            command.shared = true;
        } else if (word.starts_with("-o")) {
            command.out = word.substr(2);
        } else if (word.starts_with("-L")) {
            command.library_folders.emplace_back(word.substr(2));
        } else if (word.starts_with('-') && !word.starts_with("-l")) {
            command.options.push_back(word);
        } else if (!word.empty()) {
            (is_source_file(word) && !word.starts_with('-') ? command.sources : command.linked).push_back(word);
        }
    }
    if (command.out.empty() && command.only_lists && command.sources.size() == 1)
        command.out = fs::path(command.sources.front()).filename().replace_extension(".o");
    if (command.out.empty()) command.out = "a.out";
    return command;
}

/// Where the operator packages are installed, those that the environment names first.
std::vector<fs::path> package_folders() {
    const auto variable = [](const char* name) { return std::getenv(name) == nullptr ? "" : std::getenv(name); };
    std::vector<fs::path> folders;
    for (const fs::path package : split(variable("ASCEND_CUSTOM_OPP_PATH"), ':')) {
        if (!package.empty()) folders.insert(folders.end(), {package / "op_api/lib", package});
    }
    std::error_code ignored;
    std::vector<fs::path> installed;
    for (const auto& vendor : fs::directory_iterator(fs::path(variable("ASCEND_OPP_PATH")) / "vendors", ignored))
        installed.push_back(vendor.path() / "op_api/lib");
    std::ranges::sort(installed);
    folders.insert(folders.end(), installed.begin(), installed.end());
    return folders;
}

/// Empty for a library of the toolkit's, whose work ascsim does itself.
fs::path find_library(const std::string& name, std::vector<fs::path> folders) {
    std::ranges::copy(package_folders(), std::back_inserter(folders));
    for (const char* system :
         {"/usr/local/lib", "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib"})
        folders.emplace_back(system);
    for (const fs::path& folder : folders) {
        for (const char* ending : {".so", ".a"}) {
            fs::path file = folder / fmt::format("lib{}{}", name, ending);
            if (std::error_code ignored; name != "ascendcl" && is_regular_file(file, ignored)) return file;
        }
    }
    if (name != "cust_opapi") return {};
    throw Error(Code::InvalidInput, "cannot find the library cust_opapi", {},
                "build the operator's package, and install it with its custom_opp_*.run");
}

/// What a file or a folder that is linked adds to the list.
CommandWords words_of_linked(const fs::path& path, std::string_view native_word) {
    if (std::error_code ignored; is_directory(path, ignored))
        return {std::string(kProjectWord) + weakly_canonical(path).string()};
    const std::string bytes = read_file(path);
    if (bytes.starts_with(kListOpening))
        return split(bytes.substr(std::min(kListOpening.size() + 1, bytes.size())), '\0');
    const std::optional<LibraryContents> library = library_contents(bytes);
    if (library && !library->words.empty()) return library->words;
    return {std::string(library ? kNativeWord : native_word) + absolute(path).string()};
}

CommandWords list_of(const CompilerCommand& command) {
    CommandWords list;
    for (const std::string& source : command.sources) {
        list.insert(list.end(), command.options.begin(), command.options.end());
        list.push_back(fs::absolute(source));
    }
    if (command.sources.empty()) list = command.options;
    for (const std::string& word : command.linked) {
        const bool by_name = word.starts_with("-l");
        const fs::path path = by_name ? find_library(word.substr(2), command.library_folders) : fs::path(word);
        if (!path.empty())
            std::ranges::copy(words_of_linked(path, by_name ? kSystemWord : kNativeWord), std::back_inserter(list));
    }
    return list;
}

/// For dav-2201, and for the older spelling dav-c220-vec.
std::string family_for(const std::string& architecture) {
    for (const Generation& generation : generations()) {
        if (architecture == fmt::format("dav-{}", generation.names.npu_arch) ||
            (architecture + "-").starts_with(fmt::format("dav-{}-", to_lower(generation.names.core))))
            return generation.names.soc;
    }
    throw Error(Code::Unsupported, fmt::format("no chip of the architecture {} is simulated", architecture), {},
                "for the 910B, give -DCMAKE_ASC_ARCHITECTURES=dav-2201");
}

void choose_chip(const CommandWords& list, RunRequest& request) {
    std::string family;
    std::string chip;
    for (const std::string& word : list) {
        const std::string value = word.substr(word.find('=') + 1);
        if (value.empty()) continue;
        if (word.starts_with("--npu-arch=") || word.starts_with("--cce-aicore-arch=")) family = family_for(value);
        if (word.starts_with("--npu-soc=")) chip = value;
    }
    // The architecture wins, as with the vendor's compiler, but a chip of that family says more.
    if (!family.empty() && !to_lower(chip).starts_with(to_lower(family))) chip = family;
    if (!chip.empty()) request.overrides.push_back(literal_override("chip", chip));
}

void add_new_path(std::vector<fs::path>& paths, const fs::path& path) {
    if (std::ranges::count(paths, path) == 0) paths.push_back(path);
}

RunRequest request_of_list(const CommandWords& list) {
    RunRequest request{.program = Program{}};
    choose_chip(list, request);
    CompileOptions all;
    OptionList options{.folder = fs::current_path()};
    for (const std::string& word : list) {
        if (word.starts_with(kProjectWord)) add_new_path(request.program->projects, word.substr(kProjectWord.size()));
        if (word.starts_with('-') || word.empty()) {
            options.words.push_back(word == "--run-mode=cpu" ? "-DASCENDC_CPU_DEBUG" : word);
            continue;
        }
        add_new_path(request.program->sources, word);
        const std::map<std::string, std::string> before = all.defines;
        all.add(options);
        for (const auto& [name, text] : before) {
            if (!all.defines.contains(name) || all.defines[name] == text) continue;
            throw Error(Code::Unsupported, fmt::format("the program's sources have different values for {}", name),
                        {{word}}, "ascsim compiles all sources of a program with the same macros");
        }
        if (!options.sync_choice().value_or(SyncChoice{}).on) request.overrides.push_back({"auto_sync", "false"});
        options.words.clear();
    }
    if (!all.forced_includes.empty()) throw Error(Code::Unsupported, "-include is not supported for a program");
    for (const auto& [name, text] : all.defines)
        request.overrides.push_back(literal_override("defines." + name, escape_dollars(text)));
    request.include_dirs = all.include_dirs;
    return request;
}

}  // namespace

void run_compiler_command(const std::vector<std::string>& words) {
    const CompilerCommand command = parse_command(words);
    CommandWords list = list_of(command);
    if (command.only_lists && !command.shared) {
        if (is_source_file(command.out))
            throw Error(Code::InvalidInput,
                        fmt::format("the object would replace the source {}", command.out.string()));
        list.emplace(list.begin(), kListOpening);
        return write_atomically(command.out, join(list, std::string(1, '\0')));
    }

    RunRequest request = request_of_list(list);
    if (request.program->sources.empty() && (!command.shared || request.program->projects.empty()))
        throw Error(Code::InvalidInput, "there are no sources to compile");
    LibraryLinks links{.own_words = list};
    for (const std::string& word : list) {
        const std::string path = word.substr(word.find('=') + 1);
        if (word.starts_with(kNativeWord) || word.starts_with(kSystemWord)) add_new_path(links.native, path);
        if (word.starts_with(kNativeWord) && !command.shared) {
            throw Error(Code::Unsupported, fmt::format("a program cannot link the native library or object {}", path),
                        {}, "add its sources to the program's target");
        }
    }
    if (command.shared) return build_library(request, {}, command.out, links);
    request.file = request.program->sources.front();
    build_program(request, {}, command.out);
}

}  // namespace ascsim
