// Launches the kernels of tests/cases/advice/kernels.cpp from a short list of settings.
#pragma once

#include <map>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {

inline std::filesystem::path advice_kernels() { return source_folder() / "tests/cases/advice/kernels.cpp"; }

/// Of `name=value` words, the last of a name counts.
inline std::map<std::string, std::string> settings_in(const std::string& text) {
    std::map<std::string, std::string> settings;
    std::istringstream words(text);
    for (std::string word; words >> word;) settings[word.substr(0, word.find('='))] = word.substr(word.find('=') + 1);
    return settings;
}

/// The settings are the entry's arguments, `blocks`, `length` (which also sizes the tensors) and `l2`.
inline Finished launch_advice_kernel(const Scratch& scratch, const std::string& entry, const std::string& text,
                                     std::vector<std::string> options = {"--no-trace"}) {
    const std::map<std::string, std::string> arguments{
        {"queued", "length=0 tile=0 buffers=1 rounds=1 bypass=0 extra=0 y_gap=0 z_gap=0"},
        {"flagged", "length=0 tile=0 buffers=1 barriers=0"},
        {"rows", "count=0 width=0 pitch=0 height=0 strided=0"},
        {"rereads", "length=0 tile=0 passes=1 parts=1 shared=0 stagger=0"},
        {"columns", "stride=0 rounds=0"}};
    std::map<std::string, std::string> settings = settings_in(arguments.at(entry) + " length=4096 " + text);
    std::string run =
        "kernel: " + advice_kernels().string() + "\nentry: " + entry + "\nblock_dim: " + settings["blocks"];
    run += "\nargs:\n";
    for (const auto& [name, unused] : settings_in(arguments.at(entry)))
        run += "  " + name + ": " + settings[name] + "\n";
    run += "tensors:\n";
    for (const std::string name : {"x", "y", "z"})
        run += "  " + name + ": {dtype: half, shape: [" + settings["length"] + "], init: zeros}\n";
    if (settings.contains("l2")) options.insert(options.end(), {"--set", "chip.memory.l2_capacity=" + settings["l2"]});
    options.insert(options.begin(), {"run", scratch.write("run.yaml", run)});
    return run_ascsim(options, scratch.path());
}

/// The launch's part of summary.json. The run has to be free of errors.
inline nlohmann::json analysed(const std::string& entry, const std::string& settings,
                               const std::vector<std::string>& options = {"--no-trace"}) {
    const Scratch scratch;
    const Finished run = launch_advice_kernel(scratch, entry, settings, options);
    INFO(run.err);
    REQUIRE(run.exit_code == 0);
    return run.summary().at("launches").at(0);
}

/// Null if the launch has no advice of that rule.
inline nlohmann::json advice_of(const nlohmann::json& launch, const std::string& rule) {
    for (const nlohmann::json& advice : launch.at("advice")) {
        if (advice.at("rule") == rule) return advice;
    }
    return nullptr;
}

/// The number of the line that ends in the comment `// @marker`.
inline int marked_line(const std::string& marker) {
    std::istringstream source(contents_of(advice_kernels()));
    int number = 1;
    for (std::string line; std::getline(source, line); ++number) {
        if (line.ends_with("// @" + marker)) return number;
    }
    return 0;
}

}  // namespace ascsim::test
