// Remembers where uninitialised data came from. The memories know which bytes are uninitialised; this knows which call
// first read them, what had been written beside them, and which call stored them in GM.
#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "models/ops/core_state.h"
#include "sim/checks/interval_map.h"
#include "sim/checks/operands/bounds.h"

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

struct UninitOrigin {
    enum class Kind : std::uint8_t { NeverWritten, Overread, AtomicOnUninit, Padding, Undefined, Register };

    Kind kind = Kind::NeverWritten;
    /// The call that first took the uninitialised data up.
    CallOperand reader;
    /// For NeverWritten: which bytes it read that were, how many it read in all, and who wrote the others.
    std::string bytes;
    Bytes read;
    Bytes valid;
    std::optional<PartialWrite> rest;
    /// Whether it was found in GM. A program's fresh memory holds zeros on most devices, and programs count on that.
    bool in_gm = false;
    /// For NeverWritten: the first such bytes.
    Range first;
    /// For Undefined: why.
    std::optional<UndefinedCause> undefined;
    /// For Register: what the call does, and how to fix that.
    std::string deed{};
    std::string hint{};
};

/// Uninitialised data that a kernel put somewhere.
struct UninitMark {
    const UninitOrigin* origin = nullptr;
    /// The call that stored it; or the one that loaded it, if it went through the scalar unit.
    SiteId site = SiteId::None;
    DType dtype = DType::None;
    bool through_scalar = false;

    bool operator==(const UninitMark&) const = default;
};

class UninitTrail {
public:
    UninitTrail(CheckContext& context, const Bounds& bounds);

    void block_started(CoreId core);
    void executing(CoreId core, const Instruction& instruction, CoreState& state);
    /// For an instruction whose data chooses where it writes.
    void bytes_written(CoreId core, const Instruction& instruction, const std::vector<Range>& bytes);
    /// Before a vector function retires: what it has stored without a value comes from a gather that left its buffer,
    /// or from the call at `step`, unless it has loaded such data.
    void blame_overread(CallOperand reader);
    void blame(CoreId core, const Instruction& function, SiteId step, const std::string& deed, const std::string& hint);
    void retired(CoreId core, const Instruction& instruction);

    /// Null for a load of valid bytes, inside their tensor or in free space.
    const UninitOrigin* origin_of(const ScalarAccess& load, std::optional<CallOperand> overrun);
    /// For uninitialised data in a result register.
    const UninitOrigin* origin_of(const ResultRead& read);
    const UninitOrigin* origin_of(const UndefinedValue& value);

    void mark_in_gm(Range range, const UninitMark& mark);
    /// A mark holds only where the bytes are uninitialised still.
    const PagedIntervalMap<UninitMark>& stored() const { return stored_; }

private:
    struct CoreTrail {
        CoreState* state = nullptr;
        std::array<IntervalMap<UninitMark>, kSpaceCount> marks;
        std::array<PartialWrite, 32> recent_writes;
        std::size_t next_write = 0;
        /// Of the latest uninitialised data that the vector unit has read.
        const UninitOrigin* latest = nullptr;
    };

    struct Tainted {
        Space space;
        Range range;
    };

    /// Uninitialised data in an operand, from 0 for its first byte to 1 for its end. It goes to the same part of the
    /// result.
    struct Source {
        double from;
        double to;
        const UninitOrigin* origin;
    };

    void taint(CoreId core, const Instruction& instruction, const Access& read, Range outside);
    void end_trespass(CoreTrail& trail, const Instruction& instruction, const PartialWrite& write);
    void find_sources(CoreId core, const Instruction& instruction);
    void add_sources(CoreId core, const Instruction& instruction, const Access& read);
    void mark_result(CoreId core, const Instruction& instruction, const Access& write);
    const UninitOrigin* own_origin(CoreId core, const Instruction& instruction, const Access& write);
    const UninitOrigin* never_written(CoreId core, SiteId site, const Access& read, Range uninit);
    const UninitOrigin* intern(UninitOrigin::Kind kind, CallOperand reader);
    template <class Visitor>
    void for_each_mark(CoreId core, Space space, Range range, Visitor&& visit) const;

    CheckContext& context_;
    const Bounds& bounds_;
    std::vector<std::unique_ptr<CoreTrail>> cores_;
    PagedIntervalMap<UninitMark> stored_;
    std::map<std::pair<UninitOrigin::Kind, CallOperand>, UninitOrigin> origins_;
    /// Valid bytes that the executing instruction trespasses on. They count as uninitialised until it retires.
    std::vector<Tainted> tainted_;
    /// Those that another of its operands rightly reads cannot, so their part of the result is marked afterwards.
    std::vector<Source> unmarked_;
    std::vector<Source> sources_;
    bool sources_found_ = false;
};

}  // namespace ascsim
