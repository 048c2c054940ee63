// The times of the cube's three pipes, on the round chip with these costs: a load takes 2 cycles more than its bytes
// and lands after 20, an Mmad takes 5 more than its fractals and ends after 40, and Fixpipe reads 64 bytes a cycle.
#include "models/ops/catalogue.h"
#include "tests/support/catch.h"
#include "tests/support/test_chip.h"

namespace ascsim::test {
namespace {

ChipSpec round_cube_chip() {
    ChipSpec spec = round_chip();
    CoreSpec& core = spec.cores[index_of(CoreKind::Vector)];
    for (const Pipe pipe : {Pipe::Mte1, Pipe::Cube, Pipe::Fixpipe}) core.queue_depth[index_of(pipe)] = 32;
    for (const Space space : {Space::L1, Space::L0A, Space::L0B, Space::L0C})
        core.capacity[index_of(space)] = Bytes(64 << 10);
    spec.cube = {.mmad_overhead = Cycles(5),
                 .mmad_latency = Cycles(40),
                 .float_step = Cycles(2),
                 .load_overhead = Cycles(2),
                 .load_latency = Cycles(20),
                 .l0a_rate = {256 * Rate::kScale},
                 .l0b_rate = {128 * Rate::kScale},
                 .fixpipe_rate = {64 * Rate::kScale},
                 .fixpipe_write_rate = {64 * Rate::kScale},
                 .fixpipe_latency = Cycles(10)};
    return spec;
}

Instruction load_of(Space to, std::int64_t fractals) {
    return {.operation = &operation_of(Opcode::Load2d),
            .operands = {{{to, DType::Half}, {Space::L1, DType::Half}}},
            .parameters = FractalParameters{.repeats = fractals, .src_stride = 1}};
}

Instruction product_of(DType type, std::int64_t m, std::int64_t n, std::int64_t k, std::int64_t unit_flag = 0) {
    return {.operation = &operation_of(Opcode::Mmad),
            .operands = {{{Space::L0C, type == DType::Int8 ? DType::Int32 : DType::Float},
                          {Space::L0A, type},
                          {Space::L0B, type}}},
            .parameters = MmadParameters{.m = m, .n = n, .k = k, .unit_flag = unit_flag}};
}

/// 64 x 64 results to L1, as half in the NZ layout.
Instruction flagged_fixpipe() {
    return {.operation = &operation_of(Opcode::Fixpipe),
            .operands = {{{Space::L1, DType::Half}, {Space::L0C, DType::Float}}},
            .parameters = FixpipeParameters{.n = 64,
                                            .m = 64,
                                            .src_stride = 64,
                                            .dst_stride = 64,
                                            .layout = FixpipeParameters::Layout::Nz,
                                            .quant_mode = 1,
                                            .unit_flag = 3}};
}

std::vector<Span> spans_of(const std::vector<Instruction>& instructions) {
    const auto issue_all = [&](Program& program) {
        for (const Instruction& instruction : instructions) program.issue(instruction);
    };
    return run_on(round_cube_chip(), 1, issue_all).spans;
}

TEST_CASE("a load into L0B streams at half the rate, while the one before it lands", "[cube]") {
    CHECK(spans_of({load_of(Space::L0A, 10), load_of(Space::L0B, 10)}) ==
          std::vector<Span>{{Pipe::Mte1, 1, 43}, {Pipe::Mte1, 23, 85}});
}

TEST_CASE("an Mmad takes a cycle for each pair of fractals, and float takes two", "[cube]") {
    const auto work = [](const Instruction& product) { return spans_of({product}).at(0).end - 1 - 45; };
    CHECK(work(product_of(DType::Half, 17, 48, 64)) == 2L * 3 * 4);
    CHECK(work(product_of(DType::Int8, 17, 48, 64)) == 2L * 3 * 2);
    Instruction floats = product_of(DType::Float, 17, 48, 64);
    CHECK(work(floats) == 2L * 3 * 16);
    floats.modes.control = 1ULL << 46;
    CHECK(work(floats) == 2L * 3 * 8);
}

TEST_CASE("Mmads follow one another at once, unless their steps add to the same few results", "[cube]") {
    ChipSpec spec = round_cube_chip();
    spec.cube.mmad_overhead = Cycles(0);
    spec.cube.accumulate_interval = Cycles(2);
    const auto period = [&](const Instruction& product) {
        const Timeline run = run_on(spec, 1, [&](Program& program) {
            program.issue(product);
            program.issue(product);
        });
        return run.spans.at(1).start - run.spans.at(0).start;
    };
    CHECK(period(product_of(DType::Half, 32, 32, 32)) == 8);
    CHECK(period(product_of(DType::Half, 64, 16, 16)) == 4);
    CHECK(period(product_of(DType::Half, 16, 16, 64)) == 8);
}

TEST_CASE("with unit flags each of Mmad and Fixpipe trails the other", "[cube]") {
    const Instruction product = product_of(DType::Half, 64, 64, 64, 3);
    // Fixpipe starts with the first fractal and needs 256 cycles. The second Mmad waits so as to end just after it.
    CHECK(spans_of({product, flagged_fixpipe(), product}) ==
          std::vector<Span>{{Pipe::Cube, 1, 110}, {Pipe::Fixpipe, 41, 307}, {Pipe::Cube, 199, 308}});
}

}  // namespace
}  // namespace ascsim::test
