// A core's mutexes. Each is granted in the order in which its Locks are issued, so a Lock waits for the Unlock before
// it.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "sim/runtime/issue/issuer.h"

namespace ascsim {

class Mutexes {
public:
    explicit Mutexes(Issuer& issuer) : issuer_(issuer) {}

    /// A Lock that does not block leaves its wait to its Unlock.
    void lock(std::int32_t id, Pipe pipe, bool blocks);
    void unlock(std::int32_t id, Pipe pipe);

    /// The lowest id that is not allocated.
    std::int32_t allocate();
    void release(std::int32_t id);
    /// Each buffer of a queue takes the lowest free id too.
    void give_to_queue(std::int32_t buffers);
    void take_back_from_queues() { of_queues_ = 0; }

    /// At the end of a block.
    void end();

private:
    struct Section {
        Pipe pipe;
        SiteId locked_at;
        /// The pipe whose Unlock it has not waited for yet.
        std::optional<Pipe> before;
    };
    struct Mutex {
        /// The pipes between a Lock and its Unlock in program order. All but the first still wait for the mutex.
        std::vector<Section> sections;
        /// The pipe whose Unlock the next Lock waits for.
        std::optional<Pipe> last;
    };

    /// Null for an id that the chip lacks.
    Mutex* find(std::int32_t id, const char* call);
    void wait_for_unlock(std::int32_t id, Section& section);

    Issuer& issuer_;
    std::array<Mutex, Flag::kMutexes> mutexes_;
    /// A bit for each id.
    std::uint32_t allocated_ = 0;
    std::uint32_t of_queues_ = 0;
};

}  // namespace ascsim
