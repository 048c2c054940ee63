// The default tolerance passes right results of any size, and fails wrong ones.
#include <cmath>
#include <random>

#include "tests/data/tensor_bytes.h"

namespace ascsim {
namespace {

using Reals = std::vector<double>;

Reals uniform_reals(std::size_t count, double low, double high, unsigned seed = 1) {
    std::mt19937 words(seed);
    Reals values(count);
    for (double& value : values) value = low + (high - low) * static_cast<double>(words()) * 0x1p-32;
    return values;
}

/// `change` gets each value and its position.
template <class Change>
Reals changed(Reals values, Change change) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = change(values[i], i);
    return values;
}

Reals scaled(const Reals& values, double factor) {
    return changed(values, [&](double value, std::size_t) { return value * factor; });
}

double as_half(double value) {
    round_to(DType::Half, {&value, 1});
    return value;
}

std::vector<std::byte> stored_as(const std::string& dtype, const Reals& values) {
    const DType type = parse_dtype(dtype).value_or(DType::None);
    std::vector<std::byte> bytes(values.size() * element_bytes(type));
    from_doubles(type, values, bytes.data());
    return bytes;
}

OutputCheck judged(const std::string& dtype, const Reals& expected, const Reals& actual, std::size_t rows = 1,
                   const std::string& keys = "", const std::string& input = "1") {
    const test::RunFolder folder;
    folder.write("z.bin", test::bytes_of(stored_as(dtype, expected)));
    const RunSpec run = folder.load("tensors:\n  x: {dtype: float, shape: [1], init: " + input +
                                    "}\n  z: {expect: z.bin, dtype: " + dtype + ", shape: [" + std::to_string(rows) +
                                    ", " + std::to_string(expected.size() / rows) + "], " + keys + "}");
    return test::checked(run, stored_as(dtype, actual));
}

TEST_CASE("zeros, a constant and a wrong scale fail however small the output is", "[data][tolerance]") {
    const auto [dtype, size] = GENERATE(table<std::string, double>({{"half", 1e-2},
                                                                    {"half", 2e-4},
                                                                    {"half", 4e-6},
                                                                    {"bfloat16", 1e-3},
                                                                    {"bfloat16", 1e-30},
                                                                    {"float", 1e-6},
                                                                    {"float", 1e-20},
                                                                    {"float", 1e-41},
                                                                    {"double", 1e-200}}));
    const std::size_t count = GENERATE(1, 7, 100, 3000);
    INFO(dtype << " " << size << " " << count);
    const Reals right = uniform_reals(count, size / 2, size);
    CHECK(judged(dtype, right, right).mismatches == 0);
    for (const double factor : {0.0, 0.9, 1.1, 2.0, -1.0})
        CHECK(judged(dtype, right, scaled(right, factor)).mismatches == std::ssize(right));
    CHECK(judged(dtype, right, Reals(count, size * 0.8)).mismatches > 0);
}

TEST_CASE("a subnormal value may be one step off, unless the output is no larger", "[data][tolerance]") {
    CHECK(judged("half", {0x1p-24, 0x5p-24}, {0, 0x6p-24}).mismatches == 0);
    CHECK(judged("half", {0x1p-24, 0x5p-24}, {0, 0x7p-24}).mismatches == 1);
    CHECK(judged("half", Reals(64, 0x1p-24), Reals(64, 0)).mismatches == 64);
}

TEST_CASE("large values do not hide wrong small ones", "[data][tolerance]") {
    const Reals small = uniform_reals(512, 1e-4, 2e-4);
    const auto lost = [&](std::size_t rows, auto large_at) {
        const Reals right = changed(small, [&](double x, std::size_t i) { return large_at(i) != 0 ? large_at(i) : x; });
        return judged("half", right, changed(right, [&](double, std::size_t i) { return large_at(i); }), rows)
            .mismatches;
    };
    CHECK(lost(1, [](std::size_t i) { return i == 5 ? 6e4 : 0; }) == 511);
    CHECK(lost(1, [](std::size_t i) { return i % 64 >= 8 ? -1e4 : 0; }) == 64);
    CHECK(lost(1, [](std::size_t i) { return i % 2 == 0 ? -HUGE_VAL : 0; }) == 256);
    CHECK(lost(32, [](std::size_t i) { return i / 16 != 9 ? 1.0 + static_cast<double>(i) : 0; }) == 16);
}

TEST_CASE("a wrong tail of small values is counted exactly", "[data][tolerance]") {
    const std::size_t tail = GENERATE(1, 8, 16, 32, 48, 200);
    const Reals right = uniform_reals(4100, 1e-4, 5e-4);
    const Reals wrong =
        changed(right, [&](double x, std::size_t i) { return i + tail < right.size() ? x * 1.001 : 0; });
    CHECK(judged("half", right, wrong).mismatches == static_cast<std::int64_t>(tail));
}

TEST_CASE("small values where zeros are expected fail beside other small values", "[data][tolerance]") {
    const Reals unmasked = uniform_reals(512, 1e-4, 5e-4);
    const Reals right = changed(unmasked, [](double x, std::size_t i) { return i < 256 ? x : 0; });
    CHECK(judged("half", right, unmasked).mismatches == 256);
}

TEST_CASE("differences of near-equal numbers pass, and their faults do not", "[data][tolerance]") {
    const Reals large = uniform_reals(4096, 0.5, 1, 2);
    const Reals right = uniform_reals(4096, -2e-3, 2e-3);
    const Reals rounded =
        changed(right, [&](double x, std::size_t i) { return as_half(as_half(large[i]) + x) - as_half(large[i]); });
    CHECK(judged("half", right, rounded).mismatches == 0);
    CHECK(judged("half", right, rounded, 1, "atol: 1e-5").mismatches > 3000);
    for (const double factor : {0.0, 0.5, 1.2}) CHECK(judged("half", right, scaled(rounded, factor)).mismatches > 1000);
}

TEST_CASE("a large sum may err as much near zero as elsewhere, but not by an offset", "[data][tolerance]") {
    const Reals right = uniform_reals(4096, -30, 30);
    const Reals errors = uniform_reals(4096, -0.03, 0.03, 2);
    const Reals rounded = changed(right, [&](double x, std::size_t i) { return x + errors[i]; });
    CHECK(judged("half", right, rounded).mismatches == 0);
    CHECK(judged("half", right, rounded, 1, "rtol: 2e-3").mismatches > 0);
    CHECK(judged("half", right, changed(right, [](double x, std::size_t) { return x + 0.02; })).mismatches > 0);
}

TEST_CASE("large errors in small values are no rounding unless the values have lost digits", "[data][tolerance]") {
    const Reals right = uniform_reals(4096, 1e-4, 6e-4);
    const Reals noise = uniform_reals(4096, 0.8, 1.2, 2);
    CHECK(judged("half", right, changed(right, [&](double x, std::size_t i) { return x * noise[i]; })).mismatches >
          3000);
    CHECK(judged("half", right, changed(right, [](double x, std::size_t) { return x + 5e-5; })).mismatches == 4096);
}

TEST_CASE("the tail of an activation of sorted inputs may be flushed to zero", "[data][tolerance]") {
    const Reals x = changed(Reals(1024), [](double, std::size_t i) { return static_cast<double>(i) / 64 - 8; });
    const Reals right = changed(x, [](double each, std::size_t) { return std::log1p(std::exp(each)); });
    const Reals rounded =
        changed(x, [](double each, std::size_t) { return std::log(as_half(1 + as_half(std::exp(each)))); });
    CHECK(judged("half", right, rounded).mismatches == 0);
}

TEST_CASE("a short row of small values is not hidden by the large rows around it", "[data][tolerance]") {
    const auto is_small = [](std::size_t i) { return i / 8 % 4 == 1; };
    const Reals right =
        changed(uniform_reals(256, 0.5, 1), [&](double x, std::size_t i) { return is_small(i) ? x * 1e-4 : x; });
    const Reals wrong = changed(right, [&](double x, std::size_t i) { return is_small(i) ? 0 : x; });
    CHECK(judged("half", right, wrong, 32).mismatches == 64);
}

TEST_CASE("a forgotten small term is not taken for rounding", "[data][tolerance]") {
    const auto [dtype, range] =
        GENERATE(table<std::string, std::string>({{"half", "[-1000, 1000]"}, {"bfloat16", "[-100, 100]"}}));
    const RunSpec run = test::RunFolder().load(
        "tensors:\n  x: {dtype: " + dtype + ", shape: [1024], range: " + range + "}\n  y: {dtype: " + dtype +
        ", shape: [1024], init: random}\n  z: {dtype: " + dtype + ", shape: [1024], formula: x + y}");
    CHECK(test::checked(run, test::filled<std::uint16_t>("dtype: " + dtype + ", shape: [1024], range: " + range))
              .mismatches > 50);
}

TEST_CASE("where only zeros are expected, the inputs give the size", "[data][tolerance]") {
    const Reals residue = uniform_reals(256, -1e-7, 1e-7);
    CHECK(judged("float", Reals(256, 0), residue).mismatches == 0);
    CHECK(judged("float", uniform_reals(256, -1e-16, 1e-16, 2), residue).mismatches == 0);
    CHECK(judged("float", Reals(256, 0), residue, 1, "", "1e-7").mismatches == 256);
    CHECK(judged("float", Reals(256, 0), Reals(256, 1e-7)).mismatches == 256);
}

TEST_CASE("a formula's own rounding is allowed, but not its underflow", "[data][tolerance]") {
    const auto mismatches = [](const std::string& formula, double actual) {
        const RunSpec run = test::RunFolder().load(
            "tensors:\n  x: {dtype: half, shape: [1], init: 0.0007}\n  z: {dtype: half, shape: [1], formula: " +
            formula + "}");
        return test::checked(run, stored_as("half", {actual})).mismatches;
    };
    // The half nearest to exp(0.0007) is 1 + 2^-10.
    CHECK(mismatches("exp(x) - 1", 0x1p-10) == 0);
    CHECK(mismatches("exp(x) - 1", 0) == 1);
    CHECK(mismatches("x", 0x1p-10) == 1);
    CHECK(mismatches("x * x * x / x / x", 0) == 1);
}

TEST_CASE("a stated tolerance is used as stated, and a mismatch says which applied", "[data][tolerance]") {
    const auto message = [](const std::string& keys) {
        return judged("half", Reals(64, 0x1p-12), Reals(64, 0), 1, keys).mismatch.value_or(Diagnostic{}).message;
    };
    CHECK(message("atol: 1e-3").empty());
    CHECK(message("rtol: 1").empty());
    CHECK_THAT(message("atol: 1e-4"), ContainsSubstring("(rtol 0.002, atol 0.0001)"));
    CHECK_THAT(message("rtol: 0.1"), ContainsSubstring("(rtol 0.1, default atol 2.4e-06"));
}

}  // namespace
}  // namespace ascsim
