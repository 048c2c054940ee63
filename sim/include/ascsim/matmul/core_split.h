// Divides a product over cores. Kernels work out their offsets from the result, and many assume that it is even.
#pragma once

#include "blocking.h"

namespace ascsim_matmul {

/// One dimension of the product, and what the host code has asked of a core's share of it. Zero asks nothing.
struct Dimension {
    int64_t extent = 0;
    /// A share is a multiple of this, unless it is the whole extent.
    int64_t unit = kSide;
    int64_t fixed = 0;
    int64_t lowest = 0;
    int64_t highest = 0;

    /// A core's share when there are that many, or zero if that many would not do.
    int64_t share(int64_t parts) const {
        const int64_t length = least(extent, fixed > 0 ? fixed : padded(most(pieces(extent, parts), lowest), unit));
        return pieces(extent, length) == parts && (highest <= 0 || length <= highest) ? length : 0;
    }
};

struct Split {
    Sizes parts;
    Sizes single;

    int64_t cores() const { return parts.m * parts.n * parts.k; }
};

class CoreSplitter {
public:
    /// `base` is the base block, where the host code has fixed it.
    CoreSplitter(Dimension m, Dimension n, Dimension k, Sizes base, int64_t cores)
        : m_(m), n_(n), k_(k), base_(base), cores_(cores) {}

    /// Of no cores if nothing meets the demands. Among equals, the one that cuts M most.
    Split best() const {
        Split chosen;
        for (int64_t k = 1; k <= cores_; ++k) {
            for (int64_t n = 1; k * n <= cores_; ++n) {
                for (int64_t m = 1; k * n * m <= cores_; ++m) {
                    const Split split{{m, n, k}, {m_.share(m), n_.share(n), k_.share(k)}};
                    if (split.single.m * split.single.n * split.single.k == 0) continue;
                    if (chosen.cores() == 0 || cost(split) < cost(chosen)) chosen = split;
                }
            }
        }
        return chosen;
    }

private:
    /// A ranking, not a time: the products that a core makes, and what it loads for them.
    double cost(const Split& split) const {
        constexpr int64_t kProductsPerLoad = 256;
        constexpr double kUneven = 1.5;
        constexpr double kHalfGroup = 4;
        const int64_t m = padded(split.single.m, most(base_.m, kSide));
        const int64_t n = padded(split.single.n, most(base_.n, kSide));
        // Fused kernels fix the base block, and those that walk down one column of blocks rely on getting one.
        const int64_t loaded = n == base_.n ? n : m + n;
        double total = static_cast<double>(m * n + kProductsPerLoad * loaded) * static_cast<double>(split.single.k);
        if (m_.extent % split.single.m != 0) total *= kUneven;
        if (n_.extent % split.single.n != 0) total *= kUneven;
        if (k_.extent % split.single.k != 0) total *= kUneven;
        // Mixed kernels launch usedCoreNum / 2 groups.
        return cores_ % 2 == 0 && split.cores() % 2 != 0 ? total * kHalfGroup : total;
    }

    Dimension m_;
    Dimension n_;
    Dimension k_;
    Sizes base_;
    int64_t cores_;
};

}  // namespace ascsim_matmul
