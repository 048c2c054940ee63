// A bad run file is refused with the cause and the line.
#include "sim/base/text.h"
#include "sim/config/yaml.h"
#include "tests/config/run_folder.h"

namespace ascsim {
namespace {

struct BadRunFile {
    std::string text;
    int line;
    /// A part of the message or the hint.
    std::string says;
};

void check_refusals(Code code, const std::vector<BadRunFile>& files) {
    const test::RunFolder folder;
    for (const BadRunFile& file : files) {
        INFO(file.text.substr(0, 200));
        const Diagnostic error = folder.refusal(file.text);
        CHECK(name_of(error.code) == name_of(code));
        if (file.line != 0) CHECK(test::line_of(error) == file.line);
        CHECK_THAT(error.message + "; " + error.hint, ContainsSubstring(file.says));
    }
}

std::string one_tensor(const std::string& keys) { return "tensors:\n  x: {" + keys + "}"; }

TEST_CASE("a wrong key, type or value is named with its line", "[config]") {
    check_refusals(Code::InvalidInput,
                   {{"seed: 1\nblock_dims: 8", 3, "did you mean 'block_dim'?"},
                    {"seed: 1\n\nseed: 2", 4, "'seed' is repeated"},
                    {"block_dim: eight", 2, "block_dim: expected an integer from 1 to 65535, but found 'eight'"},
                    {"block_dim: 0", 2, "from 1 to"},
                    {"block_dim: [8]", 2, "found a list"},
                    {"seed: -1", 2, "seed: expected an integer from 0"},
                    {"l2: worm", 2, "did you mean 'warm'?"},
                    {"auto_sync: maybe", 2, "true or false"},
                    {"version: 2\nfuture: 1", 2, "newer ascsim"},
                    {"workspace: 1 MB", 2, "MiB"},
                    {"defines: [A]", 2, "expected a map"},
                    {"defines: {\"A B\": 1}", 2, "identifier"},
                    {"defines: {A: \"1\\n#include <x>\"}", 2, "one line"},
                    {"tiling: {n: }", 2, "tiling.n: expected a value"},
                    {"suppress: [{code: rase}]", 2, "did you mean 'race'?"},
                    {"suppress: [{code: race, at: \"k.cpp:x\"}]", 2, "FILE:LINE"},
                    {"include_dirs: [none]", 2, "cannot find"},
                    {"reference: .", 2, "is not a file"},
                    {"params: {A: $B, B: 1}", 2, "defined before it"},
                    {"params: {SIZE: 1}\nseed: $SIEZ", 3, "did you mean 'SIZE'?"},
                    {"seed: $(1 / 0)", 2, "is inf"},
                    {"seed: $(2 ** 60 + 1)", 2, "not be exact"},
                    {"seed: $((2 ** 53 + 1) % 2)", 2, "not be exact"},
                    {"params: {N: 9007199254740993}\nseed: $(N % 2)", 3, "not be exact"},
                    {"seed: $(3 > 2 > 1)", 2, "is ambiguous"},
                    {"seed: $(1 +)", 2, "cannot read"}});
}

TEST_CASE("a wrong tensor is named with its line", "[config]") {
    const std::string half = "dtype: half, shape: [4], ";
    check_refusals(Code::InvalidInput,
                   {{one_tensor("dtype: flaot, shape: [4]"), 3, "did you mean 'float'?"},
                    {one_tensor("shape: [4]"), 3, "tensors.x: the key 'dtype' is missing"},
                    {one_tensor("dtype: half, shape: [4, -1]"), 3, "tensors.x.shape[1]"},
                    {one_tensor(half), 3, "no contents"},
                    {one_tensor(half + "ouput: true"), 3, "did you mean 'output'?"},
                    {one_tensor(half + "init: zero"), 3, "did you mean 'zeros'?"},
                    {one_tensor(half + "init: [1, 2]"), 3, "2 values, but the shape has 4"},
                    {one_tensor(half + "init: ones, file: x.bin"), 3, "cannot be used together"},
                    {one_tensor(half + "init: ones, range: [0, 1]"), 3, "only with init: random"},
                    {one_tensor(half + "range: [2, 1]"), 3, "above the high end"},
                    {one_tensor(half + "formula: 1, atol: -1"), 3, "at least 0"},
                    {one_tensor(half + "formula: 1, output: false"), 3, "only an output"},
                    {one_tensor(half + "save: ../z.bin"), 3, "inside the output folder"},
                    {one_tensor(half + "save: /z.bin"), 3, "inside the output folder"},
                    {one_tensor(half + "save: summary.json"), 3, ".bin or .npy"},
                    {one_tensor(half + "save: z.bin") + "\n  y: {" + half + "save: ./z.bin}", 4, "same file"}});
}

TEST_CASE("a check that cannot happen is refused", "[config]") {
    const std::string half = "dtype: half, shape: [4], ";
    const std::string script = "\nreference: k.cpp";
    check_refusals(Code::InvalidInput,
                   {{one_tensor(half + "init: 0") + script, 4, "would check nothing"},
                    {one_tensor(half + "init: 0, rtol: 1e-3") + script, 3, "add output: true"},
                    {one_tensor(half + "output: true, atol: 0"), 3, "nothing to compare x with"},
                    {"tensors:\n  x: [{" + half + "formula: 1}, {" + half + "output: true, rtol: 0}]", 3, "x[1]"},
                    {one_tensor(half + "formula: 1, rtol: .nan"), 3, "finite"},
                    {one_tensor(half + "formula: 1, atol: .inf"), 3, "finite"}});
    const RunSpec unchecked =
        test::RunFolder().load(one_tensor(half + "output: true, atol: 0") + script, {{"reference", "null"}});
    CHECK(unchecked.reference.empty());
}

TEST_CASE("a slip of YAML syntax gets a hint for that slip", "[config]") {
    check_refusals(Code::InvalidInput, {{"tiling:\n\tn: 1", 3, "tabs"},
                                        {"seed：1\nl2: cold", 0, "full-width"},
                                        {"tiling: {n:1}", 2, "space after"},
                                        {one_tensor("dtype: half, shape: [4，8]"), 3, "full-width"},
                                        {one_tensor("formula: max(x, y)"), 3, "in quotes"},
                                        {"entry: \"open\n", 2, "invalid YAML"},
                                        {"entry: \xD6\xD0", 2, "not UTF-8"},
                                        {"seed: [1\nl2: cold", 3, "invalid YAML"},
                                        {"seed: 1\n---\nseed: 2", 4, "second YAML document"},
                                        {"args: &a {b: *a}", 2, "contains it"},
                                        {std::string("seed: 1\0", 8), 2, "not YAML text"}});
    for (const std::u16string_view wide : {u"\uFEFFa: \"open\r\n", u"\uFEFFa: 1 # one\rb: 2\r"}) {
        const std::string_view bytes(reinterpret_cast<const char*>(wide.data()), 2 * wide.size());
        CHECK(test::error_from([&] { parse_yaml_stream(bytes, "f"); }).code == Code::InvalidInput);
    }
    CHECK(test::error_from([] { parse_yaml_stream(",", "f"); }).code == Code::InvalidInput);
}

TEST_CASE("input past a limit is refused, with the limit", "[config]") {
    std::string aliases = "a0: &a0 [1, 1, 1, 1]\n";
    std::string params = "params:\n  a0: xxxxxxxx\n";
    for (int level = 1; level < 25; ++level) {
        const std::string name = "a" + std::to_string(level);
        const std::string below = "a" + std::to_string(level - 1);
        aliases.append(name).append(": &").append(name).append(" [*").append(below).append(", *").append(below).append(
            "]\n");
        params.append("  ").append(name).append(": $").append(below).append("$").append(below).append("\n");
    }
    check_refusals(Code::Limit,
                   {{"args: " + std::string(40, '[') + std::string(40, ']'), 2, "32 levels"},
                    {"args: " + std::string(900000, '['), 2, "32 levels"},
                    {aliases, 0, "100000 values"},
                    {params, 0, "1 MiB"},
                    {"tensors:\n  x: [" + join(std::vector<std::string>(1025, "{}")) + "]", 3, "1024 tensors"},
                    {"block_dim: 65536", 2, "65535 blocks"},
                    {"workspace: 17 GiB", 2, "16 GiB"},
                    {one_tensor("dtype: float, shape: [4294967296, 4294967296]"), 3, "16 GiB"},
                    {"#" + std::string(kMaxYamlBytes, ' '), 0, "1048576 bytes"}});
}

}  // namespace
}  // namespace ascsim
