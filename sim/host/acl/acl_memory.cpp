// Device and host memory as a program allocates, fills and copies it. Copies take no simulated time.
#include <fmt/core.h>

#include <cstring>
#include <new>

#include "sim/base/process.h"
#include "sim/host/acl/program_host.h"
#include "sim/include/ascsim/host/cpu_twin.h"
#include "sim/include/vendor/acl/acl.h"

namespace ascsim {
namespace {

/// More than any machine has, and small enough for signed arithmetic.
constexpr std::size_t kLargestBuffer = std::size_t{1} << 46;
constexpr std::int64_t kHostPageBytes = 4096;

/// The range in GM, if the pointer is a device pointer.
std::optional<Range> device_range(ProgramHost& host, const void* pointer, std::size_t count) {
    const Address begin = host.memory().storage().address_of(pointer);
    if (!host.memory().covers(begin)) return std::nullopt;
    return Range{begin, begin + Bytes(count)};
}

/// An overrun that stays in the padding is only suspect.
aclError report_overrun(ProgramHost& host, std::string_view action, std::string_view buffer, Range wanted, Range given,
                        Range padded) {
    if (given.contains(wanted)) return ACL_SUCCESS;
    const bool harmless = padded.contains(wanted);
    return host.fail(
        harmless ? ACL_SUCCESS : ACL_ERROR_RT_PARAM_INVALID,
        {.code = Code::GmOutOfBounds,
         .message = fmt::format("{} {} bytes at offset {} of {}, which has {}", action, wanted.size().value,
                                (wanted.begin - given.begin).value, buffer, given.size().value),
         .hint = "sizes are in bytes: compare this one with that of the allocation",
         .severity = harmless ? Severity::Warning : Severity::Error});
}

/// `action` is the start of a sentence: "aclrtMemcpy reads". Nothing is known of host memory that ACL did not give.
aclError check_bytes(ProgramHost& host, const std::string& action, const void* pointer, std::size_t count) {
    if (pointer == nullptr)
        return host.fail(ACL_ERROR_INVALID_PARAM, {Code::BadParameter, action + " through a null pointer"});
    if (const std::optional<Range> wanted = device_range(host, pointer, count)) {
        const Allocation* allocation = host.memory().find(wanted->begin);
        if (allocation != nullptr) {
            return report_overrun(host, action, allocation->name, *wanted, allocation->range, allocation->padded());
        }
        return host.fail(ACL_ERROR_RT_PARAM_INVALID,
                         {Code::GmOutOfBounds, action + " device memory that was freed or never allocated"});
    }
    const auto& buffers = host.acl().host_buffers;
    auto buffer = buffers.upper_bound(static_cast<const std::byte*>(pointer));
    if (buffer == buffers.begin()) return ACL_SUCCESS;
    --buffer;
    const Address offset{static_cast<const std::byte*>(pointer) - buffer->first};
    const Address end{buffer->second->size().value};
    if (offset >= end) return ACL_SUCCESS;
    return report_overrun(host, action, "a buffer from aclrtMallocHost", {offset, offset + Bytes(count)}, {{}, end},
                          {{}, {round_up(end.value, kHostPageBytes)}});
}

aclError check_count(ProgramHost& host, std::string_view call, std::size_t count, std::size_t most) {
    if (count <= most && count <= kLargestBuffer) return ACL_SUCCESS;
    return host.fail(ACL_ERROR_RT_PARAM_INVALID,
                     {Code::BadParameter, fmt::format("{} is given {} bytes for a destination of {}, and does nothing",
                                                      call, count, most)});
}

aclError copy_bytes(const std::string& call, void* to, std::size_t room, const void* from, std::size_t count) {
    const ProgramHost::Access host;
    if (count == 0) return ACL_SUCCESS;
    if (const aclError error = check_count(*host, call, count, room)) return error;
    if (const aclError error = check_bytes(*host, call + " writes", to, count)) return error;
    if (const aclError error = check_bytes(*host, call + " reads", from, count)) return error;

    // The runtime judges the direction by the pointers, whatever kind the call names.
    Storage& storage = host->memory().storage();
    const std::optional<Range> target = device_range(*host, to, count);
    const std::optional<Range> source = device_range(*host, from, count);
    if (target && source) {
        storage.copy_from(target->begin, storage, *source);
        return ACL_SUCCESS;
    }
    copy_sparsely(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), count);
    if (target) storage.set_uninit(*target, false);
    if (source) host->read_back(*source);
    return ACL_SUCCESS;
}

/// The bytes are zeros. Null if the chip has no room.
const Allocation* allocate_on_device(ProgramHost& host, std::string_view call, std::size_t size) {
    const std::string name = fmt::format("{} at {}", call, ProgramHost::calling_line());
    const Allocation* made = nullptr;
    try {
        if (size <= kLargestBuffer) made = host.memory().allocate(name, AllocationRole::Scratch, Bytes(size));
    } catch (const std::bad_alloc&) {
        // The chip has room, so an error code would send the program down a path that it does not take there.
        host.stop(out_of_host_memory(fmt::format("{} of {} bytes", call, size)));
    }
    if (made == nullptr) {
        host.refuse(ACL_ERROR_RT_MEMORY_ALLOCATION,
                    fmt::format("{} asks for {} bytes, more than is free on the chip", call, size));
    }
    return made;
}

aclError free_on_device(std::string_view call, const void* pointer) {
    const ProgramHost::Access host;
    if (pointer == nullptr) return ACL_ERROR_INVALID_PARAM;
    if (host->memory().release(host->memory().storage().address_of(pointer))) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                        fmt::format("{} is given a pointer that is no live device allocation", call));
}

