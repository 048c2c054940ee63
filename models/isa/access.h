// The bytes that an instruction reads or writes. A strided access stays a descriptor, however many rows it has.
#pragma once

#include <cstdint>

#include "models/isa/pipe.h"
#include "models/isa/units.h"

namespace ascsim {

enum class AccessMode : std::uint8_t { Read, Write, Atomic };

/// `count` copies of a pattern, `stride` bytes from start to start. A stride is never negative.
struct Repetition {
    std::int64_t count = 1;
    Bytes stride;
};

/// Runs of `length` bytes at `address + i * inner.stride + j * outer.stride`.
struct Access {
    Space space = Space::None;
    AccessMode mode = AccessMode::Read;
    /// Which of the instruction's operands this belongs to.
    std::uint8_t operand = 0;
    /// The bytes touched depend on data, as a gather's do, and lie somewhere in these runs.
    bool approximate = false;
    Address address;
    Bytes length;
    Repetition inner;
    Repetition outer;

    constexpr bool writes() const { return mode != AccessMode::Read; }
    constexpr std::int64_t runs() const { return inner.count * outer.count; }
    constexpr Bytes bytes() const { return length * runs(); }
    /// The smallest range that holds every run.
    constexpr Range hull() const {
        return {address, address + inner.stride * (inner.count - 1) + outer.stride * (outer.count - 1) + length};
    }

    template <class Visitor>
    void for_each_run(Visitor&& visit) const {
        for (std::int64_t j = 0; j < outer.count; ++j) {
            for (std::int64_t i = 0; i < inner.count; ++i) {
                const Address begin = address + outer.stride * j + inner.stride * i;
                visit(Range{begin, begin + length});
            }
        }
    }

    /// The same bytes in as few dimensions as they allow; `outer` is used only if `inner` is.
    constexpr Access simplified() const {
        Access result = *this;
        if (result.inner.count > 1 && result.outer.stride == result.inner.stride * result.inner.count) {
            result.inner.count *= result.outer.count;
            result.outer = {};
        }
        for (int pass = 0; pass < 2 && (result.inner.count == 1 || result.inner.stride == result.length); ++pass) {
            result.length = result.length * result.inner.count;
            result.inner = result.outer;
            result.outer = {};
        }
        return result;
    }
};

}  // namespace ascsim
