// Makes runs of an operator project: of a case that it ships, or of the best call that can be found.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/host/operator/process/host_reply.h"
#include "sim/init/draft.h"
#include "sim/init/guess.h"
#include "sim/shipped/shipped_case.h"

namespace ascsim {

struct CaseRun {
    /// YAML with absolute paths, and with all the request's settings.
    std::string run_file;
    /// Whether a shape, an attribute without a default or the values of an index had to be guessed.
    bool guessed = false;
    /// Why the operator's host code does not accept the run.
    std::optional<Diagnostic> refusal;
    /// How an output's shape in the case differs from the one that the operator infers. Empty if none does.
    std::string shape_difference;
    /// The same run, without the project's path and the request's settings.
    RunFileDraft draft;
    /// Sentences about where the call comes from, and about those that failed before it.
    std::vector<std::string> notes;
    /// By the output's name: its shape, or those of its members. The run file leaves out the ones that are inferred.
    std::map<std::string, std::vector<std::vector<std::int64_t>>> output_shapes;
};

class OperatorGuesser {
public:
    /// Builds the host code. Throws Error, as the others do.
    explicit OperatorGuesser(const GuessRequest& request);
    ~OperatorGuesser();

    const OperatorOutline& outline() const;
    const ChipSpec& chip() const;

    /// Keeps to all that the case states, and launches nothing.
    CaseRun run_for(const ShippedCase& shipped);
    /// Launches the calls that the host code accepts, shipped ones first, until one runs.
    CaseRun best_run();

private:
    class Work;
    std::unique_ptr<Work> work_;
};

}  // namespace ascsim
