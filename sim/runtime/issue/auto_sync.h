// The device compiler's automatic synchronisation between the scalar unit and V, MTE2 and MTE3.
//
// It works in program order, as the compiler does, and so gives the same flags whatever the timing. It marks each block
// of UB, and the hull of the accesses to each GM allocation, with who has touched it since they were last ordered. The
// compiler's barriers between vector instructions need no counterpart: the vector pipe runs one at a time.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "models/isa/instruction.h"

namespace ascsim {

class AutoSync {
public:
    static constexpr std::array<Pipe, 3> kCoveredPipes{Pipe::Mte2, Pipe::Vector, Pipe::Mte3};

    /// Four bits for each covered pipe: it has read or written ahead of the scalar unit, or the scalar unit ahead of
    /// it.
    using Marks = std::uint16_t;

    struct Target {
        Space space;
        Range range;
        /// For GM: where its allocation starts.
        Address allocation;
    };

    explicit AutoSync(Bytes ub_capacity);

    /// The marks of the pipes that the scalar unit must wait for.
    Marks pending_before_scalar(const Target& target, AccessMode mode) const;
    static bool involves(Marks marks, Pipe pipe);
    void record_scalar(const Target& target, AccessMode mode);

    bool must_follow_scalar(const Instruction& instruction, Bytes gm_shift) const;
    void record(const Instruction& instruction, Bytes gm_shift);

    void flag_set(Flag flag);
    void flag_waited(Flag flag);
    void everything_ordered() { forget(static_cast<Marks>(~0U)); }

private:
    struct GlobalHull {
        Address allocation;
        Marks marks;
        Range range;
    };

    Marks marks_on(const Target& target) const;
    void mark(const Target& target, Marks marks, bool overwrites);
    void forget(Marks marks);

    std::vector<Marks> blocks_;
    std::vector<GlobalHull> hulls_;
    /// Every mark that may be anywhere, and the blocks that may have one.
    Marks present_ = 0;
    std::size_t marked_blocks_ = 0;
    /// For each pipe, the flags to and from the scalar unit that were set after the last access on their setter's side.
    /// Only a wait on one of these orders everything.
    std::array<std::uint16_t, kPipeCount> fresh_to_scalar_{};
    std::array<std::uint16_t, kPipeCount> fresh_from_scalar_{};
};

}  // namespace ascsim
