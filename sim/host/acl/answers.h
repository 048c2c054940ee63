// How an ACL call checks its device number and hands back a result.
#pragma once

#include <fmt/core.h>

#include "sim/host/acl/program_host.h"
#include "sim/include/vendor/acl/acl.h"

namespace ascsim {

/// Stores a call's result, or refuses a null pointer for it.
template <class Result>
aclError answer(std::string_view call, Result* place, Result value) {
    if (place == nullptr) {
        return ProgramHost::Access()->refuse(ACL_ERROR_INVALID_PARAM,
                                             fmt::format("{} is given a null pointer for its result", call));
    }
    *place = value;
    return ACL_SUCCESS;
}

/// Programs often name the card that their author had, so any of a server's numbers is the one simulated chip.
inline aclError check_device(std::string_view call, std::int64_t device) {
    constexpr int kDeviceNumbers = 64;
    if (device >= 0 && device < kDeviceNumbers) return ACL_SUCCESS;
    return ProgramHost::Access()->refuse(ACL_ERROR_RT_INVALID_DEVICEID,
                                         fmt::format("{} is given device {}", call, device));
}

}  // namespace ascsim
