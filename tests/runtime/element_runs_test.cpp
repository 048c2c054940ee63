// Taking a loop's GetValue and SetValue calls as runs changes no value, no cycle, no line's time and no finding.
#include <fmt/core.h>
#include <sys/mman.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sim/driver/simulate.h"
#include "sim/report/formats/summary.h"
#include "sim/runtime/runtime_listener.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

/// It counts in memory that the simulating process shares.
class RunWitness final : public RuntimeListener {
public:
    explicit RunWitness(bool allows) : allows_(allows) {}
    ~RunWitness() override { munmap(in_runs_, sizeof *in_runs_); }

    bool allows_run(const ScalarAccess& /*window*/) override { return allows_; }
    void elements_accessed(const ElementRun& run) override { *in_runs_ += run.count; }
    std::int64_t accesses_in_runs() const { return *in_runs_; }

private:
    bool allows_;
    std::int64_t* in_runs_ = static_cast<std::int64_t*>(
        mmap(nullptr, sizeof(std::int64_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0));
};

struct ElementLoop {
    int pattern;
    bool in_ub;
    const char* finding;
    /// Of 12,288 or more.
    std::int64_t least_in_runs;
    bool auto_sync = true;
};

/// Lines with equal shares of the critical path may come in any order.
nlohmann::json sorted_summary(const RunResult& result) {
    nlohmann::json summary = nlohmann::json::parse(summary_json(result));
    nlohmann::json& path = summary["launches"][0]["critical_path"];
    if (path.contains("lines")) std::sort(path["lines"].begin(), path["lines"].end());
    return summary;
}

}  // namespace

TEST_CASE("runs of scalar accesses give what single accesses give", "[scalar]") {
    const ElementLoop loop = GENERATE(values<ElementLoop>({{0, false, "", 9000},
                                                           {1, false, "", 0},
                                                           {2, false, "", 8000},
                                                           {3, true, "", 12000},
                                                           {3, true, "", 12000, false},
                                                           {4, true, "", 3000},
                                                           {5, true, "", 0},
                                                           {10, false, "gm-out-of-bounds", 9000},
                                                           {11, false, "kernel-crash", 20},
                                                           {12, false, "gm-race", 9000},
                                                           {13, true, "race", 9000, false},
                                                           {14, true, "local-out-of-bounds", 1000},
                                                           {15, true, "uninit-reaches-gm", 6000}}));
    INFO("pattern " << loop.pattern << ", auto_sync " << loop.auto_sync);
    const Scratch scratch;
    const RunRequest request{scratch.write(
        "run.yaml",
        fmt::format("kernel: '{}'\nblock_dim: 2\nauto_sync: {}\nargs: {{pattern: {}, in_ub: {:d}}}\ntensors:\n"
                    "  x: {{dtype: float, shape: [4200], init: random}}\n"
                    "  narrow: {{dtype: half, shape: [4200], init: random}}\n"
                    "  z: {{dtype: float, shape: [4096], output: true}}\n",
                    (source_folder() / "tests/cases/scalar/runs.cpp").string(), loop.auto_sync, loop.pattern,
                    loop.in_ub))};
    // Only the check of the outputs finds uninitialised data in them.
    const bool digests = std::string_view(loop.finding) != "uninit-reaches-gm";
    RunWitness refuses(false);
    RunWitness allows(true);
    RunResult single = simulate(request, {.listener = &refuses, .digest_tensors = digests});
    RunResult runs = simulate(request, {.listener = &allows, .digest_tensors = digests});

    CHECK(refuses.accesses_in_runs() == 0);
    CHECK(allows.accesses_in_runs() >= loop.least_in_runs);
    CHECK(single.tensor_digest == runs.tensor_digest);
    std::string findings;
    for (RunResult* result : {&single, &runs}) {
        for (Diagnostic& each : result->diagnostics) {
            findings += name_of(each.code);
            // A race counts once for a run, and is shown on all its bytes.
            if (each.code != Code::Race && each.code != Code::GmRace) continue;
            each.count = 1;
            each.message.clear();
        }
    }
    CHECK_THAT(findings, ContainsSubstring(loop.finding));
    CHECK(findings.empty() == std::string_view(loop.finding).empty());
    CHECK(nlohmann::json::diff(sorted_summary(single), sorted_summary(runs)).dump() == "[]");
}

}  // namespace ascsim::test
