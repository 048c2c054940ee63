// Runs single instructions on a UB of its own, with no simulator around them.
#pragma once

#include <cstring>
#include <string>
#include <vector>

#include "models/isa/fault.h"
#include "models/ops/acceptance.h"
#include "models/ops/catalogue.h"
#include "models/ops/core_state.h"

namespace ascsim::test {

class VectorBench {
public:
    /// Where the destination and the sources lie unless a test moves them.
    static constexpr std::int64_t kSpacing = 1 << 18;

    VectorBench() {
        state.memories[index_of(Space::Ub)] = &memory;
        chip.name = "the test chip";
        chip.npu_arch = 2201;
        instruction.modes.control = Modes::kInfNanBit;
    }

    /// Starts an instruction in count form, with operands of these types that have no gaps, and parameters of zero.
    Instruction& start(Opcode opcode, std::initializer_list<DType> types, std::int64_t count) {
        instruction = {.operation = &operation_of(opcode),
                       .name = name_of(opcode).data(),
                       .lanes = {true, count},
                       .repeats = 1,
                       .modes = instruction.modes,
                       .parameters = parameters_for(opcode)};
        int widest = 0;
        for (const DType type : types) widest = std::max(widest, bits_of(type));
        std::size_t which = 0;
        for (const DType type : types) {
            const Address address{static_cast<std::int64_t>(which) * kSpacing};
            instruction.operands[which++] = {.space = Space::Ub,
                                             .dtype = type,
                                             .address = address,
                                             .repeat_stride = 8 * bits_of(type) / widest,
                                             .bounds = {address, address + Bytes(kSpacing)}};
        }
        return instruction;
    }

    template <class T>
    void put(std::size_t operand, const std::vector<T>& values) {
        const Address address = instruction.operands[operand].address;
        std::memcpy(memory.at(address), values.data(), values.size() * sizeof(T));
        memory.set_uninit({address, address + Bytes(values.size() * sizeof(T))}, false);
    }

    template <class T>
    std::vector<T> result(std::size_t count) const {
        std::vector<T> values(count);
        std::memcpy(values.data(), memory.at(instruction.dst().address), count * sizeof(T));
        return values;
    }

    /// Bytes `begin` to `end` of an operand.
    Range bytes(std::size_t operand, std::int64_t begin, std::int64_t end) const {
        const Address address = instruction.operands[operand].address;
        return {address + Bytes(begin), address + Bytes(end)};
    }

    /// One letter for each of the destination's first elements: U for uninitialised, a dot for valid.
    std::string uninit_map(std::int64_t count) const {
        const std::int64_t size = size_of(instruction.dst().dtype).value;
        std::string map;
        for (std::int64_t i = 0; i < count; ++i)
            map += memory.any_uninit(bytes(0, i * size, (i + 1) * size)) ? 'U' : '.';
        return map;
    }

    void run() {
        instruction.footprint.clear();
        instruction.fault.reset();
        instruction.operation->prepare(instruction, chip);
        if (instruction.fault != nullptr) throw Fault(*instruction.fault);
        if (!instruction.footprint.empty()) instruction.operation->execute(instruction, state);
    }

    /// The message of the fault that run() throws.
    std::string fault() {
        try {
            run();
        } catch (const Fault& error) {
            return error.what();
        }
        return "no fault";
    }

    Storage memory{Bytes(6 * kSpacing), true};
    CoreState state;
    ChipSpec chip;
    Instruction instruction;
};

}  // namespace ascsim::test
