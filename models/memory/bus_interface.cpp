#include "models/memory/bus_interface.h"

#include <fmt/core.h>

#include "models/isa/fault.h"

namespace ascsim {

BusInterface::BusInterface(const sc_core::sc_module_name& name, const Machine& machine)
    : sc_module(name), machine_(machine) {
    socket.register_invalidate_direct_mem_ptr(this, &BusInterface::invalidate_direct_mem_ptr);
}

void BusInterface::start_of_simulation() {
    DirectAccess request;
    request.period = sc_core::sc_time::from_value(machine_.period);
    request.values = machine_.values;
    tlm::tlm_generic_payload payload;
    payload.set_command(tlm::TLM_WRITE_COMMAND);
    payload.set_extension(&request);
    tlm::tlm_dmi region;
    const bool granted = socket->get_direct_mem_ptr(payload, region) && request.memory != nullptr;
    payload.clear_extension(&request);

    // An interconnect that moves or cuts the region has other targets at some of the memory's addresses.
    if (granted && region.get_start_address() == 0 &&
        Address{static_cast<std::int64_t>(region.get_end_address() + 1)} == request.memory->storage().extent().end)
        direct_ = request.memory;
    if (direct_ == nullptr && !machine_.values)
        SC_REPORT_ERROR(name(), "a timing-only chip requires direct access to a GlobalMemory that stores no values");
}

void BusInterface::invalidate_direct_mem_ptr(sc_dt::uint64 first, sc_dt::uint64 /*last*/) {
    if (direct_ != nullptr && first < static_cast<sc_dt::uint64>(direct_->storage().extent().end.value))
        SC_REPORT_ERROR(
            name(),
            "the chip cannot release direct access once it is granted; make the interconnect refuse its DMI request");
}

void BusInterface::transport(tlm::tlm_command command, Address address, std::span<std::byte> bytes,
                             sc_core::sc_time& delay) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(static_cast<sc_dt::uint64>(address.value));
    payload.set_data_ptr(reinterpret_cast<unsigned char*>(bytes.data()));
    payload.set_data_length(static_cast<unsigned>(bytes.size()));
    payload.set_streaming_width(static_cast<unsigned>(bytes.size()));
    socket->b_transport(payload, delay);
    if (payload.is_response_ok()) return;
    throw Fault(
        FaultKind::GmOutOfBounds,
        fmt::format("the memory returned {} for a {} of {} bytes at address {:#x}", payload.get_response_string(),
                    command == tlm::TLM_READ_COMMAND ? "read" : "write", bytes.size(), address.value));
}

}  // namespace ascsim
