#include "sim/driver/pipeline/outputs.h"

#include <algorithm>

#include "sim/base/inputs.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

/// Whether some adjacent axes of the tensor have so many elements, as its rows or its columns do.
bool has_part_of_size(const TensorSpec& tensor, std::int64_t elements) {
    for (auto first = tensor.shape.begin(); first != tensor.shape.end(); ++first) {
        std::int64_t count = 1;
        for (auto axis = first; axis != tensor.shape.end() && count <= elements; ++axis) {
            count *= *axis;
            if (count == elements) return true;
        }
    }
    return false;
}

/// Many operators have further outputs that only some of their modes use, or that are room for a result of unknown
/// size. Only the author of a call knows which.
Coverage coverage_of(const TensorSpec& output, const RunSpec& run) {
    const Coverage stated = output.optional ? Coverage::AllOrNothing : Coverage::All;
    const bool is_expected = !output.expect.empty() || !output.formula.empty() || !run.reference.empty();
    if (std::error_code ignored; !run.guessed || is_expected || !is_directory(run.kernel, ignored)) return stated;
    const auto first = std::ranges::find_if(
        run.tensors, [](const TensorArgument& each) { return !each.tensors.empty() && each.tensors.front().output; });
    const auto is_first = [&](const TensorSpec* each) {
        return std::ranges::count(first->tensors, each->name, &TensorSpec::name) != 0;
    };
    if (is_first(&output)) return stated;
    const auto explains_size = [&](const TensorSpec* each) {
        return (!each->output || is_first(each)) && has_part_of_size(*each, output.elements());
    };
    return std::ranges::any_of(run.all_tensors(), explains_size) ? Coverage::AllOrNothing : Coverage::AnyPart;
}

}  // namespace

std::vector<OutputReport> unchecked_outputs(const RunSpec& run) {
    std::vector<OutputReport> reports;
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (tensor->output) reports.push_back({.name = tensor->name, .elements = tensor->parts().elements()});
    }
    return reports;
}

std::vector<OutputReport> check_outputs(const RunSpec& run, const DeviceArguments& arguments, OutputChecker& checker,
                                        Testbench& testbench) {
    std::vector<OutputReport> reports;
    for (const TensorSpec* tensor : run.all_tensors()) {
        if (!tensor->output) continue;
        testbench.check_output({tensor->name, arguments.range_of(*tensor), tensor->dtype, tensor->source.where,
                                coverage_of(*tensor, run)});
        const OutputCheck check = checker.check(*tensor, arguments.bytes_of(*tensor));
        if (check.mismatch) {
            const Bytes offset(check.first_mismatch * bits_of(part_of(tensor->dtype)) / 8);
            testbench.add_mismatch(*check.mismatch, arguments.range_of(*tensor).begin + offset);
        }
        reports.push_back(
            {tensor->name, check.checked, tensor->parts().elements(), check.mismatches, check.max_abs_error});
    }
    return reports;
}

void save_tensors(const RunSpec& run, const DeviceArguments& arguments, const std::filesystem::path& folder) {
    for (const TensorSpec* tensor : run.all_tensors()) save_tensor(*tensor, arguments.bytes_of(*tensor), folder);
}

std::string digest_of_tensors(const RunSpec& run, const DeviceArguments& arguments) {
    std::string digests;
    for (const TensorSpec* tensor : run.all_tensors()) {
        const std::span<const std::byte> bytes = arguments.bytes_of(*tensor);
        digests += hash_of({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    return hash_of(digests);
}

}  // namespace ascsim
