#include "sim/run/outputs.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/data/tensor_data.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

void check_wholly_written(const TensorSpec& output, const DeviceArguments& arguments, Findings& findings) {
    const Storage& storage = arguments.storage();
    if (output.contents != Contents::Junk || !storage.tracks_junk()) return;
    const Range range = arguments.range_of(output);
    const auto elements_in = [&](Bytes bytes) { return divide_up(bytes.value * 8, bits_of(output.dtype)); };
    const Address first = storage.first_junk(range);
    if (first == range.end) return;

    Bytes missing;
    for (Address start = first; start != range.end;) {
        const Address end = storage.first_valid({start, range.end});
        missing += end - start;
        start = storage.first_junk({end, range.end});
    }
    findings.add({Code::OutputNotWritten,
                  fmt::format("{} of the {} elements of '{}' were never written; the first is element {}",
                              grouped(elements_in(missing)), grouped(output.elements()), output.name,
                              (first - range.begin).value * 8 / bits_of(output.dtype)),
                  "check that the tiling covers the remainder; if the kernel is meant to write only a part, give the "
                  "tensor an `init`",
                  {output.source.where}});
}

}  // namespace

std::vector<OutputReport> unchecked_outputs(const RunSpec& run) {
    std::vector<OutputReport> reports;
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->output) reports.push_back({.name = tensor->name, .elements = tensor->elements()});
    }
    return reports;
}

std::vector<OutputReport> check_outputs(const RunSpec& run, const DeviceArguments& arguments, OutputChecker& checker,
                                        Findings& findings) {
    std::vector<OutputReport> reports;
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (!tensor->output) continue;
        // Junk that the kernel stored has a diagnostic of its own, which names the line.
        if (!findings.has(Code::UninitReachesGm)) check_wholly_written(*tensor, arguments, findings);
        const OutputCheck check = checker.check(*tensor, arguments.bytes_of(*tensor));
        if (check.mismatch) findings.add(*check.mismatch);
        reports.push_back({tensor->name, check.checked, tensor->elements(), check.mismatches, check.max_abs_error});
    }
    return reports;
}

void save_tensors(const RunSpec& run, const DeviceArguments& arguments, const std::filesystem::path& folder) {
    for (const TensorSpec* tensor : run.all_tensors()) save_tensor(*tensor, arguments.bytes_of(*tensor), folder);
}

void remove_saved_tensors(const RunSpec& run, const std::filesystem::path& folder) {
    const std::vector<const TensorSpec*> tensors = run.all_tensors();
    std::error_code ignored;
    for (const TensorSpec* saved : tensors) {
        const std::filesystem::path file = folder / saved->save;
        const auto reads_it = [&](const TensorSpec* reader) {
            return equivalent(reader->file, file, ignored) || equivalent(reader->expect, file, ignored);
        };
        if (is_regular_file(file, ignored) && std::ranges::none_of(tensors, reads_it)) remove(file, ignored);
    }
}

}  // namespace ascsim
