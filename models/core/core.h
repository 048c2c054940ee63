// One core, assembled from the pipes and memories that the chip file gives its kind.
//
//            ┌─> queue ─> MTE2 ───┐                 ┌─ UB (bytes, banks)
//   SCALAR ──┼─> queue ─> VECTOR ─┼─── buffers ─────┤
//            └─> queue ─> ...  ───┘                 └─ L1, L0A, ...
//
// Every unit also reaches the flags and the scheduler. The scalar unit and the copy engines reach `memory`.
#pragma once

#include <systemc>

#include <array>
#include <memory>
#include <vector>

#include "models/core/pipe_unit.h"
#include "models/core/scalar.h"
#include "models/core/unit_flags.h"

namespace ascsim {

class Core final : public sc_core::sc_module {
public:
    sc_core::sc_port<MemoryIf> memory{"memory"};
    sc_core::sc_port<CrossCoreSetIf> cross_core_sets{"cross_core_sets"};
    sc_core::sc_port<CrossCoreWaitIf> cross_core_waits{"cross_core_waits"};

    /// Its units take the phases from `first_phase` on, one each.
    Core(const sc_core::sc_module_name& name, Machine& machine, AlarmClock& clock, CoreId id,
         std::uint64_t first_phase);

    static std::uint64_t unit_count(const CoreSpec& spec);

    Scalar& scalar() { return scalar_; }
    /// Completes the instructions that nothing has come back for.
    void retire_until(Cycles time) { scheduler_.retire_until(time); }
    /// Wakes the units that may be waiting for another core.
    void counter_rises_at(Cycles time);
    /// The core has this memory.
    LocalBuffer& buffer(Space space) { return *buffer_by_space_[index_of(space)]; }

private:
    UnitPlace place_of(Pipe pipe) const;
    void add_buffer(Space space);
    void add_pipe(Pipe pipe);
    /// With the ports bound that only this kind of pipe has.
    std::unique_ptr<PipeUnit> make_pipe(Pipe pipe);
    void connect(Pipe pipe, Unit& unit);

    Machine& machine_;
    AlarmClock& clock_;
    const CoreId id_;
    const CoreSpec& spec_;
    const std::uint64_t first_phase_;

    Scheduler scheduler_;
    Flags flags_;
    UnitFlags unit_flags_;
    std::vector<std::unique_ptr<CommandQueue>> queues_;

    std::vector<std::unique_ptr<LocalBuffer>> buffers_;
    std::array<LocalBuffer*, kSpaceCount> buffer_by_space_{};
    UnifiedBuffer* unified_buffer_ = nullptr;
    Scalar scalar_;
    std::vector<std::unique_ptr<PipeUnit>> pipes_;
};

}  // namespace ascsim
