#include "models/core/mte.h"

#include <algorithm>

#include "models/core/bus_copier.h"
#include "models/timing/cube_timing.h"

namespace ascsim {
namespace {

bool reaches_gm(const Instruction& instruction) {
    return std::ranges::count(instruction.footprint, Space::Gm, &Access::space) > 0;
}

}  // namespace

Mte::Mte(const sc_core::sc_module_name& name, const UnitPlace& place, const PortSpec& port)
    : PipeUnit(name, place),
      port_(port),
      transfer_{.core = place.core,
                .start_delay = machine_.spec.launch.per_block * machine_.spec.position_of(place.core)} {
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

std::int64_t Mte::hit_work(const Access& access, std::int64_t hits) const {
    const Bytes granule = machine_.spec.memory.granule;
    if (access.length >= granule) return port_.rate.fine_time(granule * hits);
    const std::int64_t least = port_.short_request * hits;
    return std::max(least, port_.rate.fine_time(std::min(access.length * hits, access.bytes())));
}

Cycles Mte::time_in_buffer(const Access& local, Cycles time) {
    if (!local.writes() || (local.space != Space::Ub && local.space != Space::L1)) return Cycles(0);
    return traffic_[index_of(local.space)]->copy_time(time, port_.rate.time(local.bytes()));
}

PipeUnit::Timing Mte::start(const Command& command, PreparedInstruction& /*prepared*/, Cycles time) {
    const Instruction& instruction = *command.instruction;
    if (bus_ && reaches_gm(instruction)) [[unlikely]] {
        timed_ = bus_->time();
        return {time + std::max(timed_.own, port_.issue_interval), bus_->answered(), &timed_};
    }
    const GlobalMemorySpec& spec = machine_.spec.memory;
    timed_ = {};
    if (is_borrowed(instruction.dst().space) && !reaches_gm(instruction)) [[unlikely]] {
        timed_.own = load_time(instruction, machine_.spec.cube);
        return {time + timed_.own, time + timed_.own + machine_.spec.cube.load_latency, &timed_};
    }
    Cycles extra_latency;
    const Access* local = nullptr;
    std::int64_t own_work = 0;
    for (const Access& access : instruction.footprint) {
        if (access.space != Space::Gm) {
            if (local == nullptr || access.bytes() > local->bytes()) local = &access;
            continue;
        }
        transfer_.access = command.placed(access);
        transfer_.cache = instruction.operand_of(access).cache;
        const Address first = transfer_.access.address;
        if (machine_.values) state_.memory(Space::Gm).prefetch({first, first + access.length});
        timed_.shared = std::max(timed_.shared, direct_->serve(transfer_, machine_.now));
        extra_latency = std::max(extra_latency, transfer_.extra_latency);
        timed_.queueing = std::max(timed_.queueing, transfer_.queueing);
        timed_.requests += transfer_.requests;
        timed_.misses += transfer_.misses;
        timed_.hbm_work += transfer_.hbm_work;
        own_work += hit_work(access, transfer_.requests - transfer_.misses) +
                    spec.miss_rate.fine_time(spec.granule * transfer_.misses);
    }
    if (local != nullptr && timed_.requests == 0) own_work = port_.rate.fine_time(local->bytes());
    timed_.own = Cycles(divide_up(own_work, Rate::kScale));
    if (local != nullptr) timed_.own = std::max(timed_.own, time_in_buffer(*local, time));
    const Cycles streamed = time + std::max(timed_.own, timed_.shared);
    return {std::max(streamed, time + port_.issue_interval), streamed + port_.latency + extra_latency, &timed_};
}

}  // namespace ascsim
