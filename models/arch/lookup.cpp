#include "models/arch/lookup.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "models/arch/generations.h"

namespace ascsim {
namespace {

constexpr auto kGenerations = [] {
    std::array<Generation, std::size(kGenerationTables)> all{};
    std::ranges::transform(kGenerationTables, all.begin(), [](auto table) { return table(); });
    return all;
}();

}  // namespace

std::span<const Generation> generations() { return kGenerations; }

const Generation* find_generation(int npu_arch) {
    const auto* found =
        std::ranges::find(kGenerations, npu_arch, [](const Generation& each) { return each.names.npu_arch; });
    return found == kGenerations.end() ? nullptr : found;
}

const Generation& generation_of(const ChipSpec& chip) {
    const Generation* found = find_generation(chip.npu_arch);
    if (found == nullptr) throw std::invalid_argument(unknown_generation_message(chip.npu_arch));
    return *found;
}

std::string unknown_generation_message(int npu_arch) {
    std::string known;
    for (const Generation& each : kGenerations)
        known += fmt::format("{}{} ({})", known.empty() ? "" : ", ", each.names.npu_arch, each.names.product);
    return fmt::format("ascsim does not simulate the generation {}; the supported generations are {}", npu_arch, known);
}

}  // namespace ascsim
