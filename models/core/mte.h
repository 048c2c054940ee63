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

    const PortSpec& port_;
    /// One of the two is set, once a block has begun.
    DirectMemory* direct_ = nullptr;
    std::unique_ptr<BusCopier> bus_;
    Transfer transfer_;
    TransferTime timed_;
};

}  // namespace ascsim
