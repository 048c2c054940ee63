// What run files mean: their keys, parameters and overrides.
#include "sim/config/chip_file.h"
#include "tests/config/run_folder.h"

namespace ascsim {
namespace {

using Shape = std::vector<std::int64_t>;

TEST_CASE("every key of a run file reaches its field", "[config]") {
    const test::RunFolder folder;
    for (const char* name : {"inc/a.h", "host.cpp", "ref.py"}) folder.write(name, "");
    const RunSpec run = folder.load(R"(version: 1
entry: add<half, 128>
include_dirs: [inc]
host_sources: host.cpp
reference: ref.py
chip: 910B4
block_dim: 0x10
l2: Warm
auto_sync: No
seed: 18446744073709551615
workspace: 2 MiB
tiling_key: 7
defines: {A: 2, B: , C: True, F(x): x + 1}
tiling: {n: 5, inner: {rows: [1, 2]}}
args: {alpha: 0.5}
attrs: {mode: "1"}
suppress: [{code: Race, at: ../k.cpp:44}, flag-left-set]
tensors:
  x: {dtype: Float16, shape: [2, 3], init: RANDOM, range: [0, 4], format: nchw}
  bias: null
  list: [{dtype: int32_t, shape: 2, init: [1, 2]}, {dtype: bool, shape: [], init: ones}]
  z: {dtype: np.float32, shape: [6], formula: x, rtol: 0.5, save: sub/z.npy}
)");
    CHECK(run.kernel == canonical(folder / "k.cpp"));
    CHECK(run.entry == "add<half, 128>");
    CHECK(run.include_dirs.at(0) == canonical(folder / "inc"));
    CHECK(run.host_sources.at(0) == canonical(folder / "host.cpp"));
    CHECK(run.reference == canonical(folder / "ref.py"));
    CHECK(run.chip == "910B4");
    CHECK(run.block_dim == 16);
    CHECK((run.warm_l2 && !run.auto_sync));
    CHECK(run.seed == UINT64_MAX);
    CHECK(run.workspace == Bytes(2097152));
    CHECK(run.tiling_key == 7U);
    std::string defines;
    for (const Define& define : run.defines) defines += define.name + "=" + define.value + ";";
    CHECK(defines == "A=2;B=1;C=true;F(x)=x + 1;");
    const Value& row = run.tiling.at("inner").at("rows").items.at(1);
    CHECK((row.integer() == 2 && row.path == "tiling.inner.rows[1]" && row.where.line == 15));
    CHECK(run.args.at("alpha").number() == 0.5);
    CHECK(run.attrs.at("mode").quoted);
    CHECK((run.suppress.at(0).code == Code::Race && run.suppress[0].file == "k.cpp" && run.suppress[0].line == 44));
    CHECK((run.suppress.at(1).code == Code::FlagLeftSet && run.suppress[1].file.empty()));

    const std::vector<const TensorSpec*> tensors = run.all_tensors();
    REQUIRE(tensors.size() == 4);
    CHECK((tensors[0]->dtype == DType::Half && tensors[0]->size() == Bytes(12) && tensors[0]->format == "NCHW"));
    CHECK(run.tensors[1].absent());
    CHECK((run.tensors[2].is_list && tensors[2]->name == "list[1]" && tensors[2]->elements() == 1));
    CHECK((tensors[3]->output && tensors[3]->contents == Contents::Uninit && tensors[3]->rtol == 0.5));
}

TEST_CASE("parameters stand for numbers, lists and parts of text", "[config]") {
    const RunSpec run = test::RunFolder().load(R"x(params: {N: 100, HALF: $(N / 2), S: [$N, 3], T: half}
entry: add<$T, $(HALF + 1)>
defines: {A: $(N // 8), B: $(N % 8), C: "$(ceil_div(N, 8))", D: $(N / 8.0), E: $$N, F: $(2 ** 40), G: $(-$N)}
args: {scale: $(1 / N)}
tensors:
  x: {dtype: $T, shape: $S, init: 0}
  y: {dtype: half, shape: [$(N / 4), $HALF], output: true}
)x");
    CHECK(run.entry == "add<half, 51>");
    std::string values;
    for (const Define& define : run.defines) values += define.value + " ";
    CHECK(values == "12 4 13 12.5 $N 1099511627776 -100 ");
    CHECK(run.args.at("scale").number() == 0.01);
    CHECK(run.tensors[0].tensors[0].shape == Shape{100, 3});
    CHECK(run.tensors[1].tensors[0].shape == Shape{25, 50});
}

TEST_CASE("a division that leaves a fraction is refused wherever an integer is meant", "[config]") {
    const std::string use =
        GENERATE("block_dim: $(N / 8)", "defines: {A: $(N / 8)}", "tiling: {a: $(N / 8)}", "tiling: {a: $PART}",
                 "defines: {A: $(PART + 1)}", "tensors: {x: {dtype: half, shape: [$PART], init: 0}}");
    const Diagnostic error = test::RunFolder().refusal("params: {N: 100, PART: $(N / 8)}\n" + use);
    CHECK_THAT(error.message, ContainsSubstring("integer") && ContainsSubstring(".5"));
    CHECK(test::line_of(error) == 3);
}

TEST_CASE("overrides apply before parameters are expanded", "[config]") {
    const RunSpec run = test::RunFolder().load(
        "params: {N: 8}\ntensors:\n  x: {dtype: half, shape: [$N, 2], file: x.bin}\n  z: {dtype: half, shape: 1, "
        "expect: z}",
        {{"params.N", "32"},
         {"defines.A", "1"},
         {"defines.A", "a: b # c"},
         {"tensors.x.shape[1]", "5"},
         {"tensors.x.init", "ones"},
         {"tensors.z.formula", "max(x, 0)"},
         {"tiling.list", "[1, $N]"}});
    CHECK(run.tensors[0].tensors[0].shape == Shape{32, 5});
    CHECK(run.tensors[0].tensors[0].contents == Contents::Constant);
    CHECK(run.tensors[1].tensors[0].expect.empty());
    CHECK(run.defines.at(0).value == "a: b # c");
    CHECK(run.tiling.at("list").items.at(1).integer() == 32);
}

TEST_CASE("an override that could have no effect is refused", "[config]") {
    const test::RunFolder folder;
    CHECK(folder.refusal("params: {SIZE: 8}", {{"params.SIEZ", "1"}}).hint == "did you mean 'SIZE'?");
    CHECK(folder.refusal("", {{"blockdim", "1"}}).hint == "did you mean 'block_dim'?");
    CHECK_THAT(folder.refusal("seed: 1", {{"seed.x", "1"}}).message, ContainsSubstring("command line"));
    CHECK_THAT(folder.refusal("params: {S: [1]}", {{"params.S.1", "1"}}).message, ContainsSubstring("no element"));
    CHECK_THAT(test::error_from([] { parse_override("seed"); }).message, ContainsSubstring("KEY=VALUE"));
}

TEST_CASE("a run written back out is the same run from another folder", "[config]") {
    const test::Scratch folder;
    folder.write("a $b, 中/k.cpp", "");
    folder.write("a $b, 中/chip.yaml", "extends: 910B3\nname: mine");
    const auto file = folder.write("a $b, 中/run.yaml", R"(kernel: k.cpp
chip: chip.yaml
params: {N: 8}
attrs: {a: "1", b: "null"}
tensors:
  x: {dtype: half, shape: [$N], file: data/x$N.bin}
  z: {dtype: half, shape: [$N], formula: "x > 0 ? max(x, 1) : 0"}
)");
    const RunSpec first = load_run_file(file, {{"params.N", "16"}, {"chip.vector.binary.0", "99"}});
    const auto copy = folder.write("elsewhere/best.yaml", format_run_file(first));
    const RunSpec second = load_run_file(copy);
    CHECK(second.kernel == first.kernel);
    CHECK(second.tensors[0].tensors[0].file == first.kernel.parent_path() / "data/x16.bin");
    CHECK(second.tensors[1].tensors[0].formula == "x > 0 ? max(x, 1) : 0");
    CHECK((second.attrs.at("a").quoted && second.attrs.at("b").text == "null"));
    CHECK(load_chip(second).name == "mine");
    CHECK(load_chip(second).vector_costs.at("binary").fixed == Cycles(99));
    CHECK(load_run_file(copy, {{"params.N", "4"}}).tensors[0].tensors[0].file.filename() == "x4.bin");
}

TEST_CASE("aliases and merge keys share settings between tensors", "[config]") {
    const RunSpec run = test::RunFolder().load(
        "tensors:\n  x: &t {dtype: half, shape: [4], init: ones}\n  y: *t\n  z: {<<: *t, dtype: float}");
    CHECK(run.tensors[1].tensors[0].size() == Bytes(8));
    CHECK(run.tensors[2].tensors[0].size() == Bytes(16));
}

TEST_CASE("a run file from a Windows editor reads as a clean one", "[config]") {
    const test::Scratch folder;
    const auto kernel = folder.write("中 文/k.cpp", "");
    std::string utf16 = "\xFF\xFE";
    for (const char16_t unit : std::u16string(u"kernel: 中 文\\k.cpp\r\nseed: 5\r\n"))
        utf16 += {static_cast<char>(unit & 0xff), static_cast<char>(unit >> 8)};
    for (const std::string& bytes :
         {utf16, utf16.substr(2), std::string("\xEF\xBB\xBFkernel: 中 文/k.cpp\r\nseed:\xC2\xA0 5\r\n\x1A"),
          std::string("kernel: 中 文/k.cpp # \xD7\xA2\xCA\xCD\rseed: 5\r"),
          std::string("---\nkernel: 中 文/k.cpp\nseed: 5\n---\n")}) {
        const RunSpec run = load_run_file(folder.write("run.yaml", bytes));
        CHECK(run.kernel == canonical(kernel));
        CHECK(run.seed == 5);
        CHECK(run.where("seed").line == (bytes[0] == '-' ? 3 : 2));
    }
}

}  // namespace
}  // namespace ascsim
