#include "sim/init/draft.h"

#include <fmt/core.h>

#include "sim/base/text.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

std::string draft_lines(const std::vector<DraftValue>& values, std::string_view indent) {
    std::string text;
    for (const DraftValue& each : values) {
        const std::string line = fmt::format("{}{} {}", indent, each.name.empty() ? "-" : each.name + ":", each.value);
        text += each.comment.empty() ? line + "\n" : fmt::format("{:<39}  # {}\n", line, each.comment);
    }
    return text;
}

std::string draft_section(std::string_view key, std::string_view comment, const std::vector<DraftValue>& values) {
    return values.empty() ? "" : fmt::format("\n# {}\n{}:\n{}", comment, key, draft_lines(values, "  "));
}

}  // namespace

std::string format_draft(const RunFileDraft& draft) {
    std::string text;
    for (const std::string& remark : draft.remarks)
        text += fmt::format("# {}\n", remark.substr(0, remark.find_first_of("\r\n")));
    text += "# Check the shapes and values, then pass this file to `ascsim run`.\nversion: 1\n";
    text += draft_lines(draft.settings, "");
    if (draft.guessed)
        text += draft_lines({{"guessed", "true", "remove this line after you have checked the shapes and values"}}, "");
    if (draft.has_length)
        text +=
            draft_lines({{"params", fmt::format("{{N: {}}}", kDraftLength), "for use below, as $N or $(N / 8)"}}, "");
    text += draft_section("defines", "Macros for the compiler.", draft.defines);
    text += draft_section("tiling", "The fields of the tiling data.", draft.tiling);
    text += draft_section("args", "The entry's by-value parameters.", draft.args);
    text += draft_section("attrs", "The operator's attributes.", draft.attrs);
    return text +
           draft_section("tensors",
                         "An input takes `init` (random, zeros, ones, arange, a number) or `file: x.npy`.\n"
                         "# Check an output with `formula: x + y` or `expect: golden.bin`; keep it with `save: z.npy`.",
                         draft.tensors);
}

std::string yaml_scalar(const std::string& text) {
    return std::string(trim(format_yaml({.kind = Value::Kind::Scalar, .text = text})));
}

}  // namespace ascsim
