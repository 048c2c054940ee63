// Chooses the base block and the use of L1 for one core's product. The host's tiling classes and the kernel's constant
// tiling both come here.
#pragma once

#include <stdint.h>

namespace ascsim_matmul {

/// The side of a fractal of C, and the rows of a fractal of A or B.
constexpr int64_t kSide = 16;
constexpr int64_t kFractalBytes = 512;
constexpr int64_t kAccumulatorBytes = 4;
/// The elements along K of an MX factor that a pair of scales serves.
constexpr int64_t kTermsOfPair = 64;

constexpr int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }
constexpr int64_t most(int64_t a, int64_t b) { return a < b ? b : a; }
constexpr int64_t pieces(int64_t whole, int64_t piece) { return (whole + piece - 1) / piece; }
constexpr int64_t padded(int64_t value, int64_t unit) { return pieces(value, unit) * unit; }

/// The elements in a row of a fractal.
constexpr int64_t strip_of(int64_t bits) { return 256 / bits; }
/// The side of the squares in which a load can transpose.
constexpr int64_t square_of(int64_t bits) { return most(kSide, strip_of(bits)); }

/// In bytes. A bias table of zero means that the product has no need of one.
struct Capacities {
    int64_t l1 = 0;
    int64_t l0a = 0;
    int64_t l0b = 0;
    int64_t l0c = 0;
    int64_t bias_table = 0;
    /// For a block of C that goes to UB.
    int64_t result = INT32_MAX;
};

struct Sizes {
    int64_t m = 0;
    int64_t n = 0;
    int64_t k = 0;
};

struct Blocking {
    /// Why there is none, or null.
    const char* failure = nullptr;
    Sizes base;
    int64_t step_k = 1;
    int64_t depth = 1;
    int64_t buffers_a = 1;
    int64_t buffers_b = 1;
    int64_t buffers_c = 1;
};

/// A multiple of `unit` up to `limit`. Many kernels handle no partial block, so a divisor of the extent comes first.
constexpr int64_t block_length(int64_t extent, int64_t limit, int64_t unit) {
    const int64_t longest = most(unit, least(padded(extent, unit), limit / unit * unit));
    for (int64_t length = longest; length * 2 >= longest && length > 0; length -= unit) {
        if (extent % length == 0) return length;
    }
    return longest;
}

/// Fills in the lengths that `fixed` leaves at zero. `units` are what they must be multiples of.
constexpr Sizes choose_base(Sizes single, Sizes fixed, Sizes units, int64_t bits, const Capacities& room) {
    constexpr int64_t kUsualM = 128;
    constexpr int64_t kUsualN = 256;
    const int64_t elements = least(room.l0c, room.result) / kAccumulatorBytes;
    Sizes base = fixed;
    if (base.m <= 0) base.m = block_length(single.m, least(kUsualM, elements / most(base.n, 4 * units.n)), units.m);
    if (base.n <= 0) {
        const int64_t biased = room.bias_table > 0 ? room.bias_table / kAccumulatorBytes : kUsualN;
        base.n = block_length(single.n, least(least(kUsualN, biased), elements / base.m), units.n);
    }
    if (base.k <= 0) {
        const int64_t doubled = least(room.l0a / base.m, room.l0b / base.n) * 8 / bits / 2;
        base.k = block_length(single.k, least(doubled, room.l1 * 8 / bits / (base.m + base.n) / 2), units.k);
    }
    return base;
}

/// `extras` are the bytes of L1 that each column of a block needs for its bias and quantisation.
constexpr Blocking choose_blocking(Sizes single, Sizes fixed, Sizes units, int64_t bits, int64_t extras,
                                   const Capacities& room) {
    Blocking result;
    const Sizes base = result.base = choose_base(single, fixed, units, bits, room);
    const int64_t a = base.m * base.k * bits / 8;
    const int64_t b = base.n * base.k * bits / 8;
    const int64_t c = base.m * base.n * kAccumulatorBytes;
    const int64_t blocks_in_l1 = (room.l1 - base.n * extras) / (a + b);
    if (a > room.l0a) result.failure = "a base block of A does not fit in L0A";
    if (b > room.l0b) result.failure = "a base block of B does not fit in L0B";
    if (c > room.l0c) result.failure = "a base block of C does not fit in L0C";
    if (blocks_in_l1 < 1) result.failure = "one base block of A and one of B do not fit in L1 together";
    if (room.bias_table > 0 && base.n * kAccumulatorBytes > room.bias_table)
        result.failure = "baseN values of the bias do not fit in the bias table";

    result.buffers_a = a * 2 <= room.l0a ? 2 : 1;
    result.buffers_b = b * 2 <= room.l0b ? 2 : 1;
    result.buffers_c = c * 2 <= room.l0c ? 2 : 1;
    // Two steps of K, so that one loads while the other is used. Longer steps would only delay the first product.
    constexpr int64_t kLongestStep = 8;
    while (result.step_k * 4 <= blocks_in_l1 && result.step_k < kLongestStep) result.step_k *= 2;
    result.step_k = least(result.step_k, pieces(single.k, base.k));
    result.depth = blocks_in_l1 >= 2 ? result.step_k * 2 : 1;
    return result;
}

/// `Tiling` is TCubeTiling or MatmulApiStaticTiling.
template <class Tiling>
constexpr void record(const Blocking& blocking, Tiling& tiling) {
    tiling.baseM = static_cast<int32_t>(blocking.base.m);
    tiling.baseN = static_cast<int32_t>(blocking.base.n);
    tiling.baseK = static_cast<int32_t>(blocking.base.k);
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.stepKb = static_cast<int32_t>(blocking.step_k);
    tiling.depthA1 = tiling.depthB1 = static_cast<int32_t>(blocking.depth);
    tiling.dbL0A = static_cast<int32_t>(blocking.buffers_a);
    tiling.dbL0B = static_cast<int32_t>(blocking.buffers_b);
    tiling.dbL0C = static_cast<int32_t>(blocking.buffers_c);
}

}  // namespace ascsim_matmul
