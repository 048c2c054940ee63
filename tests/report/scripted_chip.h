// Plays hand-written events to a listener, in the order that the chip would announce them.
#pragma once

#include <string>
#include <vector>

#include "models/isa/chip_spec.h"
#include "sim/base/sites.h"
#include "sim/report/collect/statistics.h"
#include "sim/report/result.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim::test {

/// Two cube cores and four vector cores at 1,000 MHz, so a cycle is a nanosecond. A site is a line of `source`.
class ScriptedChip {
public:
    explicit ScriptedChip(const std::string& source = "/nowhere/kernel.cpp",
                          std::size_t slices = Statistics::kDefaultSlices)
        : spec(make_spec()),
          sites([source](CodeAddress at) {
              return std::vector<SourceFrame>{{source, static_cast<int>(at.offset), "kernel"}};
          }),
          statistics_(spec, sites, slices),
          listeners_{&statistics_} {}

    void add_listener(RuntimeListener& listener) { listeners_.push_back(&listener); }

    /// Starts a launch with one block on each core. Cores 0 to 3 are vector cores, and 4 and 5 cube cores.
    void start(const std::vector<int>& cores = {0}, std::int64_t time = 0, const std::string& kernel = "kernel") {
        std::vector<CoreId> ids;
        ids.reserve(cores.size());
        for (const int number : cores) ids.push_back(static_cast<CoreId>(number));
        const bool has_cube = cores.back() >= 4;
        const Launch launch{kernel, has_cube ? 1 : static_cast<std::int64_t>(cores.size())};
        announce(&RuntimeListener::launch_started, LaunchStart{launch, ids, Cycles(time)});
        for (const int number : cores) on(number).start_block(number % 4, time);
        on(cores.front());
    }

    /// Chooses the core of the events that follow.
    ScriptedChip& on(int core) {
        core_ = static_cast<CoreId>(core);
        return *this;
    }

    void start_block(std::int64_t block, std::int64_t time) {
        issued_ = Cycles(time);
        announce(&RuntimeListener::block_started, BlockEvent{core_, block, Cycles(time)});
    }
    void end_block(std::int64_t time) {
        announce(&RuntimeListener::block_finished, BlockEvent{core_, 0, Cycles(time)});
    }

    void declare(int id, int queue, std::int64_t address, std::int64_t size, int line = 1) {
        const Buffer buffer{static_cast<BufferId>(id),
                            static_cast<QueueId>(queue),
                            Space::Ub,
                            {{address}, {address + size}},
                            Bytes(size),
                            site(line)};
        announce(&RuntimeListener::buffer_declared, core_, buffer, issued_);
    }

    /// MTE2 loads `bytes` into the buffer and MTE3 stores them from it; other pipes work on it in place.
    void run(Pipe pipe, std::int64_t start, std::int64_t end, int line = 1, int buffer = 0, std::int64_t bytes = 256) {
        const Operand local{Space::Ub, DType::Half, CachePolicy::Normal, static_cast<BufferId>(buffer)};
        Instruction instruction;
        instruction.name = transfers(pipe) ? "DataCopy" : "Add";
        instruction.operands[0] = pipe == Pipe::Mte3 ? Operand{Space::Gm} : local;
        instruction.operands[1] = pipe == Pipe::Mte2 ? Operand{Space::Gm} : local;
        instruction.touch(0, AccessMode::Write, {}, Bytes(bytes));
        instruction.touch(1, AccessMode::Read, {}, Bytes(bytes));
        play({.pipe = pipe, .site = site(line), .instruction = &instruction}, start, end);
    }

    void set(Pipe from, Pipe to, std::int64_t time) {
        play({.kind = CommandKind::SetFlag, .pipe = from, .flag = {from, to}}, time, time);
    }
    void wait(Pipe from, Pipe to, std::int64_t start, std::int64_t end, int line = 1) {
        play({.kind = CommandKind::WaitFlag, .pipe = to, .flag = {from, to}, .site = site(line)}, start, end);
    }

