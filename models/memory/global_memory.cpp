#include "models/memory/global_memory.h"

#include <algorithm>

#include "models/memory/transfer.h"

namespace ascsim {

GlobalMemory::GlobalMemory(const sc_core::sc_module_name& name, const Machine& machine, bool track_junk)
    : sc_module(name), machine_(machine), contents_(machine.spec.memory.capacity, track_junk) {
    socket.register_b_transport(this, &GlobalMemory::transport);
}

void GlobalMemory::transport(int /*port*/, tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const Transfer& transfer = *payload.get_extension<Transfer>();
    const std::int64_t now = machine_.now.value * Rate::kScale;
    busy_until_ = std::max(busy_until_, now) + machine_.spec.memory.hbm_rate.fine_time(transfer.access.bytes());
    const auto cycles = static_cast<std::uint64_t>(divide_up(busy_until_ - now, Rate::kScale));
    delay += sc_core::sc_time::from_value(cycles * machine_.period());
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
}

}  // namespace ascsim
