// What a program can ask of the chip and the toolkit, and the settings that it can read back.
#include <fmt/core.h>

#include <cstring>

#include "sim/host/acl/answers.h"
#include "sim/include/vendor/runtime/rt.h"

namespace ascsim {
namespace {

/// The release of the toolkit whose headers ours follow.
constexpr int kToolkitMajor = 9;
constexpr int kToolkitMinor = 1;

/// Nothing lies there: the model keeps the flags between cores itself.
constexpr std::uint64_t kSyncAddress = 0x1F00'0000'0000;
constexpr std::uint32_t kSyncBytes = 4096;

std::int64_t cores_of(const ChipSpec& chip, bool vector) {
    return chip.core(vector || chip.coupled() ? CoreKind::Vector : CoreKind::Cube).count;
}

aclError refuse_choice(std::string_view call, int choice) {
    return ProgramHost::Access()->refuse(ACL_ERROR_INVALID_PARAM,
                                         fmt::format("{} does not accept the value {}", call, choice));
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

// Tiling functions ask for the version too, when no program is running.
aclError aclsysGetVersionNum(char* pkgName, int32_t* versionNum) {
    if (pkgName == nullptr || versionNum == nullptr) return ACL_ERROR_INVALID_PARAM;
    *versionNum = kToolkitMajor * 10'000'000 + kToolkitMinor * 100'000;
    return ACL_SUCCESS;
}

aclError aclsysGetVersionStr(char* pkgName, char* versionStr) {
    if (pkgName == nullptr || versionStr == nullptr) return ACL_ERROR_INVALID_PARAM;
    *fmt::format_to(versionStr, "{}.{}.0", kToolkitMajor, kToolkitMinor) = '\0';
    return ACL_SUCCESS;
}

const char* aclrtGetSocName() {
    static const std::string name = "Ascend" + ProgramHost::Access()->chip().name;
    return name.c_str();
}

rtError_t rtGetSocVersion(char* version, uint32_t maxLen) {
    const std::size_t size = std::strlen(aclrtGetSocName()) + 1;
    if (version == nullptr || maxLen < size)
        return ProgramHost::Access()->refuse(ACL_ERROR_RT_PARAM_INVALID, "rtGetSocVersion has no room for the name");
    std::memcpy(version, aclrtGetSocName(), size);
    return RT_ERROR_NONE;
}

aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
    const ChipSpec& chip = ProgramHost::Access()->chip();
    if (const aclError error = check_device(__func__, deviceId)) return error;
    switch (attr) {
        case ACL_DEV_ATTR_AICORE_CORE_NUM:
        case ACL_DEV_ATTR_CUBE_CORE_NUM: return answer(__func__, value, cores_of(chip, false));
        case ACL_DEV_ATTR_VECTOR_CORE_NUM: return answer(__func__, value, cores_of(chip, true));
        case ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE: return answer(__func__, value, chip.memory.capacity.value);
        case ACL_DEV_ATTR_L2_CACHE_SIZE: return answer(__func__, value, chip.memory.l2_capacity.value);
    }
    return refuse_choice(__func__, attr);
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
    switch (deviceInfo) {
        case ACL_DEVICE_INFO_AI_CORE_NUM: return aclrtGetDeviceInfo(deviceId, ACL_DEV_ATTR_AICORE_CORE_NUM, value);
        case ACL_DEVICE_INFO_VECTOR_CORE_NUM: return aclrtGetDeviceInfo(deviceId, ACL_DEV_ATTR_VECTOR_CORE_NUM, value);
        case ACL_DEVICE_INFO_L2_SIZE: return aclrtGetDeviceInfo(deviceId, ACL_DEV_ATTR_L2_CACHE_SIZE, value);
        default: return refuse_choice(__func__, deviceInfo);
    }
}

aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t* value) {
    const std::int64_t cores = cores_of(ProgramHost::Access()->chip(), type == ACL_RT_DEV_RES_VECTOR_CORE);
    return answer(__func__, value, static_cast<uint32_t>(cores));
}

aclError aclrtGetHardwareSyncAddr(void** addr) {
    if (const aclError error = ProgramHost::Access()->check_context(__func__)) return error;
    return answer(__func__, addr, reinterpret_cast<void*>(kSyncAddress));
}

rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len) {
    if (const aclError error = ProgramHost::Access()->check_context(__func__)) return error;
    if (const aclError error = answer(__func__, addr, kSyncAddress)) return error;
    return answer(__func__, len, kSyncBytes);
}

aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
    ProgramHost::Access()->acl().options[opt] = value;
    return ACL_SUCCESS;
}

aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
    return answer(__func__, value, ProgramHost::Access()->acl().options[opt]);
}
