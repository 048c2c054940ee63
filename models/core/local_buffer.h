// One of a core's own memories: the Unified Buffer, L1, or a buffer of the cube.
#pragma once

#include <systemc>

#include <optional>

#include "models/isa/pipe.h"
#include "models/storage/storage.h"

namespace ascsim {

class LocalBuffer final : public sc_core::sc_module {
public:
    LocalBuffer(const sc_core::sc_module_name& name, CoreId core, Space space, Bytes capacity, bool track_junk)
        : sc_module(name), core_(core), space_(space), capacity_(capacity), track_junk_(track_junk) {}

    /// Its bytes, which are mapped on first use: most cores of most runs never start.
    Storage& storage() {
        if (!storage_) storage_.emplace(capacity_, track_junk_, preferred_host_address());
        return *storage_;
    }

private:
    /// Kernels cut a UB pointer down to 32 bits to get an offset, which works if UB starts at a multiple of 2^32.
    std::uintptr_t preferred_host_address() const {
        constexpr std::uintptr_t kFirst = 0x2000'0000'0000;
        return space_ == Space::Ub ? kFirst + (index_of(core_) << 32) : 0;
    }

    CoreId core_;
    Space space_;
    Bytes capacity_;
    bool track_junk_;
    std::optional<Storage> storage_;
};

}  // namespace ascsim
