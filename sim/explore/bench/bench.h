// Judges runs against a baseline, and reports them as a table and as JUnit XML.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/explore/bench/baseline.h"
#include "sim/explore/measurement.h"
#include "sim/report/style.h"

namespace ascsim {

struct BenchRules {
    /// How much longer than the baseline a case may take, as a share of it.
    double tolerance = 0;
    /// When the baseline is being recorded, a case may be new, slower, on another chip or of another model.
    bool recording = false;
};

struct BenchCase {
    enum class Change : std::uint8_t { Same, Faster, Slower, New, OtherChip, OtherModel, Broken };

    std::string name;
    std::optional<BaselineCase> before;
    Measurement now;
    /// What --update records.
    BaselineCase record;
    /// What the check of the outputs found, in a few words.
    std::string values;
    std::vector<std::string> caveats;
    Change change = Change::Same;
    /// The run's own, and then what the baseline holds against it.
    std::vector<Diagnostic> diagnostics;
    Status status = Status::Ok;
};

BenchCase judge_case(const std::string& name, const std::filesystem::path& run_file, const RunResult& result,
                     const Baseline& baseline, const BenchRules& rules);

/// With closing lines that count the cases, name those of the baseline that were not run, and give the caveats.
std::string bench_table(const std::vector<BenchCase>& cases, const Baseline& baseline, const Style& style);
std::string bench_junit(const std::vector<BenchCase>& cases);

}  // namespace ascsim
