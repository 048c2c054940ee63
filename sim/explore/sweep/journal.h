// sweep.journal: a sweep's results as they arrive, one JSON object a line. A sweep resumes from it, and merge reads it.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "sim/explore/experiment.h"

namespace ascsim {

/// The smallest size found at which --edges meets one kind of failure.
struct ShrunkFailure {
    std::string cause;
    std::int64_t size = 0;
    std::string problem;
    /// A shell command that shows it.
    std::string command;
};

struct SweepRecord {
    std::string fingerprint;
    Grid grid;
    /// Whether the last axis holds the sizes of --edges.
    bool has_edges = false;
    Shard shard;
    Measurements rows;
    std::vector<ShrunkFailure> failures;
    bool finished = false;
    std::string host_fingerprint;
    /// The option that left checks out, if one did.
    std::string shortcut;
    /// What the rows depend on.
    std::vector<KnownInput> inputs;
};

/// Nothing if the folder has no journal, or one whose first line is damaged or of another version. It reads as far as
/// the lines are whole.
std::optional<SweepRecord> read_journal(const std::filesystem::path& folder);

class Journal {
public:
    /// Starts the file anew with what the record holds so far. Throws if the file is not a journal.
    Journal(const std::filesystem::path& folder, const SweepRecord& record);
    ~Journal();
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;

    /// `inputs` are those that the journal lacks so far.
    void add(PointNumber point, const Measurement& row, const std::vector<KnownInput>& inputs);
    void finish(const std::vector<ShrunkFailure>& failures);

private:
    void append(const std::string& lines);

    std::filesystem::path file_;
    int descriptor_ = -1;
};

}  // namespace ascsim
