#include "tests/support/modes.h"

#include <nlohmann/json.hpp>
#include <utility>

#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

void add_saving(const YAML::Node& tensor, const std::string& path, std::vector<std::string>& options) {
    for (std::size_t i = 0; tensor.IsSequence() && i < tensor.size(); ++i)
        add_saving(tensor[i], path + "." + std::to_string(i), options);
    if (!tensor.IsMap() || tensor["save"] || !(tensor["output"] || tensor["formula"] || tensor["expect"])) return;
    options.insert(options.end(), {"--set", "tensors." + path + ".save=" + path + ".bin"});
}

std::vector<std::pair<std::int64_t, bool>> cycles_and_ends(const nlohmann::json& summary) {
    std::vector<std::pair<std::int64_t, bool>> launches;
    for (const nlohmann::json& launch : summary.at("launches"))
        launches.emplace_back(launch.at("cycles").get<std::int64_t>(), launch.at("completed").get<bool>());
    return launches;
}

/// What the code under test printed, which comes before the report.
std::string printed_by(const Finished& run, const nlohmann::json& summary) {
    const auto kernel = summary.at("launches").at(0).at("kernel").get<std::string>();
    return run.out.substr(0, run.out.find(kernel + " on " + summary.at("chip").get<std::string>()));
}

}  // namespace

std::vector<std::string> options_saving_outputs(const YAML::Node& run_file) {
    std::vector<std::string> options;
    if (const YAML::Node tensors = run_file["tensors"]; tensors && tensors.IsMap()) {
        for (const auto& tensor : tensors) add_saving(tensor.second, tensor.first.Scalar(), options);
    }
    return options;
}

void check_same_results(const Finished& first, const Finished& second, bool saves_all) {
    INFO(second.out << second.err);
    const nlohmann::json summary = first.summary();
    REQUIRE(nlohmann::json(cycles_and_ends(second.summary())).dump() ==
            nlohmann::json(cycles_and_ends(summary)).dump());
    CHECK(printed_by(second, summary) == printed_by(first, summary));
    for (const auto& saved : std::filesystem::directory_iterator(first.output_folder)) {
        if (saved.path().extension() != ".bin" && saved.path().extension() != ".npy") continue;
        const std::filesystem::path again = second.output_folder / saved.path().filename();
        if (!saves_all && !exists(again)) continue;
        INFO(again.filename().string());
        const bool same_bytes = exists(again) && contents_of(again) == contents_of(saved.path());
        CHECK(same_bytes);
    }
}

void check_every_mode(const Finished& first, const Rerun& rerun) {
    const nlohmann::json summary = first.summary();
    // Where a time limit ends a run depends on the host.
    if (summary.at("launches").empty() || summary.at("status") == "limit") return;
    for (const std::string mode : {"--no-checks", "--timing-only"}) {
        INFO("again with " << mode);
        const Scratch out;
        check_same_results(first, rerun({mode, "--no-trace", "-o", out.path()}), mode == "--no-checks");
    }
}

}  // namespace ascsim::test
