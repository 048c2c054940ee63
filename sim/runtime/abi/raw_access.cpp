#include "sim/runtime/abi/raw_access.h"

#include <cstring>
#include <vector>

#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/abi/operands.h"
#include "sim/runtime/hooks.h"
#include "sim/runtime/threads/thread_function.h"

namespace ascsim {
namespace {

struct Window {
    std::uintptr_t begin = 0;
    std::uintptr_t size = 0;

    bool contains(const void* pointer) const { return reinterpret_cast<std::uintptr_t>(pointer) - begin < size; }
};

Window ub_window;
Window gm_window;
Window ss_window;

Window window_of(const CoreState* core, Space space) {
    const Storage* storage = core == nullptr ? nullptr : core->memories[index_of(space)];
    if (storage == nullptr) return {};
    return {reinterpret_cast<std::uintptr_t>(storage->at(Address{0})),
            static_cast<std::uintptr_t>(storage->extent().end.value)};
}

void access_raw(Block& block, const void* pointer, std::size_t bytes, AccessMode mode) {
    Issuer& issuer = block.issuer;
    const Space local = ss_window.contains(pointer) ? Space::SsBuffer : Space::Ub;
    const Operand operand =
        gm_window.contains(pointer)
            ? operand_at(issuer, pointer)
            : Operand{.space = local, .address = issuer.scalar().state().memory(local).address_of(pointer)};
    const Range range{operand.address, operand.address + Bytes(bytes)};
    constexpr const char* kWho = "an access through a pointer";
    require_reachable(issuer, kWho, operand, mode, range);
    // The chip fetches tiling data before the kernel starts.
    if (mode == AccessMode::Read && !holds_tensor_data(issuer, operand)) return;
    if (mode == AccessMode::Read) Worker::current()->require_values();
    if (operand.space == Space::Gm)
        issuer.state().announce(&RuntimeListener::element_accessed,
                                ElementAccess{issuer.core(), kWho, operand, mode, range, issuer.site()});
    if (operand.space == Space::Ub && block.function.recording()) block.function.before_scalar_access(mode, range);
    issuer.scalar().access(operand.space, mode, range, nullptr, kAccessIssue, issuer.site());
}

/// A thread has called a function of another file, which was compiled for the scalar unit.
[[gnu::noinline]] bool access_on_thread(const void* pointer, std::size_t bytes, ThreadUse use) {
    ThreadFunction& threads = *ThreadFunction::running;
    if (threads.space_of(pointer) == Space::None) return false;
    threads.access(threads.point_of_call(use), pointer, bytes, pointer);
    return true;
}

[[gnu::noinline]] void intercept(FrameRecord frame, const void* pointer, std::size_t bytes, AccessMode mode) {
    api_call_from(frame, [=](Block& block) { access_raw(block, pointer, bytes, mode); });
}

}  // namespace

void watch_raw_accesses(const CoreState* core) {
    ub_window = window_of(core, Space::Ub);
    // Where UB has its 32 bits of addresses to itself, a pointer beyond its end is still a pointer into UB.
    if (ub_window.begin != 0 && static_cast<std::uint32_t>(ub_window.begin) == 0) ub_window.size = UINT32_MAX;
    gm_window = window_of(core, Space::Gm);
    ss_window = window_of(core, Space::SsBuffer);
    // The rest of its page counts too, so that an overrun is reported.
    ss_window.size = static_cast<std::uintptr_t>(round_up(static_cast<std::int64_t>(ss_window.size), 4096));
}

bool is_simulated_memory(const void* pointer) {
    return ub_window.contains(pointer) || gm_window.contains(pointer) || ss_window.contains(pointer);
}

}  // namespace ascsim

using namespace ascsim;

bool ascsim_before_read(const void* pointer, std::uint64_t bytes) {
    if (!is_simulated_memory(pointer))
        return ThreadFunction::running != nullptr && access_on_thread(pointer, bytes, ThreadUse::Load);
    if (bytes != 0) intercept(calling_frame(), pointer, bytes, AccessMode::Read);
    return true;
}

void ascsim_before_write(const void* pointer, std::uint64_t bytes) {
    if (ThreadFunction::running != nullptr) access_on_thread(pointer, bytes, ThreadUse::Store);
    if (is_simulated_memory(pointer) && bytes != 0) intercept(calling_frame(), pointer, bytes, AccessMode::Write);
}

void ascsim_move(void* to, const void* from, std::uint64_t bytes) {
    if (bytes == 0) return;
    if (ThreadFunction::running != nullptr) {
        access_on_thread(from, bytes, ThreadUse::Load);
        access_on_thread(to, bytes, ThreadUse::Store);
    }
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
