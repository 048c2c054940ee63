// A memory transfer engine: MTE2 loads from global memory and MTE3 stores to it.
//
// A copy occupies the engine while its bytes stream, and lands one latency later. The next copy streams meanwhile, so
// consecutive copies pay for one latency between them.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "models/core/pipe_unit.h"
#include "models/memory/transfer.h"

namespace ascsim {

class Mte : public PipeUnit {
public:
    tlm_utils::simple_initiator_socket<Mte> socket{"socket"};

    Mte(const sc_core::sc_module_name& name, Core& core, Pipe pipe, const PortSpec& port);

protected:
    Timing start(SharedInstruction& instruction, Cycles time) override;

private:
    /// How long the shared bandwidths take to serve an access. The rest of the answer is in `transfer_`.
    Cycles request(const Instruction& instruction, const Access& access);

    const PortSpec& port_;
    tlm::tlm_generic_payload payload_;
    Transfer* transfer_;
    TransferTime timed_;
};

}  // namespace ascsim
