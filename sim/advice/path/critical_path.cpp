#include "sim/advice/path/critical_path.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

constexpr PathTree::Key path_key(SiteId site, Resource resource) {
    return static_cast<PathTree::Key>(index_of(site) * kResourceCount + index_of(resource));
}

constexpr PathTree::Key kStartUp = path_key(SiteId::None, Resource::Launch);

PathTree::Tip later(PathTree::Tip first, PathTree::Tip second) {
    const bool is_later = second.time > first.time;
    return {is_later ? second.node : first.node, is_later ? second.time : first.time};
}

[[gnu::always_inline]] inline PathTree::Tip take(Mailbox<PathTree::Tip>& mailbox) {
    if (mailbox.empty()) return {};
    const PathTree::Tip tip = mailbox.front();
    mailbox.pop();
    return tip;
}

}  // namespace

CriticalPath::CriticalPath(const ChipSpec& chip) : chip_(chip), cores_(static_cast<std::size_t>(chip.core_count())) {}

void CriticalPath::start(const LaunchStart& event) {
    last_ = tree_.restart(event.time);
    active_ = event.cores;
    for (const CoreId id : active_) {
        Core& core = cores_[index_of(id)];
        core = {.scalar = last_, .signal = last_, .rising = last_};
        for (const Pipe pipe : kPipes) {
            const auto depth = static_cast<std::size_t>(chip_.core(chip_.kind_of(id)).queue_depth[index_of(pipe)]);
            Lane& lane = core.lanes[index_of(pipe)];
            lane = {std::vector<Tip>(depth, last_), nullptr, nullptr, last_, last_, last_, kStartUp};
            lane.tail = lane.head = lane.slots.data();
        }
    }
}

Path CriticalPath::finish(const LaunchEnd& event) {
    Path path;
    for (const auto& [key, time] : tree_.totals(tree_.extend(last_, kStartUp, event.time + event.overhead))) {
        path.parts.push_back(
            {static_cast<SiteId>(key / kResourceCount), static_cast<Resource>(key % kResourceCount), time});
        path.duration += time;
    }
    return path;
}

void CriticalPath::block_started(const BlockEvent& event) {
    Core& core = cores_[index_of(event.core)];
    core.scalar = tree_.extend(core.scalar, kStartUp, event.time + chip_.scalar.start_up);
    core.flags.for_each([](Flag /*flag*/, Mailbox<Tip>& sets) { sets.clear(); });
}

void CriticalPath::block_finished(const BlockEvent& event) {
    scalar_worked(event.core, SiteId::None, event.time);
    last_ = later(last_, cores_[index_of(event.core)].scalar);
}

[[gnu::always_inline]] inline void CriticalPath::work_until(Core& core, SiteId site, Cycles time) {
    if (tree_.crowded()) [[unlikely]]
        compact();
    core.scalar = tree_.extend(core.scalar, path_key(site, resource_of(Pipe::Scalar)), time);
}

void CriticalPath::scalar_worked(CoreId core, SiteId site, Cycles time) {
    work_until(cores_[index_of(core)], site, time);
}

void CriticalPath::code_fetched(CoreId id, SiteId site, Cycles start, Cycles end) {
    Core& core = cores_[index_of(id)];
    work_until(core, site, start);
    core.scalar = tree_.extend(core.scalar, kStartUp, end);
}

void CriticalPath::scalar_stalled(const ScalarStall& stall) {
    Core& core = cores_[index_of(stall.core)];
    const Lane& lane = core.lanes[index_of(stall.pipe)];
    if (stall.reason == Stall::QueueFull) core.scalar = later(core.scalar, *lane.tail);
    if (stall.reason == Stall::Barrier) core.scalar = later(core.scalar, later(lane.drained, lane.clock));
}

void CriticalPath::issued(CoreId id, const Command& command) {
    Core& core = cores_[index_of(id)];
    work_until(core, command.site, command.issued);
    if (command.pipe == Pipe::Scalar) return;
    Lane& lane = core.lanes[index_of(command.pipe)];
    lane.pass(lane.tail) = core.scalar;
}

[[gnu::always_inline]] inline CriticalPath::Tip CriticalPath::await(Mailbox<Tip>& mailbox, Tip ready,
                                                                    const Step& step) {
    const Tip set = take(mailbox);
    if (step.end <= ready.time) return ready;
    return tree_.extend(set.node == 0 ? ready : set, path_key(step.command.site, Resource::Latency), step.end);
}

[[gnu::always_inline]] inline CriticalPath::Tip CriticalPath::synchronise(Core& core, Tip ready, Tip drained,
                                                                          const Step& step) {
    const Command& command = step.command;
    if (command.kind == CommandKind::WaitFlag) return await(core.flags[command.flag], ready, step);
    if (command.kind == CommandKind::Barrier) return drained;
    if (command.kind != CommandKind::SetFlag) return synchronise_cores(core, ready, drained, step);
    core.flags[command.flag].push() = drained;
    return ready;
}

