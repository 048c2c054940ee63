// Runs an operation in which each lane of the result comes from the same lane of the inputs. The operation sees only
// packed lanes: strides, masks, overlap and uninitialised data are dealt with here.
#pragma once

#include <array>
#include <cstring>

#include "models/ops/core_state.h"
#include "models/ops/elements.h"
#include "models/ops/vector/lanes.h"

namespace ascsim {

constexpr std::size_t kMaxInputs = 3;

/// Packed lanes: one repeat, or several where all their lanes are on and valid.
struct Batch {
    const Instruction& instruction;
    CoreState& core;
    /// The number of its first lane, counted through all repeats.
    std::int64_t first = 0;
    int count = 0;
    /// Lanes that are off hold no particular value. `out` may be one of them.
    std::array<const std::byte*, kMaxInputs> in{};
    std::byte* out = nullptr;

    LaneMask active = ~LaneMask{0};
    std::array<LaneMask, kMaxInputs> uninit_in{};
    /// The uninitialised lanes of the result: those of any input, unless the operation knows better.
    LaneMask uninit = 0;
};

/// Calls `visit` with a zero of the unsigned type that has 8, 16, 32 or 64 bits.
template <class Visitor>
void with_bits(int bits, Visitor&& visit) {
    if (bits == 64) return visit(std::uint64_t{0});
    if (bits == 32) return visit(std::uint32_t{0});
    if (bits == 16) return visit(std::uint16_t{0});
    visit(std::uint8_t{0});
}

class Sweep {
public:
    Sweep(const LaneSet& lanes, const Layout& out) : lanes_(lanes), out_(out) {}
    /// The destination and the first sources, as their strides describe them. The widest type sets the lanes.
    Sweep(const Instruction& instruction, std::size_t sources);

    void read(const Layout& input) { in_[inputs_++] = input; }
    const LaneSet& lanes() const { return lanes_; }

    /// Fills in the footprint, the repeats and any clash between the operands.
    void prepare(Instruction& instruction) const;

    using Kernel = void (*)(Batch&);
    void run(const Instruction& instruction, CoreState& core, Kernel kernel) const;
    /// For a kernel that needs the lane masks even when no input is uninitialised.
    void run_by_repeat(const Instruction& instruction, CoreState& core, Kernel kernel) const;

private:
    std::optional<OperandClash> clash_with(const Layout& input) const;
    bool runs_in_bulk(const Storage& memory) const;
    Range dense_range(const Layout& layout) const {
        return {layout.address, layout.address + layout.size(lanes_.total())};
    }

    LaneSet lanes_;
    Layout out_;
    std::array<Layout, kMaxInputs> in_;
    std::size_t inputs_ = 0;
};

}  // namespace ascsim
