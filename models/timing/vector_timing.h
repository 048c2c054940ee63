// How long a vector instruction takes.
#pragma once

#include <vector>

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"
#include "models/timing/bank_conflicts.h"

namespace ascsim {

struct VectorTime {
    /// Filling and draining the pipeline.
    Cycles fixed;
    Cycles repeats;
    /// The part of `repeats` that is due to bank conflicts.
    Cycles conflicts;
};

class VectorTiming {
public:
    explicit VectorTiming(const ChipSpec& chip) : chip_(chip) {}

    /// Throws Fault if the chip file has no cost for the operation.
    VectorTime of(const Instruction& instruction);

private:
    /// A kernel's loop repeats a few instructions at a few addresses.
    struct Known {
        const Operation* operation = nullptr;
        bool wide = false;
        BankPattern pattern;
        VectorTime time;
    };

    VectorTime work_out(const Instruction& instruction, const Known& key) const;

    const ChipSpec& chip_;
    std::vector<Known> known_;
};

}  // namespace ascsim
