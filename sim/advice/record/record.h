// What the cores of a launch issued, or the beginning of it: something that a rule can edit and the chip can run again.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "sim/advice/record/launch_totals.h"

namespace ascsim {

/// What DataCopyParams::blockCount can hold.
constexpr std::int64_t kMostBursts = 4095;

/// A run of scalar loads and stores.
struct ElementWork {
    Cycles time;
    std::int64_t count = 0;
    Bytes bytes;
    /// That of the last one.
    SiteId site = SiteId::None;
    bool in_gm = false;
    /// Whether a line of the data cache was written back or dropped.
    bool cleans_cache = false;
    /// Its part of Record::spans.
    std::uint32_t first_span = 0;
    std::uint32_t spans = 0;
};

/// One command, with what the scalar unit did since the one before.
struct Entry {
    CommandKind kind = CommandKind::Instruction;
    Cause cause = Cause::Kernel;
    Pipe pipe = Pipe::Scalar;
    Flag flag;
    CrossCoreFlag cross_core;
    /// For the wait of an AllocTensor.
    QueueId queue = QueueId::None;
    SiteId site = SiteId::None;
    /// A set and the wait that consumes it have one link. A replay chooses the ids, and leaves out half a pair.
    std::uint32_t link = 0;
    /// For an instruction: an index into Record::shapes, and for a copy where it starts in GM.
    std::uint32_t shape = 0;
    Address gm;
    /// For a store: it may write a flag word that another core polls.
    bool may_signal = false;
    /// The scalar unit's time before it, without that of `elements`.
    Cycles lead;
    ElementWork elements;
    /// When the scalar unit went on from it, in the recorded launch.
    Cycles done;

    bool is_instruction() const { return kind == CommandKind::Instruction; }
    bool is_flag() const { return kind == CommandKind::SetFlag || kind == CommandKind::WaitFlag; }
    bool is_full_barrier() const { return kind == CommandKind::Barrier && pipe == Pipe::Scalar; }
    /// An access of its shape, at the address that it really has.
    Access placed(Access access) const {
        if (access.space == Space::Gm) access.address.value += gm.value;
        return access;
    }
    /// Keeps only the scalar unit's time: a replay leaves out a flag that has no other half.
    void blank(std::uint32_t unused_link) {
        kind = CommandKind::SetFlag;
        pipe = Pipe::Scalar;
        flag = {.id = Flag::kInternalId};
        link = unused_link;
    }
};

struct BlockRecord {
    CoreId core{};
    std::vector<Entry> entries;
    /// Every link is below this.
    std::uint32_t links = 0;
    /// Whether the block is here to its end.
    bool whole = false;
    /// What GetBlockIdx returns there.
    std::int64_t index = 0;
    /// The wait for new code before the first entry of each site. It is not in an entry, which a rule may repeat or
    /// drop.
    std::map<SiteId, Cycles> fetches = {};
};

struct Record {
    std::vector<CoreId> cores;
    /// Each core's are in order.
    std::vector<BlockRecord> blocks;
    /// The distinct instructions. Their GM addresses count from Entry::gm.
    std::vector<Instruction> shapes;
    /// Those of the first block on each kind of core.
    std::vector<Buffer> buffers;

    /// The whole launch's use of GM and of L2, which a replay of its beginning reproduces in proportion.
    std::vector<TensorUse> tensors;
    Bytes l2_capacity;
    /// How much of the kernel's work it holds, as a multiple of what was recorded.
    double work = 1;
    /// When the recording ended, on the chip's clock. Later than any time if it holds the whole launch.
    Cycles cut;
    /// Ranges that hold the scalar unit's loads and stores.
    std::vector<Access> spans;
    /// With SIMT functions: the UB that their data cache leaves to the kernel. Otherwise zero.
    Bytes ub_beside_threads;
    /// Whether threads and copies use one tensor in GM. The shapes do not show what threads do there.
    bool threads_meet_copies = false;

    std::span<const Access> spans_of(const Entry& entry) const {
        return std::span(spans).subspan(entry.elements.first_span, entry.elements.spans);
    }
    const Instruction& shape_of(const Entry& entry) const { return shapes[entry.shape]; }
    std::uint32_t add_shape(Instruction shape);
    /// The GM side of a copy, with addresses that count from Entry::gm. Null for any other entry.
    const Access* gm_access(const Entry& entry) const;
    /// An index into `tensors`, for a copy to or from GM.
    std::size_t tensor_of(const Entry& copy) const;
};

/// The smallest range that holds both.
constexpr Range hull_of(Range a, Range b) { return {std::min(a.begin, b.begin), std::max(a.end, b.end)}; }

/// Null unless the instruction touches GM.
const Access* gm_access(const Instruction& instruction);
/// What a copy writes in a core's own memories, or else what it reads there.
const Access* local_access(const Instruction& instruction);

/// For each site, where its instructions are in a block's entries.
std::vector<std::vector<std::size_t>> instructions_by_site(const BlockRecord& block);

/// How many granules a copy asks for, if its bursts are aligned.
std::int64_t granules_of(const Access& access, Bytes granule);

}  // namespace ascsim
