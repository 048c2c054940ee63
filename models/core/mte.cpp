#include "models/core/mte.h"

#include <algorithm>

#include "models/core/core.h"

namespace ascsim {

Mte::Mte(const sc_core::sc_module_name& name, Core& core, Pipe pipe, const PortSpec& port)
    : PipeUnit(name, core, pipe, Reach::GlobalMemory), port_(port), transfer_(new Transfer) {
    // The payload owns its extension.
    payload_.set_extension(transfer_);
    transfer_->core = core.id();
    set_drains_ = port.flag_drains;
}

PipeUnit::Timing Mte::start(SharedInstruction& instruction, Cycles time) {
    const GlobalMemorySpec& memory = machine_.spec.memory;
    Cycles served;
    Cycles extra_latency;
    Bytes local;
    std::int64_t hits = 0;
    std::int64_t misses = 0;
    std::int64_t hbm_work = 0;
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm) {
            local = std::max(local, access.bytes());
            continue;
        }
        if (machine_.values) core_.state().memory(Space::Gm).prefetch({access.address, access.address + access.length});
        served = std::max(served, request(instruction, access));
        extra_latency = std::max(extra_latency, transfer_->extra_latency);
        hits += transfer_->requests - transfer_->misses;
        misses += transfer_->misses;
        hbm_work += transfer_->hbm_work;
    }
    const Bytes at_full_rate = hits + misses == 0 ? local : memory.granule * hits;
    const Cycles own(divide_up(port_.rate.fine_time(at_full_rate) + memory.miss_rate.fine_time(memory.granule * misses),
                               Rate::kScale));
    const Cycles queueing = std::max(extra_latency - memory.miss_latency, Cycles(0));
    timed_ = {own, served, queueing, hits + misses, misses, hbm_work};
    const Cycles streamed = time + std::max(own, served);
    return {std::max(streamed, time + port_.issue_interval), streamed + port_.latency + extra_latency, &timed_};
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
    return Cycles(delay.value() / machine_.period);
}

}  // namespace ascsim
