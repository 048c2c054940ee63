// Libraries announce themselves here, and their launches and operator calls go on to the device's process.
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "sim/client/forward.h"
#include "sim/include/ascsim/host/aclnn_call.h"
#include "sim/include/ascsim/host/cpu_twin.h"

namespace ascsim {
namespace {

/// Between a launch's chevrons and the call of its entry.
struct ConfiguredLaunch {
    std::int64_t block_dim = 0;
    void* stream = nullptr;
    bool is_twin = false;
};
thread_local std::optional<ConfiguredLaunch> configured_launch;

/// The rest of that, on a chip with threads.
struct ConfiguredThreads {
    std::vector<std::uint32_t> extents;
    std::int64_t dynamic_ub = 0;
};
thread_local std::optional<ConfiguredThreads> configured_threads;

const char* library_base(const void* address) {
    Dl_info found{};
    dladdr(address, &found);
    return static_cast<const char*>(found.dli_fbase);
}

bool is_callers_memory(const void* pointer) {
    const auto page = static_cast<std::uintptr_t>(getpagesize());
    unsigned char resident = 0;
    return !Connection::get().is_device_pointer(pointer) &&
           mincore(reinterpret_cast<void*>(reinterpret_cast<std::uintptr_t>(pointer) / page * page), 1, &resident) == 0;
}

struct PackedValues {
    std::vector<ParameterForm> forms;
    /// A value is left out if it is a null text, or a pointer that the device cannot use.
    std::string bytes;
};

/// `describing` is the function that gives the parameters' forms. Nothing if that fails.
template <class... Arguments>
std::optional<PackedValues> pack_values(const void* const* values, const char* describing, Arguments... arguments) {
    std::size_t count = 0;
    while (values[count] != nullptr) ++count;
    std::vector<ParameterForm> forms(count + 1);
    if (forward(describing, FilledBytes{forms.data(), forms.size() * sizeof(ParameterForm)}, count, arguments...) != 0)
        return std::nullopt;
    std::vector<std::string> packed(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto pointer = [&] { return *static_cast<const char* const*>(values[i]); };
        if (forms[i].kind == ParameterForm::Kind::Text) {
            if (pointer() != nullptr) packed[i].assign(pointer(), std::strlen(pointer()) + 1);
        } else if (forms[i].kind == ParameterForm::Kind::Value || !is_callers_memory(pointer())) {
            packed[i].assign(static_cast<const char*>(values[i]), forms[i].size);
        }
    }
    Archive archive;
    archive(packed);
    return PackedValues{std::move(forms), archive.written()};
}

}  // namespace
}  // namespace ascsim

using ascsim::array_of;
using ascsim::Connection;
using ascsim::forward;

extern "C" {

/// A library's first constructor calls this, and its last destructor the next.
ASCSIM_EXPORT void ascsim_add_library(const char* begin, const char* end) {
    static std::uint64_t count = 0;
    const char* const base = ascsim::library_base(begin);
    const auto turn = Connection::get().lock();
    Connection::get().libraries[base] = {++count, {begin, end}};
}

ASCSIM_EXPORT void ascsim_remove_library(const char* begin) {
    const char* const base = ascsim::library_base(begin);
    const auto turn = Connection::get().lock();
    Connection::get().libraries.erase(base);
}

/// What a library has in place of each function that only a core or a program can call.
[[noreturn]] ASCSIM_EXPORT void ascsim_refuse_in_host_code(const char* function) {
    std::fprintf(stderr, "ascsim: error[unsupported]: the host code of a shared library cannot call %s\n", function);
    std::exit(static_cast<int>(ascsim::Status::Unsupported));
}

/// Zeroed device memory that the caller can read and write too, or null. Reports call it by `name`.
ASCSIM_EXPORT void* ascsim_place(const char* name, size_t size) {
    const auto turn = Connection::get().lock();
    void* const pointer = forward<void*>("ascsim_device_place", name, size, 0);
    if (pointer == nullptr || Connection::get().map(pointer, {name, std::max<size_t>(size, 1)})) return pointer;
    forward("ascsim_device_release", pointer);
    return nullptr;
}

/// Leaves the result of the launches since the last call in a folder. False if there is no device.
ASCSIM_EXPORT bool ascsim_take_result(const char* folder) {
    const auto turn = Connection::get().lock();
    const bool completed = forward(ascsim::kFinishCall, folder) != ACL_ERROR_RT_AICORE_EXCEPTION;
    Connection::get().has_failed = false;
    return completed;
}
}

