#include "models/core/core.h"

#include <algorithm>
#include <bit>
#include <string>

#include "models/core/cube_unit.h"
#include "models/core/fixpipe_unit.h"
#include "models/core/local_buffer.h"
#include "models/core/mte.h"
#include "models/core/mte1.h"
#include "models/core/scalar.h"
#include "models/core/vector_unit.h"
#include "models/memory/global_memory.h"

namespace ascsim {
namespace {

const PortSpec& port_of(const GlobalMemorySpec& memory, CoreKind kind, Pipe engine) {
    const bool cube = kind == CoreKind::Cube || engine == Pipe::Fixpipe;
    if (engine == Pipe::Mte2) return cube ? memory.cube_load : memory.load;
    return cube ? memory.cube_store : memory.store;
}

}  // namespace

Core::Core(const sc_core::sc_module_name& name, Machine& machine, CoreId id, GlobalMemory& memory,
           CrossCore& cross_core, InstructionPool& instructions)
    : sc_module(name),
      machine_(machine),
      instructions_(instructions),
      id_(id),
      next_end_(Unit::kNever),
      cross_core_(cross_core) {
    Storage& global = memory.contents().storage();
    state_.memories[index_of(Space::Gm)] = &global;
    for (std::size_t space = index_of(Space::Ub); space < kSpaceCount; ++space) {
        if (spec().capacity[space] == Bytes(0)) continue;
        buffers_[space] =
            std::make_unique<LocalBuffer>(("buffer" + std::to_string(space)).c_str(), id, static_cast<Space>(space),
                                          spec().capacity[space], global.tracks_junk());
    }
    scalar_ = std::make_unique<Scalar>("SCALAR", *this, global);
    for (const Pipe which : kPipes) {
        if (which == Pipe::Scalar || !spec().has(which)) continue;
        pipe_by_name_[index_of(which)] = make_pipe(which, memory);
        pipes_.push_back(&pipe(which));
    }
}

Core::~Core() = default;

std::unique_ptr<PipeUnit> Core::make_pipe(Pipe which, GlobalMemory& memory) {
    const std::string unit_name(name_of(which));
    if (which == Pipe::Vector) return std::make_unique<VectorUnit>(unit_name.c_str(), *this);
    if (which == Pipe::Mte1) return std::make_unique<Mte1>(unit_name.c_str(), *this);
    if (which == Pipe::Cube) return std::make_unique<CubeUnit>(unit_name.c_str(), *this);
    const PortSpec& port = port_of(machine_.spec.memory, machine_.spec.kind_of(id_), which);
    std::unique_ptr<Mte> engine = which == Pipe::Fixpipe ? std::make_unique<FixpipeUnit>(unit_name.c_str(), *this, port)
                                                         : std::make_unique<Mte>(unit_name.c_str(), *this, which, port);
    engine->socket.bind(memory.socket);
    return engine;
}

void Core::reset() {
    flags_.clear();
    unit_flags_.reset(spec().capacity[index_of(Space::L0C)]);
    state_.results = state_.junk_results = {};
    for (PipeUnit* unit : pipes_) unit->begin_block();
    for (std::size_t space = 0; space < kSpaceCount; ++space) {
        if (!buffers_[space]) continue;
        Storage& storage = buffers_[space]->storage();
        // Without values a pointer into it must crash rather than find zeros. The run then starts again with them.
        if (state_.memories[space] == nullptr && !machine_.values) storage.pages().close(storage.extent());
        // A block finds what the last one left, but cannot count on it.
        if (state_.memories[space] == nullptr && machine_.values) {
            storage.scramble(storage.extent());
        } else {
            storage.set_junk(storage.extent(), true);
        }
        state_.memories[space] = &storage;
    }
}

void Core::settle() {
    while (poked_ != 0 && !machine_.stopped) {
        // The scalar unit has the lowest bit, and goes last: the more room it finds, the longer its thread runs.
        const auto next = static_cast<std::size_t>(std::bit_width(poked_) - 1);
        poked_ &= ~(1U << next);
        if (next == index_of(Pipe::Scalar)) {
            scalar_->advance();
        } else {
            pipe_by_name_[next]->advance();
        }
    }
}

bool Core::retire_first() {
    if (next_end_ == Unit::kNever) return false;
    (*std::ranges::find(pipes_, next_end_, &PipeUnit::next_end))->retire_next();
    next_end_ = Unit::kNever;
    for (const PipeUnit* unit : pipes_) will_retire_at(unit->next_end());
    return true;
}

bool Core::quiet_until(Cycles time) const {
    const unsigned poked_pipes = poked_ & ~(1U << index_of(Pipe::Scalar));
    return poked_pipes == 0 &&
           std::ranges::all_of(pipes_, [time](const PipeUnit* unit) { return unit->alarm() > time; });
}

}  // namespace ascsim
