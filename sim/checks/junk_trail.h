// Remembers where junk came from. The memories know which bytes are junk; this knows which call first read them, what
// had been written beside them, and which call stored them in GM.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/numerics/core_state.h"
#include "sim/checks/bounds.h"
#include "sim/checks/interval_map.h"

namespace ascsim {

/// A call that wrote part of a local tensor.
struct PartialWrite {
    SiteId site = SiteId::None;
    Space space = Space::None;
    Range hull;
    Bytes bytes;
    /// Zero for a copy.
    std::int64_t repeats = 0;
    bool one_place = false;
};

struct JunkOrigin {
    enum class Kind : std::uint8_t { NeverWritten, Overread, AtomicOnJunk, Padding };

    Kind kind = Kind::NeverWritten;
    /// The call that first took the junk up.
    SiteId site = SiteId::None;
    /// For NeverWritten: which bytes it read that were, how many it read in all, and who wrote the others.
    std::string bytes;
    Bytes read;
    Bytes valid;
    std::optional<PartialWrite> rest;
};

/// Junk that a kernel put somewhere.
struct JunkMark {
    const JunkOrigin* origin = nullptr;
    SiteId site = SiteId::None;
    DType dtype = DType::None;

    bool operator==(const JunkMark&) const = default;
};

class JunkTrail {
public:
    JunkTrail(CheckContext& context, Bounds& bounds);

    void block_started(CoreId core);
    void executing(CoreId core, const Instruction& instruction, CoreState& state);
    void retired(CoreId core, const Instruction& instruction);
    void scalar_accessed(const ScalarAccess& access);

    /// A mark holds only where the bytes are junk still.
    const PagedIntervalMap<JunkMark>& stored() const { return stored_; }

private:
    struct CoreTrail {
        CoreState* state = nullptr;
        std::array<IntervalMap<JunkMark>, kSpaceCount> marks;
        std::array<PartialWrite, 32> recent_writes;
        std::size_t next_write = 0;
        /// Of the junk that the scalar unit has loaded since its last store.
        const JunkOrigin* loaded = nullptr;
    };

    struct Spoilt {
        Storage* storage;
        Range range;
    };

    void spoil(Storage& storage, Range range);
    const JunkOrigin* origin_of(CoreId core, const Instruction& instruction);
    const JunkOrigin* origin_in(CoreId core, SiteId site, const Access& read, Range junk);
    const JunkOrigin* intern(JunkOrigin::Kind kind, SiteId site);
    const JunkOrigin* marked_origin(const CoreTrail& trail, Space space, Range junk) const;

    CheckContext& context_;
    Bounds& bounds_;
    std::vector<std::unique_ptr<CoreTrail>> cores_;
    PagedIntervalMap<JunkMark> stored_;
    std::map<std::pair<JunkOrigin::Kind, SiteId>, JunkOrigin> origins_;
    /// Valid bytes outside its buffers that the executing instruction reads. They count as junk until it retires.
    std::vector<Spoilt> spoilt_;
    bool overreads_ = false;
};

}  // namespace ascsim