void* ascsim_shared_allocate(size_t size) { return ascsim_place("GmAlloc", size); }

void ascsim_shared_free(void* pointer) {
    const auto turn = Connection::get().lock();
    Connection::get().unmap(pointer);
    forward("ascsim_device_release", pointer);
}

uint64_t ascsim_tiling_key = 0;

bool ascsim_in_host_code() { return true; }

void ascsim_set_kernel_mode(int cube_cores, int vector_cores) { forward(__func__, cube_cores, vector_cores); }

void ascsim_configure_launch(int64_t block_dim, void* stream) { ascsim::configured_launch = {block_dim, stream}; }

void ascsim_configure_threads(const uint32_t* extents, int64_t dynamic_ub) {
    constexpr std::size_t kExtents = 6;
    ascsim::configured_threads = {{extents, extents == nullptr ? extents : extents + kExtents}, dynamic_ub};
}

void ascsim_configure_twin_launch(int64_t block_dim) { ascsim::configured_launch = {block_dim, nullptr, true}; }

void ascsim_launch(ascsim_glue::AnyFunction entry, ascsim_glue::Invoker invoker, const void* arguments) {
    const std::optional<ascsim::ConfiguredLaunch> launch = std::exchange(ascsim::configured_launch, std::nullopt);
    const std::optional<ascsim::ConfiguredThreads> threads = std::exchange(ascsim::configured_threads, std::nullopt);
    const char* const base = ascsim::library_base(reinterpret_cast<const void*>(entry));
    const auto offset = [&](auto function) { return reinterpret_cast<const char*>(function) - base; };
    const auto turn = Connection::get().lock();
    const std::optional<ascsim::PackedValues> values =
        ascsim::pack_values(static_cast<const void* const*>(arguments), "ascsim_device_choose_kernel",
                            Connection::get().libraries[base].number, offset(entry), offset(invoker));
    if (!values) return;
    if (launch) {
        const aclError error = launch->is_twin ? forward("ascsim_configure_twin_launch", launch->block_dim)
                                               : forward("ascsim_configure_launch", launch->block_dim, launch->stream);
        if (error == ACL_ERROR_RT_AICORE_EXCEPTION) return;
    }
    if (threads) {
        const std::uint32_t* extents = threads->extents.empty() ? nullptr : threads->extents.data();
        forward("ascsim_configure_threads", array_of(extents, threads->extents.size()), threads->dynamic_ub);
    }
    forward("ascsim_device_launch", array_of(values->bytes.data(), values->bytes.size()), values->bytes.size(),
            ascsim_tiling_key);
}

aclnnStatus ascsim_aclnn_prepare(size_t interface, const void* const* arguments, uint64_t* workspaceSize,
                                 aclOpExecutor** executor) {
    // The array is on the stack of a function that therefore has not returned.
    const char* const base = ascsim::library_base(__builtin_return_address(0));
    const auto turn = Connection::get().lock();
    const std::optional<ascsim::PackedValues> values = ascsim::pack_values(
        arguments, "ascsim_device_choose_operator", Connection::get().libraries[base].number, interface);
    if (!values) return ACLNN_ERR_INNER;
    return forward("ascsim_device_prepare", interface, array_of(values->forms.data(), values->forms.size()),
                   array_of(values->bytes.data(), values->bytes.size()), values->bytes.size(), workspaceSize, executor);
}
