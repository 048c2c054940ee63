#include "sim/runtime/abi/other_cores.h"

#include <fmt/core.h>

#include "models/isa/rule_text.h"
#include "models/ops/copy/copy_rules.h"

namespace ascsim {

Space destination_space(const ascsim_abi::Call& call, const Issuer& issuer) {
    constexpr std::uint8_t kTscmPosition = 13;
    const ascsim_abi::Tensor& dst = *call.operands[0].tensor;
    const Space from = call.operands[1].tensor == nullptr ? Space::None : call.operands[1].tensor->space;
    if (dst.space == Space::Ub && (from == Space::L1 || from == Space::L0C)) return Space::FirstUb;
    if (dst.space != Space::L1) return dst.space;
    // On the chip, a vector core has the Matmul object's server make its copies from GM to TSCM.
    const bool served = from == Space::Gm && dst.position == kTscmPosition && issuer.state().type.mixed() &&
                        issuer.core_kind() == CoreKind::Vector;
    return from == Space::Ub || served ? Space::CubeL1 : Space::L1;
}

void require_other_cores(const Instruction& instruction, const Issuer& issuer) {
    const auto& type = issuer.state().type;
    for (const Access& access : instruction.footprint) {
        if (!is_borrowed(access.space) || (type.mixed() && (access.space != Space::SecondUb || type.vector_cores > 1)))
            continue;
        throw breach_of(rules::kCopyToAbsentCore, instruction.name,
                        fmt::format("it writes the {}", name_of(access.space)));
    }
}

}  // namespace ascsim
