// Stands between an initiator and a target, and notes what either does against TLM-2.0's base protocol for blocking
// transport and direct memory requests.
#pragma once

#include <tlm_utils/passthrough_target_socket.h>
#include <tlm_utils/simple_initiator_socket.h>

#include <algorithm>
#include <cstdint>
#include <set>
#include <string>
#include <tuple>
#include <vector>

namespace ascsim::test {

class ProtocolChecker : public sc_core::sc_module {
public:
    enum class Dmi : std::uint8_t { Passes, Refused };

    tlm_utils::passthrough_target_socket<ProtocolChecker> in{"in"};
    tlm_utils::simple_initiator_socket<ProtocolChecker> out{"out"};

    std::set<std::string> violations;
    int transactions = 0;

    explicit ProtocolChecker(const sc_core::sc_module_name& name, Dmi dmi = Dmi::Passes) : sc_module(name), dmi_(dmi) {
        in.register_b_transport(this, &ProtocolChecker::b_transport);
        in.register_get_direct_mem_ptr(this, &ProtocolChecker::get_direct_mem_ptr);
    }

private:
    using Payload = tlm::tlm_generic_payload;

    /// What only the initiator may set.
    static auto fixed_attributes(const Payload& payload) {
        return std::tuple(payload.get_command(), payload.get_data_ptr(), payload.get_data_length(),
                          payload.get_streaming_width(), payload.get_byte_enable_ptr(),
                          payload.get_byte_enable_length());
    }

    bool require(bool holds, const char* rule) {
        if (!holds) violations.insert(rule);
        return holds;
    }

    void b_transport(Payload& payload, sc_core::sc_time& delay) {
        ++transactions;
        const bool on_thread = sc_core::sc_get_current_process_handle().proc_kind() == sc_core::SC_THREAD_PROC_;
        require(payload.get_response_status() == tlm::TLM_INCOMPLETE_RESPONSE, "status not reset");
        require(!payload.is_dmi_allowed(), "DMI hint not reset");
        require(payload.get_streaming_width() > 0, "no streaming width");
        require(payload.get_byte_enable_ptr() == nullptr || payload.get_byte_enable_length() > 0, "no byte enables");
        const bool has_data = require(payload.get_data_ptr() != nullptr && payload.get_data_length() > 0, "no data");
        if (!require(on_thread, "not from a thread") || !has_data) return;
        if (!require(in_flight_.insert(&payload).second, "payload in use")) return;

        const auto attributes = fixed_attributes(payload);
        const std::vector<unsigned char> data(payload.get_data_ptr(),
                                              payload.get_data_ptr() + payload.get_data_length());
        const sc_core::sc_time sent = sc_core::sc_time_stamp() + delay;
        out->b_transport(payload, delay);
        in_flight_.erase(&payload);

        require(sc_core::sc_time_stamp() + delay >= sent, "time runs backwards");
        require(payload.get_response_status() != tlm::TLM_INCOMPLETE_RESPONSE, "no response");
        if (require(fixed_attributes(payload) == attributes, "attributes changed") && payload.is_write())
            require(std::equal(data.begin(), data.end(), payload.get_data_ptr()), "written data changed");
    }

    bool get_direct_mem_ptr(Payload& payload, tlm::tlm_dmi& region) {
        require(payload.is_read() || payload.is_write(), "DMI without a command");
        require(region.get_dmi_ptr() == nullptr && region.is_none_allowed() && region.get_start_address() == 0,
                "DMI descriptor not reset");
        const auto address = payload.get_address();
        if (dmi_ == Dmi::Refused || !out->get_direct_mem_ptr(payload, region)) return false;
        require(region.get_dmi_ptr() != nullptr && region.get_start_address() <= address &&
                    address <= region.get_end_address(),
                "DMI region misses the address");
        return true;
    }

    Dmi dmi_;
    std::set<const Payload*> in_flight_;
};

}  // namespace ascsim::test
