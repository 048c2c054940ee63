// Device and host memory as a program allocates, fills and copies it. Copies take no simulated time.
#include <fmt/core.h>
#include <unistd.h>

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

/// For memory of either side.
Range bytes_at(ProgramHost& host, const void* pointer, std::size_t count) {
    const Address begin = host.memory().storage().address_of(pointer);
    return {begin, begin + Bytes(count)};
}

/// The buffer from aclrtMallocHost that a pointer is in, if any.
std::optional<Range> pinned_buffer(ProgramHost& host, const void* pointer) {
    const auto& buffers = host.acl().host_buffers;
    auto buffer = buffers.upper_bound(static_cast<const std::byte*>(pointer));
    if (buffer == buffers.begin()) return std::nullopt;
    --buffer;
    const Range bytes = bytes_at(host, buffer->first, static_cast<std::size_t>(buffer->second->size().value));
    return bytes.contains(bytes_at(host, pointer, 1)) ? std::optional(bytes) : std::nullopt;
}

/// The pages of such a buffer in which a copy writes all that the buffer has.
Range filled_pages(ProgramHost& host, const void* to, std::size_t count) {
    const std::optional<Range> buffer = pinned_buffer(host, to);
    if (!buffer) return {};
    const std::int64_t page = getpagesize();
    const std::int64_t begin = (bytes_at(host, to, count).begin - buffer->begin).value;
    const std::int64_t end = begin + static_cast<std::int64_t>(count);
    const std::int64_t last = end >= buffer->size().value ? round_up(buffer->size().value, page) : end / page * page;
    return {buffer->begin + Bytes(round_up(begin, page)), buffer->begin + Bytes(last)};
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
         .hint = "sizes are in bytes: compare this size with the size of the allocation",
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
    const std::optional<Range> buffer = pinned_buffer(host, pointer);
    if (!buffer) return ACL_SUCCESS;
    return report_overrun(host, action, "a buffer from aclrtMallocHost", bytes_at(host, pointer, count), *buffer,
                          {buffer->begin, buffer->begin + Bytes(round_up(buffer->size().value, kHostPageBytes))});
}

aclError check_count(ProgramHost& host, std::string_view call, std::size_t count, std::size_t most) {
    if (count <= most && count <= kLargestBuffer) return ACL_SUCCESS;
    return host.fail(ACL_ERROR_RT_PARAM_INVALID,
                     {Code::BadParameter, fmt::format("{} is given {} bytes for a destination of {}, and does nothing",
                                                      call, count, most)});
}

/// The stream of an asynchronous call. Empty for a call that acts at once.
using Queued = std::optional<aclrtStream>;

/// `from` is null for a memset.
void order_write(ProgramHost& host, const std::string& call, void* to, const void* from, std::size_t count,
                 Queued stream) {
    if (!stream && host.streams().pending().empty()) return;
    StreamTask task{call};
    // To copy the same input again disturbs no reader.
    const bool changes = from == nullptr || !device_range(host, to, count) || std::memcmp(to, from, count) != 0;
    task.touched.add(changes ? AccessMode::Write : AccessMode::Read, bytes_at(host, to, count));
    if (from != nullptr) task.touched.add(AccessMode::Read, bytes_at(host, from, count));
    task.place = ProgramHost::calling_place();
    if (!stream) return host.races().check_at_once(task);

    task.result_pages = filled_pages(host, to, count);
    host.races().check_on_stream(*stream, task);
    host.streams().submit(*stream, std::move(task));
    // With memory that ACL has not given, the call returns only when it is complete.
    const auto is_pageable = [&](const void* pointer) {
        return pointer != nullptr && !device_range(host, pointer, count) && !pinned_buffer(host, pointer);
    };
    if (is_pageable(to) || is_pageable(from)) return host.streams().host_waits(host.streams().progress_of(*stream));
    if (pinned_buffer(host, from) && device_range(host, to, count))
        host.races().watch_source(bytes_at(host, from, count));
}

