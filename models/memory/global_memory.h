// Global memory as a TLM-2.0 target: its contents, L2, and the bandwidths of L2 and HBM that all cores share.
// docs/timing.md has the model.
#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <array>
#include <unordered_map>

#include "models/isa/chip_spec.h"
#include "models/memory/address_space.h"
#include "models/memory/channel.h"
#include "models/memory/direct_access.h"
#include "models/memory/granule_turns.h"
#include "models/memory/l2_cache.h"

namespace ascsim {

class GlobalMemory final : public sc_core::sc_module, private DirectMemory {
public:
    /// Any number of initiators can reach the allocations, by blocking or debug transport. A chip gets direct access.
    tlm_utils::multi_passthrough_target_socket<GlobalMemory> socket{"socket"};

    /// Without `values` it has no bytes, and only times the copies of a chip that has no values either.
    GlobalMemory(const sc_core::sc_module_name& name, const ChipSpec& chip, bool values = true);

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

    void b_transport(int port, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay);
    unsigned transport_dbg(int port, tlm::tlm_generic_payload& payload);
    bool get_direct_mem_ptr(int port, tlm::tlm_generic_payload& payload, tlm::tlm_dmi& region);
    tlm::tlm_response_status move_bytes(tlm::tlm_generic_payload& payload);

    Storage& storage() override { return contents_.storage(); }
    bool holds(Range range) const override;
    Cycles serve(Transfer& transfer, Cycles now) override;
    void look_up_lines(std::span<const std::int64_t> lines, Bytes size, bool writes, LineTraffic& traffic) override;
    Cycles serve_lines(const LineTraffic& traffic, Bytes size, Cycles now) override;
    Cycles serve_atomics(Address line, Cycles for_line, Cycles for_l2_line, Cycles now) override;
    Cycles serve_read(Transfer& transfer);
    Cycles serve_write(Transfer& transfer);
    std::int64_t write_back_work(const Traffic& traffic) const;
    void read_burst(Range burst, Transfer& transfer, Traffic& traffic);
    void write_burst(Range burst, Transfer& transfer, Traffic& traffic);
    Readers& join_readers(const Transfer& transfer);
    void add_miss_latency(Transfer& transfer) const;
    Cycles wait_for_turn(const Transfer& transfer);

    const GlobalMemorySpec spec_;
    const sc_core::sc_time period_;
    const bool values_;
    /// The cycle of the latest transfer.
    Cycles now_;
    AddressSpace contents_;
    int granule_bits_;
    L2Cache l2_;
    /// L2's look-ups for reads, the way back to the cores, and L2's writes.
    Channel request_channel_;
    Channel read_channel_;
    Channel write_channel_;
    MeteredChannel hbm_channel_;
    /// When the last read that bypasses L2 has been served.
    Cycles bypassed_until_;
    GranuleTurns turns_;
    /// Until when the atomics of threads hold each line, by its address, and each line of L2, by its number.
    std::unordered_map<std::int64_t, Cycles> held_lines_;
    std::unordered_map<std::int64_t, Cycles> held_l2_lines_;
    Cycles all_held_until_;
    std::array<Readers, 509> readers_{};
};

}  // namespace ascsim
