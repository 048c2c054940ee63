// Global memory: its contents, and the bandwidth that all cores share.
#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include "models/isa/machine.h"
#include "models/memory/address_space.h"

namespace ascsim {

class GlobalMemory final : public sc_core::sc_module {
public:
    tlm_utils::multi_passthrough_target_socket<GlobalMemory> socket{"socket"};

    GlobalMemory(const sc_core::sc_module_name& name, const Machine& machine, bool track_junk);

    AddressSpace& contents() { return contents_; }

private:
    /// Adds to `delay` the time until the transfer's last byte is served. Transfers are served in order of arrival.
    void transport(int port, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);

    const Machine& machine_;
    AddressSpace contents_;
    /// In 1/Rate::kScale of a cycle.
    std::int64_t busy_until_ = 0;
};

}  // namespace ascsim
