// The channel from the scalar unit to one pipe: a ring of commands, whose slots carry the times at which they fall
// free.
#pragma once

#include <systemc>

#include <algorithm>
#include <new>
#include <utility>
#include <vector>

#include "models/core/prepared_instruction.h"
#include "models/core/scheduler.h"

namespace ascsim {

/// The scalar unit's end. Its calls are not virtual, since every command makes several.
class CommandQueueIn : public sc_core::sc_interface {
public:
    Pipe pipe() const { return pipe_; }

    bool has_room() const { return queued_ < depth_; }
    /// When the slot that the next command takes fell free. The queue has room.
    Cycles room_at() const { return tail_->left; }
    /// Whether the queue is down to a quarter.
    bool running_low() const { return queued_ * 4 <= depth_; }
    /// Puts what `make` returns in the next slot, and gives it. `prepared` is that of an instruction.
    template <class Make>
    const Command& push(const Make& make, PreparedInstruction* prepared) {
        if (queued_++ == 0) scheduler_.activate(pipe_);
        Slot& slot = *std::exchange(tail_, after(tail_));
        __builtin_prefetch(tail_);
        slot.prepared = prepared;
        // Made in its place: copying a command that was just written would stall the host.
        return *new (&slot.command) Command(make());
    }

    /// Whether every command has been dispatched, and if so when the pipe falls idle.
    bool empty() const { return queued_ == 0; }
    Cycles idle_at() const { return std::max(last_left_, drained_); }
    /// The command that is next. The queue is not empty.
    const Command& head() const { return head_->command; }

protected:
    /// One line of the host's cache.
    struct alignas(64) Slot {
        Command command;
        PreparedInstruction* prepared = nullptr;
        /// When its last command left it.
        Cycles left;
    };

    CommandQueueIn(Pipe pipe, int depth, Scheduler& scheduler)
        : scheduler_(scheduler),
          pipe_(pipe),
          depth_(depth),
          slots_(static_cast<std::size_t>(depth)),
          head_(slots_.data()),
          tail_(slots_.data()) {}

    Slot* after(Slot* slot) { return slot == &slots_.back() ? slots_.data() : slot + 1; }

    Scheduler& scheduler_;
    const Pipe pipe_;
    const int depth_;
    int queued_ = 0;
    std::vector<Slot> slots_;
    Slot* head_;
    Slot* tail_;
    Cycles last_left_;
    Cycles drained_;
};

/// It adds the pipe's end.
class CommandQueue final : public sc_core::sc_prim_channel, public CommandQueueIn {
public:
    CommandQueue(const char* name, Pipe pipe, int depth, Scheduler& scheduler)
        : sc_prim_channel(name), CommandQueueIn(pipe, depth, scheduler) {}

    PreparedInstruction& head_instruction() const { return *head_->prepared; }
    /// The head leaves at `time`.
    void pop(Cycles time) {
        head_->left = last_left_ = time;
        head_ = after(head_);
        __builtin_prefetch(after(head_));
        --queued_;
        scheduler_.activate(Pipe::Scalar);
    }
    Cycles last_left() const { return last_left_; }

    /// When every instruction that has left is complete.
    Cycles drained() const { return drained_; }
    void drains_at(Cycles time) { drained_ = time; }
};

}  // namespace ascsim
