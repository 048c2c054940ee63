// The records of the instructions that are under way.
//
// A kernel's loop issues the same few instructions over and over, on every core, and only their place in GM changes.
// So many commands share one prepared record. Each keeps its own GM address, and moves the record there to use it.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "models/isa/instruction.h"
#include "models/timing/vector_timing.h"

namespace ascsim {

class SharedInstruction : public Instruction {
public:
    /// The operand that is in GM, if one of the first two is.
    const Operand& gm_operand() const { return operands[gm_index()]; }
    Address gm() const { return gm_operand().address; }

    void move_to(Address address) {
        Address& present = operands[gm_index()].address;
        const Bytes shift = address - present;
        if (shift == Bytes(0)) return;
        present = address;
        for (Access& access : footprint) {
            if (access.space == Space::Gm) access.address = access.address + shift;
        }
    }

    /// Adds a user, who must give it back to the pool or issue it.
    SharedInstruction& share() {
        ++users_;
        return *this;
    }

    /// The vector pipe works it out for the first command.
    std::optional<VectorTime> vector_time;

private:
    friend class InstructionPool;

    std::size_t gm_index() const { return dst().space == Space::Gm ? 0 : 1; }

    int users_ = 0;
};

class InstructionPool {
public:
    /// A record with one user, to fill in. It holds whatever its last use left.
    SharedInstruction& take() {
        if (spare_.empty()) return records_.emplace_back().share();
        SharedInstruction& record = *spare_.back();
        spare_.pop_back();
        record.vector_time.reset();
        return record.share();
    }

    SharedInstruction& take_copy(const Instruction& instruction) {
        SharedInstruction& record = take();
        static_cast<Instruction&>(record) = instruction;
        return record;
    }

    void give_back(SharedInstruction& record) {
        if (--record.users_ == 0) keep_spare(record);
    }

private:
    [[gnu::noinline]] void keep_spare(SharedInstruction& record) { spare_.push_back(&record); }

    std::deque<SharedInstruction> records_;
    std::vector<SharedInstruction*> spare_;
};

}  // namespace ascsim
