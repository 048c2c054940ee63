// What tensors hold at the launch, and the files that they are read from and saved to.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "models/isa/narrow_float.h"
#include "sim/data/npy.h"
#include "tests/data/tensor_bytes.h"

namespace ascsim {
namespace {

using test::filled;
using Halves = std::vector<std::uint16_t>;

std::string npy_file(int version, const std::string& dictionary, const std::string& data) {
    std::string length(version == 1 ? 2 : 4, '\0');
    length[0] = static_cast<char>(dictionary.size());
    return std::string("\x93NUMPY") + static_cast<char>(version) + '\0' + length + dictionary + data;
}

TEST_CASE("init gives constants, positions and lists in the tensor's type", "[data]") {
    CHECK(filled<std::uint16_t>("dtype: half, shape: [3], init: ones") == Halves{0x3c00, 0x3c00, 0x3c00});
    CHECK(filled<std::uint16_t>("dtype: bfloat16, shape: [3], init: arange") == Halves{0, 0x3f80, 0x4000});
    CHECK(filled<std::uint16_t>("dtype: half, shape: [2, 2], init: [[-.inf, 0.1], [-0.0, 6e-8]]") ==
          Halves{0xfc00, 0x2e66, 0x8000, 1});
    CHECK(filled<float>("dtype: float, shape: [9001], init: -2.5") == std::vector(9001, -2.5F));
    CHECK(filled<std::int64_t>("dtype: int64, shape: [2], init: [-9223372036854775808, 9007199254740993]") ==
          std::vector<std::int64_t>{INT64_MIN, 9007199254740993});
    CHECK(filled<std::int8_t>("dtype: int8, shape: [128], init: arange").back() == 127);
    CHECK(filled<std::uint8_t>("dtype: int4, shape: [3], init: [1, -2, 7]") == std::vector<std::uint8_t>{0xe1, 0x07});
    CHECK(filled<std::uint8_t>("dtype: bool, shape: [2], init: [True, 0]") == std::vector<std::uint8_t>{1, 0});
}

TEST_CASE("a value that the type cannot hold is refused before the launch", "[data]") {
    const std::string keys =
        GENERATE("dtype: int8, init: 128", "dtype: uint32, init: -1", "dtype: int32, init: 1.5",
                 "dtype: half, init: 65520", "dtype: bool, init: 2", "dtype: uint8, range: [0, 256]");
    const RunSpec run = test::RunFolder().load("tensors:\n  x: {shape: [1], " + keys + "}");
    CHECK(test::line_of(test::error_from([&] { OutputChecker checker(run); })) == 3);
}

TEST_CASE("init that would become other values is refused", "[data]") {
    for (const auto& [keys, says] : std::vector<std::pair<std::string, std::string>>{
             {"dtype: int8, shape: [200], init: arange", "arange has 128 for x[128]"},
             {"dtype: int4, shape: [3, 3], init: arange", "arange has 8 for x[2, 2]"},
             {"dtype: bool, shape: [3], init: arange", "arange has 2"},
             {"dtype: half, shape: [65521], init: arange", "arange has 65520"},
             {"dtype: half, shape: [2], init: 1e-8", "only zeros"},
             {"dtype: half, shape: [2], range: [0, 1e-8]", "only zeros"},
             {"dtype: half, shape: [3, 2], init: [[1, 2, 3], [4, 5, 6]]", "a row of 3 values"},
             {"dtype: half, shape: [2, 2], init: [[1], [2, 3, 4]]", "a row of 3 values"}}) {
        const std::string& text = keys;
        CHECK_THAT(test::error_from([&] { filled<char>(text); }).message, ContainsSubstring(says));
    }
    CHECK(filled<std::uint16_t>("dtype: half, shape: [65520], init: arange").back() == 0x7bff);
    CHECK(filled<std::uint16_t>("dtype: half, shape: [2], init: [1e-8, 1]") == Halves{0, 0x3c00});
}

TEST_CASE("a file's value that does not fit is refused with its position", "[data]") {
    const test::RunFolder folder;
    const auto refusal = [&](const std::string& keys, const std::string& descr, const std::string& data) {
        const std::string dictionary = "{'descr': '" + descr + "', 'fortran_order': False, 'shape': (2,)}";
        folder.write("x.data", descr.empty() ? data : npy_file(1, dictionary, data));
        const RunSpec run = folder.load("tensors:\n  x: {shape: [2], dtype: " + keys + ": x.data}");
        return test::error_from([&] { OutputChecker checker(run); }).message;
    };
    using test::bytes_of;
    CHECK_THAT(refusal("int4, file", "|i1", "\x07\x08"), ContainsSubstring("x.data has 8 for x[1]"));
    CHECK_THAT(refusal("int4, file", "|i1", "\xf8\xf7"), ContainsSubstring("-9 for x[1]"));
    for (const char* descr : {"", "|u1", "|i1", "|b1"}) {
        CHECK_THAT(refusal("bool, file", descr, "\x01\x02"), ContainsSubstring("2 for x[1]"));
        CHECK_THAT(refusal("bool, expect", descr, "\x01\x02"), ContainsSubstring("2 for x[1]"));
    }
    CHECK_THAT(refusal("bfloat16, file", "<f4", bytes_of<float>({INFINITY, 3.4e38F})), ContainsSubstring("x[1]"));
    CHECK_THAT(refusal("half, expect", "<f4", bytes_of<float>({65519, 65520})), ContainsSubstring("65520 for x[1]"));
    CHECK_THAT(refusal("float, expect", "<f8", bytes_of<double>({NAN, -1e39})), ContainsSubstring("x[1]"));
    CHECK_THAT(refusal("int8, expect", "<i4", bytes_of<int>({-128, 300})), ContainsSubstring("300 for x[1]"));
    CHECK_THAT(refusal("uint8, expect", "<f4", bytes_of<float>({-0.4F, 255.5F})), ContainsSubstring("255.5 for x[1]"));
    CHECK_THAT(refusal("int32, expect", "<f4", bytes_of<float>({1, NAN})), ContainsSubstring("nan for x[1]"));
    CHECK_THAT(refusal("bool, expect", "<f4", bytes_of<float>({1, 0.5F})), ContainsSubstring("0.5 for x[1]"));
    CHECK_THAT(refusal("int64, expect", "<u8", bytes_of<std::uint64_t>({INT64_MAX, 1ULL << 63})),
               ContainsSubstring("9223372036854775808 for x[1]"));
}

TEST_CASE("random halves are uniform and independent of their neighbours", "[data]") {
    constexpr double kCount = 1 << 18;
    const Halves bits = filled<std::uint16_t>("dtype: half, shape: [262144], init: random");
    std::vector<double> cells(64);
    for (std::size_t i = 0; i < bits.size(); i += 2) {
        const auto eighth = [&](std::size_t at) {
            return std::min(7, static_cast<int>((half_to_float(bits[at]) + 1) * 4));
        };
        ++cells.at(eighth(i) * 8 + eighth(i + 1));
    }
    double chi_square = 0;
    for (const double cell : cells) chi_square += std::pow(cell - kCount / 128, 2) / (kCount / 128);
    // With 63 degrees of freedom, 99.8% of sound samples lie between these.
    CHECK(chi_square > 33);
    CHECK(chi_square < 104);
}

TEST_CASE("random values reach both ends of their range and stay inside", "[data]") {
    const auto integers = filled<std::int32_t>("dtype: int32, shape: [999], range: [-2, 1]");
    CHECK(std::set(integers.begin(), integers.end()) == std::set{-2, -1, 0, 1});
    // Of the halves 0.09998, 0.10004, 0.10010 and 0.10016, the outer two are outside.
    const Halves halves = filled<std::uint16_t>("dtype: half, shape: [999], range: [0.1, 0.10015]");
    CHECK(std::set(halves.begin(), halves.end()) == std::set<std::uint16_t>{0x2e67, 0x2e68});
    const auto floats = filled<float>("dtype: float, shape: [9999], range: [10, 20]");
    CHECK(std::accumulate(floats.begin(), floats.end(), 0.0) / 9999 == Approx(15).margin(0.1));
}

TEST_CASE("random values are those of SplitMix64 on every host", "[data]") {
    // From a separate implementation in Python, for seed 1 and the name x.
    CHECK(filled<std::uint64_t>("dtype: uint64, shape: [2], range: [0, 0xffffffffffffffff]") ==
          std::vector<std::uint64_t>{0xfb2fdc6ec90791a9, 0xe0e3bfe8a872b7c});
    CHECK(filled<std::uint16_t>("dtype: half, shape: [5], init: random") ==
          Halves{0x306a, 0x3890, 0x39c7, 0x3bb3, 0xb948});
}

TEST_CASE("random values depend on seed and name, but not on size or on how they are read", "[data]") {
    const RunSpec run = test::RunFolder().load(
        "tensors:\n  x: {dtype: half, shape: [70001], init: random}\n  y: {dtype: half, shape: [70001], init: random}");
    const auto part = [&](std::size_t tensor, std::uint64_t seed) {
        Halves bits(30);
        initial_contents(*run.all_tensors()[tensor], seed).read(3, 30, std::as_writable_bytes(std::span(bits)).data());
        return bits;
    };
    const Halves small = filled<std::uint16_t>("dtype: half, shape: [33], init: random");
    CHECK(part(0, 1) == Halves(small.begin() + 3, small.end()));
    CHECK(part(0, 1) != part(1, 1));
    CHECK(part(0, 1) != part(0, 2));
}

TEST_CASE("a .npy file of any version, byte order and axis order gives the same tensor", "[data]") {
    const test::RunFolder folder;
    const std::string plain = test::bytes_of(Halves{1, 2, 3, 4, 5, 6});
    for (const std::string& file : {npy_file(1, "{'descr': '<i2', 'fortran_order': False, 'shape': (2, 3), }\n", plain),
                                    npy_file(2, "{\"shape\":(2L,3L),\"descr\":\"=i2\",\"fortran_order\":False}", plain),
                                    npy_file(1, "{'descr': '<i2', 'fortran_order': False, 'shape': (6,), }", plain),
                                    npy_file(3, "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }",
                                             test::bytes_of(Halves{0x100, 0x400, 0x200, 0x500, 0x300, 0x600}))}) {
        folder.write("x.NPY", file);
        CHECK(filled<std::uint16_t>("dtype: int16, shape: [2, 3], file: x.NPY", folder) == Halves{1, 2, 3, 4, 5, 6});
    }
}

TEST_CASE("bfloat16 comes from a .npy file as float32 values or as bits", "[data]") {
    const test::RunFolder folder;
    for (const auto& [descr, data] :
         {std::pair{"<f4", test::bytes_of<float>({1.5F})}, {"<u2", "\xC0\x3F"}, {"|V2", "\xC0\x3F"}}) {
        folder.write("x.npy",
                     npy_file(1, std::string("{'descr': '") + descr + "', 'fortran_order': False, 'shape': ()}", data));
        CHECK(filled<std::uint16_t>("dtype: bfloat16, shape: [1], file: x.npy", folder) == Halves{0x3fc0});
    }
}

TEST_CASE("a data file that does not fit is refused with both sizes", "[data]") {
    const test::RunFolder folder;
    const auto refusal = [&](const std::string& name, const std::string& bytes) {
        folder.write(name, bytes);
        const Diagnostic error =
            test::error_from([&] { filled<char>("dtype: half, shape: [2, 3], file: " + name, folder); });
        CHECK(test::line_of(error) == 3);
        return error.message;
    };
    const auto array = [](const std::string& descr, const std::string& shape, std::size_t bytes) {
        return npy_file(1, "{'descr': " + descr + ", 'fortran_order': False, 'shape': " + shape + "}",
                        std::string(bytes, 'x'));
    };
    CHECK_THAT(refusal("a.bin", std::string(11, 'x')), ContainsSubstring("11 bytes") && ContainsSubstring("12 bytes"));
    CHECK_THAT(refusal("a.bin", std::string(13, 'x')), ContainsSubstring("13 bytes"));
    CHECK_THAT(refusal("a.npy", array("'<f4'", "(2, 3)", 24)), ContainsSubstring("float [2, 3], 24 bytes"));
    CHECK_THAT(refusal("a.npy", array("'<f2'", "(3, 2)", 12)), ContainsSubstring("[3, 2]"));
    CHECK_THAT(refusal("a.npy", array("'<f2'", "(2, 3)", 10)), ContainsSubstring("12 bytes of data, but 10"));
    CHECK_THAT(refusal("a.npy", array("'|O'", "(2, 3)", 12)), ContainsSubstring("'|O'"));
    CHECK_THAT(refusal("a.npy", array("'<f2'", "(4294967296, 4294967296)", 0)), ContainsSubstring("impossibly large"));
    CHECK_THAT(refusal("a.npy", array("'<f2'", "(2 3)", 12)), ContainsSubstring("damaged"));
    CHECK_THAT(refusal("a.npy", array("'<f2'", "(2, 3)", 12).substr(0, 20)), ContainsSubstring("truncated"));
    CHECK_THAT(refusal("a.npy", std::string(12, 'x')), ContainsSubstring("does not start"));
}

TEST_CASE("a tensor is saved raw, or as NumPy would save it", "[data]") {
    const test::RunFolder folder;
    const RunSpec run = folder.load(
        "tensors:\n  a: {dtype: bfloat16, shape: [2], save: deep/a.bin}\n  b: {dtype: bfloat16, shape: [2], save: "
        "b.npy}");
    const Halves bits{0x3fc0, 0xc000};
    for (const TensorSpec* tensor : run.all_tensors())
        save_tensor(*tensor, std::as_bytes(std::span(bits)), folder / "out");
    CHECK(folder.read("out/deep/a.bin") == test::bytes_of(bits));
    std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2,), }";
    header.resize(117, ' ');
    CHECK(folder.read("out/b.npy") == npy_file(1, header + "\n", test::bytes_of<float>({1.5F, -2.0F})));
}

TEST_CASE("rounding in bulk agrees with the bit-level conversion at and around every tie", "[data]") {
    for (const auto& [type, format] : {std::pair{DType::Half, kHalfFormat}, {DType::Bfloat16, kBfloat16Format}}) {
        const auto decode = type == DType::Half ? half_to_float : bfloat16_to_float;
        std::vector<double> values{1e300, -1e300, 1e-300, INFINITY};
        for (std::uint32_t bits = 1; bits < format.infinity(); ++bits) {
            const double tie = decode(bits) + (double{decode(bits)} - decode(bits - 1)) / 2;
            values.insert(values.end(), {tie, -std::nextafter(tie, 0), std::nextafter(tie, 1e300)});
        }
        std::vector<double> rounded = values;
        round_to(type, rounded);
        for (double& value : values) value = decode(static_cast<std::uint16_t>(encode_double(format, value)));
        CHECK((rounded == values));
    }
}

}  // namespace
}  // namespace ascsim
