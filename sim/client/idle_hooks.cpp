// A function that both kernels and host code call has the kernel's hooks. In the caller they have nothing to check.
#include <cstring>

#include "sim/client/forward.h"
#include "sim/include/ascsim/abi.h"
#include "sim/runtime/hooks.h"
#include "sim/runtime/thread_table.h"

bool ascsim_before_read(const void* /*pointer*/, std::uint64_t /*bytes*/) { return false; }
void ascsim_before_write(const void* /*pointer*/, std::uint64_t /*bytes*/) {}
void ascsim_move(void* to, const void* from, std::uint64_t bytes) { std::memmove(to, from, bytes); }
void ascsim_step(const void* /*table*/, std::uint64_t /*step*/) {}
void ascsim_pass_steps(std::uint64_t /*first*/) {}
std::uint64_t ascsim_take_steps(std::uint64_t own) { return own; }
void ascsim_own_access() {}
void ascsim_leave_unset(void* /*variable*/, std::uint64_t /*bytes*/) {}
std::uint64_t ascsim_undefined_value(std::uint64_t /*cause*/) { return 0; }
void ascsim_before_lending(void* /*number*/, std::uint64_t /*bytes*/) {}
void ascsim_value_narrowed(const char* /*field*/, std::uint64_t /*bits*/, std::int64_t /*whole*/,
                           std::int64_t /*kept*/) {}

// A launch passes through the start of its entry, which calls these.
bool ascsim_in_thread() { return false; }
void* ascsim_ub_variable(const char* /*name*/, std::uint64_t /*bytes*/, std::uint64_t /*alignment*/) { return nullptr; }

/// Host code reaches the kernel's printf after `using namespace AscendC`.
void ascsim_print(const char* format, const ascsim_abi::Printable* arguments, size_t count) {
    std::vector<std::string> texts(count);
    for (size_t i = 0; i < count; ++i) {
        if (arguments[i].kind == ascsim_abi::Printable::Text && arguments[i].bits != 0)
            texts[i] = reinterpret_cast<const char*>(arguments[i].bits);
    }
    ascsim::Archive archive;
    archive(texts);
    const std::string& packed = archive.written();
    ascsim::forward("ascsim_device_print", format, ascsim::array_of(arguments, count), count,
                    ascsim::array_of(packed.data(), packed.size()), packed.size());
}
