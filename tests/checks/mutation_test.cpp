// Deletes each flag, barrier, EnQue and FreeTensor of the example kernels in turn. Every mutant must be reported, or be
// shown by the slow checker to be still in order.
#include <cstdlib>
#include <sstream>

#include "sim/driver/simulate.h"
#include "sim/runtime/runtime_listener.h"
#include "tests/checks/program.h"
#include "tests/support/catch.h"
#include "tests/support/folders.h"

namespace ascsim::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* kMutantVariable = "ASCSIM_TEST_MUTANT";

bool is_mutable(const std::string& line) {
    const auto calls = [&](const char* name) { return line.find(name) != std::string::npos; };
    return line.ends_with(";") && !calls("=") && !calls("//") && !calls("for (") &&
           std::ranges::any_of(std::array{"EnQue", "FreeTensor", "SetFlag<", "WaitFlag", "PipeBarrier<", "SyncAll"},
                               calls);
}

/// Copies a kernel's folder so that the environment can switch off any one such statement, and one compile serves every
/// mutant. Gives the statements.
std::vector<std::string> make_mutable(const fs::path& folder, const Scratch& copy) {
    std::vector<std::string> statements;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        if (!entry.is_regular_file()) continue;
        std::istringstream source(contents_of(entry));
        std::string text = "#include <stdlib.h>\n";
        for (std::string line; std::getline(source, line); text += line + "\n") {
            if (!is_mutable(line)) continue;
            statements.push_back(line);
            text += std::string("if (atoi(getenv(\"") + kMutantVariable +
                    "\")) != " + std::to_string(statements.size()) + ")";
        }
        copy.write(folder.filename() / entry.path().lexically_relative(folder), text);
    }
    return statements;
}

/// Listens in the simulating process, and leaves the slow checker's verdict in a file.
class SlowWitness final : public RuntimeListener {
public:
    SlowWitness(const Scratch& folder, bool auto_sync) : folder_(folder) { program_.auto_sync = auto_sync; }

    void issued(CoreId core, const Command& command) override {
        Op op{command.kind, command.pipe, command.flag, command.cross_core, {}, ++numbered_};
        if (command.kind == CommandKind::Instruction) op.accesses = command.instruction->footprint;
        for (Access& access : op.accesses) access = command.placed(access);
        program_.cores.resize(std::max(program_.cores.size(), index_of(core) + 1));
        program_.cores[index_of(core)].push_back(std::move(op));
    }
    void launch_finished(const LaunchEnd& /*event*/) override {
        folder_.write("verdict", races_by_graph(program_).empty() ? "ordered" : "racy");
    }

private:
    const Scratch& folder_;
    Program program_;
    int numbered_ = 0;
};

struct Tally {
    int reported = 0;
    int still_ordered = 0;
};

Tally try_mutants(const std::string& example, std::vector<Override> overrides) {
    const fs::path run_file = source_folder() / "configs" / (example + ".yaml");
    const fs::path kernel = fs::canonical(load_run_file(run_file).kernel);
    const fs::path folder = is_directory(kernel) ? kernel : kernel.parent_path();
    const Scratch copy;
    const std::vector<std::string> statements = make_mutable(folder, copy);
    overrides.push_back({"kernel", copy / kernel.lexically_relative(folder.parent_path())});
    // The chip has no getenv.
    overrides.push_back({"suppress", "[{code: not-on-device}]"});
    const RunSpec run = load_run_file(run_file, overrides);

    Tally tally;
    for (std::size_t mutant = 0; mutant <= statements.size(); ++mutant) {
        INFO(example << " without " << (mutant == 0 ? "any change" : statements[mutant - 1]));
        setenv(kMutantVariable, std::to_string(mutant).c_str(), 1);
        copy.write("verdict", "none");
        SlowWitness witness(copy, run.auto_sync);
        const RunResult result = simulate(run, {.quiet = true, .listener = &witness});
        INFO((result.diagnostics.empty() ? "" : result.diagnostics.front().message));
        const std::string verdict = copy.read("verdict");
        if (mutant == 0) REQUIRE(result.diagnostics.empty());
        if (result.diagnostics.empty()) {
            CHECK(verdict == "ordered");
            tally.still_ordered += mutant == 0 ? 0 : 1;
            continue;
        }
        REQUIRE(result.status <= Status::Failed);
        ++tally.reported;
        const auto is_race = [](const Diagnostic& each) { return each.code == Code::Race; };
        if (std::ranges::any_of(result.diagnostics, is_race)) CHECK(verdict == "racy");
    }
    return tally;
}

}  // namespace

TEST_CASE("every mutant of Add is reported", "[checks]") {
    const Tally tally = try_mutants("add", {{"block_dim", "2"}, {"params.N", "2048"}});
    CHECK(tally.reported == 6);
    CHECK(tally.still_ordered == 0);
}

TEST_CASE("every mutant of the operator project is reported", "[checks]") {
    const Tally tally = try_mutants(
        "scale_add", {{"params.N", "200000"}, {"chip.cores.vector.count", "2"}, {"chip.cores.cube.count", "1"}});
    CHECK(tally.reported >= 6);
}

TEST_CASE("every mutant of the other examples is reported or still in order", "[checks]") {
    struct Example {
        std::string name;
        std::vector<Override> small;
        int enques;
    };
    const Example example = GENERATE(
        Example{"softmax", {{"block_dim", "1"}, {"params.ROWS", "3"}, {"tiling.rowsPerTile", "1"}}, 2},
        Example{"rms_norm", {{"block_dim", "1"}, {"params.ROWS", "3"}, {"tiling.rowsPerTile", "1"}}, 2},
        Example{"relu_program", {{"block_dim", "1"}, {"params.N", "16384"}}, 2},
        Example{"total", {{"block_dim", "2"}, {"params.N", "30000"}}, 2},
        Example{"matmul", {{"block_dim", "1"}, {"params.M", "32"}, {"params.N", "32"}, {"params.K", "1024"}}, 4},
        Example{
            "five_stage_matmul", {{"block_dim", "1"}, {"params.M", "128"}, {"params.N", "64"}, {"params.K", "64"}}, 6});
    // Without an EnQue, the DeQue that follows always finds its queue empty.
    CHECK(try_mutants(example.name, example.small).reported >= example.enques);
}

TEST_CASE("a vector barrier may go only where auto-sync replaces it", "[checks]") {
    std::vector<Override> small{{"block_dim", "2"}, {"params.N", "32768"}};
    const Tally with = try_mutants("polynomial", small);
    CHECK(with.reported == 4);
    CHECK(with.still_ordered == 3);

    small.push_back({"auto_sync", "false"});
    CHECK(try_mutants("polynomial", small).reported == 7);
}

}  // namespace ascsim::test
