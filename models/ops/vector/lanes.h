// The geometry of vector instructions: which lanes are on, and where each lane of an operand lies in UB.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "models/isa/instruction.h"
#include "models/storage/storage.h"

namespace ascsim {

/// One bit for each lane of a repeat.
using LaneMask = __uint128_t;
constexpr int kMaxLanes = 128;

constexpr LaneMask first_lanes(std::int64_t count) {
    return count >= kMaxLanes ? ~LaneMask{0} : (LaneMask{1} << count) - 1;
}
constexpr LaneMask lanes_between(int begin, int end) { return first_lanes(end) & ~first_lanes(begin); }
constexpr LaneMask mask_of(std::uint64_t low, std::uint64_t high) { return LaneMask{high} << 64 | low; }
constexpr bool has_lane(LaneMask mask, int lane) { return ((mask >> lane) & 1) != 0; }

/// The lowest lane that is on; kMaxLanes if none is.
constexpr int lowest_lane(LaneMask mask) {
    const auto low = static_cast<std::uint64_t>(mask);
    return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<std::uint64_t>(mask >> 64));
}

/// One past the highest lane that is on.
constexpr int lanes_end(LaneMask mask) {
    const auto high = static_cast<std::uint64_t>(mask >> 64);
    return high != 0 ? kMaxLanes - std::countl_zero(high) : 64 - std::countl_zero(static_cast<std::uint64_t>(mask));
}

constexpr int elements_in(int bytes, DType type) {
    return bytes * 8 >> std::countr_zero(static_cast<unsigned>(bits_of(type)));
}

/// The lanes of a repeat, for elements of this type.
constexpr int width_of(DType type) { return std::min(kMaxLanes, elements_in(kRepeatBytes, type)); }

/// The lanes that are on in each repeat of an instruction.
struct LaneSet {
    int width = 0;
    std::int64_t repeats = 0;
    /// Those of every repeat but the last, and of the last.
    LaneMask mask = 0;
    LaneMask last = 0;

    static LaneSet whole(int width, std::int64_t repeats) {
        return {width, repeats, first_lanes(width), first_lanes(width)};
    }
    static LaneSet counted(int width, std::int64_t count) {
        if (count == 0) return {width};
        const std::int64_t whole = (count - 1) >> std::countr_zero(static_cast<unsigned>(width));
        return {width, whole + 1, first_lanes(width), first_lanes(count - whole * width)};
    }
    /// What the instruction's mask or counter says. Throws Fault for a count that is out of range.
    static LaneSet of(const Instruction& instruction, int width) {
        const Lanes& lanes = instruction.lanes;
        const std::int64_t amount = lanes.counted ? lanes.count : instruction.repeats;
        if (amount < 0 || amount > INT32_MAX) reject(instruction, amount);
        if (lanes.counted) return counted(width, amount);
        const LaneMask mask = mask_of(lanes.mask[0], lanes.mask[1]) & first_lanes(width);
        return {width, mask == 0 ? 0 : amount, mask, mask};
    }

    LaneMask in(std::int64_t repeat) const { return repeat + 1 == repeats ? last : mask; }
    /// Whether they are the first total() lanes, counted through all repeats.
    bool unbroken() const { return (repeats == 1 || mask == first_lanes(width)) && (last & (last + 1)) == 0; }
    std::int64_t total() const { return (repeats - 1) * width + lanes_end(last); }

private:
    [[noreturn]] static void reject(const Instruction& instruction, std::int64_t amount);
};

struct Layout {
    /// Its place in Instruction::operands.
    std::size_t operand = 0;
    Address address;
    int bits = 0;
    int lanes_per_block = 0;
    Bytes block_step;
    Bytes repeat_step;
    Bytes alignment{kBlockBytes};

    /// The operand as its element type and strides describe it.
    static Layout of(const Instruction& instruction, std::size_t operand) {
        const Operand& given = instruction.operands[operand];
        // Where the vendor documents a destination's block stride of zero at all, it acts as one.
        const std::int64_t block_stride = operand == 0 && given.block_stride == 0 ? 1 : given.block_stride;
        return {operand,
                given.address,
                bits_of(given.dtype),
                elements_in(kBlockBytes, given.dtype),
                Bytes(kBlockBytes * block_stride),
                Bytes(kBlockBytes * given.repeat_stride)};
    }
    /// Lanes without gaps, whatever the operand's type and strides are.
    static Layout packed(const Instruction& instruction, std::size_t operand, int bits, Bytes repeat_step);

    Bytes size(std::int64_t lanes) const { return Bytes((lanes * bits + 7) >> 3); }
    bool gapless() const { return block_step == size(lanes_per_block); }
    /// Whether the lanes, which must be unbroken, lie in one run of bytes.
    bool dense(const LaneSet& lanes) const {
        return gapless() && (lanes.repeats == 1 || repeat_step == size(lanes.width));
    }
    /// For instructions whose repeats may be longer than eight blocks: one of those, cut into ordinary repeats.
    Layout row(std::int64_t repeat) const;
};

/// Throws Fault unless the operand lies in UB, at a multiple of `alignment`.
void require_aligned(const Instruction& instruction, std::size_t operand, Bytes alignment = Bytes(kBlockBytes));

/// Adds exactly the bytes of the lanes to the footprint, and checks the operand's alignment if there are any.
void touch_lanes(Instruction& instruction, const Layout& layout, AccessMode mode, const LaneSet& lanes);
/// The same for the first `count` lanes of a dense layout. Most instructions need nothing else.
inline void touch_run(Instruction& instruction, const Layout& layout, AccessMode mode, std::int64_t count) {
    const Operand& operand = instruction.operands[layout.operand];
    if (operand.space != Space::Ub || (operand.address.value & (layout.alignment.value - 1)) != 0) {
        require_aligned(instruction, layout.operand, layout.alignment);
    }
    Access& access = instruction.footprint.emplace_back();
    access.space = Space::Ub;
    access.mode = mode;
    access.operand = static_cast<std::uint8_t>(layout.operand);
    access.address = layout.address;
    access.length = layout.size(count);
}
/// The same for `rows` repeats of `count` lanes each: see Layout::row.
void touch_rows(Instruction& instruction, const Layout& layout, AccessMode mode, std::int64_t count, std::int64_t rows);
/// The same for the first `length` bytes of an operand.
void touch_start(Instruction& instruction, std::size_t operand, AccessMode mode, Bytes length,
                 Bytes alignment = Bytes(kBlockBytes));
/// The same for bytes that data will choose, among the first `reach` bytes of an operand and inside its buffer.
void touch_somewhere(Instruction& instruction, std::size_t operand, AccessMode mode, Bytes reach);

/// Copies the lanes of one repeat to `packed`, and returns those that are uninitialised. A lane is uninitialised only
/// if all its bytes are: a comparison's bits may end in the middle of the element that a bitwise operation sees.
LaneMask fetch_lanes(const Storage& memory, const Layout& layout, std::int64_t repeat, LaneMask lanes, void* packed);
/// The reverse. A byte that holds several lanes becomes uninitialised only if they all are; single bits keep marks of
/// their own.
void deposit_lanes(Storage& memory, const Layout& layout, std::int64_t repeat, LaneMask lanes, const void* packed,
                   LaneMask uninit);

}  // namespace ascsim
