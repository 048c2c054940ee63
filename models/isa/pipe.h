// The parts of a core by name: its kind, its pipes, its memories and the flags between the pipes.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

#include "models/isa/space.h"
#include "models/isa/units.h"

namespace ascsim {

/// On a coupled chip every core is of kind Vector, and has the cube's pipes as well.
enum class CoreKind : std::uint8_t { Vector, Cube };
constexpr std::size_t kCoreKindCount = 2;

/// In the order in which the vendor's tools show them.
enum class Pipe : std::uint8_t { Scalar, Mte1, Cube, Fixpipe, Mte2, Vector, Mte3 };
constexpr std::size_t kPipeCount = 7;
constexpr std::array<Pipe, kPipeCount> kPipes{Pipe::Scalar, Pipe::Mte1,   Pipe::Cube, Pipe::Fixpipe,
                                              Pipe::Mte2,   Pipe::Vector, Pipe::Mte3};

constexpr std::size_t kSpaceCount = index_of(Space::CubeL1) + 1;

constexpr bool is_borrowed(Space space) { return space >= Space::FirstUb; }
/// What the core that owns a memory calls it.
constexpr Space owners_name(Space space) {
    return !is_borrowed(space) ? space : space == Space::CubeL1 ? Space::L1 : Space::Ub;
}

/// One bit, which `from` raises and `to` waits for.
struct alignas(4) Flag {
    Pipe from = Pipe::Scalar;
    Pipe to = Pipe::Scalar;
    std::uint8_t id = 0;

    /// No chip has more ids than this for a pair of pipes.
    static constexpr std::uint8_t kMaxIds = 8;
    /// The id of the pairs that the device compiler and the library insert. It never clashes with a kernel's own.
    static constexpr std::uint8_t kInternalId = kMaxIds;
    /// Where queues are built on mutexes, they take these ids, and leave the kernel's alone.
    static constexpr std::uint8_t kFirstQueueId = kInternalId + 1;
    static constexpr std::uint8_t kQueueIdsEnd = 32;
    /// A mutex is handed on as a flag: Unlock sets it, and the next Lock waits for it. The set does not know `to`.
    static constexpr std::uint8_t kFirstMutexId = 64;
    static constexpr std::uint8_t kMutexes = 32;
    static constexpr std::size_t kPairs = kPipeCount * kPipeCount;

    constexpr auto operator<=>(const Flag&) const = default;
    constexpr bool is_mutex() const { return id >= kFirstMutexId; }
    /// What a set and its wait have in common.
    constexpr Flag key() const { return is_mutex() ? Flag{.id = id} : *this; }
    /// Numbers its two pipes, below kPairs.
    constexpr std::size_t pair() const { return index_of(from) * kPipeCount + index_of(to); }
};

/// Who must set a cross-core flag, and whose counter then rises. The values are CrossCoreSetFlag's modes.
enum class CrossCoreMode : std::uint8_t { AllOfKind, VectorsOfGroup, CubeAndVectors, CubeAndOneVector = 4 };

struct CrossCoreFlag {
    CrossCoreMode mode = CrossCoreMode::AllOfKind;
    std::uint8_t id = 0;

    static constexpr std::uint8_t kIds = 16;
    /// Mode 4 has counters of its own: after those of the other modes, kIds for each of a group's two vector cores.
    static constexpr std::uint8_t kAllIds = 3 * kIds;

    static constexpr bool joins_pair(std::uint8_t counter) { return counter >= kIds && counter < kAllIds; }
};

/// As in reports: SCALAR, MTE1, CUBE, FIXP, MTE2, VECTOR, MTE3.
std::string_view name_of(Pipe pipe);
/// As in messages: GM, UB, L1 and so on.
std::string_view name_of(Space space);
/// As in HardEvent: MTE2_V.
std::string event_name(Pipe from, Pipe to);
/// As a core of this kind numbers the counter: "cross-core flag 3", or "cross-core flag 19 of mode 4".
std::string counter_name(std::uint8_t counter, CoreKind kind);

}  // namespace ascsim
