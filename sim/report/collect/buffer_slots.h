// Which of its queue's buffers an instruction works on, so that timelines can show double buffering.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "sim/runtime/runtime_listener.h"

namespace ascsim {

/// For one block.
class BufferSlots {
public:
    void declare(const Buffer& buffer) {
        const std::size_t index = index_of(buffer.id);
        slots_.resize(std::max(slots_.size(), index + 1));
        slots_[index] = 0;
        if (buffer.queue != QueueId::None && index > 0)
            slots_[index] = static_cast<std::uint8_t>(buffer.queue == last_queue_ ? slots_[index - 1] + 1 : 1);
        last_queue_ = buffer.queue;
    }

    /// From 1. Zero if it uses no queue.
    std::uint8_t slot_of(const Instruction& instruction) const {
        for (const Operand& operand : instruction.operands) {
            const std::size_t buffer = index_of(operand.buffer);
            if (buffer < slots_.size() && slots_[buffer] != 0) return slots_[buffer];
        }
        return 0;
    }

private:
    /// By BufferId.
    std::vector<std::uint8_t> slots_;
    QueueId last_queue_ = QueueId::None;
};

}  // namespace ascsim
