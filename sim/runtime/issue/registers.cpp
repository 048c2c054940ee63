#include "sim/runtime/issue/registers.h"

namespace ascsim {
namespace {

std::uint64_t lowest_bits(std::uint64_t count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

}  // namespace

void Registers::fill_mask() {
    (*this)[Name::MaskIsCounter] = 0;
    (*this)[Name::MaskLow] = ~0ULL;
    (*this)[Name::MaskHigh] = ~0ULL;
}

void Registers::reset_modes() {
    fill_mask();
    (*this)[Name::AtomicMode] = 0;
}

Lanes Registers::take_lanes(const ascsim_abi::Call& call) {
    using ascsim_abi::MaskForm;
    const bool counter = (*this)[Name::MaskIsCounter] != 0;
    std::uint64_t& low = (*this)[Name::MaskLow];
    std::uint64_t& high = (*this)[Name::MaskHigh];
    switch (call.form) {
        case MaskForm::None: return {};
        case MaskForm::Count:
            if (!counts_leave_mask) fill_mask();
            return {.counted = true, .count = static_cast<std::int64_t>(call.mask[0])};
        case MaskForm::Continuous:
            low = counter ? call.mask[0] : lowest_bits(call.mask[0]);
            high = counter || call.mask[0] <= 64 ? 0 : lowest_bits(call.mask[0] - 64);
            break;
        case MaskForm::Bits:
            low = call.mask[0];
            high = call.mask[1];
            break;
        case MaskForm::Register: break;
    }
    if (counter) return {.counted = true, .count = static_cast<std::int64_t>(low)};
    return {.mask = {low, high}};
}

Modes Registers::modes() const {
    return {static_cast<AtomicMode>((*this)[Name::AtomicMode]), static_cast<DType>((*this)[Name::AtomicType]),
            (*this)[Name::Control]};
}

}  // namespace ascsim
