// ascsim instructions: prints the instruction set as Markdown tables, for tools/api-doc. The help does not list it.
#include <fmt/core.h>

#include "models/ops/acceptance.h"
#include "models/ops/catalogue.h"
#include "sim/base/text.h"
#include "sim/cli/command.h"
#include "sim/config/chip_file.h"

namespace ascsim {
namespace {

std::string types_text(const Operation& operation, const ChipSpec& chip) {
    const DTypeSet* own = generation_of(chip).types.sources(operation.opcode);
    if (own != nullptr) return own->empty() ? "-" : names_in(*own);
    return operation.types.empty() ? "any" : names_in(operation.types);
}

std::string cast_modes_text(DType from, DType to, const ChipSpec& chip) {
    const CastModes legal = generation_of(chip).types.cast_modes(from, to);
    std::vector<std::string> modes;
    for (std::size_t mode = 0; mode < kRoundModeNames.size(); ++mode) {
        if (!legal.contains(static_cast<CastParameters::Mode>(mode))) continue;
        modes.emplace_back(kRoundModeNames[mode].substr(std::string_view("CAST_").size()));
    }
    return modes.empty() ? "-" : join(modes, ", ");
}

/// The columns of Atlas A2 and 310B.
std::string both_chips(const std::string& a2, const std::string& small) {
    return fmt::format("{} | {} |\n", a2, small == a2 && a2 != "-" ? "the same" : small);
}

Status execute_instructions(const Arguments& /*arguments*/) {
    const ChipSpec a2 = load_chip("910B1");
    const ChipSpec small = load_chip("310B1");
    std::string text = "| Instruction | Pipe | Cost row | Atlas A2 | 310B |\n|---|---|---|---|---|\n";
    for (const Operation* row : all_operations()) {
        // The others choose their pipe and judge their types by their operands' memories.
        if (row->pipe != Pipe::Vector && row->types.empty()) continue;
        text += fmt::format("| {} | {} | {} | ", name_of(row->opcode), name_of(row->pipe), row->cost);
        text += both_chips(types_text(*row, a2), types_text(*row, small));
    }
    text += "\n| Cast from | to | Modes on Atlas A2 | On 310B |\n|---|---|---|---|\n";
    for (std::size_t pair = 0; pair < kDTypeCount * kDTypeCount; ++pair) {
        const auto from = static_cast<DType>(pair / kDTypeCount);
        const auto to = static_cast<DType>(pair % kDTypeCount);
        const std::string modes = both_chips(cast_modes_text(from, to, a2), cast_modes_text(from, to, small));
        if (modes != both_chips("-", "-")) text += fmt::format("| {} | {} | {}", name_of(from), name_of(to), modes);
    }
    print_result(text);
    return Status::Ok;
}

}  // namespace

Subcommand instructions_command() { return {.name = "instructions", .usage = {""}, .run = execute_instructions}; }

}  // namespace ascsim
