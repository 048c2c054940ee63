// Seeded random programs, on which the checks must agree with the slow checker.
#include <algorithm>
#include <deque>
#include <map>
#include <random>

#include "models/isa/operation.h"
#include "sim/checks/checks.h"
#include "sim/checks/overlap.h"
#include "tests/checks/program.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

int below(std::mt19937& random, std::size_t limit) { return static_cast<int>(random() % limit); }

/// Stands in for the chip: it keeps the rules of queues and flags, and otherwise moves at random.
class Player {
public:
    Player(const Program& program, std::mt19937& random)
        : program_(program),
          random_(random),
          checks_(chip_, memory_, sites_, findings_, {}),
          gm_(memory_.allocate("gm", AllocationRole::Scratch, program.gm_size)->range),
          cores_(program.cores.size()) {}

    RacingPairs play() {
        std::vector<CoreId> ids;
        for (std::size_t core = 0; core < cores_.size(); ++core) ids.push_back(static_cast<CoreId>(core));
        const Launch launch{.auto_sync = program_.auto_sync};
        checks_.launch_started({launch, ids, {}});
        for (const CoreId core : ids) {
            cores_[index_of(core)].state.memories.fill(&memory_.storage());
            checks_.block_started({core, 0, {}});
        }
        while (step()) {
        }
        for (const CoreId core : ids) REQUIRE(cores_[index_of(core)].next == program_.cores[index_of(core)].size());
        checks_.launch_finished({});
        RacingPairs pairs;
        for (const Diagnostic& each : findings_.all()) {
            if (each.code == Code::Race || each.code == Code::GmRace)
                pairs.insert(std::minmax(each.locations[0].line, each.locations[1].line));
        }
        return pairs;
    }

private:
    struct Core {
        std::size_t next = 0;
        std::uint64_t order = 0;
        std::array<std::deque<Command>, kPipeCount> queued;
        std::array<std::deque<Command>, kPipeCount> running;
        std::map<Flag, int> flags;
        std::deque<Command> cross_sets;
        int counter = 0;
        CoreState state;
    };

    static ChipSpec small_chip() {
        ChipSpec chip;
        chip.npu_arch = 2201;
        chip.cores[index_of(CoreKind::Vector)].count = 4;
        return chip;
    }

    /// One move, tried from a random place on. False if none is left.
    bool step() {
        const std::size_t moves = cores_.size() * (2 * kPipeCount + 1);
        for (std::size_t tried = 0, move = random_() % moves; tried < moves; ++tried, move = (move + 1) % moves) {
            const auto core = static_cast<CoreId>(move % cores_.size());
            const std::size_t what = move / cores_.size();
            if (what == 2 * kPipeCount ? issue(core)
                : what % 2 == 0        ? dispatch(core, what / 2)
                                       : retire(core, what / 2))
                return true;
        }
        return false;
    }

    bool issue(CoreId id) {
        Core& core = cores_[index_of(id)];
        const std::vector<Op>& ops = program_.cores[index_of(id)];
        if (core.next == ops.size() || !core.queued[index_of(Pipe::Scalar)].empty()) return false;
        const Op& op = ops[core.next++];
        const CodeAddress line{0, static_cast<std::uint32_t>(op.number)};
        const SiteId site = sites_.intern({&line, 1});
        if (op.kind == CommandKind::Instruction && op.pipe == Pipe::Scalar) {
            const Access& access = op.accesses.front();
            checks_.scalar_accessed(
                {id, Space::Ub, access.mode, access.hull(), true, false, site, {}, memory_.storage(), access.address});
            return true;
        }
        Command command{op.kind, Cause::Kernel, op.pipe, op.flag, op.cross_core, site, ++core.order};
        if (op.kind == CommandKind::Instruction) command.instruction = &instruction_for(op, site);
        checks_.issued(id, command);
        core.queued[index_of(op.pipe)].push_back(command);
        return true;
    }

    Instruction& instruction_for(const Op& op, SiteId site) {
        static constexpr Operation kAnything{Opcode::Duplicate};
        Instruction& instruction = instructions_.emplace_back();
        instruction.operation = &kAnything;
        instruction.site = site;
        instruction.pipe = op.pipe;
        instruction.operands[0].bounds = {Address{0}, gm_.end};
        instruction.footprint = op.accesses;
        for (Access& access : instruction.footprint) {
            if (access.space == Space::Gm) access.address = gm_.begin + Bytes(access.address.value);
        }
        return instruction;
    }

