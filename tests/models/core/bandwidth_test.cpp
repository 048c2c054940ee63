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
