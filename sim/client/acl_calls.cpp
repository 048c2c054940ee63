// The ACL runtime in a library's caller. The device's process does the work, and has the checks.
#include <array>
#include <cstdlib>

#include "models/isa/narrow_float.h"
#include "sim/client/forward.h"
#include "sim/include/vendor/acl/acl.h"
#include "sim/include/vendor/runtime/rt.h"

namespace ascsim {
namespace {

/// As on the chip, a launch's error comes out when the host next waits.
aclError after_waiting(aclError own) {
    Connection& device = Connection::get();
    const auto turn = device.lock();
    return std::exchange(device.has_failed, false) && own == ACL_SUCCESS ? ACL_ERROR_RT_AICORE_EXCEPTION : own;
}

template <class... Rest>
aclError forward_copy(const char* call, void* to, size_t room, const void* from, size_t count, Rest... rest) {
    Connection& device = Connection::get();
    const auto turn = device.lock();
    // A count that is too large is refused before any byte is touched.
    const auto travels = [&](const void* pointer) { return count <= room && !device.is_device_pointer(pointer); };
    ForwardedCall copy(call);
    travels(to) ? copy.add(FilledBytes{to, count}) : copy.add(to);
    copy.add(room);
    travels(from) ? copy.add(SentBytes{from, count}) : copy.add(from);
    copy.add(count);
    (copy.add(rest), ...);
    return copy.send<aclError>();
}

template <class... Rest>
aclError forward_fill(const char* call, void* to, size_t room, int32_t value, size_t count, Rest... rest) {
    Connection& device = Connection::get();
    const auto turn = device.lock();
    if (count > room || device.is_device_pointer(to)) return forward(call, to, room, value, count, rest...);
    return forward(call, FilledBytes{to, count}, room, value, count, rest...);
}

}  // namespace
}  // namespace ascsim

using ascsim::after_waiting;
using ascsim::forward;

aclError aclInit(const char* configPath) { return forward(__func__, configPath); }

/// The reports are there when it returns.
aclError aclFinalize() {
    const aclError error = forward(__func__);
    forward(ascsim::kFinishCall);
    return error;
}

const char* aclGetRecentErrMsg() {
    static thread_local std::string message;
    ascsim::Connection& device = ascsim::Connection::get();
    const auto turn = device.lock();
    message = forward<std::string>(__func__);
    if (!device.last_error.empty()) message = std::exchange(device.last_error, "");
    return message.empty() ? nullptr : message.c_str();
}

const char* aclrtGetSocName() {
    static thread_local std::string name;
    if (std::string now = forward<std::string>(__func__); now != name) name = std::move(now);
    return name.c_str();
}

aclError aclsysGetVersionStr(char* pkgName, char* versionStr) {
    std::array<char, 32> version{};
    const aclError error =
        forward(__func__, static_cast<const char*>(pkgName),
                ascsim::FilledBytes{versionStr == nullptr ? nullptr : version.data(), version.size()});
    if (error == ACL_SUCCESS && versionStr != nullptr)
        std::memcpy(versionStr, version.data(), std::strlen(version.data()) + 1);
    return error;
}
aclError aclsysGetVersionNum(char* pkgName, int32_t* versionNum) {
    return forward(__func__, static_cast<const char*>(pkgName), versionNum);
}
aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
    return forward(__func__, deviceId, deviceInfo, value);
}
rtError_t rtGetC2cCtrlAddr(uint64_t* addr, uint32_t* len) { return forward(__func__, addr, len); }
rtError_t rtGetSocVersion(char* version, uint32_t maxLen) {
    return forward(__func__, ascsim::FilledBytes{version, maxLen}, maxLen);
}

float aclFloat16ToFloat(aclFloat16 value) { return ascsim::half_to_float(value); }
aclFloat16 aclFloatToFloat16(float value) { return ascsim::half_from_double(value); }
size_t aclDataTypeSize(aclDataType dataType) { return forward<size_t>(__func__, dataType); }

