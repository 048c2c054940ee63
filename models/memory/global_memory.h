// Global memory: its contents, L2, and the bandwidths of L2 and HBM that all cores share. docs/timing.md has the model.
#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <array>

#include "models/isa/machine.h"
#include "models/memory/address_space.h"
#include "models/memory/channel.h"
#include "models/memory/l2_cache.h"

namespace ascsim {

struct Transfer;

class GlobalMemory final : public sc_core::sc_module {
public:
    tlm_utils::multi_passthrough_target_socket<GlobalMemory> socket{"socket"};

    GlobalMemory(const sc_core::sc_module_name& name, const Machine& machine);

    AddressSpace& contents() { return contents_; }
    L2Cache& l2() { return l2_; }

private:
    /// What a transfer asks of HBM.
    struct Traffic {
        Bytes direct;
        std::int64_t write_backs = 0;
    };
    /// The latest reads that started at one address.
    struct Readers {
        Address address;
        CoreId last_core{};
        std::int64_t others = 0;
        Cycles until;
    };

    /// Adds to `delay` the time until the shared bandwidths have served the transfer.
    void transport(int port, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    Cycles serve_read(Transfer& transfer);
    Cycles serve_write(Transfer& transfer);
    std::int64_t write_back_work(const Traffic& traffic) const;
    void read_burst(Range burst, Transfer& transfer, Traffic& traffic);
    void write_burst(Range burst, Transfer& transfer, Traffic& traffic);
    Readers& join_readers(const Transfer& transfer);
    Cycles miss_latency() const;

    const Machine& machine_;
    const GlobalMemorySpec& spec_;
    AddressSpace contents_;
    int granule_bits_;
    L2Cache l2_;
    Channel read_channel_;
    Channel write_channel_;
    Channel hbm_channel_;
    std::array<Readers, 509> readers_{};
};

}  // namespace ascsim
