// Short sequences on the round chip, with their cycles worked out by hand.
#include <algorithm>

#include "tests/support/catch.h"
#include "tests/support/test_chip.h"

namespace ascsim::test {
namespace {

using Spans = std::vector<Span>;
constexpr Pipe kLoad = Pipe::Mte2;
constexpr Pipe kVector = Pipe::Vector;
constexpr Pipe kStore = Pipe::Mte3;

/// Moves the first 128 bytes of GM to the next 128, through the vector pipe.
void three_stages(Program& program, bool wait_for_load) {
    program.load(0, 0, 128);
    if (wait_for_load) program.order(kLoad, kVector);
    program.compute(1024, 0, 128);
    program.order(kVector, kStore);
    program.store(128, 1024, 128);
}

TEST_CASE("each stage starts when the flag from the one before it rises", "[pipes]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) { three_stages(program, true); });
    // The load is issued in cycle 1: 4 cycles of streaming and 100 of latency. Then 10 + 1, then 4 + 50.
    CHECK(run.spans == Spans{{kLoad, 1, 105}, {kVector, 105, 116}, {kStore, 116, 170}});
    CHECK(run.end == 170);
    CHECK(run.memory[128 + 77] == 77);
}

TEST_CASE("without the wait the vector pipe reads the buffer before the load lands", "[pipes]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) { three_stages(program, false); });
    CHECK(run.spans == Spans{{kVector, 2, 13}, {kStore, 13, 67}, {kLoad, 1, 105}});
    CHECK(run.memory[128 + 77] != 77);
}

TEST_CASE("consecutive copies overlap their latency, with a set between them too", "[pipes]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) {
        program.load(0, 0, 1024);
        program.set(kLoad, kVector);
        program.load(1024, 1024, 1024);
    });
    CHECK(run.spans == Spans{{kLoad, 1, 133}, {kLoad, 33, 165}});
}

TEST_CASE("a barrier on one pipe holds that pipe and not the scalar unit", "[pipes]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) {
        program.load(0, 0, 1024);
        program.barrier(kLoad);
        program.load(1024, 1024, 1024);
        program.compute(8192, 4096, 256);
    });
    CHECK(run.spans == Spans{{kVector, 4, 15}, {kLoad, 1, 133}, {kLoad, 133, 265}});
}

TEST_CASE("a barrier on all pipes, or a wait on the scalar unit, stops issue", "[pipes]") {
    const bool barrier = GENERATE(true, false);
    const Timeline run = run_on(round_chip(), 1, [=](Program& program) {
        program.load(0, 0, 1024);
        barrier ? program.barrier(Pipe::Scalar) : program.order(kLoad, Pipe::Scalar);
        program.compute(8192, 4096, 256);
    });
    CHECK(run.spans == Spans{{kLoad, 1, 133}, {kVector, 134, 145}});
}

TEST_CASE("a full queue holds up issue to every pipe", "[pipes]") {
    ChipSpec spec = round_chip();
    spec.cores[0].queue_depth[index_of(kVector)] = 1;
    const Timeline run = run_on(spec, 1, [](Program& program) {
        for (int count = 0; count < 3; ++count) program.compute(32768, 0, 90 * kRepeatBytes);
        program.load(65536, 0, 128);
    });
    // The second instruction leaves the queue in cycle 101, which lets the third in, and the load follows it.
    CHECK(run.spans == Spans{{kVector, 1, 101}, {kVector, 101, 201}, {kLoad, 102, 206}, {kVector, 201, 301}});
}

TEST_CASE("a wait may be issued before its set", "[pipes]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) {
        program.wait(kLoad, kVector);
        program.compute(1024, 0, 128);
        program.load(0, 0, 128);
        program.set(kLoad, kVector);
    });
    CHECK(run.spans == Spans{{kLoad, 3, 107}, {kVector, 107, 118}});
}

