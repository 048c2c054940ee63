// Finds accesses to the cores' local memories that nothing orders.
//
// A clock covers a prefix of each pipe's work, so if a pipe's latest access to a byte is ordered, its earlier ones are
// too. It is therefore enough to keep, for each pipe, the latest read and the latest write of every byte. That bounds
// the history by the size of the memory, however long the kernel runs.
#pragma once

#include <array>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "sim/checks/interval_map.h"
#include "sim/checks/operands/bounds.h"
#include "sim/checks/races/flag_use.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

class LocalRaces {
public:
    LocalRaces(CheckContext& context, const Ordering& ordering, const FlagUse& flags, const Bounds& bounds);

    void launch_started();
    void block_started(CoreId core);
    void instruction_issued(CoreId core) { ++cores_[index_of(core)]->queued; }
    /// The scalar unit has itself set a flag, or waited for one.
    void scalar_synchronised(CoreId core, const Command& command);
    /// The vector pipe has set a flag for the kernel or one of its queues.
    void vector_set_flag(CoreId core, const Command& command);
    void instruction_dispatched(CoreId core, const Command& command);
    /// Data has chosen the bytes of an approximate access.
    void bytes_chosen(CoreId core, const Command& command, const std::vector<Range>& bytes);
    void threads_touched(const ThreadFootprint& footprint);
    void scalar_accessed(const ScalarAccess& access);

private:
    struct Touch {
        Stamp stamp = 0;
        SiteId site = SiteId::None;
        /// How often the block has passed this site, counted from 1. Zero for the scalar unit.
        std::uint32_t iteration = 0;
        /// Equal for two copies that bring the same bytes wherever they overlap. Zero for anything but a copy.
        std::uint32_t origin = 0;
        Pipe pipe = Pipe::Scalar;
        UnitFlag unit_flag = UnitFlag::Off;
        bool writes = false;
        /// An Mmad with enough fractals that the hardware keeps it in order with its neighbours.
        bool long_product = false;
        /// An Mmad of as many steps, counting those along k. The vendor asks for a barrier after it, but ships code
        /// without.
        bool deep_product = false;
        /// A TransDataTo5HD, which takes its addresses from registers that the scalar unit must set first.
        bool transposes = false;

        bool operator==(const Touch&) const = default;
    };

    /// An access, and the part of its hull that counts.
    struct Shape {
        Access access;
        Range window;
        Touch touch;
    };

    /// One pipe's reads, or its writes, of one memory.
    struct History {
        Stamp latest = 0;
        IntervalMap<Touch> dense;
        /// Oldest first.
        std::vector<Shape> strided;

        void add(const Shape& shape);
    };

    struct Memory {
        /// By pipe, reads then writes.
        std::array<History, kPipeCount * 2> histories;
        unsigned used = 0;
    };

    /// An access of the vector unit whose bytes data chooses, within its window.
    struct Choice {
        Shape shape;
        /// Known once it has executed.
        std::optional<std::vector<Range>> bytes;
        /// The unordered accesses to its window until then.
        std::vector<Shape> rivals;
    };

    struct CoreHistory {
        /// The latest, oldest first.
        std::deque<Choice> choices;
        /// Of the scalar unit's latest sets and waits, in rising order.
        std::deque<Stamp> scalar_flags;
        /// Of the vector pipe's latest sets.
        std::deque<Stamp> vector_sets;
        /// Vector instructions, among them the first that was issued after each recent scalar store.
        std::deque<Stamp> work_after_stores;
        /// The latest copies on MTE2, if there is no auto-sync.
        std::deque<Stamp> loads;
        Stamp latest_store = {};
        std::array<std::unique_ptr<Memory>, kSpaceCount> memories;
        std::vector<std::uint32_t> passes;
        /// Instructions that are issued and not yet dispatched.
        std::int64_t queued = 0;
        /// How many blocks of the launch the core has run before this one.
        std::int64_t round = 0;

        Memory& memory(Space space);
    };

    void check(CoreId core, const Memory& memory, const Shape& shape, const Clock& clock);
    void check_against(CoreId core, const History& history, Stamp known, const Shape& shape);
    // local_races_in_group.cpp has these, for the memories that the cores of a group share.
    void check_group(CoreId core, const Shape& shape, const Clock& clock);
    void check_other_core(CoreId core, const Shape& shape, const Clock& clock, CoreId other, Space space);
    void report_in_group(CoreId core, const Shape& shape, CoreId other, const Touch& old, Range bytes);

    Range window_of(const Instruction& instruction, const Access& access) const;
    void meet(CoreId core, const Shape& shape, Range bytes, const Shape& old);
    void meet_choice(CoreId core, Choice& choice, const Shape& rival);
    static void record(Memory& memory, const Shape& shape);
    bool hardware_orders(const Touch& old, const Touch& touch, Space space) const;
    bool vector_has_moved_on(CoreId core, const Touch& earlier, const Touch& later) const;
    bool store_has_landed(CoreId core, const Touch& store, const Touch& later) const;
    void report(CoreId core, Space space, Range bytes, const Touch& a, const Touch& b);
    Diagnostic describe(CoreId core, Space space, Range bytes, const Touch& earlier, const Touch& later) const;

    CheckContext& context_;
    const Ordering& ordering_;
    const FlagUse& flags_;
    const Bounds& bounds_;
    std::vector<std::unique_ptr<CoreHistory>> cores_;
};

}  // namespace ascsim
