// What an instruction can read and write as it executes: a core's memories and its result registers.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "models/isa/instruction.h"
#include "models/numerics/storage.h"

namespace ascsim {

/// Registers that vector instructions write, and that the scalar unit or a later vector instruction reads.
enum class ResultRegister : std::uint8_t {
    CompareMaskLow,
    CompareMaskHigh,
    ReduceSum,
    ReduceExtreme,
    GatheredCount,
    MergeCounts,
};
constexpr std::size_t kResultRegisterCount = 6;

struct CoreState {
    /// Null for a memory that the core lacks.
    std::array<Storage*, kSpaceCount> memories{};
    std::array<std::uint64_t, kResultRegisterCount> results{};
    /// What LoadDataWithSparse keeps beside L0B: two bits for each of its bytes. Empty until it is used.
    std::vector<std::uint8_t> sparse_indices;
    /// What the instruction that is executing wrote, if data decided how much and that leaves its destination's buffer.
    std::optional<Access> overrun;

    void wrote(const Instruction& instruction, Bytes length) {
        const Operand& dst = instruction.dst();
        if (length > Bytes(0) && !dst.bounds.contains({dst.address, dst.address + length}))
            overrun = Access{.space = dst.space, .mode = AccessMode::Write, .address = dst.address, .length = length};
    }

    Storage& memory(Space space) const { return *memories[index_of(space)]; }
    Storage& memory(const Operand& operand) const { return memory(operand.space); }
    std::uint64_t& result(ResultRegister which) { return results[index_of(which)]; }
};

}  // namespace ascsim
