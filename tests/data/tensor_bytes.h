// Tensors of a run file as vectors of their stored type.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/data/output_check.h"
#include "sim/data/tensor_data.h"
#include "tests/config/run_folder.h"

namespace ascsim::test {

/// The initial contents of a tensor x with these keys.
template <class Stored>
std::vector<Stored> filled(const std::string& keys, const RunFolder& folder = {}) {
    const RunSpec run = folder.load("tensors:\n  x: {" + keys + "}");
    const TensorSpec& tensor = *run.all_tensors().front();
    std::vector<Stored> elements(static_cast<std::size_t>(tensor.size().value) / sizeof(Stored));
    fill_tensor(tensor, run.seed, std::as_writable_bytes(std::span(elements)));
    return elements;
}

/// Checks the run's last tensor as if it held these elements.
template <class Stored>
OutputCheck checked(const RunSpec& run, const std::vector<Stored>& elements) {
    const TensorSpec& output = *run.all_tensors().back();
    REQUIRE(output.size() == Bytes(elements.size() * sizeof(Stored)));
    return OutputChecker(run).check(output, std::as_bytes(std::span(elements)));
}

template <class Stored>
std::string bytes_of(const std::vector<Stored>& elements) {
    return {reinterpret_cast<const char*>(elements.data()), elements.size() * sizeof(Stored)};
}

}  // namespace ascsim::test
