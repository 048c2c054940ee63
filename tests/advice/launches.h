// Launches the kernels of tests/cases/advice/ from a short list of settings.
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

/// An entry's arguments, with their defaults.
inline std::string arguments_of(const std::string& entry) {
    const std::map<std::string, std::string> arguments{
        {"queued", "length=0 tile=0 buffers=1 rounds=1 bypass=0 extra=0 y_gap=0 z_gap=0"},
        {"flagged", "length=0 tile=0 buffers=1 barriers=0"},
        {"rows", "count=0 width=0 pitch=0 height=0 strided=0"},
        {"rereads", "length=0 tile=0 passes=1 parts=1 shared=0 stagger=0"},
        {"columns", "stride=0 rounds=0"},
        {"stream", "length=0 tile=0 room=0 wide=0 inputs=1 doubled=0 rounds=1 work=0 unit=256 extra=0 lag=0 bypass=0"},
        {"serial", "length=0 form=0"},
        {"reusing", "length=0 form=0 buffers=1"},
        {"handing_over", "length=0 barrier=1"},
        {"pooled", "length=0"},
        {"wrapped", "length=0"},
        {"in_registers", "length=0 rounds=1 fused=0 sums=0"},
        {"locked", "length=0 tile=0 buffers=1 threads=0"},
        {"by_threads", "length=0"},
        {"two_loops", "first=0 second=0 barrier=1"},
        {"fenced", "length=0 tile=0 sides=1 rounds=1 shape=0 barriers=31 orders=0"},
        {"phased",
         "tiles=0 tile=0 buffers=1 rounds=1 exact=0 carry=0 alone=0 table=0 meets=0 gathers=0 later=0 extra=0"}};
    return arguments.at(entry);
}

/// The settings are the entry's arguments, `blocks`, `length` (which also sizes the tensors), `l2` and `auto_sync`.
/// With `wide` the tensors hold floats, with `random` x is not zero, and with `fills` the kernel has to write all of z.
inline Finished launch_advice_kernel(const Scratch& scratch, const std::string& entry, const std::string& text,
                                     std::vector<std::string> options = {"--no-trace"}) {
    std::map<std::string, std::string> settings = settings_in(arguments_of(entry) + " length=4096 " + text);
    const bool on_950 = entry == "in_registers" || entry == "locked" || entry == "by_threads";
    const std::filesystem::path source = on_950 ? advice_kernels().replace_filename("functions.cpp") : advice_kernels();
    std::string run = "kernel: " + source.string() + "\nentry: " + entry + "\nblock_dim: " + settings["blocks"];
    if (on_950) run += "\nchip: ascend950";
    if (settings["auto_sync"] == "0") run += "\nauto_sync: false";
    run += "\nargs:\n";
    for (const auto& [name, unused] : settings_in(arguments_of(entry)))
        run += "  " + name + ": " + settings[name] + "\n";
    const std::string type = std::string("{dtype: ") + (settings["wide"] == "1" ? "float" : "half") + ", shape: [" +
                             settings["length"] + "]";
    run += "tensors:\n  x: " + type + ", init: " + (settings["random"] == "1" ? "random" : "zeros") +
           "}\n  y: " + type + ", init: zeros, output: true}\n  z: " + type +
           (settings["fills"] == "1" ? "" : ", init: zeros") + ", output: true}\n";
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

/// The marker in the comment `// @marker` that ends a location's line, or nothing.
inline std::string marker_at(const nlohmann::json& location) {
    std::istringstream source(contents_of(advice_kernels().parent_path() / location.at("file").get<std::string>()));
    std::string line;
    for (int number = 0; number < location.at("line"); ++number) std::getline(source, line);
    const std::size_t marker = line.find("// @");
    return marker == std::string::npos ? "" : line.substr(marker + 4);
}

}  // namespace ascsim::test
