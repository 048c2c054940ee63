// What an engine tells global memory about a copy, beyond TLM's command, address and length. The payload carries no
// data: memory answers only how long the copy takes, and the bytes move when the instruction completes.
#pragma once

#include <tlm>

#include "models/isa/instruction.h"

namespace ascsim {

struct Transfer final : tlm::tlm_extension<Transfer> {
    CoreId core{};
    Access access;
    CachePolicy cache = CachePolicy::Normal;

    tlm::tlm_extension_base* clone() const override { return new Transfer(*this); }
    void copy_from(const tlm::tlm_extension_base& other) override { *this = static_cast<const Transfer&>(other); }
};

}  // namespace ascsim
