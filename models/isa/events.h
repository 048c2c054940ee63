// What the chip announces as it runs. Every report and ordering check is a Listener; none can change a cycle.
//
// Units work out times ahead of the simulation's clock, so events do not arrive in the order of their times. They do
// arrive in an order that respects cause: each pipe's in queue order, a set before the wait that consumes it, and a
// command's `issued` before anything else about it. A core's `executing` and `retired` arrive in the order of their
// `end`, and with values so do all cores' that touch global memory.
#pragma once

#include <cstdint>
#include <vector>

#include "models/isa/access.h"
#include "models/isa/instruction.h"
#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

class Storage;
struct CoreState;

enum class CommandKind : std::uint8_t {
    Instruction,
    SetFlag,
    WaitFlag,
    /// Holds its pipe until the pipe's earlier work is complete. On Scalar it is PIPE_ALL: it waits for every pipe.
    Barrier,
    CrossCoreSet,
    CrossCoreWait,
};

/// Why a flag or barrier was issued.
enum class Cause : std::uint8_t { Kernel, Queue, AutoSync, Library };

constexpr Access shifted_in_gm(Access access, Bytes shift) {
    if (access.space == Space::Gm) access.address = access.address + shift;
    return access;
}

/// Moves the GM operand of a copy of `prepared` to `shift` bytes beyond that of `prepared`.
inline void place_in_gm(Instruction& copy, const Instruction& prepared, Bytes shift) {
    const Access* original = prepared.footprint.data();
    for (Access& access : copy.footprint) {
        const Address unshifted = (original++)->address;
        if (access.space != Space::Gm) continue;
        access.address = unshifted + shift;
        Operand& operand = access.operand < Instruction::kMaxOperands
                               ? copy.operands[access.operand]
                               : copy.listed[access.operand - Instruction::kMaxOperands];
        operand.address = prepared.operand_of(access).address + shift;
    }
}

/// Makes `copy` what `prepared` would be with its GM operand `shift` bytes further on. It reuses the copy's memory.
inline void copy_shifted(Instruction& copy, const Instruction& prepared, Bytes shift) {
    copy = prepared;
    place_in_gm(copy, prepared, shift);
}

/// One entry of a core's program, as the scalar unit hands it to a pipe.
struct Command {
    CommandKind kind = CommandKind::Instruction;
    Cause cause = Cause::Kernel;
    /// The pipe that executes it.
    Pipe pipe = Pipe::Scalar;
    Flag flag;
    CrossCoreFlag cross_core;
    SiteId site = SiteId::None;
    /// Its place in the core's program order, counted from 1 over all launches.
    std::uint64_t order = 0;
    Cycles issued;
    /// For CommandKind::Instruction, until the end of `retired`. Commands that differ only in their place in GM share
    /// one, so this command's GM addresses are `gm_shift` bytes further on than the instruction's.
    const Instruction* instruction = nullptr;
    /// Zero in `executing`, in `bytes_chosen` and in the `retired` after them, which get a copy at the command's place.
    Bytes gm_shift;

    /// An access of the instruction, as this command makes it.
    constexpr Access placed(Access access) const { return shifted_in_gm(access, gm_shift); }
    constexpr Range hull_of(const Access& access) const {
        const Range hull = access.hull();
        return access.space == Space::Gm ? Range{hull.begin + gm_shift, hull.end + gm_shift} : hull;
    }
};

/// Where the time of a copy went. It streams for the longer of `own` and `shared`, and lands one latency later.
struct TransferTime {
    /// What its engine needs, and what the bandwidths that all cores share take to serve it.
    Cycles own;
    Cycles shared;
    /// The part of its latency that is due to the load on HBM.
    Cycles queueing;
    /// The granules that it asked global memory for, and those of its reads that L2 did not hold.
    std::int64_t requests = 0;
    std::int64_t misses = 0;
    /// How long it kept HBM busy, with the write-backs that it caused, in 1/Rate::kScale of a cycle.
    std::int64_t hbm_work = 0;
};

/// A command's time in its pipe.
///   Instruction                `start` to `end` is its execution; copies on one pipe overlap.
///   WaitFlag, CrossCoreWait,   the pipe was held from `start` to `end`, which may be equal.
///   Barrier
///   SetFlag, CrossCoreSet      it passed at `start` and fires at `end`, when the pipe's earlier work is complete.
struct Step {
    CoreId core;
    const Command& command;
    Cycles start;
    Cycles end;
    /// In the `dispatched` of an instruction that a copy engine sends.
    const TransferTime* transfer = nullptr;
};

/// A load or store by the scalar unit, just before it takes effect.
struct ScalarAccess {
    CoreId core;
    Space space;
    AccessMode mode;
    Range range;
    /// Through a raw pointer, which the device compiler's auto-sync cannot see.
    bool raw;
    /// For GM: through the data cache.
    bool cached;
    SiteId site;
    Cycles time;
    /// Where the first byte is: in its memory, or in a line of the data cache.
    Storage& held_in;
    Address held_at;
};

/// A line of the scalar unit's data cache is about to move.
struct CacheLineEvent {
    enum class Kind : std::uint8_t { Filled, WrittenBack, Dropped };

    CoreId core;
    Kind kind;
    Range line;
    Cycles time;
};

/// Why the scalar unit stood still.
enum class Stall : std::uint8_t { QueueFull, Flag, Barrier, CrossCore };

struct ScalarStall {
    CoreId core;
    Stall reason;
    /// The pipe that it waited for: the last to finish, for a barrier.
    Pipe pipe;
    SiteId site;
    Cycles start;
    Cycles end;
};

/// A block's time on its core. The scalar unit is busy for all of it but its stalls.
struct BlockEvent {
    CoreId core;
    /// What GetBlockIdx returns there.
    std::int64_t block;
    Cycles time;
};

class Listener {
public:
    virtual ~Listener() = default;

    virtual void block_started(const BlockEvent& /*event*/) {}
    /// The kernel has returned, and all its pipes are empty.
    virtual void block_finished(const BlockEvent& /*event*/) {}

    /// Every command, in program order.
    virtual void issued(CoreId /*core*/, const Command& /*command*/) {}
    /// Every command, in its pipe's order, once its times are known. Those of Pipe::Scalar follow `issued` at once.
    virtual void dispatched(const Step& /*step*/) {}
    /// An instruction is about to compute its values, in these memories. Its `retired` comes before any other's.
    /// GM is among them only if the instruction's pipe reaches it, and the chip's memory gives direct access.
    virtual void executing(const Step& /*step*/, CoreState& /*state*/) {}
    /// Data has chosen the bytes of its approximate access. Those that it writes may lie outside its footprint.
    virtual void bytes_chosen(const Step& /*step*/, const std::vector<Range>& /*bytes*/) {}
    /// An instruction is complete, and its values are in memory.
    virtual void retired(const Step& /*step*/) {}

    /// A cross-core counter of `target` rose. Each of the sets that it took is announced, after its `dispatched`;
    /// `last` marks the final one. The target's waits on that id consume the rises in order.
    virtual void cross_core_signalled(CoreId /*target*/, CoreId /*setter*/, const Command& /*set*/, bool /*last*/) {}

    virtual void scalar_accessed(const ScalarAccess& /*access*/) {}
    virtual void cache_line_moved(const CacheLineEvent& /*event*/) {}
    virtual void scalar_stalled(const ScalarStall& /*stall*/) {}
};

}  // namespace ascsim
