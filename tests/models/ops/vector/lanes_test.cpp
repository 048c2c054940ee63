// Which bytes vector operations touch, how uninitialised data travels through them, and what they reject.
#include <map>
#include <random>
#include <set>

#include "tests/models/ops/vector_bench.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

std::set<std::int64_t> declared_bytes(const Instruction& instruction, std::size_t operand) {
    std::set<std::int64_t> bytes;
    for (const Access& access : instruction.footprint) {
        if (access.operand != operand) continue;
        access.for_each_run([&](Range run) {
            for (std::int64_t byte = run.begin.value; byte < run.end.value; ++byte) bytes.insert(byte);
        });
    }
    return bytes;
}

/// The manual's formula for the address of a lane.
std::int64_t lane_address(const Operand& operand, std::int64_t repeat, std::int64_t lane) {
    const std::int64_t offset = lane * size_of(operand.dtype).value;
    return operand.address.value + 32 * (repeat * operand.repeat_stride + offset / 32 * operand.block_stride) +
           offset % 32;
}

void choose_geometry(Instruction& instruction, std::mt19937_64& random) {
    const std::array<std::uint64_t, 4> masks{~0ULL, ~0ULL >> random() % 64, random(), 0x3333333333333333};
    instruction.lanes = {random() % 3 == 0, static_cast<std::int64_t>(random() % 300), {masks[random() % 4], random()}};
    instruction.repeats = static_cast<std::int64_t>(random() % 5);
    for (const std::size_t operand : {0, 1}) {
        if (random() % 3 == 0) continue;
        instruction.operands[operand].block_stride = static_cast<int>(random() % 3) + (operand == 0 ? 1 : 0);
        instruction.operands[operand].repeat_stride = static_cast<int>(random() % 26);
    }
}

/// The source address of each destination address, for an instruction of 64 lanes.
std::multimap<std::int64_t, std::int64_t> lane_moves(const Instruction& instruction) {
    std::multimap<std::int64_t, std::int64_t> moves;
    const Lanes& lanes = instruction.lanes;
    for (std::int64_t i = 0; i < (lanes.counted ? lanes.count : instruction.repeats * 64); ++i) {
        if (!lanes.counted && (lanes.mask[0] >> i % 64 & 1) == 0) continue;
        moves.emplace(lane_address(instruction.dst(), i / 64, i % 64), lane_address(instruction.src(), i / 64, i % 64));
    }
    return moves;
}

TEST_CASE("any masks and strides touch exactly their lanes, and declare exactly those", "[vector]") {
    std::mt19937_64 random(7);
    VectorBench bench;
    std::vector<std::int16_t> source(4096);
    for (std::size_t i = 0; i < source.size(); ++i) source[i] = static_cast<std::int16_t>(i + 1);
    for (int round = 0; round < 200; ++round) {
        Instruction& instruction = bench.start(Opcode::Cast, {DType::Float, DType::Int16}, 0);
        choose_geometry(instruction, random);
        std::vector<float> expected(2048);
        bench.put(0, expected);
        bench.put(1, source);
        std::set<std::int64_t> written;
        std::set<std::int64_t> read;
        for (const auto& [to, from] : lane_moves(instruction)) {
            expected[to / 4] = source[(from - VectorBench::kSpacing) / 2];
            written.insert({to, to + 1, to + 2, to + 3});
            read.insert({from, from + 1});
        }
        bench.run();
        INFO("round " << round);
        REQUIRE((declared_bytes(instruction, 0) == written));
        REQUIRE((declared_bytes(instruction, 1) == read));
        REQUIRE((bench.result<float>(2048) == expected));
    }
}

TEST_CASE("a dense call is one access for each operand, and one more for a destination that it reads", "[vector]") {
    VectorBench bench;
    const Instruction& instruction = bench.start(Opcode::MulAddDst, {DType::Float, DType::Half, DType::Half}, 1000);
    bench.run();
    REQUIRE(instruction.footprint.size() == 4);
    CHECK(instruction.repeats == 16);
    CHECK(instruction.footprint[1].hull() == bench.bytes(1, 0, 2000));
    CHECK(instruction.footprint[3].hull() == bench.bytes(0, 0, 4000));
    CHECK(instruction.footprint[3].mode == AccessMode::Read);
}

TEST_CASE("widening in place overwrites the input of later repeats", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Cast, {DType::Float, DType::Bfloat16}, 128).operands[1].address = {0};
    bench.put(1, std::vector<std::uint16_t>(128, 0x3f80));
    bench.run();
    const auto values = bench.result<float>(128);
    CHECK(values[63] == 1);
    CHECK(values[64] == 0);
    CHECK(values[65] == 1);
}

TEST_CASE("uninitialised data taints its own lane only, and valid results clear it", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Add, {DType::Half, DType::Half, DType::Half}, 6);
    bench.memory.set_uninit(bench.bytes(0, 0, 16), true);
    bench.memory.set_uninit(bench.bytes(1, 2, 4), true);
    bench.memory.set_uninit(bench.bytes(2, 8, 10), true);
    bench.run();
    CHECK(bench.uninit_map(8) == ".U..U.UU");
}

