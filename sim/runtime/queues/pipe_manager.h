// One block's TPipe and buffer pools: where each buffer lies, and the queues over them.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "sim/include/ascsim/rules/core_rules.h"
#include "sim/runtime/queues/queue.h"

namespace ascsim {

/// Pool 0 is the TPipe itself. SecondPipe is the same pool, through a TPipe that was constructed while it had buffers.
enum class PoolId : std::uint32_t { Pipe = 0, SecondPipe = UINT32_MAX };

struct BufferRequest {
    Bytes length;
    /// Empty for the pool's next free address.
    std::optional<Address> address;
};

class PipeManager {
public:
    explicit PipeManager(Issuer& issuer);

    EventIds& event_ids() { return ids_; }

    void begin();
    /// As begin(), for a new TPipe. Gives the pool that it must name. A second TPipe is a fault only once it gives out
    /// buffers: kernels often have one as a member that they never use, or assign the first to.
    PoolId construct();
    /// Waits for the pending free flags, and forgets all buffers and ids. TPipe::Reset does this, then begin().
    void end();

    Buffer init_buffer(PoolId pool, Space space, BufferRequest request, QueueId queue = QueueId::None);
    /// Gives the queue's number, from 1.
    std::uint32_t init_queue(PoolId pool, Space space, Queue::Shape shape, const std::vector<BufferRequest>& buffers);
    PoolId init_pool(PoolId parent, Space space, Bytes length, PoolId shared, std::size_t most_buffers);
    void reset_pool(PoolId pool);
    Address start_of(PoolId id, Space space) { return pool(id).extent[index_of(space)].begin; }
    /// Makes the pool's next buffer start at an address.
    void seek(PoolId id, Space space, Address address) {
        pool(id).used[index_of(space)] = address - start_of(id, space);
    }
    /// Those of pools come first, since they lie inside others.
    std::vector<Buffer> buffers_in(Space space) const;
    /// What InitBuffer has not given out, without the reserved end of UB. If it has given out more than there is, the
    /// chip does not notice, and the range lies beyond the memory.
    Range spare(Space space) const;

    template <class Visitor>
    void for_each_buffer(Visitor&& visit) const {
        for (const Pool& each : pools_) {
            for (const Buffer& buffer : each.buffers) visit(buffer);
        }
    }

    /// Throws Error for a queue that InitBuffer has not been called on.
    Queue& queue(std::uint32_t number) {
        if (number - 1 >= queues_.size()) fail_unknown_queue();
        return *queues_[number - 1];
    }
    void enqueue(std::uint32_t number, BufferId buffer, std::optional<std::pair<Pipe, Pipe>> ready) {
        Queue& named = queue(number);
        named.owns(buffer) ? named.enqueue(buffer, ready) : enqueue_foreign(named, buffer, ready);
    }
    void free(std::uint32_t number, BufferId buffer) {
        Queue* named = number - 1 < queues_.size() ? queues_[number - 1].get() : nullptr;
        named != nullptr && named->owns(buffer) ? named->free(buffer) : free_foreign(named, buffer);
    }

    // InitBuffer checks nothing on the chip, so a buffer that has no room is only a warning until something uses it.
    // `access` says who does so, as in "Add reads".

    /// Throws Error if the buffer is at a position that the chip lacks.
    void check_position(BufferId buffer) const;
    /// For a range that leaves its memory. Throws Error if that is because the buffers do.
    void check_overflow(std::string_view access, const Operand& operand, Range range) const;
    /// Whether a buffer of a TBufPool has left its pool. Then each access needs check_spill().
    bool has_spills() const { return has_spills_; }
    /// Reports a range of such a buffer that lies in another buffer.
    void check_spill(std::string_view access, const Operand& operand, Range range) const;

private:
    struct Pool {
        /// What it has been given, as far as its parent has that.
        std::array<Range, kSpaceCount> extent{};
        std::array<Bytes, kSpaceCount> used{};
        std::vector<Buffer> buffers;
        std::vector<std::uint32_t> queues;
        /// The only memory of a TBufPool.
        std::optional<Space> space;
        std::size_t most_buffers = static_cast<std::size_t>(rules::kPipeBuffers.allowed.high);
    };
    struct Found {
        const Pool* pool = nullptr;
        const Buffer* buffer = nullptr;
    };

    Pool& pool(PoolId id);
    /// Space::None for one that the chip lacks.
    Space on_chip(Space space) const;
    Range cut(Pool& from, Space space, BufferRequest request);
    void release(Pool& finished);
    Found find(BufferId buffer) const;

    // These are in pipe_faults.cpp.
    void warn_of_position(Space space) const;
    void warn_of_overflow(const Pool& from, Space space, Range range);
    void warn_of_empty_queue() const;
    void report_too_many_buffers(const Pool& full) const;
    void report_second_pipe() const;
    /// `last` is a buffer or a pool that `from` does not list yet.
    Diagnostic describe_overflow(const Pool& from, Space space, const std::optional<Buffer>& last) const;
    [[noreturn]] void fail_unknown_queue() const;
    [[gnu::cold]] void enqueue_foreign(Queue& named, BufferId buffer, std::optional<std::pair<Pipe, Pipe>> ready);
    [[gnu::cold]] void free_foreign(const Queue* named, BufferId buffer);
    void report_foreign(const char* call, const Buffer* buffer, Severity severity) const;

    Issuer& issuer_;
    EventIds ids_;
    std::deque<Pool> pools_;
    std::vector<std::unique_ptr<Queue>> queues_;
    std::uint16_t last_buffer_ = 0;
    std::vector<Flag> primed_;
    /// Where the second TPipe was constructed, and where the first had set up a buffer.
    SiteId second_pipe_ = SiteId::None;
    SiteId earlier_buffer_ = SiteId::None;
    bool has_spills_ = false;
    /// All that comes after the first buffer that does not fit has the same cause.
    std::array<bool, kSpaceCount> warned_of_overflow_{};
};

}  // namespace ascsim
