// One TQue, lowered to flags.
//
//   AllocTensor  waits for the buffer's free flag, if it has been used before
//   EnQue        sets a ready flag on the producer's pipe
//   DeQue        waits for that flag on the consumer's pipe
//   FreeTensor   sets a free flag on the consumer's pipe, and makes the buffer available at once
//
// None of them stalls the scalar unit.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sim/runtime/queues/event_ids.h"

namespace ascsim {

class Queue {
public:
    struct Shape {
        Pipe producer;
        Pipe consumer;
        /// How many tensors can be enqueued at once. Zero for the in-place form, whose buffers keep their ids for good.
        int depth;
        /// The TPosition that its tensors report.
        std::uint8_t position;
    };

    Queue(Issuer& issuer, EventIds& ids, Shape shape, const std::vector<Buffer>& buffers);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    const Buffer& allocate();
    /// `ready` replaces the queue's own pair of pipes.
    void enqueue(BufferId buffer, std::optional<std::pair<Pipe, Pipe>> ready);
    /// For a buffer of another queue, or a TBuf. Not for the in-place form.
    void enqueue_foreign(const Buffer& buffer, std::optional<std::pair<Pipe, Pipe>> ready);
    /// The in-place form takes the buffer `wanted` if that is enqueued.
    const Buffer& dequeue(BufferId wanted);
    void free(BufferId buffer);
    /// Waits for the flags of the free buffers, and gives their ids back.
    void release_events();

    bool owns(BufferId buffer) const { return position_of(buffer) < slots_.size(); }
    bool works_in_place() const { return shape_.depth == 0; }
    /// Whether FreeTensor sets the same event in both.
    bool frees_like(const Queue& other) const {
        return shape_.producer == other.shape_.producer && shape_.consumer == other.shape_.consumer &&
               works_in_place() == other.works_in_place();
    }
    std::uint8_t position() const { return shape_.position; }
    SiteId declared_at() const { return slots_.front().buffer.site; }
    int enqueued() const { return static_cast<int>(fifo_.size()); }
    int vacancies() const { return shape_.depth - enqueued(); }
    int idle_buffers() const;

private:
    struct Slot {
        Buffer buffer;
        bool taken = false;
        /// The call that last took or freed it.
        SiteId last_call = SiteId::None;
        /// Set, and not yet waited for.
        std::optional<Flag> free_flag;
        /// The ready and free flags of the in-place form.
        std::optional<std::pair<Flag, Flag>> own_flags;
    };
    struct Entry {
        const Buffer* buffer = nullptr;
        Flag ready;
        SiteId site = SiteId::None;
    };

    /// A queue's buffers are numbered in a row.
    std::size_t position_of(BufferId buffer) const { return index_of(buffer) - index_of(slots_.front().buffer.id); }
    Slot& slot_of(BufferId buffer) { return slots_[position_of(buffer)]; }
    void wait_until_free(Slot& slot);
    void push(const Buffer& buffer, Flag ready);
    Flag take_ready_flag(std::optional<std::pair<Pipe, Pipe>> ready);
    void announce(QueueCall::Kind kind, const Buffer& buffer) const;
    [[noreturn]] void fail_exhausted() const;
    /// What DeQue gives on an empty queue. Throws Error if that is no buffer that the kernel holds.
    [[gnu::cold]] const Buffer& stale_entry();
    [[gnu::cold]] void report_already_free(const char* call, const Slot& slot,
                                           Severity severity = Severity::Error) const;
    [[gnu::cold]] void report_overflow() const;

    Issuer& issuer_;
    EventIds& ids_;
    Shape shape_;
    std::vector<Slot> slots_;
    std::size_t cursor_ = 0;
    std::vector<Entry> fifo_;
    /// What DeQue gave last, and whether AllocTensor has given it out again since.
    const Buffer* dequeued_ = nullptr;
    bool refilled_ = false;
    std::map<BufferId, Buffer> foreign_;
};

}  // namespace ascsim
