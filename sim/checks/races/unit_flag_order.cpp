#include "sim/checks/races/unit_flag_order.h"

#include <algorithm>

#include "models/ops/cube/flagged_fractals.h"

namespace ascsim {

void UnitFlagOrder::dispatched(const Command& command, Clock& clock) {
    const Instruction& instruction = *command.instruction;
    std::vector<std::size_t> fractals;
    for_each_flagged_fractal(instruction, [&](std::size_t each) { fractals.push_back(each); });
    if (fractals.empty()) return;
    std::ranges::sort(fractals);
    const auto is_touched = [&](std::size_t each) { return std::ranges::binary_search(fractals, each); };

    if (command.pipe == Pipe::Cube) {
        // SetFixPipeConfig can empty fractals that nothing has read.
        std::erase_if(products_, [&](const Product& old) { return std::ranges::any_of(old.fractals, is_touched); });
        if (instruction.unit_flag == UnitFlag::Flip) products_.push_back({clock, stamp_of(command), fractals});
        return;
    }

    bool first = true;
    for (Product& product : products_) {
        if (std::erase_if(product.fractals, is_touched) == 0) continue;
        if (first) clock.merge(product.at_start);
        first = false;
        after_fixpipes_.merge(product.at_start);
        Stamp& cube = after_fixpipes_.complete[index_of(Pipe::Cube)];
        if (product.fractals.empty()) cube = std::max(cube, product.stamp);
    }
    std::erase_if(products_, [](const Product& product) { return product.fractals.empty(); });
}

}  // namespace ascsim
