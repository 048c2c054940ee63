#include "sim/runtime/raw_access.h"

#include <cstring>
#include <vector>

#include "sim/runtime/api_call.h"
#include "sim/runtime/hooks.h"
#include "sim/runtime/operands.h"

namespace ascsim {
namespace {

struct Window {
    std::uintptr_t begin = 0;
    std::uintptr_t size = 0;

    bool contains(const void* pointer) const { return reinterpret_cast<std::uintptr_t>(pointer) - begin < size; }
};

Window ub_window;
Window gm_window;

Window window_of(const CoreState* core, Space space) {
    const Storage* storage = core == nullptr ? nullptr : core->memories[index_of(space)];
    if (storage == nullptr) return {};
    return {reinterpret_cast<std::uintptr_t>(storage->at(Address{0})),
            static_cast<std::uintptr_t>(storage->extent().end.value)};
}

void access_raw(Block& block, const void* pointer, std::size_t bytes, AccessMode mode) {
    Issuer& issuer = block.issuer;
    const Operand operand =
        gm_window.contains(pointer)
            ? operand_at(issuer, pointer)
            : Operand{.space = Space::Ub, .address = issuer.scalar().state().memory(Space::Ub).address_of(pointer)};
    const Range range{operand.address, operand.address + Bytes(bytes)};
    constexpr const char* kWho = "an access through a pointer";
    require_reachable(issuer, kWho, operand, mode, range);
    if (mode == AccessMode::Read && !holds_tensor_data(issuer, operand)) {
        // The chip fetches tiling data before the kernel starts.
        return issuer.scalar().spend(issuer.state().spec.scalar.register_access);
    }
    if (mode == AccessMode::Read) Worker::current()->require_values();
    if (operand.space == Space::Gm)
        issuer.state().announce(&RuntimeListener::element_accessed,
                                ElementAccess{issuer.core(), kWho, operand, mode, range, issuer.site()});
    issuer.scalar().access(operand.space, mode, range, nullptr, issuer.site());
}

[[gnu::noinline]] void intercept(FrameRecord frame, const void* pointer, std::size_t bytes, AccessMode mode) {
    api_call_from(frame, [=](Block& block) { access_raw(block, pointer, bytes, mode); });
}

[[gnu::always_inline]] inline void before_access(const void* pointer, std::size_t bytes, AccessMode mode) {
    if (ub_window.contains(pointer) || gm_window.contains(pointer)) [[unlikely]]
        intercept(calling_frame(), pointer, bytes, mode);
}

/// The pipes finish their instructions only when the core next looks, so a call of the C library must make it look.
/// That takes no time: g++ also calls memcpy for a struct's copy, which it has announced already.
[[gnu::always_inline]] inline void before_library_call(const void* first, const void* second) {
    const auto watched = [](const void* pointer) { return ub_window.contains(pointer) || gm_window.contains(pointer); };
    if (watched(first) || watched(second))
        api_call_from(calling_frame(), [](Block& block) { block.issuer.scalar().catch_up(); });
}

}  // namespace

void watch_raw_accesses(const CoreState* core) {
    ub_window = window_of(core, Space::Ub);
    // Where UB has its 32 bits of addresses to itself, a pointer beyond its end is still a pointer into UB.
    if (ub_window.begin != 0 && static_cast<std::uint32_t>(ub_window.begin) == 0) ub_window.size = UINT32_MAX;
    gm_window = window_of(core, Space::Gm);
}

bool is_simulated_memory(const void* pointer) { return ub_window.contains(pointer) || gm_window.contains(pointer); }

}  // namespace ascsim

using namespace ascsim;

bool ascsim_before_read(const void* pointer, std::uint64_t bytes) {
    if (!is_simulated_memory(pointer)) return false;
    if (bytes != 0) intercept(calling_frame(), pointer, bytes, AccessMode::Read);
    return true;
}

void ascsim_before_write(const void* pointer, std::uint64_t bytes) {
    if (is_simulated_memory(pointer) && bytes != 0) intercept(calling_frame(), pointer, bytes, AccessMode::Write);
}

void ascsim_move(void* to, const void* from, std::uint64_t bytes) {
    if (bytes == 0) return;
    if (is_simulated_memory(from)) intercept(calling_frame(), from, bytes, AccessMode::Read);
    if (!is_simulated_memory(from) || !is_simulated_memory(to)) {
        if (is_simulated_memory(to)) intercept(calling_frame(), to, bytes, AccessMode::Write);
        std::memmove(to, from, bytes);
    } else {
        // Pipes and other cores may change the source while the store waits.
        const std::vector<std::byte> loaded(static_cast<const std::byte*>(from),
                                            static_cast<const std::byte*>(from) + bytes);
        intercept(calling_frame(), to, bytes, AccessMode::Write);
        std::memcpy(to, loaded.data(), bytes);
    }
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
#define ASCSIM_ACCESS_CALLBACKS(prefix, bytes)                            \
    ASCSIM_EXPORT void prefix##read##bytes(const void* pointer) {         \
        ascsim::before_access(pointer, bytes, ascsim::AccessMode::Read);  \
    }                                                                     \
    ASCSIM_EXPORT void prefix##write##bytes(const void* pointer) {        \
        ascsim::before_access(pointer, bytes, ascsim::AccessMode::Write); \
    }

#define ASCSIM_ATOMIC_UPDATE(name, bits)                                                                       \
    ASCSIM_EXPORT uint##bits##_t __tsan_atomic##bits##_##name(uint##bits##_t* at, uint##bits##_t value, int) { \
        return __atomic_##name(at, value, __ATOMIC_SEQ_CST);                                                   \
    }

