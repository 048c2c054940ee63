#include "sim/checks/races/ordering.h"

#include <algorithm>
#include <functional>

namespace ascsim {
namespace {

constexpr std::size_t kScalarLane = index_of(Pipe::Scalar);

/// Whether it learnt anything.
bool take_in(LaneStamps& known, const LaneStamps& news) {
    const LaneStamps before = known;
    for (std::size_t lane = 0; lane < known.size(); ++lane) known[lane] = std::max(known[lane], news[lane]);
    return known != before;
}

void take_in(ForeignKnowledge& known, const ForeignKnowledge& news) {
    for (std::size_t core = 0; core < known.cores.size(); ++core) take_in(known.cores[core], news.cores[core]);
}

void take_in(ForeignKnowledge& known, CoreId core, const Clock& clock) {
    if (clock.foreign) take_in(known, *clock.foreign);
    take_in(known.cores[index_of(core)], clock.complete);
}

/// A set follows all its pipe's earlier work, which the pipe's own later work need not.
void load(Clock& carried, const Command& set, const Clock& clock, const UnitFlagOrder& unit_flags) {
    carried = clock;
    if (set.pipe == Pipe::Fixpipe) carried.merge(unit_flags.after_fixpipes());
    carried.complete[set.pipe == Pipe::Scalar ? kStoreLane : index_of(set.pipe)] = stamp_of(set);
}

bool holds_all_of(const ForeignKnowledge& a, const ForeignKnowledge& b) {
    return std::ranges::equal(a.lessons, b.lessons, std::greater_equal{});
}

}  // namespace

std::shared_ptr<const ForeignKnowledge> united(const std::shared_ptr<const ForeignKnowledge>& a,
                                               const std::shared_ptr<const ForeignKnowledge>& b) {
    if (holds_all_of(*a, *b)) return a;
    if (holds_all_of(*b, *a)) return b;
    auto both = std::make_shared<ForeignKnowledge>(*a);
    take_in(*both, *b);
    for (std::size_t pipe = 0; pipe < kPipeCount; ++pipe)
        both->lessons[pipe] = std::max(a->lessons[pipe], b->lessons[pipe]);
    return both;
}

void Ordering::begin_launch(const std::vector<CoreId>& cores) {
    cores_.clear();
    cores_.resize(index_of(cores.back()) + 1);
    for (const CoreId core : cores) {
        cores_[index_of(core)] = std::make_unique<CoreOrder>();
        tick(core);
    }
}

void Ordering::begin_block(CoreId core) {
    cores_[index_of(core)]->flags.for_each([](Flag /*flag*/, Mailbox<Clock>& sets) { sets.clear(); });
}

void Ordering::tick(CoreId core) {
    constexpr Stamp kLastTick = (Stamp{1} << kStampTickBits) - 1;
    Stamp& now = cores_[index_of(core)]->clocks[kScalarLane].complete[kScalarLane];
    if ((now & kLastTick) != kLastTick) ++now;
}

void Ordering::issued(CoreId core, const Command& command) {
    CoreOrder& order = *cores_[index_of(core)];
    const unsigned pipe = 1U << index_of(command.pipe);
    if ((order.uninformed_pipes & pipe) != 0 && command.pipe != Pipe::Scalar) {
        order.uninformed_pipes &= ~pipe;
        order.clocks[kScalarLane].complete[kScalarLane] = stamp_of(command);
        order.news[index_of(command.pipe)].push({stamp_of(command), order.clocks[kScalarLane]});
    }
    order.clocks[kScalarLane].complete[kScalarLane] = stamp_of(command) + 1;
}

void Ordering::dispatched(CoreId core, const Command& command) {
    CoreOrder& order = *cores_[index_of(core)];
    const std::size_t lane = index_of(command.pipe);
    const Stamp stamp = stamp_of(command);
    Clock& clock = order.clocks[lane];
    if (Ring<News>& news = order.news[lane]; !news.empty() && news.front().from == stamp) {
        clock.merge(news.front().clock);
        news.pop();
    }
    clock.complete[kScalarLane] = lane == kScalarLane ? stamp : std::max(clock.complete[kScalarLane], stamp);

    switch (command.kind) {
        case CommandKind::Instruction:
            if (command.instruction->unit_flag != UnitFlag::Off) order.unit_flags.dispatched(command, clock);
            break;
        case CommandKind::SetFlag: load(order.flags[command.flag].push(), command, clock, order.unit_flags); break;
        case CommandKind::CrossCoreSet:
            load(order.cross_core_sets[command.order], command, clock, order.unit_flags);
            break;
        case CommandKind::WaitFlag: {
            Mailbox<Clock>& sets = order.flags[command.flag];
            // A mutex does not order two sections of one pipe.
            if (command.flag.from != command.flag.to) clock.merge(sets.front());
            sets.pop();
            break;
        }
        case CommandKind::Barrier:
            if (lane == kScalarLane) {
                for (const Clock& drained : order.clocks) clock.merge(drained);
                clock.complete.fill(stamp);
            }
            if (command.pipe == Pipe::Fixpipe) clock.merge(order.unit_flags.after_fixpipes());
            clock.complete[lane] = stamp;
            break;
        case CommandKind::CrossCoreWait:
            learn(core, command.pipe, *order.counters[command.cross_core.id].front());
            order.counters[command.cross_core.id].pop();
            break;
    }
    if (lane != kScalarLane) return;
    clock.complete[kScalarLane] = stamp + 1;
    if (command.kind != CommandKind::SetFlag && command.kind != CommandKind::CrossCoreSet) order.uninformed_pipes = ~0U;
}

void Ordering::signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    std::map<std::uint64_t, Clock>& sets = cores_[index_of(setter)]->cross_core_sets;
    // A set is announced once for each target, and taken in the first time.
    if (const auto found = sets.find(set.order); found != sets.end()) {
        if (rise_complete_) {
            rise_ = std::make_shared<ForeignKnowledge>();
            rise_->cores.resize(cores_.size());
        }
        take_in(*rise_, setter, found->second);
        sets.erase(found);
        rise_complete_ = last;
    }
    if (last) cores_[index_of(target)]->counters[set.cross_core.id].push(rise_);
}

void Ordering::acquire(CoreId core, CoreId writer, const Clock& released) {
    if (const auto& known = clock(core, Pipe::Scalar).foreign) {
        LaneStamps of_writer = known->cores[index_of(writer)];
        if (!take_in(of_writer, released.complete)) return;
    }
    ForeignKnowledge news{{}, std::vector<LaneStamps>(cores_.size())};
    take_in(news, writer, released);
    learn(core, Pipe::Scalar, news);
}

void Ordering::learn(CoreId core, Pipe pipe, const ForeignKnowledge& news) {
    CoreOrder& order = *cores_[index_of(core)];
    Clock& clock = order.clocks[index_of(pipe)];
    auto known = std::make_shared<ForeignKnowledge>(clock.foreign ? *clock.foreign : news);
    take_in(*known, news);
    ++known->lessons[index_of(pipe)];
    // What went out to other cores and came back orders this core's own pipes.
    take_in(clock.complete, news.cores[index_of(core)]);
    clock.foreign = std::move(known);
    if (pipe == Pipe::Scalar) order.uninformed_pipes = ~0U;
}

}  // namespace ascsim
