#include "sim/runtime/queues/mutexes.h"

#include <fmt/core.h>

#include <algorithm>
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

void Mutexes::wait_for_unlock(std::int32_t id, Section& section) {
    if (const std::optional<Pipe> from = std::exchange(section.before, std::nullopt))
        issuer_.scalar().wait_flag(mutex_flag(id, *from, section.pipe), Cause::Library, issuer_.site());
}

void Mutexes::lock(std::int32_t id, Pipe pipe, bool blocks) {
    constexpr const char* kCall = "Mutex::Lock";
    Mutex* mutex = find(id, kCall);
    if (mutex == nullptr || !issuer_.core_spec().has(pipe)) return;
    if (!rules::kMutexReserved.allowed.contains(id))
        issuer_.break_rule(rules::kMutexReserved, kCall, fmt::format("it is {}", id));
    if ((of_queues_ >> id & 1U) != 0) issuer_.break_rule(rules::kMutexOfQueue, kCall, fmt::format("it is {}", id));
    if (!mutex->sections.empty()) {
        const bool again = std::ranges::count(mutex->sections, pipe, &Section::pipe) != 0;
        issuer_.break_rule(again ? rules::kMutexNested : rules::kMutexHeld, kCall,
                           fmt::format("{} holds mutex {}", name_of(again ? pipe : mutex->sections.front().pipe), id));
        if (again) return;
    }
    mutex->sections.push_back({pipe, issuer_.site(), std::exchange(mutex->last, pipe)});
    if (blocks) wait_for_unlock(id, mutex->sections.back());
}

void Mutexes::unlock(std::int32_t id, Pipe pipe) {
    constexpr const char* kCall = "Mutex::Unlock";
    Mutex* mutex = find(id, kCall);
    if (mutex == nullptr || !issuer_.core_spec().has(pipe)) return;
    std::vector<Section>& sections = mutex->sections;
    auto own = std::ranges::find(sections, pipe, &Section::pipe);
    if (own == sections.end()) {
        issuer_.break_rule(
            rules::kMutexOwner, kCall,
            fmt::format("{} holds mutex {}", sections.empty() ? "no pipe" : name_of(sections[0].pipe), id));
        if (sections.empty()) return;
        // It was probably meant for the holder.
        own = sections.begin();
    }
    wait_for_unlock(id, *own);
    issuer_.scalar().set_flag(mutex_flag(id, own->pipe, own->pipe), Cause::Library, issuer_.site());
    sections.erase(own);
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
        Mutex& mutex = mutexes_[id];
        if (!mutex.sections.empty()) {
            issuer_.state().report(breach_of(rules::kMutexUnlocked, "Mutex::Lock", fmt::format("mutex {} is not", id)),
                                   mutex.sections.front().locked_at);
            wait_for_unlock(id, mutex.sections.front());
        } else if (mutex.last) {
            // So that every set has its wait.
            Section closing{*mutex.last, SiteId::None, std::exchange(mutex.last, std::nullopt)};
            wait_for_unlock(id, closing);
        }
    }
}

}  // namespace ascsim
