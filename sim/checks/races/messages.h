// SSBuffer is there for messages between the scalar units of a group, so accesses to it do not race. A load instead
// orders its core after the store whose value it finds.
#pragma once

#include <map>
#include <utility>

#include "models/isa/chip_spec.h"
#include "sim/checks/races/ordering.h"

namespace ascsim {

class ScalarMessages {
public:
    ScalarMessages(const ChipSpec& chip, Ordering& ordering) : chip_(chip), ordering_(ordering) {}

    void launch_started() { stores_.clear(); }

    void accessed(const ScalarAccess& access) {
        for (Address byte = access.range.begin; byte < access.range.end; byte = byte + Bytes(1)) {
            const std::pair place{chip_.group_of(access.core), byte};
            if (access.mode != AccessMode::Read) {
                stores_[place] = {access.core, ordering_.clock(access.core, Pipe::Scalar)};
            } else if (const auto found = stores_.find(place);
                       found != stores_.end() && found->second.first != access.core) {
                ordering_.acquire(access.core, found->second.first, found->second.second);
            }
        }
        if (access.mode != AccessMode::Read) ordering_.tick(access.core);
    }

private:
    const ChipSpec& chip_;
    Ordering& ordering_;
    /// By group and byte: who stored it last, and what that core knew.
    std::map<std::pair<int, Address>, std::pair<CoreId, Clock>> stores_;
};

}  // namespace ascsim
