// The functions that the code of threads calls, and the one that starts it.
#include <cstring>

#include "sim/runtime/abi/api_call.h"
#include "sim/runtime/threads/thread_function.h"
#include "sim/runtime/threads/thread_values.h"

namespace ascsim {
namespace {

/// For a call that only a thread may make.
[[gnu::always_inline]] inline ThreadFunction& calling_threads() {
    if (ThreadFunction::running == nullptr) {
        api_call([](Block& block) {
            throw Error(Code::BadParameter, "only a SIMT thread can make this call", {block.issuer.here()},
                        "move it into a __simt_vf__ function");
        });
    }
    return *ThreadFunction::running;
}

/// It takes no time, since the optimiser decides where the call is made.
void use_atomic_result(std::uint64_t bits) {
    Worker& worker = *Worker::current();
    worker.state().announce(&RuntimeListener::result_read, ResultRead{worker.core(), SiteId::None, bits, 0});
}

struct AtomicRequest {
    ascsim_abi::ThreadAtomic operation;
    DType type;
    std::uint32_t bytes;
    std::uint64_t value;
    std::uint64_t expected;
    std::uint64_t old = 0;

    /// True if it changes the word.
    bool apply(const void* from, void* to) {
        std::memcpy(&old, from, bytes);
        const auto width = static_cast<std::uint32_t>(size_of(type).value * 8);
        const std::uint64_t mask = ~0ULL >> (64 - width);
        std::uint64_t result = 0;
        for (std::uint32_t shift = 0; shift < bytes * 8; shift += width)
            result |= combine_bits(operation, type, old >> shift & mask, value >> shift & mask) << shift;
        if (operation == ascsim_abi::ThreadAtomic::CompareAndSwap && old != expected) result = old;
        std::memcpy(to, &result, bytes);
        return result != old;
    }
};

}  // namespace
}  // namespace ascsim

using namespace ascsim;

void ascsim_start_threads(void (*function)(void*), const void* arguments, uint64_t bytes, uint32_t x, uint32_t y,
                          uint32_t z) {
    api_call([&](Block& /*block*/) {
        struct alignas(64) Piece {
            std::array<std::byte, 64> bytes;
        };
        std::vector<Piece> copy(bytes / sizeof(Piece) + 1);
        std::memcpy(copy.data(), arguments, bytes);
        ThreadFunction::issue(
            *Worker::current(), [function, kept = std::move(copy)]() mutable { function(kept.data()); }, {x, y, z},
            "asc_vf_call");
    });
}

bool ascsim_in_thread() { return ThreadFunction::running != nullptr; }

std::uint64_t ascsim_thread_enter(const void* table) {
    return calling_threads().enter(*static_cast<const ThreadTable*>(table));
}

void ascsim_thread_step(std::uint64_t point) { ThreadFunction::running->step(point); }

void ascsim_thread_at(std::uint64_t point, const std::uint64_t* loops) {
    ThreadFunction::running->note_call(ThreadFunction::running->point(point), loops);
}

const void* ascsim_thread_load(std::uint64_t point, const void* pointer, std::uint64_t bytes, const void* base) {
    ThreadFunction& threads = *ThreadFunction::running;
    return threads.access(threads.point(point), pointer, bytes, base);
}

void ascsim_thread_store(std::uint64_t point, void* pointer, std::uint64_t bytes, const void* base,
                         std::uint64_t bits) {
    ThreadFunction& threads = *ThreadFunction::running;
    threads.access(threads.point(point), pointer, bytes, base, &bits);
}

void ascsim_thread_copy(std::uint64_t point, void* pointer, std::uint64_t bytes, const void* base, const void* from) {
    ThreadFunction& threads = *ThreadFunction::running;
    // Other threads may run before the store, and change its source.
    std::array<char, 64> few{};
    std::vector<char> many(bytes > few.size() ? bytes : 0);
    char* value = many.empty() ? few.data() : many.data();
    if (from != nullptr) std::memcpy(value, from, bytes);
    threads.access(threads.point(point), pointer, bytes, base, value);
    std::memcpy(pointer, value, bytes);
}

void ascsim_thread_overrun(std::uint64_t point, std::uint64_t offset, std::uint64_t size, std::uint64_t writes) {
    ThreadFunction& threads = *ThreadFunction::running;
    threads.overrun_array(threads.point(point), static_cast<std::int64_t>(offset), size, writes != 0);
}

void* ascsim_ub_variable(const char* name, std::uint64_t bytes, std::uint64_t alignment) {
    const auto address = [&](Worker& worker) {
        return worker.thread_memory().variable(name, Bytes(bytes), Bytes(alignment)).range.begin;
    };
    if (ThreadFunction* threads = ThreadFunction::running)
        return threads->memory(Space::Ub).at(threads->guarded([&] { return address(threads->worker()); }));
    // Host code passes through the start of an entry.
    if (Worker::current() == nullptr) return nullptr;
    return api_call([&](Block& block) -> void* {
        const Storage* ub = block.issuer.scalar().state().memories[index_of(Space::Ub)];
        return ub == nullptr ? nullptr : ub->at(address(*Worker::current()));
    });
}

void ascsim_thread_barrier(uint32_t group) { calling_threads().barrier(group); }

uint64_t ascsim_warp_call(ascsim_abi::WarpCall call, uint64_t value, uint32_t argument) {
    return calling_threads().warp_call(call, value, argument);
}

uint64_t ascsim_thread_atomic(void* pointer, ascsim_abi::ThreadAtomic operation, DType type, uint32_t bytes,
                              uint64_t value, uint64_t expected) {
    AtomicRequest request{operation, type, bytes, value, expected};
    ThreadFunction* threads = ThreadFunction::running;
    if (threads == nullptr) {
        const auto update = [](void* word, void* context) { static_cast<AtomicRequest*>(context)->apply(word, word); };
        ascsim_access_uncached(pointer, bytes, true, true, update, &request);
        use_atomic_result(request.old);
        return request.old;
    }
    const Space space = threads->space_of(pointer);
    if (space == Space::None || (space == Space::Ub && bytes > 4)) {
        threads->stop({Code::BadParameter, space == Space::None
                                               ? "an atomic operation works only on UB and GM"
                                               : "an atomic operation on UB supports at most 32 bits"});
    }
    const bool replaces = operation >= ascsim_abi::ThreadAtomic::Exchange;
    LivePoint& point = threads->point_of_call(replaces ? ThreadUse::Exchange : ThreadUse::Update);
    const bool changed = request.apply(threads->access(point, pointer, bytes, pointer), pointer);
    if (point.awaited) threads->atomic_done(point, pointer, changed);
    if (point.awaited && bytes == 2 && is_real(type)) threads->warn_of_narrow_result(point);
    return request.old;
}

uint64_t ascsim_atomic_result(uint64_t bits) noexcept {
    use_atomic_result(bits);
    return bits;
}

void ascsim_thread_invalidate(const void* pointer) {
    ThreadFunction::running != nullptr ? ThreadFunction::running->invalidate(pointer) : ascsim_flush_cache(pointer);
}

uint64_t ascsim_thread_clock(uint32_t idle_cycles) {
    if (ThreadFunction::running == nullptr) return ascsim_get_register(ascsim_abi::Register::SystemCycle);
    return static_cast<uint64_t>(ThreadFunction::running->clock(Cycles(idle_cycles)).value);
}

Space ascsim_thread_space(const void* pointer) { return calling_threads().space_of(pointer); }
