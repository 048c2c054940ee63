#include "models/core/mte.h"

#include <algorithm>

#include "models/core/bus_copier.h"

namespace ascsim {
namespace {

bool reaches_gm(const Instruction& instruction) {
    return std::ranges::count(instruction.footprint, Space::Gm, &Access::space) > 0;
}

}  // namespace

Mte::Mte(const sc_core::sc_module_name& name, const UnitPlace& place, const PortSpec& port)
    : PipeUnit(name, place), port_(port), transfer_{.core = place.core} {
    set_drains_ = port.flag_drains;
}

Mte::~Mte() = default;

void Mte::reset() {
    PipeUnit::reset();
    direct_ = memory->direct();
    reach_ = direct_ != nullptr ? Reach::DirectMemory : Reach::Bus;
    if (direct_ != nullptr) {
        state_.memories[index_of(Space::Gm)] = &direct_->storage();
    } else if (!bus_) {
        bus_ = std::make_unique<BusCopier>(*this, machine_, *memory.operator->(), port_, state_, &execute);
    }
}

std::optional<Cycles> Mte::transact(const Command& command) {
    return reaches_gm(*command.instruction) ? bus_->send(command) : machine_.now;
}

void Mte::complete(const Instruction& instruction) {
    if (bus_ && reaches_gm(instruction)) return bus_->land(instruction);
    execute(instruction, state_);
}

PipeUnit::Timing Mte::start(const Command& command, PreparedInstruction& /*prepared*/, Cycles time) {
    const Instruction& instruction = *command.instruction;
    if (bus_ && reaches_gm(instruction)) [[unlikely]] {
        timed_ = bus_->time();
        return {time + std::max(timed_.own, port_.issue_interval), bus_->answered(), &timed_};
    }
    const GlobalMemorySpec& spec = machine_.spec.memory;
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
        transfer_.access = command.placed(access);
        transfer_.cache = instruction.operand_of(access).cache;
        const Address first = transfer_.access.address;
        if (machine_.values) state_.memory(Space::Gm).prefetch({first, first + access.length});
        served = std::max(served, direct_->serve(transfer_, machine_.now));
        extra_latency = std::max(extra_latency, transfer_.extra_latency);
        hits += transfer_.requests - transfer_.misses;
        misses += transfer_.misses;
        hbm_work += transfer_.hbm_work;
    }
    const Bytes at_full_rate = hits + misses == 0 ? local : spec.granule * hits;
    const Cycles own(
        divide_up(port_.rate.fine_time(at_full_rate) + spec.miss_rate.fine_time(spec.granule * misses), Rate::kScale));
    const Cycles queueing = std::max(extra_latency - spec.miss_latency, Cycles(0));
    timed_ = {own, served, queueing, hits + misses, misses, hbm_work};
    const Cycles streamed = time + std::max(own, served);
    return {std::max(streamed, time + port_.issue_interval), streamed + port_.latency + extra_latency, &timed_};
}

}  // namespace ascsim
