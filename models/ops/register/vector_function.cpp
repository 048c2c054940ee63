// The instruction that a vector function is to its pipe. Its steps run when the pipe completes it.
#include <algorithm>

#include "models/ops/acceptance.h"
#include "models/ops/register/memory_order.h"
#include "models/ops/register/rows.h"

namespace ascsim {
namespace {

void refuse_bare_function(Instruction& instruction, const ChipSpec& /*chip*/) {
    reject_call(instruction, "has no steps: a vector function is recorded, and then planned");
}

void run_register_steps(const reg::Run& run) {
    const reg::Program& program = run.program;
    reg::Register* slots = run.file.slots.data();
    const auto source = [&](std::uint32_t place) -> const reg::Register& {
        return (place & kConstantBit) != 0 ? program.constants[place & ~kConstantBit] : slots[place];
    };
    for (const reg::Step& step : std::span(program.steps).subspan(program.first)) {
        if (!step.runs) continue;
        reg::compute({step, source(step.in[0]), source(step.in[1]), source(step.in[2]), source(step.in[3]),
                      slots[step.out[0]], slots[step.out[1]], run.instruction.modes, &run});
    }
}

void execute_vector_function(const Instruction& instruction, CoreState& core) {
    const reg::Program& program = *instruction.program;
    if (core.registers == nullptr) core.registers = std::make_shared<reg::RegisterFile>();
    reg::RegisterFile& file = *core.registers;
    if (file.slots.size() < program.slots) file.slots.resize(program.slots);
    if (program.first == 0) file.squeezed.clear();
    file.chosen.clear();
    file.flaws.clear();
    file.overruns.clear();
    file.undefined.reset();
    run_register_steps({instruction, program, core, core.memory(Space::Ub), file});

    for (const reg::Touch& touch : file.chosen) core.chosen.push_back(touch.range);
    if (!program.checks_chosen_order) return;
    std::vector<reg::Touch> touches;
    std::ranges::merge(program.touches, file.chosen, std::back_inserter(touches), {}, &reg::Touch::step,
                       &reg::Touch::step);
    reg::check_memory_order(program, touches, file.flaws);
}

constexpr Operation kVectorFunctionRows[] = {
    {Opcode::VectorFunction, Pipe::Vector, {}, {}, refuse_bare_function, execute_vector_function}};

}  // namespace

std::span<const Operation> register_operations() { return kVectorFunctionRows; }

}  // namespace ascsim
