// The record of one copy or compute instruction: all that the chip learns from a kernel about it.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "models/isa/access.h"
#include "models/isa/dtype.h"
#include "models/isa/fault.h"
#include "models/isa/parameters.h"
#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

class Body;
struct Operation;
namespace reg {
struct Program;
}

/// The buffer that a local tensor was cut from, numbered by the runtime. The chip only carries it along.
enum class BufferId : std::uint16_t { None = 0 };

enum class CachePolicy : std::uint8_t { Normal, Bypass };

struct Operand {
    Space space = Space::None;
    DType dtype = DType::None;
    CachePolicy cache = CachePolicy::Normal;
    BufferId buffer = BufferId::None;
    Address address;
    /// Vector operands: block b of repeat r is at address + 32 * (r * repeat_stride + b * block_stride).
    std::int32_t block_stride = 1;
    std::int32_t repeat_stride = kBlocksPerRepeat;
    /// The whole buffer or GM allocation that the tensor was cut from.
    Range bounds;

    constexpr Address block(std::int64_t repeat, std::int64_t block) const {
        return address + Bytes(kBlockBytes * (repeat * repeat_stride + block * block_stride));
    }
};

/// Which lanes a vector instruction works on, as the mask register stood when it was issued.
struct Lanes {
    /// Counter mode: the first `count` elements. `mask` is unused, and Operation::prepare works out the repeats.
    bool counted = false;
    std::int64_t count = 0;
    /// Normal mode: lane i of every repeat is on if bit i % 64 of mask[i / 64] is.
    std::array<std::uint64_t, 2> mask{~0ULL, ~0ULL};
};

enum class AtomicMode : std::uint8_t { None, Add, Max, Min };

/// The core's sticky modes, as they stood when the instruction was issued.
struct Modes {
    AtomicMode atomic = AtomicMode::None;
    DType atomic_type = DType::None;
    /// The CTRL register. Bit 48 clear makes half and bfloat16 overflow saturate.
    std::uint64_t control = 0;
    /// Operation::prepare takes these from the chip: subnormal numbers count as zero, and a product is not rounded
    /// before it is added.
    bool flushes = false;
    bool fuses = false;

    static constexpr std::uint64_t kInfNanBit = 1ULL << 48;
    /// While it is clear, each conversion says for itself whether it saturates.
    static constexpr std::uint64_t kGlobalSaturationBit = 1ULL << 60;
    constexpr bool saturates() const { return (control & kInfNanBit) == 0; }
};

/// A lane-wise instruction reads, through a source, bytes that it writes for another lane.
struct OperandClash {
    /// Counted as Access::operand is.
    std::uint8_t operand = 0;
    std::int64_t writing_repeat = 0;
    std::int64_t reading_repeat = 0;
};

/// The handshake between Mmad and Fixpipe on each 512 bytes of L0C. The values are those of the API's unitFlag.
enum class UnitFlag : std::uint8_t { Off = 0, Keep = 2, Flip = 3 };

struct Instruction {
    static constexpr std::size_t kMaxOperands = 6;

    const Operation* operation = nullptr;
    /// The API call that issued it. The text outlives the simulation.
    const char* name = "";
    SiteId site = SiteId::None;
    /// The destination, then the sources. Unused ones have Space::None.
    std::array<Operand, kMaxOperands> operands;
    Lanes lanes;
    std::int64_t repeats = 0;
    Modes modes;
    /// A scalar operand's bits, in the element type that the operation gives it.
    std::uint64_t scalar = 0;
    /// The struct that models/isa/opcodes.h lists for the operation.
    Parameters parameters;
    /// Tables too long for `parameters`, such as the address lists of a block transpose.
    std::vector<Operand> listed;
    /// Only for an operation with Trait::HasBody. It lasts until it has finished.
    Body* body = nullptr;
    /// For a vector function: its steps. Its loads and stores are the `listed` operands, and `repeats` its cycles.
    std::shared_ptr<const reg::Program> program;

    // Operation::prepare fills in the rest.
    Pipe pipe = Pipe::Vector;
    /// Every byte read or written. An instruction that touches none is not issued.
    std::vector<Access> footprint;
    std::optional<OperandClash> clash;
    UnitFlag unit_flag = UnitFlag::Off;
    /// Where one of the call's repeats can take several of the vector unit's: how many of the call's take effect.
    std::int64_t rounds = 0;
    /// The worst rule that it breaks, if any. It is reported each time that the instruction is issued.
    std::shared_ptr<const Fault> fault;

    bool has_fault(Effect effect) const { return fault != nullptr && fault->effect == effect; }
    void note(const Fault& found) {
        if (fault == nullptr || found.effect < fault->effect) fault = std::make_shared<Fault>(found);
    }

    const Operand& dst() const { return operands[0]; }
    const Operand& src(std::size_t which = 0) const { return operands[1 + which]; }
    /// Access::operand counts through `operands`, then through `listed`.
    const Operand& operand_of(const Access& access) const {
        return access.operand < kMaxOperands ? operands[access.operand] : listed[access.operand - kMaxOperands];
    }

    /// Adds runs of an operand to the footprint, unless they are empty.
    void touch(std::size_t operand, AccessMode mode, Address address, Bytes length, Repetition inner = {},
               Repetition outer = {}) {
        Access access{Space::None, mode, static_cast<std::uint8_t>(operand), false, address, length, inner, outer};
        if (access.bytes() <= Bytes(0)) return;
        access.space = operand_of(access).space;
        footprint.push_back(access.simplified());
    }
};

}  // namespace ascsim
