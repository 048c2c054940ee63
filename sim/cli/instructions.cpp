// ascsim instructions: prints the instruction set as Markdown tables, for tools/api-doc. The help does not list it.
#include <fmt/core.h>

#include "models/ops/acceptance.h"
#include "models/ops/catalogue.h"
#include "sim/base/text.h"
#include "sim/cli/command.h"

namespace ascsim {
namespace {

std::string types_text(const Operation& operation, const Generation& chip) {
    const DTypeSet* own = chip.types.sources(operation.opcode);
    if (own != nullptr) return own->empty() ? "-" : names_in(*own);
    return operation.types.empty() ? "any" : names_in(operation.types);
}

std::string cast_modes_text(DType from, DType to, const Generation& chip) {
    const CastModes legal = chip.types.cast_modes(from, to);
    std::vector<std::string> modes;
    for (std::size_t mode = 0; mode < kRoundModeNames.size(); ++mode) {
        if (!legal.contains(static_cast<CastParameters::Mode>(mode))) continue;
        modes.emplace_back(kRoundModeNames[mode].substr(std::string_view("CAST_").size()));
    }
    return modes.empty() ? "-" : join(modes, ", ");
}

/// A column for each generation. `cell` gives its text.
template <typename Cell>
std::string columns(const Cell& cell) {
    const std::string first = cell(generations().front());
    std::string text;
    for (const Generation& each : generations())
        text += fmt::format(" {} |", !text.empty() && cell(each) == first && first != "-" ? "the same" : cell(each));
    return text + "\n";
}

std::string heading(const std::vector<std::string>& titles) {
    std::string line;
    for (std::size_t column = 0; column < titles.size() + generations().size(); ++column) line += "|---";
    return fmt::format("| {} |{}{}|\n", join(titles, " | "),
                       columns([](const Generation& chip) -> std::string { return chip.names.product; }), line);
}

Status execute_instructions(const Arguments& /*arguments*/) {
    std::string text = heading({"Instruction", "Pipe", "Cost row"});
    for (const Operation* row : all_operations()) {
        // The others choose their pipe and judge their types by their operands' memories.
        if (row->opcode == Opcode::VectorFunction) continue;
        if ((row->pipe != Pipe::Vector && row->types.empty()) || row->has(Trait::HasBody)) continue;
        text += fmt::format("| {} | {} | {} |", name_of(row->opcode), name_of(row->pipe), row->cost);
        text += columns([&](const Generation& chip) { return types_text(*row, chip); });
    }
    text += "\n" + heading({"Cast from", "to"});
    for (std::size_t pair = 0; pair < kDTypeCount * kDTypeCount; ++pair) {
        const auto from = static_cast<DType>(pair / kDTypeCount);
        const auto to = static_cast<DType>(pair % kDTypeCount);
        const std::string modes = columns([&](const Generation& chip) { return cast_modes_text(from, to, chip); });
        if (modes.find_first_not_of(" -|\n") != std::string::npos)
            text += fmt::format("| {} | {} |{}", name_of(from), name_of(to), modes);
    }
    print_result(text);
    return Status::Ok;
}

}  // namespace

Subcommand instructions_command() { return {.name = "instructions", .usage = {""}, .run = execute_instructions}; }

}  // namespace ascsim
