#include "sim/explore/experiment.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <set>
#include <utility>

#include "sim/config/chip_file.h"
#include "sim/explore/progress.h"
#include "sim/run/kernel_run.h"
#include "sim/run/source_files.h"

namespace ascsim {
namespace {

class Digest {
public:
    void add(std::string_view bytes) { value_ = XXH64(bytes.data(), bytes.size(), value_); }

    void add_file(const std::filesystem::path& file) {
        if (std::error_code ignored; !is_regular_file(file, ignored) || !files_.insert(file).second) return;
        std::ifstream stream(file, std::ios::binary);
        std::string chunk(std::size_t{1} << 16, 0);
        while (stream.read(chunk.data(), std::ssize(chunk)).gcount() > 0) {
            add({chunk.data(), static_cast<std::size_t>(stream.gcount())});
        }
    }

    void add_inputs_of(const RunSpec& run) {
        if (kernels_.insert(run.kernel).second) {
            std::vector<std::filesystem::path> sources = run.host_sources;
            sources.push_back(run.kernel);
            for (const std::filesystem::path& file : files_reached_from(sources, run.include_dirs)) add_file(file);
        }
        if (chips_.insert(run.chip).second) add(format_chip_file(run.chip));
        add_file(run.reference);
        for (const TensorSpec* tensor : run.all_tensors()) {
            add_file(tensor->file);
            add_file(tensor->expect);
        }
    }

    std::string text() const { return fmt::format("{:016x}", value_); }

private:
    std::uint64_t value_ = 0;
    std::set<std::filesystem::path> files_;
    std::set<std::filesystem::path> kernels_;
    std::set<std::string> chips_;
};

/// A few points that have, between them, the first values of every axis and the last. Keys that name files have few.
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

std::optional<Diagnostic> loading_error(const RunRequest& request) {
    try {
        load_chip(request.load());
        return std::nullopt;
    } catch (const Error& error) {
        return error.diagnostic;
    }
}

}  // namespace

Job Experiment::job(const Settings& settings, std::function<void(const Measurement&)> finished) const {
    return {[changed = request.with(settings), how = options] { return simulate(changed, how); },
            [finished = std::move(finished)](const RunResult& result) { finished(measure(result)); }};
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
        for (Diagnostic& diagnostic : simulate(request.with(settings), options).diagnostics) {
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
    digest.add(fmt::format("{} {} {} {}", ASCSIM_VERSION, options.checks, options.timing_only, options.optimise));
    digest.add_file(request.file);
    digest.add(settings_text(request.overrides));
    for (const Axis& axis : grid.axes()) {
        digest.add(axis.key);
        for (const std::string& value : axis.values) digest.add(value);
    }
    for (const Settings& settings : sample_of(grid)) {
        try {
            digest.add_inputs_of(request.with(settings).load());
        } catch (const Error&) {
            digest.add("a point that does not load");
        }
    }
    return digest.text();
}

}  // namespace ascsim
