#include "sim/report/collect/core_trace.h"

#include <algorithm>
#include <utility>

#include "models/ops/register/program.h"
#include "sim/report/collect/traffic.h"

namespace ascsim {
namespace {

/// Thread ids read as process, pipe and lane, which is also their display order.
constexpr int kLanesPerPipe = 100;
constexpr int kThreadsPerProcess = 1000;
constexpr std::size_t kRememberedSets = 64;

/// The vendor's order: each cube core, then its vector cores.
int process_of(const ChipSpec& chip, CoreId id) {
    const int vectors = chip.vectors_per_group();
    const int place = chip.kind_of(id) == CoreKind::Cube ? 0 : 1 + static_cast<int>(id) % vectors;
    return 1 + chip.group_of(id) * (1 + vectors) + place;
}

/// "wait MTE2", with an address that stays.
const char* wait_name(Pipe awaited, bool for_queue = false) {
    static const auto names = [] {
        std::array<std::array<std::string, 2>, kPipeCount> all;
        for (const Pipe pipe : kPipes) {
            const std::string name(name_of(pipe));
            all[index_of(pipe)] = {"wait " + name, name + " queue full"};
        }
        return all;
    }();
    return names[index_of(awaited)][for_queue ? 1 : 0].c_str();
}

constexpr const char* kCrossCoreWaitName = "wait other cores";

const char* stall_name(const ScalarStall& stall) {
    if (stall.reason == Stall::CrossCore) return kCrossCoreWaitName;
    if (stall.reason == Stall::Barrier) return "wait all pipes";
    return wait_name(stall.pipe, stall.reason == Stall::QueueFull);
}

}  // namespace

CoreTrace::CoreTrace(TraceFile& file, const ChipSpec& chip, CoreId id)
    : file_(file), process_(process_of(chip, id)), counters_(chip.clock_mhz) {
    file_.name_process(process_, chip.core_name(id));
}

void CoreTrace::begin_block(Cycles time) {
    running_ = true;
    slots_ = {};
    scalar_since_ = time;
    last_issue_ = time;
}

void CoreTrace::end_block(Cycles time, bool returned) {
    add_scalar_run(returned ? time : last_issue_);
    counters_.end_block(file_, process_, time);
    running_ = false;
    flags_.clear();
    awaited_core_.reset();
    for (PipeState& pipe : pipes_) {
        pipe.last.reset();
        pipe.awaited.clear();
    }
}

/// Slices of one thread may not overlap, so each takes the first lane that is free.
Track CoreTrace::track_for(Pipe pipe, Cycles start, Cycles end) {
    std::vector<std::int64_t>& lanes = pipes_[index_of(pipe)].lanes;
    const std::int64_t from = file_.nanoseconds(start);
    const auto lane = static_cast<int>(
        std::find_if(lanes.begin(), lanes.end(), [&](std::int64_t free) { return free <= from; }) - lanes.begin());
    // Lanes beyond a pipe's hundred ids take theirs from a range that no process reaches.
    constexpr int kBeyondProcesses = 1000000;
    const Track track{process_, lane / kLanesPerPipe * kBeyondProcesses + process_ * kThreadsPerProcess +
                                    static_cast<int>(pipe) * kLanesPerPipe + lane % kLanesPerPipe};
    if (static_cast<std::size_t>(lane) == lanes.size()) {
        lanes.emplace_back();
        file_.name_thread(track, std::string(name_of(pipe)) + (lane > 0 ? "_" + std::to_string(lane) : ""));
    }
    // An arrow finds its slice by the start, so even a slice without width keeps that nanosecond to itself.
    lanes[lane] = std::max(file_.nanoseconds(end), from + 1);
    return track;
}

void CoreTrace::add(const Step& step) {
    const Command& command = step.command;
    last_issue_ = std::max(last_issue_, command.issued);
    const Signal& last = pipes_[index_of(command.pipe)].last;
    switch (command.kind) {
        case CommandKind::Instruction: add_instruction(step); break;
        case CommandKind::SetFlag: flags_[command.flag.key()].push_back(last); break;
        case CommandKind::WaitFlag: add_wait(step, wait_name(command.flag.from), flags_[command.flag.key()]); break;
        case CommandKind::CrossCoreSet:
            cross_core_sets_[command.order] = last;
            if (cross_core_sets_.size() > kRememberedSets) cross_core_sets_.erase(cross_core_sets_.begin());
            break;
        case CommandKind::CrossCoreWait:
            add_wait(step, kCrossCoreWaitName, cross_core_flags_[command.cross_core.id]);
            break;
        case CommandKind::Barrier: break;
    }
}

void CoreTrace::signal(const CoreTrace& setter, const Command& set) {
    const auto found = setter.cross_core_sets_.find(set.order);
    cross_core_flags_[set.cross_core.id].push_back(found == setter.cross_core_sets_.end() ? Signal() : found->second);
}

void CoreTrace::expect(const ThreadsFinished& function) {
    thread_lines_.clear();
    for (const auto& [site, line] : function.lines) {
        if (line.time > Cycles(0)) thread_lines_.emplace_back(site, line.time);
    }
}

void CoreTrace::add_instruction(const Step& step) {
    const Command& command = step.command;
    if (command.pipe == Pipe::Scalar) {
        add_scalar_run(step.start);
        scalar_since_ = std::max(scalar_since_, step.end);
    }
    const Anchor anchor{track_for(command.pipe, step.start, step.end), step.start};
    const Bytes moved = transfers(command.pipe) ? traffic_of(*command.instruction).moved() : Bytes(0);
    file_.slice({anchor.track, "instr", command.instruction->name, command.site, step.start, step.end, moved,
                 slots_.slot_of(*command.instruction)});
    if (command.pipe == Pipe::Vector && !thread_lines_.empty()) {
        Cycles from = step.start;
        for (const auto& [site, time] : std::exchange(thread_lines_, {})) {
            // Without a name, a slice is named after its line.
            file_.slice({anchor.track, "line", "", site, from, from + time, Bytes(0)});
            from += time;
        }
    }
    if (command.instruction->program != nullptr) add_lines_of_function(step);
    counters_.add(step);

    PipeState& pipe = pipes_[index_of(command.pipe)];
    if (awaited_core_ && command.order > awaited_core_order_) {
        pipe.awaited.push_back(*awaited_core_);
        awaited_core_.reset();
    }
    // Perfetto cannot tie an arrow to a slice without width.
    if (file_.nanoseconds(step.end) == file_.nanoseconds(step.start)) return;
    for (const Producer& producer : pipe.awaited) {
        if (producer.end <= step.start) file_.arrow(producer.anchor, anchor);
    }
    pipe.awaited.clear();
    if (!pipe.last || step.end >= pipe.last->end) pipe.last = Producer{anchor, step.end};
}

/// A lane below the function's slice has each line's share of its cycles. They do not run in that order.
void CoreTrace::add_lines_of_function(const Step& step) {
    const reg::ProgramTime& time = step.command.instruction->program->time;
    const Track track = track_for(Pipe::Vector, step.start, step.end);
    Cycles from = step.end - time.body;
    for (const reg::LineTime& line : time.lines) {
        const Cycles start = std::exchange(from, from + line.cycles);
        if (file_.nanoseconds(from) > file_.nanoseconds(start))
            file_.slice({track, "line", line.call.name, line.call.site, start, from, Bytes(0)});
    }
}

void CoreTrace::add_wait(const Step& step, const char* name, std::deque<Signal>& signals) {
    const Command& command = step.command;
    Signal producer;
    if (!signals.empty()) {
        producer = signals.front();
        signals.pop_front();
    }
    if (command.pipe == Pipe::Scalar) {
        // Its waits arrive as stalls. One for another core holds back every instruction after it.
        if (command.kind != CommandKind::CrossCoreWait) return;
        awaited_core_ = producer;
        awaited_core_order_ = command.order;
        return;
    }

    PipeState& pipe = pipes_[index_of(command.pipe)];
    if (producer) {
        // Of two producers on one lane the later implies the earlier.
        std::erase_if(pipe.awaited, [&](const Producer& known) {
            return known.anchor.track.thread == producer->anchor.track.thread;
        });
        pipe.awaited.push_back(*producer);
    }
    const Cycles idle_from = pipe.last ? std::max(step.start, pipe.last->end) : step.start;
    if (file_.nanoseconds(step.end) <= file_.nanoseconds(idle_from)) return;
    file_.slice({track_for(command.pipe, idle_from, step.end), "wait", name, command.site, idle_from, step.end});
}

void CoreTrace::add(const ScalarStall& stall) {
    const Cycles start = std::max(stall.start, scalar_since_);
    if (file_.nanoseconds(stall.end) <= file_.nanoseconds(start)) return;
    add_scalar_run(start);
    file_.slice({track_for(Pipe::Scalar, start, stall.end), "wait", stall_name(stall), stall.site, start, stall.end});
    scalar_since_ = stall.end;
}

void CoreTrace::add_scalar_run(Cycles end) {
    if (file_.nanoseconds(end) <= file_.nanoseconds(scalar_since_)) return;
    file_.slice({track_for(Pipe::Scalar, scalar_since_, end), "scalar", "scalar", SiteId::None, scalar_since_, end});
    scalar_since_ = end;
}

}  // namespace ascsim
