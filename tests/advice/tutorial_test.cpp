// Runs the commands of the pages that tune a kernel.
#include <limits>

#include "tests/advice/launches.h"

namespace ascsim::test {
namespace {

struct TutorialStep {
    std::vector<std::string> arguments;
    /// Such as `advice[vectorise]`, as the page shows them below the command.
    std::vector<std::string> advice;

    bool operator==(const TutorialStep&) const = default;
};

std::vector<TutorialStep> tutorial_steps(const std::string& name) {
    std::vector<TutorialStep> steps;
    std::istringstream page(contents_of(source_folder() / "docs" / name));
    for (std::string line; std::getline(page, line);) {
        const std::string prompt = "$ ascsim ";
        const std::size_t advice = line.find("advice[");
        if (line.starts_with(prompt)) {
            std::istringstream words(line.substr(prompt.size()));
            steps.emplace_back();
            for (std::string word; words >> word;) steps.back().arguments.push_back(word);
        } else if (advice != std::string::npos && !steps.empty()) {
            steps.back().advice.push_back(line.substr(advice, line.find(']', advice) + 1 - advice));
        }
    }
    return steps;
}

/// The commands work, give the advice shown, and get faster with each step.
void follow_page(const std::string& name) {
    const Scratch scratch;
    for (const char* folder : {"configs", "kernels"})
        std::filesystem::create_directory_symlink(source_folder() / folder, scratch / folder);
    const std::vector<TutorialStep> steps = tutorial_steps(name);
    REQUIRE(steps.size() >= 5);
    double last_us = std::numeric_limits<double>::max();
    for (const TutorialStep& step : steps) {
        const Finished run = run_ascsim(step.arguments, scratch.path());
        INFO(step.arguments.back() << "\n" << run.out << run.err);
        REQUIRE(run.exit_code == 0);
        for (const std::string& advice : step.advice) CHECK_THAT(run.out, ContainsSubstring(advice));
        if (step.arguments.front() != "run") continue;
        const double duration_us = run.summary().at("launches").at(0).at("duration_us");
        CHECK(duration_us <= last_us);
        last_us = duration_us;
    }
}

TEST_CASE("the tutorial can be followed", "[advice]") { follow_page("tutorial.md"); }

TEST_CASE("the Chinese tutorial has the same commands and advice", "[advice]") {
    CHECK(tutorial_steps("tutorial.zh-CN.md") == tutorial_steps("tutorial.md"));
    follow_page("tutorial.zh-CN.md");
}

TEST_CASE("the page on FlashAttention can be followed", "[advice]") { follow_page("attention.md"); }

}  // namespace
}  // namespace ascsim::test
