#include "sim/init/operator_draft.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/base/text.h"
#include "sim/config/chip_file.h"
#include "sim/host/operator/build_files/build_settings.h"
#include "sim/host/operator/operator_project.h"
#include "sim/host/platform.h"

namespace ascsim {
namespace {

constexpr std::size_t kRemarkedCombinations = 8;

DraftTensor operator_tensor(const TensorOutline& tensor) {
    DraftTensor line{tensor.name, tensor.dtype, tensor.output, tensor.optional, tensor.list};
    line.in_place = tensor.input && tensor.output;
    if (tensor.scalar) line.shape = "[1]";
    if (tensor.read_by_host) line.comment = "the tiling function reads its values";
    if (line.in_place) line.comment = "changed in place";
    return line;
}

}  // namespace

RunFileDraft draft_for_operator(const std::filesystem::path& folder, const BuildOptions& build,
                                const std::string& entry, const ChipSpec& chip) {
    const OperatorOutline op = outline_operator(folder, entry, chip, build);
    RunFileDraft draft;
    draft.remarks.push_back(
        fmt::format("The operator {}. Its tiling function chooses the blocks, the tiling data and "
                    "the workspace. Its dtypes:",
                    op.type));
    for (std::size_t i = 0; i < std::min(op.combinations.size(), kRemarkedCombinations); ++i) {
        draft.remarks.push_back("  " + op.combinations[i]);
    }
    if (op.combinations.size() > kRemarkedCombinations) {
        draft.remarks.push_back(fmt::format("  and {} more", op.combinations.size() - kRemarkedCombinations));
    }
    if (!op.socs.empty()) draft.remarks.push_back(fmt::format("It is declared for {}.", join(op.socs)));
    if (std::ranges::count(op.socs, soc_of(chip)) == 0 && std::ranges::count(op.socs, "ascend310b") != 0) {
        draft.chip = "310B1";
    }
    // A remark and no key, so that the run file follows the build files when they or the chip change.
    const std::string soc = soc_of(draft.chip.empty() ? chip : load_chip(draft.chip));
    if (const auto place = read_build_settings(folder, op.type, soc).auto_sync_off) {
        draft.remarks.push_back(auto_sync_off_text(*place, folder));
        draft.remarks.emplace_back("So it runs as with `auto_sync: false`, unless this file sets that key.");
    }
    if (op.project_types.size() > 1) {
        draft.settings.push_back({"entry", op.type, "one of " + join(op.project_types)});
    } else if (!entry.empty()) {
        draft.settings.push_back({"entry", yaml_scalar(entry)});
    }
    for (const TensorOutline& tensor : op.tensors) draft.tensors.push_back(operator_tensor(tensor));
    for (const AttributeOutline& each : op.attributes) {
        draft.attrs.push_back({each.name, each.value, each.type + (each.has_default ? "; this is its default" : "")});
    }
    return draft;
}

}  // namespace ascsim
