// The files in which tensors pass between Python and a launch. Each is named after its tensor, and serves many calls.
// The file of a large array only describes its place in Python's memory.
#pragma once

#include <cstddef>
#include <span>

#include "sim/base/files.h"
#include "sim/config/run_spec.h"
#include "sim/report/json.h"

namespace ascsim {

class TensorFiles {
public:
    const std::filesystem::path& folder() const { return folder_.path(); }

    /// In the launch's process: writes a tensor's file or array, unless the kernel has left the tensor as it was.
    void give_back(const TensorSpec& tensor, std::span<const std::byte> bytes) const;
    /// The dtype and shape of each tensor that was written since the last call, by its name.
    Json take_changes() const;

private:
    TemporaryFolder folder_;
};

}  // namespace ascsim
