#include "sim/data/output_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/files.h"
#include "sim/data/comparison.h"
#include "sim/data/data_file.h"
#include "sim/data/formula.h"
#include "sim/data/reference.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

/// What the tensor's own keys expect of it.
std::optional<Expectation> own_expectation(const RunSpec& run, const TensorSpec& tensor) {
    if (!tensor.formula.empty())
        return Expectation{formula_elements(run, tensor), "the formula", tensor.source.at("formula").where};
    if (tensor.expect.empty()) return std::nullopt;
    const DataFile file{tensor.expect, tensor.expect.filename(), tensor.source.at("expect")};
    return Expectation{open_data_file(file, tensor, DataUse::Expected), file.title, file.place.where};
}

double input_size_of(const RunSpec& run) {
    double largest = 0;
    std::array<double, kChunkElements> buffer;
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->contents == Contents::Uninit || !is_real(part_of(tensor->dtype))) continue;
        const Elements contents = split_into_parts(initial_contents(*tensor, run.seed));
        for_each_chunk(tensor->parts().elements(), kChunkElements, [&](std::int64_t first, std::int64_t count) {
            const std::span values(buffer.data(), static_cast<std::size_t>(count));
            read_doubles(contents, first, values);
            largest = std::max(largest, largest_finite(values));
        });
    }
    return largest > 0 ? std::min(largest, 1.0) : 1;
}

}  // namespace

struct OutputChecker::State {
    const RunSpec& run;
    /// Made before the simulation forks, so that it is removed even if the child that uses it is killed.
    std::optional<TemporaryFolder> folder;
    std::optional<ReferenceResults> reference;
};

OutputChecker::OutputChecker(const RunSpec& run) : state_(new State{run}) {
    // Opening a source checks it, and reads no data.
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->contents != Contents::Uninit) initial_contents(*tensor, run.seed);
        own_expectation(run, *tensor);
    }
    if (!run.reference.empty()) state_->folder.emplace();
}

OutputChecker::~OutputChecker() = default;

OutputCheck OutputChecker::check(const TensorSpec& output, std::span<const std::byte> bytes) {
    const RunSpec& run = state_->run;
    std::vector<Expectation> expectations;
    if (std::optional<Expectation> own = own_expectation(run, output)) expectations.push_back(std::move(*own));
    if (state_->folder) {
        if (!state_->reference) state_->reference.emplace(run, state_->folder->path());
        if (auto returned = state_->reference->expectation(output)) expectations.push_back(std::move(*returned));
    }
    if (expectations.empty() && (output.rtol || output.atol) && state_->folder) {
        throw output.source.error(
            fmt::format("it has a tolerance, but {} returned no values for it", run.reference.filename().string()));
    }

    Provenance provenance{.input_size = [&] { return input_size_of(run); }};
    if (!output.formula.empty() && is_real(output.dtype)) provenance.stepwise = stepwise_formula_elements(run, output);
    OutputCheck result;
    for (Expectation& expected : expectations) {
        if (expected.where.file.empty()) expected.where = {run.file};
        const double earlier_error = result.max_abs_error;
        expected.values = split_into_parts(std::move(expected.values));
        result = compare_output(output.parts(), elements_in(part_of(output.dtype), bytes), expected, provenance);
        if (result.mismatch) break;
        result.max_abs_error = std::max(result.max_abs_error, earlier_error);
    }
    return result;
}

}  // namespace ascsim