TEST_CASE("a wait with no set hangs, and so does a barrier after two sets", "[pipes]") {
    CHECK(run_on(round_chip(), 1, [](Program& program) { program.wait(kLoad, kVector); }).end == -1);
    const Timeline twice = run_on(round_chip(), 1, [](Program& program) {
        program.set(kLoad, kVector);
        program.set(kLoad, kVector);
        program.barrier(Pipe::Scalar);
        program.wait(kLoad, kVector);
        program.wait(kLoad, kVector);
    });
    CHECK(twice.end == -1);
}

TEST_CASE("an independent vector instruction follows the last repeat, and a dependent one the end", "[pipes]") {
    ChipSpec spec = round_chip();
    spec.vector_pipe.issue_interval = Cycles(4);
    const Timeline run = run_on(spec, 1, [](Program& program) {
        program.compute(16384, 0, 8 * kRepeatBytes);
        program.compute(32768, 8192, 8 * kRepeatBytes);
        program.compute(49152, 32768, 8 * kRepeatBytes);
    });
    CHECK(run.spans == Spans{{kVector, 1, 19}, {kVector, 9, 27}, {kVector, 27, 45}});
}

TEST_CASE("with enough buffers n tiles take the sum of the stages plus n - 1 times the slowest", "[pipes]") {
    const std::int64_t tiles = GENERATE(1, 2, 7, 20);
    const std::int64_t load = GENERATE(40, 200);
    const std::int64_t store = GENERATE(60, 300);
    constexpr std::int64_t kCompute = 100;
    ChipSpec spec = round_chip();
    spec.memory.load.latency = spec.memory.store.latency = Cycles(0);
    const Timeline run = run_on(spec, 1, [=](Program& program) {
        for (int tile = 0; tile < tiles; ++tile) {
            program.load(0, 0, load * 32);
            program.order(kLoad, kVector, tile % 8);
            program.compute(65536, 0, (kCompute - 10) * kRepeatBytes);
            program.order(kVector, kStore, tile % 8);
            program.store(65536, 65536, store * 32);
        }
    });
    // One cycle issues the first load.
    CHECK(run.end == 1 + load + kCompute + store + (tiles - 1) * std::max({load, kCompute, store}));
}

TEST_CASE("a cross-core flag rises for all cores once the last has set it", "[pipes]") {
    const Timeline run = run_on(round_chip(), 2, [](Program& program) {
        if (program.core() == 0) program.store(0, 0, 1024);
        program.scalar().issue({.kind = CommandKind::CrossCoreSet, .pipe = kStore});
        program.scalar().issue({.kind = CommandKind::CrossCoreWait});
        if (program.core() == 1) program.load(0, 0, 128);
    });
    // The store lands in cycle 83, and the flag takes 20.
    CHECK(run.spans == Spans{{kStore, 1, 83}, {kLoad, 104, 208}});
}

TEST_CASE("a flag over all cores takes longer for each of them", "[pipes]") {
    const auto end_with = [](int cores, std::int64_t turn) {
        ChipSpec spec = round_chip();
        spec.cross_core_turn = Cycles(turn);
        const auto meet = [](Program& program) {
            program.scalar().issue({.kind = CommandKind::CrossCoreSet, .pipe = kStore});
            program.scalar().issue({.kind = CommandKind::CrossCoreWait});
        };
        return run_on(spec, cores, meet).end;
    };
    CHECK(end_with(2, 7) - end_with(2, 0) == 2L * 7);
    CHECK(end_with(4, 7) - end_with(4, 0) == 4L * 7);
}

TEST_CASE("cores that store to one cache line overwrite each other's bytes", "[pipes]") {
    const Timeline run = run_on(round_chip(), 2, [](Program& program) {
        std::uint8_t value = 200;
        const Address own = program.global(program.core());
        program.scalar().access(Space::Gm, AccessMode::Write, {own, own + Bytes(1)}, &value, Cycles(5), SiteId::None);
    });
    // Both fill the line before either writes it back, and core 1 writes back last.
    CHECK(run.memory[0] == 0);
    CHECK(run.memory[1] == 200);
}

}  // namespace
}  // namespace ascsim::test
