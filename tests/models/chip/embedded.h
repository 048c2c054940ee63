// Runs a SystemC simulation of a test's own, at SystemC's default time resolution.
#pragma once

#include <systemc>

#include <functional>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "sim/base/process.h"

namespace ascsim::test {

/// `top` stands for sc_main, in a process of its own. What it throws comes back as {"error": MESSAGE}.
inline nlohmann::json simulated(const std::function<nlohmann::json()>& top) {
    const ProcessResult child = run_forked([&] {
        sc_core::sc_report_handler::set_actions(sc_core::SC_INFO, sc_core::SC_DO_NOTHING);
        try {
            return top().dump();
        } catch (const std::exception& error) {
            return nlohmann::json{{"error", error.what()}}.dump();
        }
    });
    if (!child.ok()) throw std::runtime_error("the simulation ended abnormally");
    return nlohmann::json::parse(child.output);
}

}  // namespace ascsim::test