    /// This core's pipe signals another core, whose scalar unit waits for it.
    void hand_over(Pipe pipe, int target, std::int64_t time) {
        const Command set = play({.kind = CommandKind::CrossCoreSet, .pipe = pipe}, time, time);
        announce(&RuntimeListener::cross_core_signalled, static_cast<CoreId>(target), core_, set, true);
        on(target).play({.kind = CommandKind::CrossCoreWait}, time, time);
    }

    void stall(Stall reason, Pipe pipe, std::int64_t start, std::int64_t end, int line = 1) {
        announce(&RuntimeListener::scalar_stalled,
                 ScalarStall{core_, reason, pipe, site(line), Cycles(start), Cycles(end)});
    }

    /// The launch's overhead is 500 cycles.
    const LaunchReport& finish(std::int64_t time, LaunchOutcome outcome = LaunchOutcome::Completed) {
        announce(&RuntimeListener::launch_finished, LaunchEnd{outcome, Cycles(time), Cycles(500)});
        return statistics_.launches().back();
    }

    /// A launch whose tiles take 100 cycles to load (line 2), 100 to compute (line 3) and 50 to store (line 4).
    const LaunchReport& run_tiles(int tiles, int buffers) {
        start();
        for (int id = 1; id <= buffers; ++id) declare(id, 1, std::int64_t{1024} * (id - 1), 1024);
        const std::int64_t period = buffers == 1 ? 250 : 125;
        for (int tile = 0; tile < tiles; ++tile) {
            const std::int64_t time = period * tile;
            const int buffer = 1 + tile % buffers;
            run(Pipe::Mte2, time, time + 100, 2, buffer);
            set(Pipe::Mte2, Pipe::Vector, time + 100);
            wait(Pipe::Mte2, Pipe::Vector, time, time + 100, 3);
            run(Pipe::Vector, time + 100, time + 200, 3, buffer);
            run(Pipe::Mte3, time + 200, time + 250, 4, buffer);
        }
        const std::int64_t end = period * (tiles - 1) + 250;
        stall(Stall::Barrier, Pipe::Mte3, 20, end, 5);
        end_block(end);
        return finish(end);
    }

    RunResult result() { return {Status::Ok, spec.name, statistics_.launches()}; }

    ChipSpec spec;
    SiteTable sites;

private:
    static ChipSpec make_spec() {
        ChipSpec chip{.name = "test", .clock_mhz = 1000};
        CoreSpec& vector = chip.cores[index_of(CoreKind::Vector)];
        CoreSpec& cube = chip.cores[index_of(CoreKind::Cube)];
        vector.count = 4;
        cube.count = 2;
        vector.capacity[index_of(Space::Ub)] = Bytes(8192);
        for (const Pipe pipe : {Pipe::Mte2, Pipe::Vector, Pipe::Mte3}) vector.queue_depth[index_of(pipe)] = 8;
        for (const Pipe pipe : {Pipe::Mte1, Pipe::Cube, Pipe::Fixpipe, Pipe::Mte2})
            cube.queue_depth[index_of(pipe)] = 8;
        return chip;
    }

    SiteId site(int line) {
        const CodeAddress address{0, static_cast<std::uint32_t>(line)};
        return sites.intern({&address, 1});
    }

    template <class Event, class... Arguments>
    void announce(Event event, const Arguments&... arguments) {
        for (RuntimeListener* listener : listeners_) (listener->*event)(arguments...);
    }

    Command play(Command command, std::int64_t start, std::int64_t end) {
        command.order = ++order_;
        command.issued = issued_;
        announce(&RuntimeListener::issued, core_, command);
        announce(&RuntimeListener::dispatched, Step{core_, command, Cycles(start), Cycles(end)});
        return command;
    }

    Statistics statistics_;
    std::vector<RuntimeListener*> listeners_;
    CoreId core_{};
    Cycles issued_;
    std::uint64_t order_ = 0;
};

}  // namespace ascsim::test
