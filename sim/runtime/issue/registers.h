// The scalar unit's registers as one block sees them, and the state that an instruction takes from them at issue.
#pragma once

#include <array>
#include <cstdint>

#include "models/isa/instruction.h"
#include "sim/include/ascsim/abi.h"

namespace ascsim {

class Registers {
public:
    using Name = ascsim_abi::Register;

    std::uint64_t& operator[](Name name) { return values_[index_of(name)]; }
    std::uint64_t operator[](Name name) const { return values_[index_of(name)]; }

    /// Turns atomics off, and selects a full mask in normal mode.
    void reset_modes();
    /// The lanes of a call, which may leave its mask in the register.
    Lanes take_lanes(const ascsim_abi::Call& call);
    Modes modes() const;

    /// Whether the count form of a call leaves the mask register as it was.
    bool counts_leave_mask = false;
    /// The calls that last set the atomic mode and the mask's mode.
    SiteId atomic_mode_site = SiteId::None;
    SiteId mask_mode_site = SiteId::None;
    /// The same for the loop mode of stores, and of loads.
    std::array<SiteId, 2> loop_mode_sites{};

private:
    void fill_mask();

    std::array<std::uint64_t, index_of(Name::SystemCycle) + 1> values_{};
};

}  // namespace ascsim
