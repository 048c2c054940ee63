#include "sim/explore/experiment.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "sim/base/files.h"
#include "sim/config/chip_file.h"
#include "sim/driver/run_inputs.h"
#include "sim/driver/simulate.h"
#include "sim/explore/progress.h"

namespace ascsim {
namespace {

class Digest {
public:
    void add(std::string_view bytes) { value_ = hash_of(value_.append(bytes)); }

    void add_file(const std::filesystem::path& file) {
        if (files_.insert(file).second) add(digest_of(file));
    }

    /// In any order, since a folder's differs among machines.
    void add_resources() {
        std::set<std::string> digests{digest_of(resource_dir() / "run_reference.py")};
        for (const auto& entry : std::filesystem::recursive_directory_iterator(resource_dir() / "include"))
            digests.insert(digest_of(entry.path()));
        for (const std::string& digest : digests) add(digest);
    }

    void add_inputs_of(const RunSpec& run) {
        note_inputs_of(run);
        if (kernels_.insert(run.kernel).second) {
            std::vector<std::filesystem::path> sources = run.host_sources;
            if (is_directory(run.kernel)) {
                sources.insert(sources.end(), {run.kernel / "op_host", run.kernel / "op_kernel"});
            } else {
                sources.push_back(run.kernel);
            }
            for (const std::filesystem::path& file : files_reached_from(sources, run.include_dirs)) add_file(file);
        }
        if (chips_.insert(run.chip).second) add(format_chip_file(run.chip));
        add_file(run.reference);
        for (const TensorSpec* tensor : run.all_tensors()) {
            add_file(tensor->file);
            add_file(tensor->expect);
        }
    }

    const std::string& text() const { return value_; }

private:
    std::string value_;
    std::set<std::filesystem::path> files_;
    std::set<std::filesystem::path> kernels_;
    std::set<std::string> chips_;
};

std::optional<Diagnostic> loading_error(const RunRequest& request) {
    try {
        load_chip(request.load());
        return std::nullopt;
    } catch (const Error& error) {
        return error.diagnostic;
    }
}

}  // namespace

std::vector<Settings> sample_of(const Grid& grid) {
    constexpr std::size_t kSampleSize = 32;
    std::set<PointNumber> points{grid.size() - 1};
    for (std::size_t i = 0; i < kSampleSize; ++i) {
        std::vector<std::size_t> positions;
        for (const Axis& axis : grid.axes()) positions.push_back(i % axis.values.size());
        points.insert(grid.point_at(positions));
        points.insert(grid.size() / kSampleSize * i);
    }
    std::vector<Settings> sample;
    sample.reserve(points.size());
    for (const PointNumber point : points) sample.push_back(grid.settings_of(point));
    return sample;
}

RunResult Experiment::run(const Settings& settings) const {
    RunResult result;
    inputs->add(inputs_read_by([&] { result = simulate(request.with(settings), options); }));
    return result;
}

Job Experiment::job(const Settings& settings, std::function<void(const Measurement&)> finished) const {
    return {[changed = request.with(settings), how = options] { return simulate(changed, how); },
            [watch = inputs, finished = std::move(finished)](const RunResult& result, const std::vector<Input>& read) {
                watch->add(read);
                finished(measure(result));
            }};
}

std::vector<Measurement> Experiment::measure_all(const std::vector<Settings>& points, const std::string& label) const {
    std::vector<Measurement> results(points.size());
    Progress progress(label, points.size());
    std::size_t started = 0;
    run_jobs(workers, [&]() -> std::optional<Job> {
        if (started == points.size()) return std::nullopt;
        const std::size_t position = started++;
        return job(points[position], [&, position](const Measurement& result) {
            results[position] = result;
            progress.advance();
        });
    });
    return results;
}

std::vector<Diagnostic> Experiment::typical_diagnostics(const Grid& grid, const Measurements& rows) const {
    std::set<std::vector<std::string>> seen;
    std::vector<Diagnostic> diagnostics;
    for (const auto& [point, row] : rows) {
        if (row.codes.empty() || !seen.insert(row.codes).second) continue;
        const Settings settings = grid.settings_of(point);
        for (Diagnostic& diagnostic : run(settings).diagnostics) {
            diagnostic.message += fmt::format(" (with {})", settings_text(settings));
            diagnostics.push_back(std::move(diagnostic));
        }
    }
    return diagnostics;
}

void Experiment::reject_if_hopeless(const Grid& grid) const {
    std::optional<Diagnostic> shared;
    for (const Settings& settings : sample_of(grid)) {
        const std::optional<Diagnostic> error = loading_error(request.with(settings));
        if (!error || (shared && shared->message != error->message)) return;
        shared = error;
    }
    if (shared && (grid.size() > 1 || loading_error(request))) throw Error(*shared);
}

std::string Experiment::fingerprint(const Grid& grid) const {
    Digest digest;
    digest.add(fmt::format("{} {} {} {} {}", program_digest(), options.checks, options.timing_only, options.optimise,
                           options.strict));
    digest.add_resources();
    digest.add(compiler_settings());
    digest.add_file(request.file);
    digest.add(settings_text(request.overrides));
    for (const std::string& argument : request.program.value_or(Program{}).arguments) digest.add(argument);
    for (const Axis& axis : grid.axes()) {
        digest.add(axis.key);
        for (const std::string& value : axis.values) digest.add(value);
    }
    inputs->add(inputs_read_by([&] {
        for (const Settings& settings : sample_of(grid)) {
            try {
                digest.add_inputs_of(request.with(settings).load());
            } catch (const Error&) {
                digest.add("a point that does not load");
            }
        }
    }));
    return digest.text();
}

std::string Experiment::host_fingerprint() const {
    std::string text = compiler_identity();
    for (const char* variable : {"ASCSIM_PYTHON", "PYTHONPATH", "PYTHONHOME", "VIRTUAL_ENV", "CONDA_PREFIX"}) {
        if (const char* value = std::getenv(variable)) text += fmt::format("\n{}={}", variable, value);
    }
    for (const std::filesystem::path& folder : request.include_dirs)
        text += "\n" + relative(folder, absolute(request.file).parent_path()).string();
    return hash_of(text);
}

}  // namespace ascsim
