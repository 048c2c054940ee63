// What the cube's instructions share. Their unit is the fractal: 16 rows of 32 bytes, or in L0C 16 rows of 16 elements.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <initializer_list>
#include <span>

#include "models/isa/chip_spec.h"
#include "models/isa/instruction.h"
#include "models/ops/core_state.h"

namespace ascsim {

constexpr std::int64_t kFractalRows = 16;
constexpr std::int64_t kFractalBytes = kFractalRows * kBlockBytes;
/// Of 32-bit results.
constexpr std::int64_t kResultFractalBytes = kFractalRows * kFractalRows * 4;

/// The elements in a row of a fractal, which the vendor calls C0 or K0.
constexpr std::int64_t row_elements(DType type) { return kBlockBytes * 8 / bits_of(type); }

/// The bits of the CTRL register that Mmad obeys.
constexpr bool uses_hf32(const Modes& modes) { return (modes.control >> 46 & 1) != 0; }
constexpr bool hf32_ties_to_zero(const Modes& modes) { return (modes.control >> 47 & 1) != 0; }

/// Throws Fault unless an operand lies in one of these memories, as the rule says, and at an address that the cube can
/// use there.
void require_place(const Instruction& instruction, const CallRule& rule, const Operand& operand, const char* role,
                   std::initializer_list<Space> spaces);
/// Throws Fault for a value that is no unitFlag. Call it before anything that may skip the call: the other pipe would
/// wait forever.
void set_unit_flag(Instruction& instruction, const ChipSpec& chip, std::int64_t value);

/// Transposes a matrix whose row count is a power of two. Interleaving its halves rotates the bits of each index by
/// one, and compilers turn that into vector shuffles.
template <class Element, std::size_t kRows, std::size_t kColumns>
void transpose(const void* from, void* to) {
    constexpr std::size_t kHalf = kRows * kColumns / 2;
    std::array<Element, 2 * kHalf> even;
    std::array<Element, 2 * kHalf> odd;
    const auto interleave = [](const auto& in, auto& out) {
        for (std::size_t i = 0; i < kHalf; ++i) {
            out[2 * i] = in[i];
            out[2 * i + 1] = in[kHalf + i];
        }
    };
    std::memcpy(even.data(), from, sizeof(even));
    for (std::size_t rows = kRows; rows > 1; rows /= 4) {
        interleave(even, odd);
        if (rows == 2) return void(std::memcpy(to, odd.data(), sizeof(odd)));
        interleave(odd, even);
    }
    std::memcpy(to, even.data(), sizeof(even));
}

/// The fractals that make a square of elements: 1 of 16-bit ones, 2 of 8-bit or 32-bit ones, and 4 of int4.
constexpr std::int64_t fractals_per_square(DType type) { return bits_of(type) == 16 ? 1 : bits_of(type) == 4 ? 4 : 2; }
/// Room for the largest.
using Square = std::array<std::byte, 4 * kFractalBytes>;
/// Transposes such a square, whose fractals are adjacent. Those of the result are `pitch` apart.
void transpose_square(DType type, const std::byte* from, std::byte* to, Bytes pitch);

/// The cores take turns, so a core's buffers have left the host's cache by its next instruction. Asking for all of an
/// operand at once is several times quicker than missing line by line.
void prefetch_bytes(std::span<const std::byte> bytes);

/// Part of a memory, by its addresses.
struct ByteView {
    std::byte* data;
    Address origin;

    std::byte* at(Address address) const { return data + (address - origin).value; }
};

/// Writes all of an instruction's destination from its first source, by moving bits about. `move` is called for the
/// values, and then with `marks` set for a picture of the memories in which uninitialised data is all ones and the rest
/// zeros.
void rearrange(const Instruction& instruction, CoreState& state,
               const std::function<void(ByteView to, ByteView from, bool marks)>& move);

}  // namespace ascsim
