#include "sim/run/starter.h"

#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/config/run_spec.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

std::string starter_lines(const std::vector<StarterValue>& values, std::string_view indent) {
    std::string text;
    for (const StarterValue& each : values) {
        const std::string line = fmt::format("{}{}: {}", indent, each.name, each.value);
        text += each.comment.empty() ? line + "\n" : fmt::format("{:<39}  # {}\n", line, each.comment);
    }
    return text;
}

std::string starter_section(std::string_view key, std::string_view comment, const std::vector<StarterValue>& values) {
    return values.empty() ? "" : fmt::format("\n# {}\n{}:\n{}", comment, key, starter_lines(values, "  "));
}

StarterValue tensor_line(const StarterTensor& tensor) {
    const std::string contents = !tensor.output || tensor.in_place ? ", init: random" : "";
    const std::string map = fmt::format("{{dtype: {}, shape: {}{}{}}}", run_file_name(tensor.dtype), tensor.shape,
                                        contents, tensor.output ? ", output: true" : "");
    std::vector<std::string> comments;
    if (tensor.optional) comments.emplace_back("optional: write null to leave it out");
    if (!tensor.comment.empty()) comments.push_back(tensor.comment);
    return {tensor.name, tensor.is_list ? fmt::format("[{0}, {0}]", map) : map, join(comments, "; ")};
}

}  // namespace

std::string format_starter(const Starter& starter) {
    std::string text;
    for (const std::string& remark : starter.remarks) text += fmt::format("# {}\n", remark);
    text += "# The shapes and values are guesses: check them, then pass this file to `ascsim run`.\nversion: 1\n";
    text += starter_lines(starter.settings, "");
    text += starter_lines({{"params", "{N: 16384}", "for use below, as $N or $(N / 8)"}}, "");
    text += starter_section("defines", "Macros for the compiler.", starter.defines);
    text += starter_section("tiling", "The fields of the tiling data.", starter.tiling);
    text += starter_section("args", "The entry's by-value parameters.", starter.args);
    text += starter_section("attrs", "The operator's attributes.", starter.attrs);

    std::vector<StarterValue> tensors;
    tensors.reserve(starter.tensors.size());
    for (const StarterTensor& tensor : starter.tensors) tensors.push_back(tensor_line(tensor));
    return text + starter_section(
                      "tensors",
                      "An input takes `init` (random, zeros, ones, arange, a number) or `file: x.npy`.\n"
                      "# Check an output with `formula: x + y` or `expect: golden.bin`; keep it with `save: z.npy`.",
                      tensors);
}

std::string yaml_scalar(const std::string& text) {
    return std::string(trim(format_yaml({.kind = Value::Kind::Scalar, .text = text})));
}

}  // namespace ascsim
