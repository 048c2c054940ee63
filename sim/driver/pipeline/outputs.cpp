#include "sim/driver/pipeline/outputs.h"

#include "sim/base/inputs.h"
#include "sim/data/tensor_data.h"

namespace ascsim {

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
        testbench.check_output({tensor->name, arguments.range_of(*tensor), tensor->dtype, tensor->source.where});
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
