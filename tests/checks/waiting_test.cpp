// The verdict on a handover between cores does not depend on which core comes first. Each kernel of
// tests/cases/waiting says in its name what is right for it, and runs in seeded orders.
#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <random>
#include <regex>

#include "tests/support/catch.h"
#include "tests/support/command.h"

namespace ascsim::test {
namespace {

/// Expects the severity from every run of each kernel whose name has the prefix. Empty for no diagnostic.
void expect_in_any_order(const std::string& prefix, const std::string& severity) {
    const std::filesystem::path folder = source_folder() / "tests/cases/waiting";
    const std::string source = contents_of(folder / "kernels.cpp");
    const std::regex named("\\((" + prefix + "\\w+)");
    const Scratch scratch;
    std::mt19937 random(1);
    int kernels = 0;
    for (std::sregex_iterator each(source.begin(), source.end(), named), end; each != end; ++each, ++kernels) {
        for (int late = 0; late < 4; ++late) {
            const std::vector<std::string> settings{
                "entry=" + each->str(1), fmt::format("params.BLOCKS={}", 3 + random() % 6),
                fmt::format("args.late={}", late), fmt::format("args.pauses={}", late == 3 ? 0 : 4 + random() % 20)};
            std::vector<std::string> command{"run", folder / "run.yaml", "--no-trace"};
            for (const std::string& setting : settings) command.insert(command.end(), {"--set", setting});
            const Finished run = run_ascsim(command, scratch.path());
            CAPTURE(settings, run.err);
            const nlohmann::json diagnostics = run.summary()["diagnostics"];
            CHECK(run.exit_code == (severity == "error" ? 1 : 0));
            CHECK(diagnostics.empty() == severity.empty());
            for (const nlohmann::json& diagnostic : diagnostics) CHECK(diagnostic["code"] == "gm-race");
        }
    }
    CHECK(kernels > 1);
}

}  // namespace

TEST_CASE("a core that waits on a flag word is ordered, whichever comes first", "[checks][waiting]") {
    expect_in_any_order("waits_", "");
}

TEST_CASE("a core that does not wait races, whichever comes first", "[checks][waiting]") {
    expect_in_any_order("races_", "error");
}

TEST_CASE("a race that cannot change a result is a warning, whichever core comes first", "[checks][waiting]") {
    expect_in_any_order("warns_", "warning");
}

}  // namespace ascsim::test