// A program's host code is compiled with its kernels, and its atomics become calls too.
#define ASCSIM_CALLBACKS(bytes, bits)                                                                             \
    ASCSIM_ACCESS_CALLBACKS(__tsan_, bytes)                                                                       \
    ASCSIM_ACCESS_CALLBACKS(__tsan_unaligned_, bytes)                                                             \
    ASCSIM_ATOMIC_UPDATE(fetch_add, bits)                                                                         \
    ASCSIM_ATOMIC_UPDATE(fetch_sub, bits)                                                                         \
    ASCSIM_ATOMIC_UPDATE(fetch_and, bits)                                                                         \
    ASCSIM_ATOMIC_UPDATE(fetch_or, bits)                                                                          \
    ASCSIM_ATOMIC_UPDATE(fetch_xor, bits)                                                                         \
    ASCSIM_EXPORT uint##bits##_t __tsan_atomic##bits##_exchange(uint##bits##_t* at, uint##bits##_t value, int) {  \
        return __atomic_exchange_n(at, value, __ATOMIC_SEQ_CST);                                                  \
    }                                                                                                             \
    ASCSIM_EXPORT uint##bits##_t __tsan_atomic##bits##_load(const uint##bits##_t* at, int) {                      \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                                             \
    }                                                                                                             \
    ASCSIM_EXPORT void __tsan_atomic##bits##_store(uint##bits##_t* at, uint##bits##_t value, int) {               \
        __atomic_store_n(at, value, __ATOMIC_SEQ_CST);                                                            \
    }                                                                                                             \
    ASCSIM_EXPORT int __tsan_atomic##bits##_compare_exchange_strong(uint##bits##_t* at, uint##bits##_t* expected, \
                                                                    uint##bits##_t value, int, int) {             \
        return __atomic_compare_exchange_n(at, expected, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);       \
    }                                                                                                             \
    ASCSIM_EXPORT int __tsan_atomic##bits##_compare_exchange_weak(uint##bits##_t* at, uint##bits##_t* expected,   \
                                                                  uint##bits##_t value, int, int) {               \
        return __tsan_atomic##bits##_compare_exchange_strong(at, expected, value, 0, 0);                          \
    }                                                                                                             \
    ASCSIM_EXPORT uint##bits##_t __tsan_atomic##bits##_compare_exchange_val(                                      \
        uint##bits##_t* at, uint##bits##_t expected, uint##bits##_t value, int, int) {                            \
        return __sync_val_compare_and_swap(at, expected, value);                                                  \
    }

extern "C" {
ASCSIM_CALLBACKS(1, 8)
ASCSIM_CALLBACKS(2, 16)
ASCSIM_CALLBACKS(4, 32)
ASCSIM_CALLBACKS(8, 64)
ASCSIM_ACCESS_CALLBACKS(__tsan_, 16)
ASCSIM_ACCESS_CALLBACKS(__tsan_unaligned_, 16)

ASCSIM_EXPORT void __tsan_read_range(const void* pointer, size_t bytes) {
    ascsim::before_access(pointer, bytes, ascsim::AccessMode::Read);
}
ASCSIM_EXPORT void __tsan_write_range(const void* pointer, size_t bytes) {
    ascsim::before_access(pointer, bytes, ascsim::AccessMode::Write);
}

// Clang turns a struct's copy into one of these.
ASCSIM_EXPORT void* __tsan_memmove(void* to, const void* from, size_t bytes) {
    ascsim::before_access(from, bytes, ascsim::AccessMode::Read);
    ascsim::before_access(to, bytes, ascsim::AccessMode::Write);
    return std::memmove(to, from, bytes);
}
ASCSIM_EXPORT void* __tsan_memcpy(void* to, const void* from, size_t bytes) __attribute__((alias("__tsan_memmove")));
ASCSIM_EXPORT void* __tsan_memset(void* to, int value, size_t bytes) {
    ascsim::before_access(to, bytes, ascsim::AccessMode::Write);
    return std::memset(to, value, bytes);
}

// g++ leaves calls of these as they are, so the linker sends them here.
ASCSIM_EXPORT void* __wrap_memmove(void* to, const void* from, size_t bytes) {
    ascsim::before_library_call(to, from);
    return std::memmove(to, from, bytes);
}
ASCSIM_EXPORT void* __wrap_memcpy(void* to, const void* from, size_t bytes) __attribute__((alias("__wrap_memmove")));
ASCSIM_EXPORT void* __wrap_memset(void* to, int value, size_t bytes) {
    ascsim::before_library_call(to, to);
    return std::memset(to, value, bytes);
}
ASCSIM_EXPORT int __wrap_memcmp(const void* first, const void* second, size_t bytes) {
    ascsim::before_library_call(first, second);
    return std::memcmp(first, second, bytes);
}

// The compilers call these as well, and the simulator has no use for them.
ASCSIM_EXPORT void __tsan_init() {}
ASCSIM_EXPORT void __tsan_func_entry(void* /*caller*/) {}
ASCSIM_EXPORT void __tsan_func_exit() {}
ASCSIM_EXPORT void __tsan_vptr_update(void** /*slot*/, void* /*table*/) {}
ASCSIM_EXPORT void __tsan_vptr_read(void** /*slot*/) {}
ASCSIM_EXPORT void __tsan_atomic_signal_fence(int /*order*/) {}
ASCSIM_EXPORT void __tsan_atomic_thread_fence(int /*order*/) { __atomic_thread_fence(__ATOMIC_SEQ_CST); }
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming,bugprone-macro-parentheses)
