// L2 and the shared bandwidths, seen through copies on the round chip.
#include "tests/support/catch.h"
#include "tests/support/test_chip.h"

namespace ascsim::test {
namespace {

/// A miss takes 300 cycles longer than a hit, and L2 holds 4 KiB.
ChipSpec small_l2_chip() {
    ChipSpec spec = round_chip();
    spec.memory.miss_latency = Cycles(300);
    spec.memory.l2_capacity = Bytes(4096);
    return spec;
}

std::int64_t last_duration(const Timeline& run) { return run.spans.back().end - run.spans.back().start; }

TEST_CASE("cores share the bandwidth of HBM, in the order of their numbers", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.hbm_rate = {64 * Rate::kScale};
    const Timeline run = run_on(spec, 4, [](Program& program) { program.load(0, program.core() * 8192L, 6400); });
    // Alone each takes 200 cycles. HBM serves one every 100.
    std::vector<std::int64_t> ends;
    for (const Span& span : run.spans) ends.push_back(span.end);
    CHECK(ends == std::vector<std::int64_t>{301, 301, 401, 501});
}

TEST_CASE("a second read hits L2 unless it has been pushed out or the first one bypassed it", "[memory]") {
    const auto reread_after = [](std::int64_t other_bytes, CachePolicy cache) {
        return last_duration(run_on(small_l2_chip(), 1, [=](Program& program) {
            program.load(0, 0, 1024, cache);
            program.load(0, 65536, other_bytes);
            program.barrier(Pipe::Scalar);
            program.load(0, 0, 1024);
        }));
    };
    CHECK(reread_after(3072, CachePolicy::Normal) == 32 + 100);
    CHECK(reread_after(4096, CachePolicy::Normal) == 32 + 400);
    CHECK(reread_after(128, CachePolicy::Bypass) == 32 + 400);
}

TEST_CASE("a store costs HBM nothing until it is evicted", "[memory]") {
    ChipSpec spec = small_l2_chip();
    spec.memory.hbm_rate = {Rate::kScale};
    const auto store = [&](std::int64_t bytes) {
        return last_duration(run_on(spec, 1, [=](Program& program) { program.store(0, 0, bytes); }));
    };
    CHECK(store(4096) == 128 + 50);
    CHECK(store(4096 + 1024) == 1024 + 50);
}

TEST_CASE("an unaligned copy pays for every granule that it touches", "[memory]") {
    const Timeline run = run_on(round_chip(), 1, [](Program& program) { program.load(0, 32, 256); });
    CHECK(last_duration(run) == 3 * 4 + 100);
}

TEST_CASE("cores that read one address at the same time take turns", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.same_address_rate = {8 * Rate::kScale};
    const auto end_with_stride = [&](std::int64_t stride) {
        return run_on(spec, 3, [=](Program& program) { program.load(0, program.core() * stride, 1024); }).end;
    };
    CHECK(end_with_stride(1024) == 1 + 32 + 100);
    // The second and third take 128 cycles each, behind a fraction of a cycle for the first.
    CHECK(end_with_stride(0) == 1 + 257 + 100);
}

TEST_CASE("cores take turns at a granule, but a core does not wait for itself", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.store_turn = Cycles(70);
    spec.memory.load_turn = Cycles(40);
    const auto end_of_stores = [&](std::int64_t stride) {
        return run_on(spec, 4, [=](Program& program) { program.store(program.core() * stride, 0, 32); }).end;
    };
    CHECK(end_of_stores(128) == 1 + 4 + 50);
    CHECK(end_of_stores(32) == 1 + 3 * 70 + 50);
    CHECK(run_on(spec, 4, [](Program& program) { program.load(0, program.core() * 32L, 32); }).end == 1 + 3 * 40 + 100);
    const Timeline alone = run_on(spec, 1, [](Program& program) {
        for (std::int64_t at = 0; at < 128; at += 32) program.store(at, 0, 32);
    });
    CHECK(alone.end == 1 + 4 * 4 + 50);
}

TEST_CASE("a short row that hits L2 takes a request's least time, and not a granule's", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.store.short_request = 2 * Rate::kScale;
    const auto store = [&](std::int64_t bytes) {
        return last_duration(run_on(spec, 1, [=](Program& program) { program.store(0, 0, bytes); }));
    };
    CHECK(store(32) == 2 + 50);
    CHECK(store(96) == 3 + 50);
}

TEST_CASE("a store to a granule that L2 lacks lands later", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.write_miss_latency = Cycles(30);
    const Timeline run = run_on(spec, 1, [](Program& program) {
        program.store(0, 0, 128);
        program.barrier(Pipe::Scalar);
        program.store(0, 0, 128);
    });
    CHECK(run.spans.front().end - run.spans.front().start == 4 + 50 + 30);
    CHECK(last_duration(run) == 4 + 50);
}

TEST_CASE("a load is slower while the vector pipe streams through UB", "[memory]") {
    ChipSpec spec = round_chip();
    spec.banks = {.groups = 16, .layer = Bytes(64 << 10), .copy_conflict = Rate::kScale / 2};
    const Timeline run = run_on(spec, 1, [](Program& program) {
        program.compute(131072, 65536, 101L * 256);
        program.load(0, 0, 6400);
    });
    // It has 200 cycles of work, and does 50 of them in the 100 cycles that are left of the stream.
    CHECK(last_duration(run) == 100 + 150 + 100);
}

TEST_CASE("the latency of a miss rises with the load on HBM", "[memory]") {
    ChipSpec spec = round_chip();
    spec.memory.hbm_rate = {64 * Rate::kScale};
    spec.memory.load_latency = Cycles(80);
    spec.memory.load_window = Cycles(1000);
    spec.memory.load_ceiling = Rate::kScale - 1;
    const Timeline run = run_on(spec, 1, [](Program& program) {
        for (std::int64_t tile = 0; tile < 200; ++tile) program.load(0, tile * 2048, 2048);
    });
    // One core keeps HBM half busy, so u / (1 - u) tends to 1.
    CHECK(run.spans.front().end - run.spans.front().start == 64 + 100);
    CHECK(last_duration(run) == Approx(64 + 100 + 80).margin(2));
}

}  // namespace
}  // namespace ascsim::test