aclError copy_bytes(const std::string& call, void* to, std::size_t room, const void* from, std::size_t count,
                    Queued stream = {}) {
    const ProgramHost::Access host;
    if (count == 0) return ACL_SUCCESS;
    if (const aclError error = check_count(*host, call, count, room)) return error;
    if (const aclError error = check_bytes(*host, call + " writes", to, count)) return error;
    if (const aclError error = check_bytes(*host, call + " reads", from, count)) return error;
    order_write(*host, call, to, from, count, stream);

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

aclError set_bytes(const std::string& call, void* to, std::size_t room, int value, std::size_t count,
                   Queued stream = {}) {
    const ProgramHost::Access host;
    if (const aclError error = check_count(*host, call, count, room)) return error;
    if (const aclError error = check_bytes(*host, call + " writes", to, count)) return error;
    order_write(*host, call, to, nullptr, count, stream);
    Storage& storage = host->memory().storage();
    const std::optional<Range> range = device_range(*host, to, count);
    if (range && value == 0) {
        storage.clear(*range);
    } else {
        std::memset(to, value, count);
        if (range) storage.set_uninit(*range, false);
    }
    return ACL_SUCCESS;
}

/// The bytes are zeros. Null if the chip has no room.
const Allocation* allocate_on_device(ProgramHost& host, std::string_view call, std::size_t size, bool shared = false) {
    const std::string name = fmt::format("{} at {}", call, ProgramHost::calling_line());
    const Allocation* made = nullptr;
    try {
        if (size <= kLargestBuffer) made = host.memory().allocate(name, AllocationRole::Scratch, Bytes(size), shared);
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

void before_freeing(ProgramHost& host, std::string_view call, Range bytes) {
    if (!host.streams().pending().empty()) host.races().before_freeing(call, bytes, ProgramHost::calling_place());
}

aclError free_on_device(std::string_view call, const void* pointer) {
    const ProgramHost::Access host;
    if (pointer == nullptr) return ACL_ERROR_INVALID_PARAM;
    const Address begin = host->memory().storage().address_of(pointer);
    if (const auto found = host->memory().allocations().find(begin); found != host->memory().allocations().end())
        before_freeing(*host, call, found->second.padded());
    host->acl().device_blocks.erase(begin);
    if (host->memory().release(begin)) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                        fmt::format("{} is given a pointer that is not a current device allocation", call));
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
    if (const aclError error = host->check_context(__func__)) return error;
    const Allocation* made = allocate_on_device(*host, __func__, size);
    if (made == nullptr) return ACL_ERROR_RT_MEMORY_ALLOCATION;
    // Nothing promises it, but fresh device memory is zeros in practice, and programs that work lean on that.
    host->memory().storage().set_uninit(made->range, true);
    host->acl().device_blocks[made->range.begin] = made->range.size();
    *devPtr = host->memory().storage().at(made->range.begin);
    return ACL_SUCCESS;
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
    return aclrtMalloc(devPtr, size, policy);
}
aclError aclrtFree(void* devPtr) { return free_on_device(__func__, devPtr); }

void* ascsim_shared_allocate(size_t size) {
    const ProgramHost::Access host;
    const Allocation* made = allocate_on_device(*host, "GmAlloc", size, /*shared=*/true);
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
    if (const std::optional<Range> buffer = pinned_buffer(*host, hostPtr)) before_freeing(*host, __func__, *buffer);
    if (host->acl().host_buffers.erase(static_cast<const std::byte*>(hostPtr)) != 0) return ACL_SUCCESS;
    return host->refuse(ACL_ERROR_RT_PARAM_INVALID,
                        "aclrtFreeHost is given a pointer that is not a current allocation from aclrtMallocHost");
}

aclError aclrtGetMemInfo(aclrtMemAttr /*attr*/, size_t* free, size_t* total) {
    const ProgramHost::Access host;
    if (free == nullptr || total == nullptr)
        return host->refuse(ACL_ERROR_INVALID_PARAM, "aclrtGetMemInfo is given a null pointer");
    if (const aclError error = host->check_context(__func__)) return error;
    *free = *total = static_cast<size_t>(host->chip().memory.capacity.value);
    for (const auto& [address, allocation] : host->memory().allocations()) {
        *free -= std::min(*free, static_cast<size_t>(allocation.padded().size().value));
    }
    return ACL_SUCCESS;
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/) {
    return copy_bytes(__func__, dst, destMax, src, count);
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind kind,
                          aclrtStream stream) {
    const ProgramHost::Access host;
    if (const aclError error = host->check_stream(__func__, stream)) return error;
    if (kind == ACL_MEMCPY_HOST_TO_HOST && !host->shares_memory()) {
        return host->refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
                            "aclrtMemcpyAsync cannot copy from host to host, and does nothing");
    }
    const auto replay = [=](void* on) { return aclrtMemcpyAsync(dst, destMax, src, count, kind, on); };
    if (capture(*host, stream, __func__, replay)) return ACL_SUCCESS;
    return copy_bytes(__func__, dst, destMax, src, count, stream);
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind /*kind*/) {
    // The fence is lifted once for all rows.
    const ProgramHost::Access host;
    for (size_t row = 0; row < height; ++row) {
        const aclError error = copy_bytes(__func__, static_cast<char*>(dst) + row * dpitch, dpitch,
                                          static_cast<const char*>(src) + row * spitch, width);
        if (error != ACL_SUCCESS) return error;
    }
    return ACL_SUCCESS;
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
    return set_bytes(__func__, devPtr, maxCount, value, count);
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
    const ProgramHost::Access host;
    if (const aclError error = host->check_stream(__func__, stream)) return error;
    const auto replay = [=](void* on) { return aclrtMemsetAsync(devPtr, maxCount, value, count, on); };
    if (capture(*host, stream, __func__, replay)) return ACL_SUCCESS;
    return set_bytes(__func__, devPtr, maxCount, value, count, stream);
}
