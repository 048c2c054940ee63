// One block's TPipe and buffer pools: where each buffer lies, and the queues over them.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "sim/runtime/queue.h"

namespace ascsim {

/// Pool 0 is the TPipe itself.
enum class PoolId : std::uint32_t { Pipe = 0 };

class PipeManager {
public:
    explicit PipeManager(Issuer& issuer);

    EventIds& event_ids() { return ids_; }

    void begin();
    /// Waits for the pending free flags, and forgets all buffers and ids. TPipe::Reset does this, then begin().
    void end();

    Buffer init_buffer(PoolId pool, Space space, Bytes length, QueueId queue = QueueId::None);
    /// Gives the queue's number, from 1.
    std::uint32_t init_queue(PoolId pool, Space space, Queue::Shape shape, int buffers, Bytes length);
    PoolId init_pool(PoolId parent, Space space, Bytes length, PoolId shared);
    void reset_pool(PoolId pool);
    Address start_of(PoolId id, Space space) { return pool(id).extent[index_of(space)].begin; }
    /// Makes the pool's next buffer start at an address.
    void seek(PoolId id, Space space, Address address) {
        pool(id).used[index_of(space)] = address - start_of(id, space);
    }
    /// What InitBuffer has not given out, without the reserved end of UB.
    Range spare(Space space) const;

    /// Throws Error for a queue that InitBuffer has not been called on.
    Queue& queue(std::uint32_t number) {
        if (number - 1 >= queues_.size()) fail_unknown_queue();
        return *queues_[number - 1];
    }
    /// The queue that a buffer belongs to, which should be `number`. Reports it if not; null if it belongs to none.
    Queue* owner(std::uint32_t number, BufferId buffer, const char* call) {
        Queue& named = queue(number);
        return named.owns(buffer) ? &named : report_other_owner(buffer, call);
    }

private:
    struct Pool {
        std::array<Range, kSpaceCount> extent{};
        std::array<Bytes, kSpaceCount> used{};
        std::vector<Buffer> buffers;
        std::vector<std::uint32_t> queues;
    };

    Pool& pool(PoolId id);
    Range cut(Pool& from, Space space, Bytes length);
    [[noreturn]] void fail_overflow(const Pool& from, Space space, Bytes length) const;
    void release(Pool& finished);
    [[noreturn]] void fail_unknown_queue() const;
    [[gnu::cold]] Queue* report_other_owner(BufferId buffer, const char* call);

    Issuer& issuer_;
    EventIds ids_;
    std::deque<Pool> pools_;
    std::vector<std::unique_ptr<Queue>> queues_;
    std::uint16_t last_buffer_ = 0;
    std::vector<Flag> primed_;
};

}  // namespace ascsim
