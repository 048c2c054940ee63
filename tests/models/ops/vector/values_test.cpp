// The values of vector operations at the edges: ties, subnormals, infinities and NaN. Unless a test says otherwise,
// what it expects is from the vendor's tables of boundary values and conversion examples.
#include <unistd.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <numeric>
#include <random>

#include "models/isa/narrow_float.h"
#include "models/ops/simd.h"
#include "tests/models/ops/vector_bench.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Halves = std::vector<std::uint16_t>;
using Floats = std::vector<float>;
using Words = std::vector<std::uint32_t>;
using Ints = std::vector<std::int32_t>;

constexpr std::uint16_t kHalfOne = 0x3c00;
constexpr std::uint16_t kHalfMax = 0x7bff;
constexpr std::uint16_t kHalfInf = 0x7c00;
constexpr std::uint16_t kHalfNan = 0x7fff;
constexpr std::uint16_t kMinus = 0x8000;
constexpr float kInf = std::numeric_limits<float>::infinity();
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
using Mode = CastParameters::Mode;
using Relation = CompareParameters::Relation;

template <class Out, class In>
std::vector<Out> computed(VectorBench& bench, Opcode opcode, DType to, DType from, const std::vector<In>& a,
                          const std::vector<In>& b = {}, const std::optional<Parameters>& parameters = {}) {
    bench.start(opcode, {to, from, from}, std::ssize(a)).parameters = parameters.value_or(parameters_for(opcode));
    bench.put(1, a);
    if (!b.empty()) bench.put(2, b);
    bench.run();
    return bench.result<Out>(a.size());
}

Halves on_halves(VectorBench& bench, Opcode opcode, const Halves& a, const Halves& b = {}) {
    return computed<std::uint16_t>(bench, opcode, DType::Half, DType::Half, a, b);
}

template <class Out, class In>
std::vector<Out> cast(DType to, DType from, Mode mode, const std::vector<In>& values) {
    VectorBench bench;
    return computed<Out>(bench, Opcode::Cast, to, from, values, {}, CastParameters{mode});
}

