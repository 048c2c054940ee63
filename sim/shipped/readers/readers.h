// One reader for each kind of file that holds cases. A reader throws Error if the whole file cannot be read.
#pragma once

#include <filesystem>
#include <functional>

#include "sim/shipped/stated_case.h"

namespace ascsim {

/// tests/st/aclnnAdd/atk_aclnnAdd.json and msopst's cases, which are told apart by their keys. Other JSON gives none.
void read_json_cases(const std::filesystem::path& file, StatedCases& found);
/// op_host/config/ascend910b/add_binary.json
void read_binary_json(const std::filesystem::path& file, StatedCases& found);
/// tests/st/ttk_kernel_add_st.csv, for the kernel or for the interface.
void read_ttk_csv(const std::filesystem::path& file, StatedCases& found);
/// tests/ut/op_host/test_add_tiling.cpp and test_add_infershape.cpp
void read_unit_tests(const std::filesystem::path& file, StatedCases& found);
/// examples/test_aclnn_add.cpp
void read_aclnn_example(const std::filesystem::path& file, StatedCases& found);

/// Adds the case once `fill` has completed it. If that throws Error, the case is listed as unusable.
inline void add_case(StatedCases& found, StatedCase stated, const std::function<void(StatedCase&)>& fill) {
    try {
        fill(stated);
        found.cases.push_back(std::move(stated));
    } catch (const Error& error) {
        found.unusable.push_back(
            {stated.name, stated.where, error.what(), error.diagnostic.code == Code::InvalidInput});
    }
}

}  // namespace ascsim
