#include "sim/data/output_check.h"

#include "sim/base/files.h"
#include "sim/data/comparison.h"
#include "sim/data/data_file.h"
#include "sim/data/formula.h"
#include "sim/data/reference.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

/// What the tensor's own keys expect of it, which goes before the reference script.
std::optional<Expectation> own_expectation(const RunSpec& run, const TensorSpec& tensor) {
    if (!tensor.formula.empty())
        return Expectation{formula_elements(run, tensor), "the formula", tensor.source.at("formula").where};
    if (tensor.expect.empty()) return std::nullopt;
    const DataFile file{tensor.expect, tensor.expect.filename(), tensor.source.at("expect")};
    return Expectation{open_data_file(file, tensor, DataUse::Expected), file.title, file.place.where};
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
        if (tensor->contents != Contents::Junk) initial_contents(*tensor, run.seed);
        own_expectation(run, *tensor);
    }
    if (!run.reference.empty()) state_->folder.emplace();
}

OutputChecker::~OutputChecker() = default;

OutputCheck OutputChecker::check(const TensorSpec& output, std::span<const std::byte> bytes) {
    const RunSpec& run = state_->run;
    std::optional<Expectation> expected = own_expectation(run, output);
    if (!expected && state_->folder) {
        if (!state_->reference) state_->reference.emplace(run, state_->folder->path());
        expected = state_->reference->expectation(output);
    }
    if (!expected) return {};
    if (expected->where.file.empty()) expected->where = {run.file};
    return compare_output(output, elements_in(output.dtype, bytes), *expected);
}

}  // namespace ascsim
