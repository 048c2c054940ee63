// A TLM-2.0 target that knows nothing of ascsim. It offers blocking transport and nothing else.
#pragma once

#include <tlm_utils/multi_passthrough_target_socket.h>

#include <cstdint>
#include <cstring>
#include <vector>

namespace ascsim::test {

class PlainMemory : public sc_core::sc_module {
public:
    enum class Style : std::uint8_t { Annotates, Waits };
    /// Far above the capacity of any chip's own memory.
    static constexpr std::int64_t kBase = std::int64_t{1} << 44;
    static constexpr std::size_t kSize = 1 << 20;

    tlm_utils::multi_passthrough_target_socket<PlainMemory> socket{"socket"};

    PlainMemory(const sc_core::sc_module_name& name, double latency_ns, Style style = Style::Annotates)
        : sc_module(name), latency_(latency_ns, sc_core::SC_NS), style_(style) {
        socket.register_b_transport(this, &PlainMemory::b_transport);
    }

    template <class Value>
    Value get(std::int64_t offset) const {
        Value value;
        std::memcpy(&value, bytes_.data() + offset, sizeof value);
        return value;
    }
    template <class Value>
    void put(std::int64_t offset, Value value) {
        std::memcpy(bytes_.data() + offset, &value, sizeof value);
    }

private:
    void b_transport(int /*port*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        const std::uint64_t offset = payload.get_address() - kBase;
        if (offset > kSize || payload.get_data_length() > kSize - offset)
            return payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
        delay += latency_;
        if (style_ == Style::Waits) {
            wait(delay);
            delay = sc_core::SC_ZERO_TIME;
        }
        if (payload.is_read()) std::memcpy(payload.get_data_ptr(), bytes_.data() + offset, payload.get_data_length());
        if (payload.is_write()) std::memcpy(bytes_.data() + offset, payload.get_data_ptr(), payload.get_data_length());
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
    }

    sc_core::sc_time latency_;
    Style style_;
    std::vector<unsigned char> bytes_ = std::vector<unsigned char>(kSize);
};

}  // namespace ascsim::test
