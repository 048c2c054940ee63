#include "models/core/mte.h"

#include <algorithm>

#include "models/core/core.h"

namespace ascsim {

Mte::Mte(const sc_core::sc_module_name& name, Core& core, Pipe pipe, const PortSpec& port)
    : PipeUnit(name, core, pipe), port_(port), transfer_(new Transfer) {
    // The payload owns its extension.
    payload_.set_extension(transfer_);
    transfer_->core = core.id();
}

PipeUnit::Timing Mte::start(const Instruction& instruction, Cycles time) {
    Bytes read;
    Cycles served;
    for (const Access& access : instruction.footprint) {
        if (!access.writes()) read += access.bytes();
        if (access.space == Space::Gm) served = std::max(served, request(instruction, access));
    }
    const Cycles streamed = time + std::max(port_.rate.time(read), served);
    return {std::max(streamed, time + port_.issue_interval), streamed + port_.latency};
}

Cycles Mte::request(const Instruction& instruction, const Access& access) {
    transfer_->access = access;
    transfer_->cache = instruction.operand_of(access).cache;
    payload_.set_command(access.writes() ? tlm::TLM_WRITE_COMMAND : tlm::TLM_READ_COMMAND);
    payload_.set_address(static_cast<sc_dt::uint64>(access.address.value));
    payload_.set_data_length(static_cast<unsigned>(access.bytes().value));
    payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
    sc_core::sc_time delay;
    socket->b_transport(payload_, delay);
    return Cycles(delay.value() / machine_.period());
}

}  // namespace ascsim
