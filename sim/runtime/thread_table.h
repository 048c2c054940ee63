// How the compiler describes the code of threads to the simulator, and the hooks that this code calls.
#pragma once

#include <array>
#include <cstdint>

#include "models/simt/warp.h"

namespace ascsim {

/// One for each function. It is followed by its Points, and then by the names of their files, each with a final zero.
struct ThreadTable {
    struct Point {
        /// Where the file's name starts among the names.
        std::uint32_t file = 0;
        std::uint32_t line = 0;
        /// By ThreadWork.
        std::array<std::uint16_t, kThreadWorkKeys.size()> work{};
        /// For the first point of a basic block: how many points of arithmetic the block has, one for each line.
        std::uint16_t followers = 0;
        /// Its place in an order in which every branch but a loop's goes forward, and how many loops it is in.
        std::uint32_t order = 0;
        std::uint32_t depth = 0;
        ThreadUse use = ThreadUse::None;
        bool is_volatile = false;
        bool awaited = false;
        bool overlaps = false;
        /// What the type of a load or a store promises, up to the width of the widest instruction.
        std::uint8_t alignment = 1;
    };

    std::uint32_t points = 0;
    /// The function's __launch_bounds__, or zero if it is only called by threads.
    std::uint32_t bound = 0;
    /// The bytes of its arrays that cannot live in registers.
    std::uint32_t stack = 0;
};

constexpr std::uint32_t kUsualThreadBound = 1024;

}  // namespace ascsim

#pragma GCC visibility push(default)
extern "C" {

bool ascsim_in_thread();
/// Gives the number of the table's first point. The others take such numbers.
std::uint64_t ascsim_thread_enter(const void* table);
void ascsim_thread_step(std::uint64_t point);
/// Before a call of the simulator, or a volatile access. `loops` has a word for each loop around it, outermost first:
/// the order of its header, and in the low half its iteration.
void ascsim_thread_at(std::uint64_t point, const std::uint64_t* loops);
/// Gives the pointer to read through. `base` is the pointer that the kernel has added its index to.
const void* ascsim_thread_load(std::uint64_t point, const void* pointer, std::uint64_t bytes, const void* base);
/// Before a store of up to 8 bytes, which will be `bits`.
void ascsim_thread_store(std::uint64_t point, void* pointer, std::uint64_t bytes, const void* base, std::uint64_t bits);
/// It makes the store itself. Null `from` stands for zeros.
void ascsim_thread_copy(std::uint64_t point, void* pointer, std::uint64_t bytes, const void* base, const void* from);
/// An access leaves one of the thread's own arrays, which has `size` bytes. It returns only for a load.
void ascsim_thread_overrun(std::uint64_t point, std::uint64_t offset, std::uint64_t size, std::uint64_t writes);
/// The place of a __ubuf__ variable, which the address of its name stands for. Zero `bytes` for an extern array.
void* ascsim_ub_variable(const char* name, std::uint64_t bytes, std::uint64_t alignment);
}
#pragma GCC visibility pop
