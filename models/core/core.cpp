#include "models/core/core.h"

#include <algorithm>
#include <string>

#include "models/core/cube_unit.h"
#include "models/core/fixpipe_unit.h"
#include "models/core/mte.h"
#include "models/core/mte1.h"
#include "models/core/vector_unit.h"

namespace ascsim {
namespace {

const PortSpec& port_of(const GlobalMemorySpec& memory, CoreKind kind, Pipe engine) {
    const bool cube = kind == CoreKind::Cube || engine == Pipe::Fixpipe;
    if (engine == Pipe::Mte2) return cube ? memory.cube_load : memory.load;
    return cube ? memory.cube_store : memory.store;
}

/// SystemC's names have no spaces.
std::string module_name(std::string_view words) {
    std::string name(words);
    std::ranges::replace(name, ' ', '_');
    return name;
}

}  // namespace

Core::Core(const sc_core::sc_module_name& name, Machine& machine, AlarmClock& clock, CoreId id,
           std::uint64_t first_phase)
    : sc_module(name),
      machine_(machine),
      clock_(clock),
      id_(id),
      spec_(machine.spec.core(machine.spec.kind_of(id))),
      first_phase_(first_phase),
      scheduler_("scheduler", machine),
      flags_("flags", machine.spec.flag_latency, scheduler_),
      unit_flags_("unit_flags", spec_.capacity[index_of(Space::L0C)], scheduler_),
      scalar_("SCALAR", place_of(Pipe::Scalar), machine.spec.scalar, spec_.data_cache) {
    for (std::size_t space = index_of(Space::Ub); space < kSpaceCount; ++space) {
        if (!spec_.has(static_cast<Space>(space))) continue;
        add_buffer(static_cast<Space>(space));
        buffer_by_space_[space] = buffers_.back().get();
    }
    connect(Pipe::Scalar, scalar_);
    scalar_.cross_core(cross_core_waits);
    scalar_.cross_core_sets(cross_core_sets);
    scalar_.memory(memory);
    for (const Pipe pipe : kPipes) {
        if (pipe != Pipe::Scalar && spec_.has(pipe)) add_pipe(pipe);
    }
}

std::uint64_t Core::unit_count(const CoreSpec& spec) {
    return static_cast<std::uint64_t>(std::ranges::count_if(kPipes, [&](Pipe pipe) { return spec.has(pipe); }));
}

void Core::counter_rises_at(Cycles time) {
    scalar_.wake_at(time);
    for (const auto& pipe : pipes_) {
        if (pipe->awaits_other_core()) pipe->wake_at(time);
    }
}

UnitPlace Core::place_of(Pipe pipe) const {
    // The last pipe wakes first, and the scalar unit last.
    const auto earlier = std::ranges::count_if(kPipes, [&](Pipe other) { return other > pipe && spec_.has(other); });
    return {machine_, clock_, id_, pipe, first_phase_ + static_cast<std::uint64_t>(earlier)};
}

void Core::add_buffer(Space space) {
    const std::string buffer_name = module_name(name_of(space));
    const Bytes capacity = spec_.capacity[index_of(space)];
    if (space != Space::Ub)
        return buffers_.push_back(std::make_unique<LocalBuffer>(buffer_name.c_str(), machine_, space, capacity));
    auto unified = std::make_unique<UnifiedBuffer>(buffer_name.c_str(), machine_, id_, capacity, machine_.spec.banks);
    unified_buffer_ = unified.get();
    buffers_.push_back(std::move(unified));
}

void Core::connect(Pipe pipe, Unit& unit) {
    scheduler_.attach(pipe, unit);
    unit.scheduler(scheduler_);
    unit.flags(flags_);
    for (const auto& buffer : buffers_) unit.buffers(buffer->bytes);
}

void Core::add_pipe(Pipe pipe) {
    const std::string queue_name = module_name(name_of(pipe)) + "_queue";
    CommandQueue& queue = *queues_.emplace_back(
        std::make_unique<CommandQueue>(queue_name.c_str(), pipe, spec_.queue_depth[index_of(pipe)], scheduler_));
    PipeUnit& unit = *pipes_.emplace_back(make_pipe(pipe));
    connect(pipe, unit);
    scalar_.queues(queue);
    unit.commands(queue);
    unit.cross_core(cross_core_sets);
    unit.cross_core_waits(cross_core_waits);
}

std::unique_ptr<PipeUnit> Core::make_pipe(Pipe pipe) {
    const ChipSpec& chip = machine_.spec;
    const std::string unit_name = module_name(name_of(pipe));
    const PortSpec& port = port_of(chip.memory, chip.kind_of(id_), pipe);
    switch (pipe) {
        case Pipe::Vector: {
            auto vector = std::make_unique<VectorUnit>(unit_name.c_str(), place_of(pipe), chip.vector_pipe);
            if (unified_buffer_ != nullptr) vector->banks(unified_buffer_->banks);
            vector->memory(memory);
            scalar_.results(vector->results);
            return vector;
        }
        case Pipe::Mte1: return std::make_unique<Mte1>(unit_name.c_str(), place_of(pipe), chip.cube);
        case Pipe::Cube: {
            auto cube = std::make_unique<CubeUnit>(unit_name.c_str(), place_of(pipe), chip.cube);
            cube->unit_flags(unit_flags_);
            return cube;
        }
        case Pipe::Fixpipe: {
            auto fixpipe = std::make_unique<FixpipeUnit>(unit_name.c_str(), place_of(pipe), port, chip.cube);
            fixpipe->unit_flags(unit_flags_);
            fixpipe->memory(memory);
            return fixpipe;
        }
        default: {
            auto engine = std::make_unique<Mte>(unit_name.c_str(), place_of(pipe), port);
            engine->memory(memory);
            return engine;
        }
    }
}

}  // namespace ascsim
