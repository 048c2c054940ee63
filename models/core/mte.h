// A memory transfer engine: MTE2 loads from global memory and MTE3 stores to it.
//
// A copy occupies the engine while its bytes stream, and lands one latency later. The next copy streams meanwhile, so
// consecutive copies pay for one latency between them.
#pragma once

#include <memory>
#include <optional>

#include "models/core/pipe_unit.h"
#include "models/memory/bus_interface.h"

namespace ascsim {

class BusCopier;

class Mte : public PipeUnit {
public:
    sc_core::sc_port<MemoryIf> memory{"memory"};

    Mte(const sc_core::sc_module_name& name, const UnitPlace& place, const PortSpec& port);
    ~Mte() override;

protected:
    Timing start(const Command& command, PreparedInstruction& prepared, Cycles time) override;

private:
    void reset() override;
    std::optional<Cycles> transact(const Command& command) override;
    void complete(const Instruction& instruction) override;
    /// The engine's time for the requests of an access that hit L2, in 1/Rate::kScale of a cycle.
    std::int64_t hit_work(const Access& access, std::int64_t hits) const;
    /// What a load takes to write its bytes, beside the pipe that streams through the same buffer.
    Cycles time_in_buffer(const Access& local, Cycles time);

    const PortSpec& port_;
    /// One of the two is set, once a block has begun.
    DirectMemory* direct_ = nullptr;
    std::unique_ptr<BusCopier> bus_;
    Transfer transfer_;
    TransferTime timed_;
};

}  // namespace ascsim