    static bool can_pass(Core& core, const Command& command) {
        const auto idle = [](const std::deque<Command>& commands) { return commands.empty(); };
        if (command.kind == CommandKind::Instruction) return true;
        if (command.kind == CommandKind::WaitFlag) return core.flags[command.flag] > 0;
        if (command.kind == CommandKind::CrossCoreWait) return core.counter > 0;
        if (command.kind != CommandKind::Barrier || command.pipe != Pipe::Scalar)
            return idle(core.running[index_of(command.pipe)]);
        return std::all_of(core.queued.begin() + 1, core.queued.end(), idle) && std::ranges::all_of(core.running, idle);
    }

    bool dispatch(CoreId id, std::size_t pipe) {
        Core& core = cores_[index_of(id)];
        if (core.queued[pipe].empty() || !can_pass(core, core.queued[pipe].front())) return false;
        const Command command = core.queued[pipe].front();
        core.queued[pipe].pop_front();
        checks_.dispatched({id, command, {}, {}});
        if (command.kind == CommandKind::Instruction) core.running[pipe].push_back(command);
        if (command.kind == CommandKind::SetFlag) ++core.flags[command.flag];
        if (command.kind == CommandKind::WaitFlag) --core.flags[command.flag];
        if (command.kind == CommandKind::CrossCoreWait) --core.counter;
        if (command.kind == CommandKind::CrossCoreSet) signal(core, command);
        return true;
    }

    void signal(Core& from, const Command& set) {
        from.cross_sets.push_back(set);
        if (std::ranges::any_of(cores_, [](const Core& core) { return core.cross_sets.empty(); })) return;
        for (std::size_t setter = 0; setter < cores_.size(); ++setter) {
            for (std::size_t target = 0; target < cores_.size(); ++target) {
                checks_.cross_core_signalled(static_cast<CoreId>(target), static_cast<CoreId>(setter),
                                             cores_[setter].cross_sets.front(), setter + 1 == cores_.size());
            }
            cores_[setter].cross_sets.pop_front();
            ++cores_[setter].counter;
        }
    }

    bool retire(CoreId id, std::size_t pipe) {
        Core& core = cores_[index_of(id)];
        if (core.running[pipe].empty()) return false;
        const Command& command = core.running[pipe].front();
        checks_.executing({id, command, {}, {}}, core.state);
        for (const Access& access : command.instruction->footprint) {
            if (access.space != Space::Gm || !access.writes()) continue;
            // No two writes store the same bytes.
            access.for_each_run([&](Range run) {
                std::for_each(memory_.storage().at(run.begin), memory_.storage().at(run.end),
                              [](std::byte& byte) { byte = static_cast<std::byte>(static_cast<int>(byte) + 1); });
            });
        }
        checks_.retired({id, command, {}, {}});
        core.running[pipe].pop_front();
        return true;
    }

    const Program& program_;
    std::mt19937& random_;
    const ChipSpec chip_ = small_chip();
    AddressSpace memory_{Bytes(1 << 20), false};
    SiteTable sites_{[](CodeAddress address) {
        return std::vector<SourceFrame>{{"program", static_cast<int>(address.offset), ""}};
    }};
    Findings findings_;
    Checks checks_;
    Range gm_;
    std::vector<Core> cores_;
    std::deque<Instruction> instructions_;
};

Access random_shape(std::mt19937& random, std::int64_t unit, int room) {
    Access access{.address = {unit * below(random, room)}, .length = Bytes(unit * (1 + below(random, 4)))};
    if (below(random, 2) == 0) access.inner = {2 + below(random, 3), Bytes(unit * below(random, 9))};
    if (access.inner.count > 1 && below(random, 2) == 0)
        access.outer = {2 + below(random, 2), Bytes(unit * below(random, 25))};
    return access;
}

/// Writes programs that cannot hang: every wait comes after its set, and all cores meet equally often.
class Author {
public:
    explicit Author(std::mt19937& random) : random_(random) {
        // Few pipes and many flags give programs that are nearly in order, which are the hard ones.
        pipes_.assign(kPipes.begin(), kPipes.end());
        std::shuffle(pipes_.begin(), pipes_.end(), random);
        pipes_.resize(2 + random() % 3);
    }

    Program write() {
        constexpr std::int64_t kGmUnit = 96;
        Program program{std::vector<std::vector<Op>>(1 + random_() % 3), below(random_, 2) == 0, Bytes(kGmUnit * 200)};
        const int meetings = below(random_, 4);
        for (std::vector<Op>& ops : program.cores) {
            for (int part = 0; part <= meetings; ++part) {
                for (int count = below(random_, 16); count > 0; --count) add_anything(ops, kGmUnit);
                if (part == meetings) break;
                add(ops, {CommandKind::CrossCoreSet, any_pipe_but(Pipe::Scalar)});
                if (below(random_, 4) == 0) add_access(ops, kGmUnit);
                add(ops, {CommandKind::CrossCoreWait, Pipe::Scalar});
            }
        }
        return program;
    }

private:
    Pipe any_pipe() { return pipes_[random_() % pipes_.size()]; }
    Pipe any_pipe_but(Pipe other) {
        for (;;) {
            if (const Pipe pipe = any_pipe(); pipe != other) return pipe;
        }
    }
    void add(std::vector<Op>& ops, Op op) {
        op.number = ++numbered_;
        ops.push_back(std::move(op));
    }

