// Keep data that is read only once out of L2, where it would push out results and data that is read again.
#include <fmt/core.h>

#include <algorithm>

#include "sim/advice/rules/rules.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

bool streams_through_l2(const TensorUse& tensor) {
    // Neighbouring tiles may overlap a little.
    const bool read_once = tensor.read > Bytes(0) && tensor.read * 10 <= tensor.touched.size() * 11;
    return read_once && tensor.written == Bytes(0) && !tensor.bypasses_l2 && tensor.misses * 2 > tensor.requests;
}

}  // namespace

std::optional<Proposal> advise_bypass_l2(Evidence& launch) {
    const Bytes footprint = launch.totals.footprint();
    if (footprint <= launch.chip.memory.l2_capacity) return std::nullopt;
    std::vector<Address> streams;
    std::vector<std::string> names;
    std::vector<SiteId> sites;
    for (const TensorUse& tensor : launch.totals.tensors) {
        // A small tensor pushes nothing out.
        constexpr std::int64_t kSmallPart = 100;
        if (!streams_through_l2(tensor) || tensor.read * kSmallPart < footprint) continue;
        streams.push_back(tensor.allocation.begin);
        names.push_back(tensor.name);
        sites.push_back(tensor.first_load);
    }
    if (streams.empty()) return std::nullopt;

    Record changed = launch.record;
    for (Instruction& shape : changed.shapes) {
        for (Operand& operand : shape.operands) {
            if (operand.space == Space::Gm && std::ranges::find(streams, operand.bounds.begin) != streams.end())
                operand.cache = CachePolicy::Bypass;
        }
    }
    return Proposal{
        fmt::format("The launch accesses {} of GM, and L2 holds {}. Data that is read only once evicts the rest, so "
                    "call SetL2CacheHint(CacheMode::CACHE_MODE_DISABLE) on the GlobalTensor of {}.",
                    size_text(footprint), size_text(launch.chip.memory.l2_capacity), join(names, " and ")),
        launch.gain_of(changed, Scope::Launch), launch.by_weight(sites)};
}

}  // namespace ascsim