[[gnu::noinline]] CriticalPath::Tip CriticalPath::synchronise_cores(Core& core, Tip ready, Tip drained,
                                                                    const Step& step) {
    const CrossCoreFlag flag = step.command.cross_core;
    if (step.command.kind == CommandKind::CrossCoreWait) return await(core.rises[flag.id], ready, step);
    core.cross_core_sets[{flag.mode, flag.id}].push() = drained;
    return ready;
}

void CriticalPath::dispatched(const Step& step) {
    Core& core = cores_[index_of(step.core)];
    if (step.command.pipe == Pipe::Scalar) {
        core.scalar = synchronise(core, core.scalar, core.scalar, step);
        return;
    }
    Lane& lane = core.lanes[index_of(step.command.pipe)];
    Tip& slot = lane.pass(lane.head);
    const Tip ready = later(lane.clock, slot);
    slot = lane.clock = step.command.kind == CommandKind::Instruction
                            ? start_instruction(core, ready, step)
                            : synchronise(core, ready, later(lane.drained, ready), step);
}

CriticalPath::Tip CriticalPath::start_instruction(Core& core, Tip ready, const Step& step) {
    const TransferTime* transfer = step.transfer;
    const Pipe pipe = step.command.pipe;
    Lane& lane = core.lanes[index_of(pipe)];
    if (step.start > std::max(ready.time, lane.drained.time) && step.command.instruction->unit_flag != UnitFlag::Off) {
        // Its own pipe was idle, so it waited for the other end of the unit flag.
        const Lane& other = core.lanes[index_of(pipe == Pipe::Cube ? Pipe::Fixpipe : Pipe::Cube)];
        ready = tree_.extend(other.begun.time <= step.start ? other.begun : ready, other.holder, step.start);
    } else if (step.start > ready.time) {
        // An earlier instruction held the pipe, to its end or while it streamed.
        ready = tree_.extend(step.start >= lane.drained.time ? lane.drained : lane.begun, lane.holder, step.start);
    }
    const SiteId site = step.command.site;
    lane.begun = ready;
    lane.holder = path_key(site, resource_of(pipe));
    if (transfer == nullptr || transfer->requests == 0) {
        lane.drained = tree_.extend(ready, lane.holder, step.end);
        return ready;
    }
    // Fixpipe may convert more slowly than it sends.
    const Cycles latency = std::max(chip_.memory.cube_store.latency, chip_.cube.fixpipe_latency);
    const Cycles own = std::max(transfer->own, pipe == Pipe::Fixpipe ? step.end - step.start - latency : Cycles(0));
    if (transfer->shared > transfer->own && transfer->shared >= own)
        lane.holder = path_key(site, Resource::GmBandwidth);
    Tip tip = tree_.extend(ready, lane.holder, step.start + std::max(own, transfer->shared));
    tip = tree_.extend(tip, path_key(site, Resource::GmBandwidth), tip.time + transfer->queueing);
    lane.drained = tree_.extend(tip, path_key(site, Resource::Latency), step.end);
    return ready;
}

void CriticalPath::cross_core_signalled(CoreId target, CoreId setter, const Command& set, bool last) {
    Core& from = cores_[index_of(setter)];
    if (std::exchange(from.signal_order, set.order) != set.order)
        from.signal = take(from.cross_core_sets[{set.cross_core.mode, set.cross_core.id}]);
    Core& to = cores_[index_of(target)];
    to.rising = later(to.rising, from.signal);
    if (last) to.rises[set.cross_core.id].push() = std::exchange(to.rising, Tip{});
}

[[gnu::noinline]] void CriticalPath::compact() {
    const auto visit_core = [](Core& core, const auto& visit) {
        for (Tip* tip : {&core.scalar, &core.signal, &core.rising}) visit(*tip);
        for (Lane& lane : core.lanes) {
            for (Tip* tip : {&lane.clock, &lane.begun, &lane.drained}) visit(*tip);
            std::ranges::for_each(lane.slots, visit);
        }
        core.flags.for_each([&](Flag /*flag*/, Mailbox<Tip>& sets) { sets.for_each(visit); });
        for (auto& [flag, sets] : core.cross_core_sets) sets.for_each(visit);
        for (auto& [id, rises] : core.rises) rises.for_each(visit);
    };
    tree_.compact([&](const auto& visit) {
        visit(last_);
        for (const CoreId id : active_) visit_core(cores_[index_of(id)], visit);
    });
}

}  // namespace ascsim
