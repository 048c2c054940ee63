#include "sim/driver/compiler_words.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/arch/lookup.h"
#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/driver/run_inputs.h"
#include "sim/host/operator/build_files/compile_options.h"

namespace ascsim {
namespace {

constexpr std::string_view kListOpening = "ascsim: sources and options";

/// With each list replaced by its words.
std::vector<std::string> expanded_words(const std::vector<std::string>& words) {
    std::vector<std::string> all;
    for (const std::string& word : words) {
        const std::filesystem::path extension = std::filesystem::path(word).extension();
        const bool is_linked = extension == ".o" || extension == ".a" || word.find(".so") != std::string::npos;
        std::error_code ignored;
        if (!is_linked || is_source_file(word) || !std::filesystem::is_regular_file(word, ignored)) {
            all.push_back(word);
            continue;
        }
        const std::vector<std::string> listed = split(read_file(word), '\0');
        if (listed.empty() || listed.front() != kListOpening) {
            throw Error(Code::Unsupported, fmt::format("ascsim cannot link the native library or object {}", word), {},
                        "add its sources to the program's target");
        }
        all.insert(all.end(), listed.begin() + 1, listed.end());
    }
    return all;
}

/// For --npu-arch=dav-2201.
std::string family_for(const std::string& architecture) {
    for (const Generation& generation : generations()) {
        if (architecture == fmt::format("dav-{}", generation.names.npu_arch)) return generation.names.soc;
    }
    throw Error(Code::Unsupported, fmt::format("no chip of the architecture {} is simulated", architecture), {},
                "for the 910B, give -DCMAKE_ASC_ARCHITECTURES=dav-2201");
}

}  // namespace

std::string list_of_words(const std::vector<std::string>& words) {
    std::vector<std::string> all = expanded_words(words);
    all.emplace(all.begin(), kListOpening);
    return join(all, std::string(1, '\0'));
}

RunRequest program_of_words(const std::vector<std::string>& words) {
    RunRequest request;
    Program program;
    CompileOptions all;
    // A source's options stand before it.
    OptionList options{.folder = std::filesystem::current_path()};
    for (const std::string& word : expanded_words(words)) {
        const std::string value = word.substr(word.find('=') + 1);
        if (word.starts_with("--npu-arch=")) request.overrides.push_back(literal_override("chip", family_for(value)));
        if (word.starts_with("--npu-soc=")) request.overrides.push_back(literal_override("chip", value));
        if (word.starts_with('-') || !is_source_file(word)) {
            options.words.push_back(word);
            continue;
        }
        if (std::ranges::count(program.sources, std::filesystem::path(word)) == 0) program.sources.emplace_back(word);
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
    if (program.sources.empty()) throw Error(Code::InvalidInput, "the program has no sources");
    if (!all.forced_includes.empty()) throw Error(Code::Unsupported, "-include is not supported for a program");
    for (const auto& [name, text] : all.defines)
        request.overrides.push_back(literal_override("defines." + name, escape_dollars(text)));
    request.file = program.sources.front();
    request.include_dirs = all.include_dirs;
    request.program = std::move(program);
    return request;
}

}  // namespace ascsim
