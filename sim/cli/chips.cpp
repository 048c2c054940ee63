// ascsim chips: lists the built-in chips, or prints one as a chip file.
#include <fmt/core.h>

#include "sim/cli/shared_options.h"
#include "sim/config/chip_file.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

std::string table_of_chips() {
    std::vector<std::vector<std::string>> rows{{"chip", "vector", "cube", "MHz", "UB KiB", "timing", "description"}};
    for (const std::string& name : list_chips()) {
        const ChipSpec chip = load_chip(name);
        const CoreSpec& vector = chip.core(CoreKind::Vector);
        rows.push_back({chip.name, std::to_string(vector.count),
                        chip.coupled() ? "coupled" : std::to_string(chip.core(CoreKind::Cube).count),
                        std::to_string(chip.clock_mhz),
                        std::to_string(vector.capacity[index_of(Space::Ub)].value / 1024),
                        chip.calibrated ? "calibrated" : "uncalibrated", chip.description});
    }
    return table(rows, "lrrrrll", "");
}

Status execute_chips(const Arguments& arguments) {
    print_result(arguments.operands.empty() ? table_of_chips()
                                            : format_chip_file(arguments.operands.front(), overrides_of(arguments)));
    return Status::Ok;
}

}  // namespace

Subcommand chips_command() {
    return {.name = "chips",
            .usage = {"[NAME_OR_FILE]"},
            .summary = "List the chips, or print one as a chip file",
            .max_operands = 1,
            .options = {{"set", "chip.KEY=VALUE", "Change a key of the chip that is printed"}},
            .run = execute_chips};
}

}  // namespace ascsim
