// Turns the arguments of one aclnn call into a run of its operator.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "models/memory/address_space.h"
#include "sim/config/value.h"
#include "sim/host/aclnn/interface.h"

namespace ascsim {

/// A call that the runtime refuses with an error code.
struct AclnnRefusal {
    int code = ACLNN_ERR_PARAM_INVALID;
    std::string message;
};

struct AclnnCall {
    /// The run file's `attrs` and `tensors`.
    Value attrs, tensors;
    /// The program's own tensors, by their names in the run.
    std::map<std::string, std::shared_ptr<AclnnObject>> placed;
};

/// Values that the host gives, or that the tiling function reads, go to files in `folder`. Throws AclnnRefusal.
AclnnCall describe_call(const AclnnInterface& interface, const void* const* arguments, AddressSpace& memory,
                        const std::filesystem::path& folder);

}  // namespace ascsim