aclError aclrtSetDevice(int32_t deviceId) { return forward(__func__, deviceId); }
aclError aclrtResetDevice(int32_t deviceId) { return forward(__func__, deviceId); }
aclError aclrtResetDeviceForce(int32_t deviceId) { return forward(__func__, deviceId); }
aclError aclrtGetDevice(int32_t* deviceId) { return forward(__func__, deviceId); }
aclError aclrtGetDeviceCount(uint32_t* count) { return forward(__func__, count); }
aclError aclrtGetDeviceInfo(uint32_t deviceId, aclrtDevAttr attr, int64_t* value) {
    return forward(__func__, deviceId, attr, value);
}
aclError aclrtGetResInCurrentThread(aclrtDevResLimitType type, uint32_t* value) {
    return forward(__func__, type, value);
}
aclError aclrtGetHardwareSyncAddr(void** addr) { return forward(__func__, addr); }
aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) { return forward(__func__, opt, value); }
aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t* value) { return forward(__func__, opt, value); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return forward(__func__, runMode); }
aclError aclrtSynchronizeDevice() { return after_waiting(forward(__func__)); }
aclError aclrtGetLastError(aclrtLastErrLevel level) { return forward(__func__, level); }
aclError aclrtPeekAtLastError(aclrtLastErrLevel level) { return forward(__func__, level); }

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) { return forward(__func__, context, deviceId); }
aclError aclrtDestroyContext(aclrtContext context) { return forward(__func__, context); }
aclError aclrtSetCurrentContext(aclrtContext context) { return forward(__func__, context); }
aclError aclrtGetCurrentContext(aclrtContext* context) { return forward(__func__, context); }

aclError aclrtCreateStream(aclrtStream* stream) { return forward(__func__, stream); }
aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t priority, uint32_t flag) {
    return forward(__func__, stream, priority, flag);
}
aclError aclrtDestroyStream(aclrtStream stream) { return forward(__func__, stream); }
aclError aclrtDestroyStreamForce(aclrtStream stream) { return forward(__func__, stream); }
aclError aclrtSynchronizeStream(aclrtStream stream) { return after_waiting(forward(__func__, stream)); }
aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
    return after_waiting(forward(__func__, stream, timeout));
}
aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) { return forward(__func__, stream, event); }

aclError aclrtCreateEvent(aclrtEvent* event) { return forward(__func__, event); }
aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) { return forward(__func__, event, flag); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) { return forward(__func__, event, flag); }
aclError aclrtDestroyEvent(aclrtEvent event) { return forward(__func__, event); }
aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) { return forward(__func__, event, stream); }
aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) { return forward(__func__, event, stream); }
aclError aclrtSynchronizeEvent(aclrtEvent event) { return after_waiting(forward(__func__, event)); }
aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
    return forward(__func__, event, status);
}
aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
    return forward(__func__, ms, startEvent, endEvent);
}

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return forward(__func__, devPtr, size, policy);
}
aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return forward(__func__, devPtr, size, policy);
}
aclError aclrtFree(void* devPtr) { return forward(__func__, devPtr); }
aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t* free, size_t* total) {
    return forward(__func__, attr, free, total);
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
    constexpr size_t kAlignment = 4096;
    if (hostPtr == nullptr || size == 0) return ACL_ERROR_INVALID_PARAM;
    return posix_memalign(hostPtr, kAlignment, size) == 0 ? ACL_SUCCESS : ACL_ERROR_RT_MEMORY_ALLOCATION;
}
aclError aclrtFreeHost(void* hostPtr) {
    if (hostPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
    std::free(hostPtr);
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind) {
    return ascsim::forward_copy(__func__, dst, destMax, src, count, kind);
}
aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind,
                          aclrtStream stream) {
    return ascsim::forward_copy(__func__, dst, destMax, src, count, kind, stream);
}
aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind kind) {
    aclError error = ACL_SUCCESS;
    for (size_t row = 0; row < height && error == ACL_SUCCESS; ++row) {
        error = aclrtMemcpy(static_cast<char*>(dst) + row * dpitch, dpitch,
                            static_cast<const char*>(src) + row * spitch, width, kind);
    }
    return error;
}
aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
    return ascsim::forward_fill(__func__, devPtr, maxCount, value, count);
}
aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
    return ascsim::forward_fill(__func__, devPtr, maxCount, value, count, stream);
}
