// The start of a SIMT function. Its body does all the work, before the instruction completes.
#include <array>
#include <span>

#include "models/isa/operation.h"

namespace ascsim {

std::span<const Operation> thread_operations() {
    static constexpr std::array kThreadRows{
        Operation{.opcode = Opcode::RunThreads,
                  .cost = "unary",
                  .prepare = [](Instruction& /*call*/, const ChipSpec& /*chip*/) {},
                  .execute = [](const Instruction& /*call*/, CoreState& /*state*/) {},
                  .traits = {Trait::HasBody}}};
    return kThreadRows;
}

}  // namespace ascsim
