#include "sim/runtime/queues/mutexes.h"

#include <fmt/core.h>

#include <bit>

#include "models/isa/rule_text.h"
#include "sim/include/ascsim/rules/mutex_rules.h"

namespace ascsim {
namespace {

Flag mutex_flag(std::int32_t id, Pipe from, Pipe to) {
    return {from, to, static_cast<std::uint8_t>(Flag::kFirstMutexId + id)};
}

}  // namespace

Mutexes::Mutex* Mutexes::find(std::int32_t id, const char* call) {
    if (rules::kMutexId.allowed.contains(id)) return &mutexes_[id];
    issuer_.break_rule(rules::kMutexId, call, fmt::format("it is {}", id));
    return nullptr;
}

void Mutexes::wait_for_unlock(std::int32_t id, Pipe pipe) {
    if (const std::optional<Pipe> from = std::exchange(mutexes_[id].unlocked_by, std::nullopt))
        issuer_.scalar().wait_flag(mutex_flag(id, *from, pipe), Cause::Library, issuer_.site());
}

void Mutexes::lock(std::int32_t id, Pipe pipe, bool blocks) {
    constexpr const char* kCall = "Mutex::Lock";
    Mutex* mutex = find(id, kCall);
    if (mutex == nullptr || !issuer_.core_spec().has(pipe)) return;
    if ((of_queues_ >> id & 1U) != 0) issuer_.break_rule(rules::kMutexOfQueue, kCall, fmt::format("it is {}", id));
    if (mutex->holder) {
        const CallRule& rule = *mutex->holder == pipe ? rules::kMutexNested : rules::kMutexHeld;
        issuer_.break_rule(rule, kCall, fmt::format("{} holds mutex {}", name_of(*mutex->holder), id));
    }
    mutex->holder = pipe;
    mutex->locked_at = issuer_.site();
    if (blocks) wait_for_unlock(id, pipe);
}

void Mutexes::unlock(std::int32_t id, Pipe pipe) {
    constexpr const char* kCall = "Mutex::Unlock";
    Mutex* mutex = find(id, kCall);
    if (mutex == nullptr || !issuer_.core_spec().has(pipe)) return;
    if (mutex->holder != pipe) {
        issuer_.break_rule(rules::kMutexOwner, kCall,
                           fmt::format("{} holds mutex {}", mutex->holder ? name_of(*mutex->holder) : "no pipe", id));
    }
    wait_for_unlock(id, pipe);
    issuer_.scalar().set_flag(mutex_flag(id, pipe, pipe), Cause::Library, issuer_.site());
    *mutex = {.unlocked_by = pipe};
}

std::int32_t Mutexes::allocate() {
    const int id = std::countr_one(allocated_ | of_queues_);
    if (!rules::kMutexesLeft.allowed.contains(id))
        issuer_.break_rule(rules::kMutexesLeft, "AllocMutexID", fmt::format("it is {}", id));
    allocated_ |= 1U << id;
    return id;
}

void Mutexes::release(std::int32_t id) {
    if (find(id, "ReleaseMutexID") != nullptr) allocated_ &= ~(1U << id);
}

void Mutexes::give_to_queue(std::int32_t buffers) {
    for (; buffers > 0; --buffers) {
        const int id = std::countr_one(allocated_ | of_queues_);
        if (rules::kMutexesLeft.allowed.contains(id)) of_queues_ |= 1U << id;
    }
}

void Mutexes::end() {
    for (std::int32_t id = 0; id < Flag::kMutexes; ++id) {
        const Mutex& mutex = mutexes_[id];
        if (mutex.holder) {
            issuer_.state().report(breach_of(rules::kMutexUnlocked, "Mutex::Lock", fmt::format("mutex {} is not", id)),
                                   mutex.locked_at);
        }
        // So that every set has its wait.
        if (mutex.unlocked_by) wait_for_unlock(id, *mutex.unlocked_by);
    }
}

}  // namespace ascsim
