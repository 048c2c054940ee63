// What an instruction can read and write as it executes: a core's memories and its result registers.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "models/isa/instruction.h"
#include "models/storage/storage.h"

namespace ascsim {

namespace reg {
struct RegisterFile;
}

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

class NdDmaCache;

struct CoreState {
    /// Null for a memory that the core lacks.
    std::array<Storage*, kSpaceCount> memories{};
    std::array<std::uint64_t, kResultRegisterCount> results{};
    /// The bits of each that are uninitialised.
    std::array<std::uint64_t, kResultRegisterCount> uninit_results{};
    /// The bytes that data chose for the approximate access of the instruction that is executing, in no order.
    std::vector<Range> chosen;
    /// Null until it is used.
    std::shared_ptr<NdDmaCache> nd_dma_cache;
    /// What LoadDataWithSparse keeps beside L0B: two bits for each of its bytes. Empty until it is used.
    std::vector<std::uint8_t> sparse_indices;
    /// The row of results that Fixpipe works on, before and after its conversion. Null until they are used.
    std::unique_ptr<Storage> gathered_row;
    std::unique_ptr<Storage> converted_row;
    /// The source of a rearrangement within UB. Null until it is used.
    std::unique_ptr<Storage> rearranged;
    /// Null until a vector function has run.
    std::shared_ptr<reg::RegisterFile> registers;

    Storage& memory(Space space) const { return *memories[index_of(space)]; }
    Storage& memory(const Operand& operand) const { return memory(operand.space); }
    void set_result(ResultRegister which, std::uint64_t value, std::uint64_t uninit_bits) {
        results[index_of(which)] = value;
        uninit_results[index_of(which)] = uninit_bits;
    }
    static constexpr std::uint64_t all_bits_if(bool uninit) { return uninit ? ~0ULL : 0; }
};

}  // namespace ascsim
