// The checker that the chip's socket is tested under must itself be able to fail.
#include "tests/models/chip/protocol_checker.h"

#include <tlm_utils/simple_target_socket.h>

#include <array>

#include "tests/models/chip/embedded.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Mischief = std::function<void(tlm::tlm_generic_payload&, sc_core::sc_time&)>;

/// Writes one word to itself, and breaks the protocol on either side as it is told to.
struct Offender : sc_core::sc_module {
    tlm_utils::simple_initiator_socket<Offender> initiator{"initiator"};
    tlm_utils::simple_target_socket<Offender> target{"target"};
    Mischief before = [](auto&, auto&) {};
    Mischief after = before;

    Offender(const sc_core::sc_module_name& name, bool from_method) : sc_module(name) {
        target.register_b_transport(this, &Offender::answer);
        sc_core::sc_spawn_options options;
        if (from_method) options.spawn_method();
        sc_core::sc_spawn([this] { send(); }, "send", &options);
    }

    void send() {
        std::array<unsigned char, 4> word{};
        tlm::tlm_generic_payload payload;
        payload.set_write();
        payload.set_data_ptr(word.data());
        payload.set_data_length(word.size());
        payload.set_streaming_width(word.size());
        sc_core::sc_time delay(1, sc_core::SC_NS);
        before(payload, delay);
        initiator->b_transport(payload, delay);
    }
    void answer(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
        payload.set_response_status(tlm::TLM_OK_RESPONSE);
        after(payload, delay);
    }
};

std::string violation_of(Mischief Offender::*side, const Mischief& mischief, bool from_method = false) {
    return simulated([&] {
        Offender offender("offender", from_method);
        ProtocolChecker checker("checker");
        offender.initiator.bind(checker.in);
        checker.out.bind(offender.target);
        offender.*side = mischief;
        sc_core::sc_start();
        return nlohmann::json(checker.violations.empty() ? "none" : *checker.violations.begin());
    });
}

TEST_CASE("the protocol checker finds an initiator's faults", "[socket]") {
    const auto found = [](const Mischief& mischief) { return violation_of(&Offender::before, mischief); };
    const Mischief nothing = [](auto&, auto&) {};
    CHECK(found(nothing) == "none");
    CHECK(violation_of(&Offender::before, nothing, true) == "not from a thread");
    CHECK(found([](auto& payload, auto&) { payload.set_data_ptr(nullptr); }) == "no data");
    CHECK(found([](auto& payload, auto&) { payload.set_streaming_width(0); }) == "no streaming width");
    CHECK(found([](auto& payload, auto&) { payload.set_dmi_allowed(true); }) == "DMI hint not reset");
    CHECK(found([](auto& payload, auto&) { payload.set_response_status(tlm::TLM_OK_RESPONSE); }) == "status not reset");
}

TEST_CASE("the protocol checker finds a target's faults", "[socket]") {
    const auto found = [](const Mischief& mischief) { return violation_of(&Offender::after, mischief); };
    CHECK(found([](auto& payload, auto&) { payload.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE); }) ==
          "no response");
    CHECK(found([](auto& payload, auto&) { payload.set_data_length(2); }) == "attributes changed");
    CHECK(found([](auto& payload, auto&) { payload.get_data_ptr()[0] = 1; }) == "written data changed");
    CHECK(found([](auto&, auto& delay) { delay = sc_core::SC_ZERO_TIME; }) == "time runs backwards");
}

}  // namespace
}  // namespace ascsim::test