Halves every_half() {
    Halves all(1 << 16);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Words random_words(std::size_t count, unsigned seed) {
    std::mt19937 random(seed);
    Words words(count);
    for (std::uint32_t& word : words) word = static_cast<std::uint32_t>(random());
    return words;
}

TEST_CASE("doubles round to the nearest half and bfloat16, ties to even", "[vector]") {
    // As numpy.float16 gives them.
    CHECK(half_from_double(1 + 0x1p-11) == kHalfOne);
    CHECK(half_from_double(1 + 0x1p-11 + 0x1p-40) == kHalfOne + 1);
    CHECK(half_from_double(1 + 0x3p-11) == kHalfOne + 2);
    CHECK(half_from_double(65519.999) == kHalfMax);
    CHECK(half_from_double(-65520) == (kMinus | kHalfInf));
    CHECK(half_from_double(0x1p-25) == 0);
    CHECK(half_from_double(0x1.00001p-25) == 1);
    CHECK(half_from_double(0x1.ffcp-15) == 0x400);
    CHECK(half_from_double(-1e-300) == kMinus);
    CHECK(half_to_float(0x3ff) == 0x3ffp-24F);
    CHECK(bfloat16_from_double(1 + 0x1p-8) == 0x3f80);
    CHECK(bfloat16_from_double(1 + 0x3p-8) == 0x3f82);
    CHECK(bfloat16_from_double(3.4028235e38) == 0x7f80);
}

TEST_CASE("bulk rounding agrees with the scalar conversions", "[vector][simd]") {
    Floats values;
    for (std::uint16_t bits = 0; bits < kHalfMax; bits += 3) {
        const float tie = (half_to_float(bits) + half_to_float(bits + 1)) / 2;
        values.insert(values.end(), {tie, -std::nextafter(tie, 0.0F), std::nextafter(tie, kInf)});
    }
    for (const std::uint32_t word : random_words(9001, 1)) values.push_back(std::bit_cast<float>(word));
    values.insert(values.end(), {kInf, -kInf, kNan, 65520, 65519.99F});
    Halves halves;
    Halves brains;
    for (const float value : values) {
        halves.push_back(half_from_double(value));
        brains.push_back(bfloat16_from_double(value));
    }
    CHECK((cast<std::uint16_t>(DType::Half, DType::Float, Mode::None, values) == halves));
    CHECK((cast<std::uint16_t>(DType::Bfloat16, DType::Float, Mode::Rint, values) == brains));
}

/// A hash of what the lane-wise operations make of random bits.
std::string digest_of_any_bits() {
    std::string results;
    for (const Opcode opcode : {Opcode::Add, Opcode::Mul, Opcode::Div, Opcode::Max, Opcode::Min, Opcode::Exp,
                                Opcode::Ln, Opcode::Rsqrt, Opcode::Relu, Opcode::SubRelu, Opcode::MulAddRelu}) {
        for (const DType type : {DType::Half, DType::Float}) {
            for (const std::uint64_t control : {std::uint64_t{0}, Modes::kInfNanBit}) {
                VectorBench bench;
                bench.start(opcode, {type, type, type}, 4099).modes.control = control;
                for (const unsigned operand : {0, 1, 2}) bench.put(operand, random_words(4099, operand));
                bench.run();
                const auto bytes = bench.result<char>(4099 * sizeof(float));
                results.append(bytes.begin(), bytes.end());
            }
        }
    }
    return std::to_string(std::hash<std::string>()(results));
}

// A process keeps to one path, so this runs the tests tagged [simd], itself among them, in a second process.
TEST_CASE("the portable path passes the same tests, and gives the same bits for any bits", "[vector][simd]") {
    if (const char* wide_digest = std::getenv("ASCSIM_TEST_WIDE_DIGEST")) {
        REQUIRE_FALSE(kWideSimd);
        CHECK(digest_of_any_bits() == wide_digest);
        return;
    }
    if (!kWideSimd) return skip("this host has only the portable path");
    const std::string command = "ASCSIM_PORTABLE_SIMD=1 ASCSIM_TEST_WIDE_DIGEST=" + digest_of_any_bits() + " /proc/" +
                                std::to_string(getpid()) + "/exe '[simd]'";
    CHECK(std::system(command.c_str()) == 0);
}

TEST_CASE("Exp and Ln of every half match the C library's long double", "[vector]") {
    VectorBench bench;
    const Halves all = every_half();
    Halves exps;
    Halves logs;
    for (const std::uint16_t bits : all) {
        const long double value = half_to_float(bits);
        exps.push_back(half_from_double(static_cast<float>(std::exp(value))));
        logs.push_back(half_from_double(static_cast<float>(std::log(value))));
    }
    CHECK((on_halves(bench, Opcode::Exp, all) == exps));
    CHECK((on_halves(bench, Opcode::Ln, all) == logs));
}

TEST_CASE("Exp and Ln of floats are correctly rounded, down to subnormals", "[vector]") {
    Floats values{kInf, -kInf, 0, -0.0F, 88.7228F, 88.7229F, -103.9F, -104.1F, 1e-45F, 1};
    for (const std::uint32_t word : random_words(10000, 2)) {
        values.push_back(std::bit_cast<float>(word));
        values.push_back(static_cast<float>(word) * 0x1p-32F * 200 - 105);
    }
    const auto bits = [](long double value) {
        return std::isnan(value) ? kFloatFormat.nan() : std::bit_cast<std::uint32_t>(static_cast<float>(value));
    };
    Words exps;
    Words logs;
    for (const long double value : values) {
        exps.push_back(bits(std::exp(value)));
        logs.push_back(bits(std::log(value)));
    }
    VectorBench bench;
    CHECK((computed<std::uint32_t>(bench, Opcode::Exp, DType::Float, DType::Float, values) == exps));
    CHECK((computed<std::uint32_t>(bench, Opcode::Ln, DType::Float, DType::Float, values) == logs));
}

TEST_CASE("half overflows to infinity, or saturates with NaN as zero", "[vector]") {
    VectorBench bench;
    const Halves a{kHalfMax, kHalfInf, kHalfInf, kMinus | kHalfMax, kMinus};
    const Halves b{kHalfMax, kMinus | kHalfInf, 0, kMinus | kHalfMax, kMinus};
    CHECK(on_halves(bench, Opcode::Add, a, b) == Halves{kHalfInf, kHalfNan, kHalfInf, kMinus | kHalfInf, kMinus});
    bench.instruction.modes.control = 0;
    CHECK(on_halves(bench, Opcode::Add, a, b) == Halves{kHalfMax, 0, kHalfMax, kMinus | kHalfMax, kMinus});
    CHECK(on_halves(bench, Opcode::Ln, {0, kMinus | kHalfOne, kHalfInf}) == Halves{kMinus | kHalfMax, 0, kHalfMax});
    CHECK(computed<float>(bench, Opcode::Mul, DType::Float, DType::Float, Floats{3e38F}, {2}) == Floats{kInf});
}

TEST_CASE("Max, Min and Relu keep NaN and order the zeros", "[vector]") {
    VectorBench bench;
    const Halves a{kHalfNan, kHalfOne, 0, kMinus};
    const Halves b{kHalfInf, kHalfNan, kMinus, 0};
    CHECK(on_halves(bench, Opcode::Max, a, b) == Halves{kHalfNan, kHalfNan, 0, 0});
    CHECK(on_halves(bench, Opcode::Min, a, b) == Halves{kHalfNan, kHalfNan, kMinus, kMinus});
    CHECK(on_halves(bench, Opcode::Relu, {kHalfNan, kMinus, kMinus | kHalfInf}) == Halves{kHalfNan, 0, 0});
}

TEST_CASE("integers wrap unless the control register says to saturate", "[vector]") {
    constexpr std::int32_t kMax = std::numeric_limits<std::int32_t>::max();
    VectorBench bench;
    CHECK(computed<std::int32_t>(bench, Opcode::Mul, DType::Int32, DType::Int32, Ints{kMax}, {kMax}) == Ints{1});
    bench.instruction.modes.control = 1ULL << 53 | 1ULL << 59;
    CHECK(computed<std::int32_t>(bench, Opcode::Mul, DType::Int32, DType::Int32, Ints{kMax}, {kMax}) == Ints{kMax});
    CHECK(computed<std::uint16_t>(bench, Opcode::Cast, DType::Int16, DType::Int32, Ints{0x12345}) == Halves{0x2345});
}

TEST_CASE("each rounding mode settles ties its own way", "[vector]") {
    const Floats ties{0.5F, 1.5F, 2.5F, -0.5F, -1.5F};
    CHECK(cast<std::int32_t>(DType::Int32, DType::Float, Mode::Rint, ties) == Ints{0, 2, 2, 0, -2});
    CHECK(cast<std::int32_t>(DType::Int32, DType::Float, Mode::Round, ties) == Ints{1, 2, 3, -1, -2});
    const std::array<std::uint16_t, 7> by_mode{0x3800, 0x3800, 0x3800, 0x3801, 0x3801, 0x3800, 0x3801};
    for (const Mode mode : {Mode::None, Mode::Rint, Mode::Floor, Mode::Ceil, Mode::Round, Mode::Trunc, Mode::Odd}) {
        CHECK(cast<std::uint16_t>(DType::Half, DType::Float, mode, Floats{0.5F + 0x1p-12F}) ==
              Halves{by_mode[index_of(mode)]});
    }
    const std::vector<std::int64_t> large{(1LL << 35) + (1 << 12) + (1 << 11)};
    CHECK(cast<float>(DType::Float, DType::Int64, Mode::Rint, large) == Floats{0x1p35F + 0x1p13F});
    CHECK(cast<float>(DType::Float, DType::Int64, Mode::Floor, large) == Floats{0x1p35F + 0x1p12F});
}

TEST_CASE("casts to integers saturate and make NaN zero", "[vector]") {
    CHECK(cast<std::int32_t>(DType::Int32, DType::Float, Mode::Trunc, Floats{kInf, -kInf, kNan, 3e38F}) ==
          Ints{INT32_MAX, INT32_MIN, 0, INT32_MAX});
    CHECK(cast<std::int64_t>(DType::Int64, DType::Float, Mode::Rint, Floats{kInf, -3e38F}) ==
          std::vector<std::int64_t>{INT64_MAX, INT64_MIN});
    CHECK(cast<std::uint32_t>(DType::Float, DType::Float, Mode::Rint, Floats{-0.0F}) == Words{0});
}

TEST_CASE("NaN is neither equal nor unequal to anything", "[vector]") {
    Floats a{kNan, 1, 0, 1};
    Floats b{1, kNan, -0.0F, 2};
    a.resize(64);
    b.resize(64);
    VectorBench bench;
    const auto first_bits = [&](Relation relation) {
        return computed<std::uint32_t>(bench, Opcode::Compare, DType::Float, DType::Float, a, b,
                                       CompareParameters{relation})[0] &
               15;
    };
    CHECK(first_bits(Relation::Equal) == 0b0100);
    CHECK(first_bits(Relation::NotEqual) == 0b1000);
    CHECK(first_bits(Relation::LessOrEqual) == 0b1100);
}

TEST_CASE("a sum of halves rounds and saturates at every node of its tree", "[vector]") {
    VectorBench bench;
    bench.instruction.modes.control = 0;
    Halves values(128, kHalfOne);
    values.back() = kMinus | kHalfInf;
    CHECK(half_to_float(on_halves(bench, Opcode::ReduceRepeat, values)[0]) == -65376);
    values.back() = kHalfNan;
    CHECK(half_to_float(on_halves(bench, Opcode::ReduceRepeat, values)[0]) == 126);
}

TEST_CASE("a maximum is the first of equals, or the first NaN", "[vector]") {
    VectorBench bench;
    const auto value_and_index = [&](const Halves& values) {
        computed<std::uint16_t>(bench, Opcode::ReduceRepeat, DType::Half, DType::Half, values, {},
                                ReduceParameters{ReduceParameters::Fold::Max});
        return bench.result<std::uint16_t>(2);
    };
    CHECK(value_and_index({0, kHalfOne, kHalfOne}) == Halves{kHalfOne, 1});
    CHECK(value_and_index({kHalfInf, 0, kHalfNan, kHalfNan}) == Halves{kHalfNan, 2});
}

TEST_CASE("AddDeqRelu scales a sum that no half could hold", "[vector]") {
    VectorBench bench;
    bench.start(Opcode::AddDeqRelu, {DType::Half, DType::Int32, DType::Int32}, 2).scalar = half_from_double(0x1p-10);
    bench.put(1, Ints{1 << 20, 5});
    bench.put(2, Ints{1 << 20, -9000});
    bench.run();
    CHECK(bench.result<std::uint16_t>(2) == Halves{0x6800, 0});
}

TEST_CASE("a transpose of bytes moves half blocks", "[vector]") {
    VectorBench bench;
    Instruction& instruction = bench.start(Opcode::TransDataTo5HD, {DType::Uint8, DType::Uint8}, 0);
    for (int i = 0; i < 32; ++i) {
        Operand block = instruction.operands[i / 16];
        block.address = block.address + Bytes(i % 16 * 32);
        block.repeat_stride = 0;
        instruction.listed.push_back(block);
    }
    instruction.parameters = BlockListParameters{.dst_upper_half = true};
    std::vector<std::uint8_t> source(512);
    std::vector<std::uint8_t> expected(512);
    for (int i = 0; i < 256; ++i)
        expected[i % 16 * 32 + 16 + i / 16] = source[i / 16 * 32 + i % 16] = static_cast<std::uint8_t>(i);
    bench.put(1, source);
    bench.run();
    CHECK(bench.result<std::uint8_t>(512) == expected);
}

TEST_CASE("older chips sort scores inside region proposals", "[vector]") {
    VectorBench bench;
    bench.chip.npu_arch = 2002;
    const auto step = [&](Opcode opcode, std::int64_t to, std::int64_t from) -> Instruction& {
        Instruction& instruction = bench.start(opcode, {DType::Float, DType::Float, DType::Float}, 0);
        instruction.operands[0].address = {to};
        instruction.operands[1].address = {from};
        instruction.repeats = 2;
        return instruction;
    };
    constexpr ProposalParameters kScore{4};
    Floats scores(32);
    for (int i = 0; i < 32; ++i) scores[i] = static_cast<float>(i * 13 % 32);
    step(Opcode::ProposalConcat, 1024, 0).parameters = kScore;
    bench.put(1, scores);
    bench.run();
    step(Opcode::RpSort16, 1024, 1024);
    bench.run();
    Instruction& merge = step(Opcode::MrgSort4, 2048, 1024);
    merge.operands[2].address = {1536};
    merge.repeats = 1;
    merge.parameters = MergeParameters{.lengths = {16, 16}, .valid_bits = 3};
    bench.run();
    step(Opcode::ProposalExtract, 0, 2048).parameters = kScore;
    bench.run();
    std::iota(scores.rbegin(), scores.rend(), 0.0F);
    CHECK(bench.result<float>(32) == scores);
}

}  // namespace
}  // namespace ascsim::test