    void add_access(std::vector<Op>& ops, std::int64_t gm_unit) {
        Op op{.pipe = any_pipe()};
        const bool global =
            op.pipe != Pipe::Scalar && op.pipe != Pipe::Vector && op.pipe != Pipe::Cube && below(random_, 2) == 0;
        Access access = global ? random_shape(random_, gm_unit, 60) : random_shape(random_, 8, 24);
        if (op.pipe == Pipe::Scalar) access.inner = access.outer = {};
        access.space = global ? Space::Gm : Space::Ub;
        access.mode = static_cast<AccessMode>(below(random_, global ? 3 : 2));
        op.accesses = {access};
        add(ops, op);
    }

    void add_anything(std::vector<Op>& ops, std::int64_t gm_unit) {
        const int choice = below(random_, 10);
        if (choice < 4) return add_access(ops, gm_unit);
        if (choice < 5) return add(ops, {CommandKind::Barrier, any_pipe()});
        const Pipe from = any_pipe();
        const Flag flag{from, any_pipe_but(from), static_cast<std::uint8_t>(below(random_, 2))};
        add(ops, {CommandKind::SetFlag, flag.from, flag});
        if (below(random_, 3) == 0) add_anything(ops, gm_unit);
        add(ops, {CommandKind::WaitFlag, flag.to, flag});
    }

    std::mt19937& random_;
    std::vector<Pipe> pipes_;
    int numbered_ = 0;
};

void remove_op(Program& program, int number) {
    for (std::vector<Op>& ops : program.cores)
        std::erase_if(ops, [number](const Op& op) { return op.number == number; });
}

}  // namespace

TEST_CASE("the checks and the slow checker agree on random programs", "[checks]") {
    constexpr unsigned kSeeds = 400;
    unsigned with_one_race = 0;
    for (unsigned seed = 1; seed <= kSeeds; ++seed) {
        CAPTURE(seed);
        std::mt19937 random(seed);
        Program program = Author(random).write();
        const RacingPairs all = races_by_graph(program);
        // The checks name only the latest access of a pipe that another races with.
        REQUIRE(std::ranges::includes(all, Player(program, random).play()));
        if (all.empty()) continue;

        // One race alone has nothing to hide behind.
        const std::pair<int, int> kept = *std::next(all.begin(), below(random, all.size()));
        for (const std::pair<int, int>& pair : all) {
            const bool second_is_kept = pair.second == kept.first || pair.second == kept.second;
            if (pair != kept) remove_op(program, second_is_kept ? pair.first : pair.second);
        }
        REQUIRE(races_by_graph(program) == RacingPairs{kept});
        REQUIRE(Player(program, random).play() == RacingPairs{kept});
        remove_op(program, kept.first);
        REQUIRE(Player(program, random).play().empty());
        ++with_one_race;
    }
    CHECK(with_one_race > kSeeds / 2);
}

TEST_CASE("strided accesses share bytes exactly when two of their runs do", "[checks]") {
    std::mt19937 random(1);
    for (int round = 0; round < 5000; ++round) {
        const Access a = random_shape(random, 1, 30);
        const Access b = random_shape(random, 1, 30);
        bool expected = false;
        a.for_each_run([&](Range x) { b.for_each_run([&](Range y) { expected = expected || x.overlaps(y); }); });
        REQUIRE(shared_bytes(a, b, a.hull()).has_value() == expected);
    }
}

TEST_CASE("an interval map holds what an array of its bytes would", "[checks]") {
    constexpr int kSize = 48;
    std::mt19937 random(1);
    IntervalMap<int> map;
    std::vector<int> expected(kSize);
    for (int round = 0; round < 5000; ++round) {
        const int begin = below(random, kSize);
        const int end = std::min(kSize, begin + below(random, 12));
        const int value = 1 + below(random, 3);
        map.assign({{begin}, {end}}, value);
        std::fill(expected.begin() + begin, expected.begin() + end, value);
        std::vector<int> actual(kSize);
        map.for_each_in({{0}, {kSize}}, [&](Range part, int held) {
            for (std::int64_t at = part.begin.value; at < part.end.value; ++at) actual[at] += held;
        });
        REQUIRE(actual == expected);
    }
}

}  // namespace ascsim::test
