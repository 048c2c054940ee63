// Checking outputs against formulas, files and reference scripts.
#include <cmath>
#include <cstdlib>

#include "sim/base/process.h"
#include "tests/data/tensor_bytes.h"

namespace ascsim {
namespace {

using test::checked;

RunSpec formula_run(const std::string& formula, const std::string& output = "dtype: double, shape: [1]") {
    return test::RunFolder().load(
        "params: {N: 4}\nargs: {alpha: 0.5}\ntensors:\n  x: {dtype: half, shape: [1], init: -3}\n  y: {dtype: int32, "
        "shape: "
        "[], init: 2}\n  z: {" +
        output + ", formula: \"" + formula + "\"}");
}

bool has_numpy() {
    for (const char* python : {"python3", "/usr/bin/python3"}) {
        if (run_process({{python, "-c", "import numpy"}}).ok()) return true;
    }
    test::skip("no Python has NumPy");
    return false;
}

TEST_CASE("a formula has the operators and functions of C and NumPy", "[data]") {
    for (const auto& [formula, value] :
         std::vector<std::pair<std::string, double>>{{"x + y * 2", 1},
                                                     {"-x ^ 2", -9},
                                                     {"y ** -1", 0.5},
                                                     {"-x ** 2", -9},
                                                     {"y ** 3 ** 2", 512},
                                                     {"y ** -1 * 4", 2},
                                                     {"y ** -y ** 2", 0.0625},
                                                     {"-y % 3", 1},
                                                     {"-y // 3", -1},
                                                     {"7 * -y // 3", -5},
                                                     {"1 // 0.1", 9},
                                                     {"y ^ x + 2 ^ N", 16.125},
                                                     {"(x < y) == (y < 3)", 1},
                                                     {"where(x < y, x > y, y > x)", 0},
                                                     {"x // y", -2},
                                                     {"x % y", 1},
                                                     {"fmod(x, y)", -1},
                                                     {"x - -y", -1},
                                                     {"x / y / y", -0.75},
                                                     {"x > 0 ? 1 : y > 0 ? 2 : 3", 2},
                                                     {"1 + (x < 0 ? y : 5) * 2", 5},
                                                     {"where(x < 0 && y == 2, 7, 8)", 7},
                                                     {"x >= 0 || y != 2", 0},
                                                     {"np.maximum(x, y) + min (x, 0)", -1},
                                                     {"clip(x, -1, 1)", -1},
                                                     {"alpha * $N + N", 6},
                                                     {"log(e) + cos(pi)", 0},
                                                     {"round(2.5) + round_away(2.5)", 5},
                                                     {"bitxor(x, 1)", -4},
                                                     {"sigmoid(y)", 0.8807970779778823},
                                                     {"gelu(y)", 1.9544997361036416},
                                                     {"rsqrt(y)", 0.7071067811865475},
                                                     {"isnan(max(nan, 1))", 1},
                                                     {"1e-1 * y", 0.2},
                                                     {"y", 2}}) {
        INFO(formula);
        CHECK(checked<double>(formula_run(formula), {value}).mismatches == 0);
        CHECK(checked<double>(formula_run(formula), {value + 1e-6}).mismatches == 1);
    }
}

TEST_CASE("a formula that cannot be computed is refused before the launch", "[data]") {
    for (const auto& [formula, says] :
         std::vector<std::pair<std::string, std::string>>{{"x +", "cannot read"},
                                                          {"alpah", "did you mean 'alpha'?"},
                                                          {"sqr(x)", "did you mean 'sqrt'?"},
                                                          {"x = y", "=="},
                                                          {"x, y", "comma"},
                                                          {"max(x)", "max"},
                                                          {"z + 1", "is an output"},
                                                          {"-5 < x < 0", "chains"},
                                                          {"1 + (x == y != 0)", "chains"},
                                                          {"x < max(y, 1) <= 3", "chains"},
                                                          {"y ^ 1", "xor"},
                                                          {"x * (i ^ abs(N))", "xor"},
                                                          {"(x > 0) ^ (x > 1)", "xor"},
                                                          {"x ^ -(2) ^ 3", "which power"}}) {
        INFO(formula);
        const RunSpec run = formula_run(formula);
        const Diagnostic error = test::error_from([&] { OutputChecker checker(run); });
        CHECK_THAT(error.message + error.hint, ContainsSubstring(says));
        CHECK(test::line_of(error) == 7);
    }
}

TEST_CASE("a name with two meanings is refused where a formula uses it", "[data]") {
    const auto run_with = [](const std::string& keys, const std::string& formula) {
        return test::RunFolder().load(keys + "\ntensors:\n  x: {dtype: float, shape: [1], init: 2}\n" +
                                      "  z: {dtype: float, shape: [1], formula: " + formula + "}");
    };
    for (const auto& [keys, name] :
         std::vector<std::pair<std::string, std::string>>{{"params: {x: 3}", "x"},
                                                          {"args: {i: 3}", "i"},
                                                          {"params: {e: 3}", "e"},
                                                          {"params: {N: 8}\ntiling: {N: $(N / 2)}", "N"}}) {
        const RunSpec run = run_with(keys, name);
        CHECK_THAT(test::error_from([&] { OutputChecker checker(run); }).message,
                   ContainsSubstring("'" + name + "' is both"));
        CHECK(checked<float>(run_with(keys, "1"), {1}).mismatches == 0);
    }
    CHECK(checked<float>(run_with("params: {N: 8}\ntiling: {N: $N}", "N"), {8}).mismatches == 0);
}

TEST_CASE("a formula for integers is exact or refused", "[data]") {
    const auto check = [](const std::string& x, const std::string& formula, std::int64_t actual) {
        return checked<std::int64_t>(
            test::RunFolder().load("tensors:\n  x: {shape: [1], " + x + "}\n" +
                                   "  z: {dtype: int64, shape: [1], formula: " + formula + "}"),
            {actual});
    };
    const auto refusal = [&](const std::string& x, const std::string& formula) {
        return test::error_from([&] { check(x, formula, 0); }).message;
    };
    CHECK_THAT(refusal("dtype: int64, init: 9007199254740993", "x"), ContainsSubstring("2^53"));
    CHECK_THAT(refusal("dtype: int32, init: 2000000001", "x * x % 7"), ContainsSubstring("2^53"));
    CHECK(check("dtype: int64, init: 9007199254740991", "x", 9007199254740991).mismatches == 0);
    CHECK(check("dtype: float, init: 1152921504606846976", "x", 1LL << 60).mismatches == 0);
    CHECK(check("dtype: float, init: 1152921504606846976", "x", (1LL << 60) + 1).mismatches == 1);
}

TEST_CASE("inputs broadcast as in NumPy, across chunks", "[data]") {
    const test::RunFolder folder;
    const RunSpec run = folder.load(R"(tensors:
  a: {dtype: int32, shape: [3, 1, 700], init: arange}
  b: [{dtype: int4, shape: [2, 1], init: [-1, 1]}]
  z: {dtype: int32, shape: [3, 2, 700], formula: "a * b[0] + i"})");
    std::vector<std::int32_t> values(4200);
    for (int i = 0; i < 4200; ++i) values[i] = (i / 1400 * 700 + i % 700) * (i / 700 % 2 * 2 - 1) + i;
    CHECK(checked(run, values).mismatches == 0);

    const RunSpec unfit =
        folder.load("tensors:\n  a: {dtype: half, shape: [3], init: 0}\n  z: {dtype: half, shape: [3, 2], formula: a}");
    CHECK_THAT(test::error_from([&] { OutputChecker checker(unfit); }).message,
               ContainsSubstring("does not broadcast"));
}

TEST_CASE("an output changed in place is checked against its original values", "[data]") {
    const RunSpec run =
        test::RunFolder().load("tensors:\n  x: {dtype: float, shape: [2], init: [1, 2], formula: x * 2}");
    CHECK(checked<float>(run, {2, 4}).mismatches == 0);
    CHECK(checked<float>(run, {1, 2}).mismatches == 2);
}

TEST_CASE("the expected value is rounded to the output's type first", "[data]") {
    const std::string exact = ", shape: [1], rtol: 0, atol: 0";
    const OutputCheck tenth = checked<std::uint16_t>(formula_run("0.1", "dtype: half" + exact), {0x2e66});
    CHECK((tenth.checked && tenth.mismatches == 0 && tenth.max_abs_error == 0));
    CHECK(checked<std::uint16_t>(formula_run("70000", "dtype: half" + exact), {0x7c00}).mismatches == 0);
    CHECK(checked<std::int8_t>(formula_run("200", "dtype: int8" + exact), {-56}).mismatches == 0);
    CHECK(checked<std::int32_t>(formula_run("x / y", "dtype: int32" + exact), {-2}).mismatches == 0);
    CHECK(checked<std::int32_t>(formula_run("x / 0", "dtype: int32" + exact), {0}).mismatches == 1);
    CHECK(checked<std::uint8_t>(formula_run("x", "dtype: bool" + exact), {1}).mismatches == 0);
}

TEST_CASE("NaN matches only NaN, and an infinity only itself", "[data]") {
    const auto differs = [](const char* formula, float actual) {
        const OutputCheck check = checked<float>(formula_run(formula, "dtype: float, shape: [1], rtol: 1e9"), {actual});
        CHECK(check.max_abs_error == (check.mismatches == 1 ? HUGE_VAL : 0));
        return check.mismatches == 1;
    };
    CHECK_FALSE(differs("sqrt(x)", NAN));
    CHECK_FALSE(differs("inf", INFINITY));
    CHECK(differs("1", NAN));
    CHECK(differs("nan", 1));
    CHECK(differs("inf", 1));
    CHECK(differs("inf", -INFINITY));
}

TEST_CASE("a half may be two units in the last place off by default, but not three", "[data]") {
    const RunSpec run = formula_run("1024", "dtype: half, shape: [1]");
    CHECK(checked<std::uint16_t>(run, {0x6402}).mismatches == 0);
    CHECK(checked<std::uint16_t>(run, {0x6402}).max_abs_error == 2);
    CHECK_THAT(checked<std::uint16_t>(run, {0x6403}).mismatch.value_or(Diagnostic{}).hint, ContainsSubstring("rtol"));
}

TEST_CASE("a mismatch gives the count, the worst and the first few with their indices", "[data]") {
    std::vector<float> values(3000, 1);
    std::fill(values.end() - 8, values.end(), 0.0F);
    values[2998] = -4.5F;
    const OutputCheck check = checked(formula_run("1", "dtype: float, shape: [3, 1000]"), values);
    CHECK((check.mismatches == 8 && check.max_abs_error == 5.5));
    const Diagnostic mismatch = check.mismatch.value_or(Diagnostic{});
    CHECK((mismatch.code == Code::Mismatch && test::line_of(mismatch) == 7));
    CHECK_THAT(mismatch.message, ContainsSubstring("8 of 3000 elements of z") &&
                                     ContainsSubstring("worst: z[2, 998] is -4.5, expected 1") &&
                                     ContainsSubstring("first: z[2, 992] is 0, expected 1") &&
                                     !ContainsSubstring("997"));
    CHECK_THAT(mismatch.hint, ContainsSubstring("last 8 elements"));
}

TEST_CASE("64-bit integers from a file are compared to the last bit", "[data]") {
    const test::RunFolder folder;
    folder.write("z.bin", test::bytes_of<std::int64_t>({INT64_MAX, -5}));
    const RunSpec run = folder.load("tensors:\n  z: {dtype: int64, shape: [2], expect: z.bin}");
    CHECK(checked<std::int64_t>(run, {INT64_MAX, -5}).mismatches == 0);
    const OutputCheck check = checked<std::int64_t>(run, {INT64_MAX - 1, -5});
    CHECK((check.mismatches == 1 && check.max_abs_error == 1));
}

TEST_CASE("an output with nothing to check against is reported as unchecked", "[data]") {
    CHECK_FALSE(
        checked<float>(test::RunFolder().load("tensors: {z: {dtype: float, shape: [1], output: true}}"), {1}).checked);
}

TEST_CASE("a reference script gets the inputs and the values that it names", "[data][reference]") {
    if (!has_numpy()) return;
    const test::RunFolder folder;
    folder.write("helper.py", "SCALE = 10\n");
    folder.write("ref.py", R"(import numpy as np
from helper import SCALE
def reference(x, bias, parts, axis, eps, mode, N):
    assert x.dtype == np.float32 and bias is None and parts[1].dtype == np.int8
    assert (axis, eps, mode, N) == ([1], float('inf'), '7', 2) and type(N) is int
    return {'z': np.asfortranarray(x * SCALE + parts[0] + parts[1], dtype=np.float64)}
)");
    const RunSpec run = folder.load(R"(reference: ref.py
params: {N: 2}
attrs: {axis: [1], eps: .inf, mode: "7"}
tensors:
  x: {dtype: bfloat16, shape: [2, 2], init: arange}
  unused: {dtype: half, shape: [0], init: zeros}
  bias: null
  parts: [{dtype: half, shape: [2], init: [1, 2]}, {dtype: int4, shape: [], init: -1}]
  z: {dtype: float, shape: [2, 2], output: true})");
    const OutputCheck check = checked<float>(run, {0, 11, 20, 32});
    CHECK((check.checked && check.mismatches == 1 && check.max_abs_error == 1));
    CHECK_FALSE(exists(folder / "__pycache__"));
}

TEST_CASE("what a script returns is checked, also beside a formula, or the run is refused", "[data][reference]") {
    if (!has_numpy()) return;
    const test::RunFolder folder;
    const auto check = [&](const std::string& script, const std::string& keys) {
        folder.write("ref.py", "def reference" + script);
        return checked<std::int8_t>(folder.load("reference: ref.py\nparams: {N: 8}\ntiling: {N: 4}\ntensors:\n"
                                                "  y: {dtype: int8, shape: [1], output: true}\n"
                                                "  z: {dtype: int8, shape: [1], " +
                                                keys + "}"),
                                    {1});
    };
    const auto refusal = [&](const std::string& script, const std::string& keys) {
        return test::error_from([&] { check(script, keys); }).message;
    };
    CHECK(check("(): return {'y': 0, 'z': 2}", "formula: 1").mismatches == 1);
    CHECK(check("(): return {'y': 0, 'z': 1}", "formula: 2").mismatches == 1);
    CHECK(check("(): return {'y': 0}", "formula: 1").checked);
    CHECK(check("(): return {'y': 0, 'z': 257}", "output: true").mismatches == 0);
    CHECK_FALSE(check("(): return {'y': 0, 'z': None}", "output: true").checked);
    CHECK_THAT(refusal("(): return {'y': 0}", "output: true"), ContainsSubstring("nothing for the output 'z'"));
    CHECK_THAT(refusal("(): return {'y': 0, 'z': None}", "output: true, atol: 1"), ContainsSubstring("tolerance"));
    CHECK_THAT(refusal("(N): return {'y': 0, 'z': N}", "output: true"), ContainsSubstring("tiling.N and params.N"));
}

TEST_CASE("a reference script's failure is reported at its line", "[data][reference]") {
    if (!has_numpy()) return;
    const test::RunFolder folder;
    struct Script {
        const char* text;
        int line;
        const char* says;
    };
    for (const Script& script :
         {Script{"def reference(**inputs):\n    return inputs['q']", 2, "KeyError: 'q'"},
          Script{"\ndef reference(:", 2, "SyntaxError"}, Script{"import sys\nsys.exit(0)", 2, "SystemExit"},
          Script{"x = 1", 0, "no function named reference"}, Script{"\ndef reference(q): pass", 2, "takes 'q'"},
          Script{"def reference(): return {'w': 1}", 1, "'w', which is not an output"},
          Script{"def reference(): return {'z': [1., 2.]}", 2, "[2], 16 bytes"}}) {
        INFO(script.text);
        folder.write("ref.py", script.text);
        const RunSpec run = folder.load("reference: ref.py\ntensors: {z: {dtype: float, shape: [1], output: true}}");
        const Diagnostic error = test::error_from([&] { checked<float>(run, {1}); });
        CHECK((error.code == Code::InvalidInput && test::line_of(error) == script.line));
        CHECK_THAT(error.message, ContainsSubstring(script.says));
    }
}

TEST_CASE("without a Python that has NumPy, the error says how to get one", "[data][reference]") {
    const test::RunFolder folder;
    folder.write("ref.py", "");
    const RunSpec run = folder.load("reference: ref.py\ntensors: {z: {dtype: float, shape: [1], output: true}}");
    const ProcessResult result = run_forked([&] {
        setenv("ASCSIM_PYTHON", (folder / "absent").c_str(), 1);
        return test::error_from([&] { checked<float>(run, {1}); }).hint;
    });
    CHECK_THAT(result.output, ContainsSubstring("python3-numpy"));
}

}  // namespace
}  // namespace ascsim