TEST_CASE("uninitialised data times an integer zero is valid, but times a float zero may be NaN", "[vector]") {
    VectorBench bench;
    for (const DType type : {DType::Int32, DType::Float}) {
        bench.start(Opcode::Muls, {type, type}, 2);
        bench.memory.set_uninit(bench.bytes(1, 0, 8), true);
        bench.run();
        CHECK(bench.uninit_map(2) == (type == DType::Int32 ? ".." : "UU"));
    }
}

TEST_CASE("Select passes on the uninitialised data of the source that it chooses", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Select, {DType::Float, DType::Float, DType::Float, DType::Uint8}, 10).parameters =
        SelectParameters{SelectParameters::Mode::WithTensor};
    bench.put<std::uint8_t>(3, {0b0101});
    bench.memory.set_uninit(bench.bytes(1, 0, 8), true);
    bench.memory.set_uninit(bench.bytes(2, 8, 16), true);
    bench.memory.set_uninit(bench.bytes(3, 1, 2), true);
    bench.run();
    CHECK(bench.uninit_map(10) == "U..U....UU");
}

TEST_CASE("a reduction is uninitialised only where a lane that is on was", "[vector]") {
    VectorBench bench;
    Instruction& instruction = bench.start(Opcode::ReduceDataBlock, {DType::Float, DType::Float}, 20);
    bench.memory.set_uninit(bench.bytes(1, 36, 40), true);
    bench.memory.set_uninit(bench.bytes(1, 80, 256), true);
    bench.run();
    CHECK(bench.uninit_map(4) == ".U..");
    CHECK(declared_bytes(instruction, 0).size() == 12);
}

TEST_CASE("Gather carries the uninitialised data that it picks, and follows no uninitialised offset", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Gather, {DType::Float, DType::Float, DType::Uint8}, 4);
    bench.put<std::uint32_t>(2, {8, 4, 0});
    bench.memory.scramble(bench.bytes(2, 12, 16));
    bench.memory.set_uninit(bench.bytes(1, 8, 64), true);
    bench.run();
    CHECK(bench.uninit_map(4) == "U..U");
}

TEST_CASE("an uninitialised score taints its repeat of a sort, and an uninitialised index only itself", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Sort32, {DType::Float, DType::Float, DType::Uint32}, 0).repeats = 2;
    bench.memory.set_uninit(bench.bytes(2, 4, 8), true);
    bench.memory.set_uninit(bench.bytes(1, 200, 204), true);
    bench.run();
    CHECK(bench.uninit_map(128) == "...U" + std::string(60, '.') + std::string(64, 'U'));
}

TEST_CASE("what a chip rejects is a fault that says why", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Add, {DType::Half, DType::Half, DType::Half}, -8);
    CHECK(bench.fault() == "Add is given -8 elements");
    bench.start(Opcode::Add, {DType::Half, DType::Half, DType::Half}, 8).operands[1].space = Space::L1;
    CHECK(bench.fault() == "a source of Add is not a tensor in UB");
    bench.start(Opcode::ShiftLeft, {DType::Int16, DType::Int16}, 8).scalar = 0xffff;
    CHECK(bench.fault() == "ShiftLeft: the distance for 16-bit elements must be from 0 to 16, but it is -1");
    bench.start(Opcode::Cast, {DType::Float, DType::Int8}, 8);
    CHECK(bench.fault() == "Cast from int8_t to float does not exist on the test chip");
    bench.start(Opcode::Compare, {DType::Uint8, DType::Int32, DType::Int32}, 64);
    CHECK_THAT(bench.fault(), ContainsSubstring("only with CMPMODE::EQ"));
    bench.start(Opcode::ReduceRepeat, {DType::Half, DType::Half}, 0).lanes = {};
    bench.instruction.repeats = 256;
    CHECK(bench.fault() == "ReduceRepeat: repeatTime must be from 0 to 255, but it is 256, so the chip uses 0");
    bench.start(Opcode::Gather, {DType::Float, DType::Float, DType::Uint8}, 1);
    bench.put<std::uint32_t>(2, {3});
    CHECK_THAT(bench.fault(), ContainsSubstring("one offset is 3, for an access of 4 bytes"));
    bench.start(Opcode::GatherMask, {DType::Float, DType::Float, DType::Uint8}, 64).operands[0].bounds.end = {32};
    bench.put<std::uint32_t>(2, {0x1ff, 0});
    bench.run();
    CHECK(bench.state.chosen.at(0).size() == Bytes(9 * 4));
}

TEST_CASE("the types of an operation depend on the chip", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::Abs, {DType::Int16, DType::Int16}, 1);
    bench.put<std::int16_t>(1, {-5});
    CHECK(bench.fault() == "Abs does not take int16_t on the test chip");
    bench.chip.npu_arch = 3002;
    bench.run();
    CHECK(bench.result<std::int16_t>(1)[0] == 5);
}

}  // namespace
}  // namespace ascsim::test
