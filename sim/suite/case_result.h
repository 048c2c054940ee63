// What became of each case of a project. It crosses from a worker's process to the command's.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/report/result.h"

namespace ascsim {

class Archive;

enum class CaseVerdict : std::uint8_t {
    /// Its run file is ready.
    Planned,
    /// It ran without an error, and its values are right.
    Passed,
    /// It ran without an error, but no output could be compared with anything.
    Unchecked,
    Failed,
    /// It failed in a way that its own inputs may have caused.
    Inconclusive,
    Skipped,
    /// It could not be read, built or simulated.
    Error,
};

struct CaseResult {
    /// Empty for the project as a whole.
    std::string name;
    Location where;
    CaseVerdict verdict = CaseVerdict::Planned;
    /// One line about the verdict. Before the run: why the values will not be checked, if they will not.
    std::string reason;
    /// Why a failure need not be the kernel's fault. Empty if it would be.
    std::string doubt;
    /// How an output's shape in the case differs from the inferred one, with which it runs.
    std::string shape_difference;
    /// The first input: half [8, 128].
    std::string input;
    std::string run_file;
    /// The outputs of 8-bit or 4-bit integers that are rounded from floating inputs.
    std::vector<std::string> quantised;
    bool has_reference = false;
    std::vector<Diagnostic> diagnostics;
    Status status = Status::Ok;
};

struct ProjectResult {
    /// As the user would write it.
    std::string name;
    std::vector<CaseResult> cases;
    /// Sentences about the cases that were left out.
    std::vector<std::string> notes;
};

void archive_members(Archive& archive, CaseResult& one);
void archive_members(Archive& archive, ProjectResult& one);

/// Gives a planned case its verdict. With `strict`, the command also fails for an inconclusive case, for one that
/// its reference leaves unchecked, and for one with a shape difference.
void judge_run(CaseResult& planned, const RunResult& run, bool strict);

}  // namespace ascsim