aclError check_request(ProgramHost& host, std::string_view call, void** result, std::size_t size) {
    if (result != nullptr && size != 0) return ACL_SUCCESS;
    return host.refuse(ACL_ERROR_INVALID_PARAM, fmt::format("{} is given {}, and allocates nothing", call,
                                                            size == 0 ? "a size of 0" : "a null pointer"));
}

}  // namespace
}  // namespace ascsim

using namespace ascsim;

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy /*policy*/) {
    const ProgramHost::Access host;
    if (const aclError error = check_request(*host, __func__, devPtr, size)) return error;
    const Allocation* made = allocate_on_device(*host, __func__, size);
    if (made == nullptr) return ACL_ERROR_RT_MEMORY_ALLOCATION;
    // Nothing promises it, but fresh device memory is zeros in practice, and programs that work lean on that.
    host->memory().storage().set_uninit(made->range, true);
    *devPtr = host->memory().storage().at(made->range.begin);
    return ACL_SUCCESS;
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return aclrtMalloc(devPtr, size, policy);
}
aclError aclrtFree(void* devPtr) { return free_on_device(__func__, devPtr); }

void* ascsim_shared_allocate(size_t size) {
    const ProgramHost::Access host;
    const Allocation* made = allocate_on_device(*host, "GmAlloc", size);
    return made == nullptr ? nullptr : host->memory().storage().at(made->range.begin);
}

void ascsim_shared_free(void* pointer) { free_on_device("GmFree", pointer); }

aclError aclrtMallocHost(void** hostPtr, size_t size) {
    const ProgramHost::Access host;
    if (const aclError error = check_request(*host, __func__, hostPtr, size)) return error;
    try {
        auto buffer = std::make_unique<Mapping>(Bytes(std::min(size, 2 * kLargestBuffer)));
        *hostPtr = buffer->data();
        host->acl().host_buffers.emplace(static_cast<const std::byte*>(*hostPtr), std::move(buffer));
    } catch (const std::bad_alloc&) {
        return host->refuse(ACL_ERROR_RT_MEMORY_ALLOCATION,
                            out_of_host_memory(fmt::format("aclrtMallocHost of {} bytes", size)).message);
    }
    return ACL_SUCCESS;
}

aclError aclrtFreeHost(void* hostPtr) {
    const ProgramHost::Access host;
    if (hostPtr == nullptr) return ACL_ERROR_INVALID_PARAM;
    if (host->acl().host_buffers.erase(static_cast<const std::byte*>(hostPtr)) != 0) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                        "aclrtFreeHost is given a pointer that is no live buffer from aclrtMallocHost");
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
    const ProgramHost::Access host;
    if (free == nullptr || total == nullptr)
        return host->refuse(ACL_ERROR_INVALID_PARAM, "aclrtGetMemInfo is given a null pointer");
    *free = *total = static_cast<size_t>(host->chip().memory.capacity.value);
    for (const auto& [address, allocation] : host->memory().allocations()) {
        *free -= std::min(*free, static_cast<size_t>(allocation.padded().size().value));
    }
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/) {
    return copy_bytes(__func__, dst, destMax, src, count);
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/,
                          aclrtStream stream) {
    if (const aclError error = ProgramHost::Access()->check_stream(__func__, stream)) return error;
    return copy_bytes(__func__, dst, destMax, src, count);
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind /*kind*/) {
    for (size_t row = 0; row < height; ++row) {
        const aclError error = copy_bytes(__func__, static_cast<char*>(dst) + row * dpitch, dpitch,
                                          static_cast<const char*>(src) + row * spitch, width);
        if (error != ACL_SUCCESS) return error;
    }
    return ACL_SUCCESS;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
    const ProgramHost::Access host;
    if (const aclError error = check_count(*host, __func__, count, maxCount)) return error;
    if (const aclError error = check_bytes(*host, "aclrtMemset writes", devPtr, count)) return error;
    Storage& storage = host->memory().storage();
    const std::optional<Range> range = device_range(*host, devPtr, count);
    if (range && value == 0) {
        storage.clear(*range);
    } else {
        std::memset(devPtr, value, count);
        if (range) storage.set_uninit(*range, false);
    }
    return ACL_SUCCESS;
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
    if (const aclError error = ProgramHost::Access()->check_stream(__func__, stream)) return error;
    return aclrtMemset(devPtr, maxCount, value, count);
}
