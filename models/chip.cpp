#include "models/chip.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <utility>

#include "models/core/core.h"
#include "models/memory/clock.h"

namespace ascsim {
namespace {

std::vector<CoreId> in_rising_order(std::vector<CoreId> cores, const ChipSpec& spec) {
    std::ranges::sort(cores);
    cores.erase(std::unique(cores.begin(), cores.end()), cores.end());
    if (!cores.empty() && static_cast<int>(cores.back()) >= spec.core_count())
        throw std::invalid_argument(spec.name + " has no core " + std::to_string(index_of(cores.back())));
    return cores;
}

std::uint64_t units_in(const ChipSpec& spec, const std::vector<CoreId>& cores) {
    std::uint64_t units = 0;
    for (const CoreId core : cores) units += Core::unit_count(spec.core(spec.kind_of(core)));
    return units;
}

}  // namespace

Chip::Chip(const sc_core::sc_module_name& name, ChipSpec spec, std::vector<CoreId> cores, bool values)
    : sc_module(name),
      spec_(std::move(spec)),
      ids_(in_rising_order(std::move(cores), spec_)),
      machine_{spec_, values, clock_period(spec_, units_in(spec_, ids_)).value()},
      clock_("clock", machine_, units_in(spec_, ids_)),
      bus_("bus", machine_),
      cross_core_(
          "cross_core", machine_,
          [this](CoreId id, Cycles time) {
              if (const auto& core = cores_[index_of(id)]) core->counter_rises_at(time);
          },
          [this](CoreId id) {
              if (const auto& core = cores_[index_of(id)]) core->retire_until(machine_.now);
          }),
      cores_(static_cast<std::size_t>(spec_.core_count())) {
    bus_.socket.bind(memory);
    std::uint64_t phase = 0;
    for (const CoreId id : ids_) {
        const std::string core_name = "core" + std::to_string(index_of(id));
        Core& core = *(cores_[index_of(id)] = std::make_unique<Core>(core_name.c_str(), machine_, clock_, id, phase));
        core.memory(bus_);
        core.cross_core_sets(cross_core_);
        core.cross_core_waits(cross_core_);
        phase += units_in(spec_, {id});
    }
    for (const CoreId id : ids_) {
        for (const Space space : {Space::SsBuffer, Space::FirstUb, Space::SecondUb, Space::CubeL1}) {
            if (!spec_.core(spec_.kind_of(id)).has(space)) continue;
            const CoreId owner = spec_.owner_of(id, space);
            if (owner != id && cores_[index_of(owner)])
                cores_[index_of(id)]->buffer(space).stand_for(cores_[index_of(owner)]->buffer(owners_name(space)));
        }
    }
}

Chip::~Chip() = default;

std::vector<CoreId> Chip::every_core(const ChipSpec& spec) {
    std::vector<CoreId> cores(static_cast<std::size_t>(spec.core_count()));
    for (std::size_t number = 0; number < cores.size(); ++number) cores[number] = static_cast<CoreId>(number);
    return cores;
}

ScalarPort& Chip::scalar(CoreId core) {
    if (index_of(core) < cores_.size() && cores_[index_of(core)]) return cores_[index_of(core)]->scalar();
    throw std::invalid_argument(std::string(name()) + " was assembled without core " + std::to_string(index_of(core)));
}

void Chip::begin_launch(const std::vector<CoreId>& cores, bool more_blocks_than_cores) {
    cross_core_.begin_launch(cores, more_blocks_than_cores);
}

void Chip::end_launch() {
    if (machine_.failure) std::rethrow_exception(machine_.failure);
    if (machine_.stopped) return;
    for (const CoreId id : ids_) cores_[index_of(id)]->retire_until(kNever);
    cross_core_.check_leftovers();
}

}  // namespace ascsim
