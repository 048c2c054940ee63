// The records of the instructions that are under way.
//
// A kernel's loop issues the same few instructions over and over, on every core, and only their place in GM changes.
// So many commands share one prepared instruction, which never changes, and each carries its own distance from it.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "models/isa/events.h"
#include "models/timing/vector_timing.h"

namespace ascsim {

class InstructionPool;

/// An instruction that Operation::prepare has completed, and the count of those who use it.
class PreparedInstruction {
public:
    explicit PreparedInstruction(InstructionPool& pool) : pool_(pool) {}

    const Instruction& get() const { return instruction_; }

    /// The same with its GM operand `shift` bytes further on. It holds until the next call.
    const Instruction& shifted_by(Bytes shift) {
        if (!shifted_) shifted_ = std::make_unique<Instruction>(instruction_);
        place_in_gm(*shifted_, instruction_, shift);
        return *shifted_;
    }

    /// Adds a user, who must release it or issue it.
    PreparedInstruction& share() {
        ++users_;
        return *this;
    }
    void release();

    /// `work_out` is asked for the first command only, since the answer is the same on every core.
    template <class WorkOut>
    const VectorTime& vector_time(const WorkOut& work_out) {
        if (!vector_time_) vector_time_ = work_out(get());
        return *vector_time_;
    }

private:
    friend class InstructionPool;

    InstructionPool& pool_;
    int users_ = 0;
    std::unique_ptr<Instruction> shifted_;
    Instruction instruction_;
    std::optional<VectorTime> vector_time_;
};

/// One use of a prepared instruction: with its GM operand `gm_shift` bytes further on.
struct PlacedInstruction {
    PreparedInstruction* prepared = nullptr;
    Bytes gm_shift;
};

/// Its instructions are for one kind of chip. It must outlive them.
class InstructionPool {
public:
    InstructionPool() = default;
    InstructionPool(const InstructionPool&) = delete;
    InstructionPool& operator=(const InstructionPool&) = delete;

    /// The instruction to fill in and prepare. It holds whatever its last use left.
    Instruction& draft() {
        if (draft_ == nullptr) draft_ = &take();
        return draft_->instruction_;
    }
    /// Ends the changes to the draft, and gives it one user.
    PreparedInstruction& seal() { return std::exchange(draft_, nullptr)->share(); }

    /// The same for a copy of an instruction that is prepared.
    PreparedInstruction& add(const Instruction& prepared) {
        draft() = prepared;
        return seal();
    }

private:
    friend class PreparedInstruction;

    PreparedInstruction& take() {
        if (spare_.empty()) return records_.emplace_back(*this);
        PreparedInstruction& record = *spare_.back();
        spare_.pop_back();
        record.vector_time_.reset();
        record.shifted_.reset();
        return record;
    }
    [[gnu::noinline]] void keep_spare(PreparedInstruction& record) { spare_.push_back(&record); }

    std::deque<PreparedInstruction> records_;
    std::vector<PreparedInstruction*> spare_;
    PreparedInstruction* draft_ = nullptr;
};

inline void PreparedInstruction::release() {
    if (--users_ == 0) pool_.keep_spare(*this);
}

}  // namespace ascsim
