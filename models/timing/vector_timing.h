// How long a vector instruction takes.
#pragma once

#include <functional>
#include <string_view>
#include <utility>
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
    /// What UB's banks make of all the repeats, each of which takes at least so many cycles.
    using RepeatTime = std::function<Cycles(const BankPattern&, Cycles)>;

    VectorTiming(const ChipSpec& chip, RepeatTime banks) : chip_(chip), repeat_time_(std::move(banks)) {}
    /// For an estimate, which has no UB to ask.
    explicit VectorTiming(const ChipSpec& chip)
        : VectorTiming(chip, [&chip](const BankPattern& pattern, Cycles least) {
              return repeat_time(pattern, chip.banks, least);
          }) {}

    /// Throws Fault if the chip file has no cost for the operation.
    VectorTime of(const Instruction& instruction);

private:
    /// How parameters change the fixed cost of an operation.
    enum class Variant : std::uint8_t { Plain, Extreme, LoadsMask, StagesAndLoadsMask };

    /// A kernel's loop repeats a few instructions at a few addresses.
    struct Known {
        const Operation* operation = nullptr;
        Variant variant = Variant::Plain;
        bool wide = false;
        BankPattern pattern;
        VectorTime time;
    };

    static Variant variant_of(const Instruction& instruction);
    const VectorCost& cost_of(std::string_view row, const Instruction& instruction) const;
    VectorTime work_out(const Instruction& instruction, const Known& key) const;

    const ChipSpec& chip_;
    RepeatTime repeat_time_;
    std::vector<Known> known_;
};

}  // namespace ascsim
