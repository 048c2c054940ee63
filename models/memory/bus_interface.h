// The chip's way to global memory. All its units share one TLM-2.0 socket, which follows the base protocol.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include <cstddef>
#include <span>

#include "models/isa/machine.h"
#include "models/memory/direct_access.h"

namespace ascsim {

class MemoryIf : public virtual sc_core::sc_interface {
public:
    /// Null unless the memory has granted direct access, which it does when the simulation starts or never.
    virtual DirectMemory* direct() const = 0;

    /// One blocking transaction, so only a thread may call it. `delay` is TLM's timing annotation. Throws Fault for an
    /// error response.
    virtual void transport(tlm::tlm_command command, Address address, std::span<std::byte> bytes,
                           sc_core::sc_time& delay) = 0;
    /// The base protocol has no atomic write, so a unit holds this from its read to its write.
    virtual sc_core::sc_mutex_if& atomic_lock() = 0;
};

class BusInterface final : public sc_core::sc_module, public MemoryIf {
public:
    tlm_utils::simple_initiator_socket<BusInterface> socket{"socket"};

    BusInterface(const sc_core::sc_module_name& name, const Machine& machine);

    DirectMemory* direct() const override { return direct_; }
    void transport(tlm::tlm_command command, Address address, std::span<std::byte> bytes,
                   sc_core::sc_time& delay) override;
    sc_core::sc_mutex_if& atomic_lock() override { return atomic_lock_; }

private:
    void start_of_simulation() override;
    void invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 last);

    const Machine& machine_;
    DirectMemory* direct_ = nullptr;
    sc_core::sc_mutex atomic_lock_{"atomic_lock"};
};

}  // namespace ascsim
