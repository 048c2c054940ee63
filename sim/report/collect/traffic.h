// The bytes that an instruction carries from one memory to another.
#pragma once

#include "models/isa/instruction.h"

namespace ascsim {

struct Traffic {
    Bytes gm_read;
    Bytes gm_written;
    Bytes local_written;

    /// Padding that a load adds is not moved, so GM's side counts where there is one.
    Bytes moved() const { return gm_read + gm_written > Bytes(0) ? gm_read + gm_written : local_written; }
};

inline Traffic traffic_of(const Instruction& instruction) {
    Traffic traffic;
    for (const Access& access : instruction.footprint) {
        const Bytes written = access.writes() ? access.bytes() : Bytes(0);
        if (access.space == Space::Gm) {
            traffic.gm_written += written;
            traffic.gm_read += access.bytes() - written;
        } else {
            traffic.local_written += written;
        }
    }
    return traffic;
}

}  // namespace ascsim
