// Who has accessed each byte of global memory in this launch: its last writer, and the latest read and atomic write of
// each pipe of each core.
//
// Most reads are of tensors that nobody writes, so reads are only logged, a whole loop as one entry. The log goes into
// the pages if and when the allocation is first written.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

#include "sim/checks/interval_map.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

enum class GmUse : std::uint8_t {
    Read,
    Write,
    Atomic,
    /// Bytes that the scalar unit stored, and that stayed in its cache while it signalled other cores.
    LateWrite,
    /// The bytes that a cache line takes back to memory although the scalar unit did not store them.
    Carried,
};

struct GmMark {
    Stamp stamp = 0;
    SiteId site = SiteId::None;
    /// For a write that another block may wait for: see Polling::release. Otherwise zero.
    std::uint32_t release = 0;
    CoreId core{};
    Pipe pipe = Pipe::Scalar;
    GmUse use = GmUse::Read;
    AtomicMode atomic = AtomicMode::None;

    bool operator==(const GmMark&) const = default;
    bool reads() const { return use == GmUse::Read; }
    /// For the scalar unit, the read that begins an atomic update has a mode too, and so has a later store to that
    /// word.
    bool is_atomic() const { return use == GmUse::Atomic || atomic != AtomicMode::None; }
    bool overwrites() const { return use == GmUse::Write || use == GmUse::LateWrite; }
};

/// The history of one allocation.
class GmHistory {
public:
    explicit GmHistory(Range allocation) : range_(allocation) {}

    Range range() const { return range_; }
    bool written() const { return !pages_.empty(); }

    /// For a read before the first write.
    void log(const Access& access, const GmMark& mark);
    /// Call it before the first write is looked at.
    void prepare_for_writes();
    void record(Range run, const GmMark& mark);

    /// Calls `visit(part, mark)` for every earlier access to the run that conflicts with `mark` unless it is ordered.
    template <class Visitor>
    void for_each_rival(Range run, const GmMark& mark, Visitor&& visit) const {
        for_each_page(relative(run), [&](std::int64_t number, Range part) {
            const Page& page = pages_[static_cast<std::size_t>(number)];
            page.writes.for_each_in(absolute(part), visit);
            for (const Sharer& sharer : page.sharers) {
                if (conflict(sharer, mark)) sharer.marks.for_each_in(absolute(part), visit);
            }
        });
    }

private:
    struct Sharer {
        CoreId core;
        Pipe pipe;
        GmUse use;
        AtomicMode atomic;
        IntervalMap<GmMark> marks;
    };

    struct Page {
        IntervalMap<GmMark> writes;
        std::vector<Sharer> sharers;
    };

    /// `count` reads of one shape, at even steps through memory and through the program.
    struct Series {
        Access first;
        GmMark mark;
        std::int64_t count = 1;
        Bytes step;
        Stamp stamp_step = 0;

        bool extend(const Access& access, const GmMark& next);
    };

    static bool conflict(const Sharer& old, const GmMark& next);
    Range relative(Range run) const {
        return {Address{(run.begin - range_.begin).value}, Address{(run.end - range_.begin).value}};
    }
    Range absolute(Range part) const {
        return {range_.begin + Bytes(part.begin.value), range_.begin + Bytes(part.end.value)};
    }

    Range range_;
    std::vector<Page> pages_;
    std::vector<Series> log_;
    /// By a hash of core and site: where in the log its latest series may be.
    std::array<std::array<std::uint32_t, 2>, 1024> open_{};
};

}  // namespace ascsim
