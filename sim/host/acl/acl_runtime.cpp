// ACL's device, contexts, streams and events. Work is done when it is submitted, so waiting only changes its order.
#include <fmt/core.h>

#include <utility>

#include "models/isa/narrow_float.h"
#include "sim/host/acl/answers.h"

namespace ascsim {
namespace {

template <class Handles>
aclError check_handle(std::string_view call, std::string_view kind, const Handles& alive, const void* handle) {
    if (alive.contains(handle)) return ACL_SUCCESS;
    return ProgramHost::Access()->refuse(ACL_ERROR_RT_PARAM_INVALID,
                                         fmt::format("{} is given {} that was destroyed or never created", call, kind));
}

template <class Handles>
aclError destroy_handle(std::string_view call, std::string_view kind, Handles& alive, const void* handle) {
    // Clean-up code passes null freely.
    const aclError error = handle == nullptr ? ACL_ERROR_INVALID_PARAM : check_handle(call, kind, alive, handle);
    alive.erase(handle);
    return error;
}

aclError check_event(std::string_view call, aclrtEvent event, aclrtStream stream = nullptr) {
    const ProgramHost::Access host;
    const aclError error = check_handle(call, "an event", host->acl().events, event);
    return error != ACL_SUCCESS ? error : host->check_stream(call, stream);
}

aclError wait_for_event(std::string_view call, aclrtEvent event) {
    const ProgramHost::Access host;
    if (const aclError error = check_event(call, event)) return error;
    if (const auto& recorded = host->acl().events[event]) host->streams().host_waits(*recorded);
    return ACL_SUCCESS;
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

aclError aclInit(const char* configPath) {
    const ProgramHost::Access host;
    // The file is not read, and may name a default device.
    if (configPath != nullptr && *configPath != '\0') host->acl().has_device = true;
    return std::exchange(host->acl().initialised, true) ? ACL_ERROR_REPEAT_INITIALIZE : ACL_SUCCESS;
}

aclError aclFinalize() {
    ProgramHost::Access()->acl().initialised = false;
    return ACL_SUCCESS;
}

const char* aclGetRecentErrMsg() {
    static thread_local std::string message;
    message = std::exchange(ProgramHost::Access()->acl().last_message, "");
    return message.empty() ? nullptr : message.c_str();
}

aclError aclrtGetLastError(aclrtLastErrLevel /*level*/) {
    return std::exchange(ProgramHost::Access()->acl().last_error, 0);
}
aclError aclrtPeekAtLastError(aclrtLastErrLevel /*level*/) { return ProgramHost::Access()->acl().last_error; }

float aclFloat16ToFloat(aclFloat16 value) { return half_to_float(value); }
aclFloat16 aclFloatToFloat16(float value) { return half_from_double(value); }

size_t aclDataTypeSize(aclDataType dataType) {
    static const std::map<aclDataType, size_t> sizes{
        {ACL_BOOL, 1},      {ACL_INT8, 1},     {ACL_UINT8, 1},       {ACL_FLOAT16, 2},       {ACL_BF16, 2},
        {ACL_INT16, 2},     {ACL_UINT16, 2},   {ACL_FLOAT, 4},       {ACL_INT32, 4},         {ACL_UINT32, 4},
        {ACL_INT64, 8},     {ACL_UINT64, 8},   {ACL_DOUBLE, 8},      {ACL_COMPLEX64, 8},     {ACL_COMPLEX128, 16},
        {ACL_COMPLEX32, 4}, {ACL_HIFLOAT8, 1}, {ACL_FLOAT8_E5M2, 1}, {ACL_FLOAT8_E4M3FN, 1}, {ACL_FLOAT8_E8M0, 1}};
    return sizes.contains(dataType) ? sizes.at(dataType) : 0;
}

aclError aclrtSetDevice(int32_t deviceId) {
    const ProgramHost::Access host;
    const aclError error = check_device(__func__, deviceId);
    if (error != ACL_SUCCESS) return error;
    host->acl().device = deviceId;
    aclrtContext context = nullptr;
    return host->acl().current_context == nullptr ? aclrtCreateContext(&context, deviceId) : ACL_SUCCESS;
}

aclError aclrtResetDevice(int32_t deviceId) {
    ProgramHost::Access()->streams().host_waits_for_all();
    return check_device(__func__, deviceId);
}

aclError aclrtResetDeviceForce(int32_t deviceId) { return aclrtResetDevice(deviceId); }

aclError aclrtGetDevice(int32_t* deviceId) {
    const ProgramHost::Access host;
    // Programs ask this to learn whether they must set a device, so the error is no fault.
    return host->acl().has_device ? answer(__func__, deviceId, host->acl().device) : ACL_ERROR_RT_CONTEXT_NULL;
}

aclError aclrtGetDeviceCount(uint32_t* count) { return answer(__func__, count, 1U); }
aclError aclrtGetRunMode(aclrtRunMode* runMode) { return answer(__func__, runMode, ACL_HOST); }

aclError aclrtSynchronizeDevice() {
    const ProgramHost::Access host;
    host->streams().host_waits_for_all();
    return host->check_context(__func__);
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
    const ProgramHost::Access host;
    if (const aclError error = check_device(__func__, deviceId)) return error;
    AclState& acl = host->acl();
    acl.has_device = true;
    acl.current_context = acl.new_handle();
    acl.contexts.insert(acl.current_context);
    return answer(__func__, context, acl.current_context);
}

aclError aclrtDestroyContext(aclrtContext context) {
    const ProgramHost::Access host;
    if (host->acl().current_context == context) host->acl().current_context = nullptr;
    return destroy_handle(__func__, "a context", host->acl().contexts, context);
}

aclError aclrtSetCurrentContext(aclrtContext context) {
    const ProgramHost::Access host;
    const aclError error = check_handle(__func__, "a context", host->acl().contexts, context);
    if (error == ACL_SUCCESS) host->acl().current_context = context;
    return error;
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
    const ProgramHost::Access host;
    return host->acl().has_device ? answer(__func__, context, host->acl().current_context) : ACL_ERROR_RT_CONTEXT_NULL;
}

aclError aclrtCreateStream(aclrtStream* stream) {
    const ProgramHost::Access host;
    if (const aclError error = host->check_context(__func__)) return error;
    void* const handle = host->acl().new_handle();
    host->acl().streams.insert(handle);
    return answer(__func__, stream, handle);
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flag*/) {
    return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
    const ProgramHost::Access host;
    if (stream != nullptr) host->streams().destroy(stream);
    return destroy_handle(__func__, "a stream", host->acl().streams, stream);
}

aclError aclrtDestroyStreamForce(aclrtStream stream) { return aclrtDestroyStream(stream); }

aclError aclrtSynchronizeStream(aclrtStream stream) {
    const ProgramHost::Access host;
    if (const aclError error = check_not_captured(*host, __func__, stream)) return error;
    host->streams().host_waits(host->streams().progress_of(stream));
    return host->check_stream(__func__, stream);
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*timeout*/) {
    return aclrtSynchronizeStream(stream);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
    const ProgramHost::Access host;
    if (const aclError error = check_event(__func__, event, stream)) return error;
    if (capture_event(*host, stream, event, __func__, aclrtStreamWaitEvent)) return ACL_SUCCESS;
    if (const auto& recorded = host->acl().events[event]) host->streams().stream_waits(stream, *recorded);
    return ACL_SUCCESS;
}

aclError aclrtCreateEvent(aclrtEvent* event) {
    const ProgramHost::Access host;
    if (const aclError error = host->check_context(__func__)) return error;
    void* const handle = host->acl().new_handle();
    host->acl().events.emplace(handle, std::nullopt);
    return answer(__func__, event, handle);
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flag*/) { return aclrtCreateEvent(event); }

aclError aclrtDestroyEvent(aclrtEvent event) {
    return destroy_handle(__func__, "an event", ProgramHost::Access()->acl().events, event);
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
    const ProgramHost::Access host;
    if (const aclError error = check_event(__func__, event, stream)) return error;
    const auto replay = [](void* on, void* own) { return aclrtRecordEvent(own, on); };
    if (!capture_event(*host, stream, event, __func__, replay))
        host->acl().events[event] = host->streams().progress_of(stream);
    return ACL_SUCCESS;
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
    const ProgramHost::Access host;
    if (const aclError error = check_event(__func__, event, stream)) return error;
    const auto replay = [](void* on, void* own) { return aclrtResetEvent(own, on); };
    if (!capture_event(*host, stream, event, __func__, replay)) host->acl().events[event].reset();
    return ACL_SUCCESS;
}

aclError aclrtSynchronizeEvent(aclrtEvent event) { return wait_for_event(__func__, event); }

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
    const ProgramHost::Access host;
    // The answer is that the work is complete, and the program may rely on that.
    if (const aclError error = wait_for_event(__func__, event)) return error;
    const bool recorded = host->acl().events[event].has_value();
    return answer(__func__, status,
                  recorded ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
    const ProgramHost::Access host;
    if (const aclError error = check_event(__func__, startEvent)) return error;
    if (const aclError error = check_event(__func__, endEvent)) return error;
    const std::optional<StreamProgress>& start = host->acl().events[startEvent];
    const std::optional<StreamProgress>& end = host->acl().events[endEvent];
    if (!start || !end)
        return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                            "aclrtEventElapsedTime is given an event that was never recorded");
    return answer(__func__, ms, static_cast<float>(host->chip().microseconds(end->time - start->time) / 1000));
}
