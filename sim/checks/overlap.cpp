#include "sim/checks/overlap.h"

#include <numeric>

#include "sim/checks/interval_map.h"

namespace ascsim {
namespace {

/// The first of the copies of a pattern, `length` bytes long at `start`, that ends after `address`. There may be none.
std::int64_t first_copy_after(Address start, Bytes length, Repetition copies, Address address) {
    const Bytes gap = address - (start + length);
    if (gap < Bytes(0)) return 0;
    return copies.stride == Bytes(0) ? copies.count : gap.value / copies.stride.value + 1;
}

std::int64_t period_of(const Access& access) {
    return std::gcd(access.inner.count > 1 ? access.inner.stride.value : 0,
                    access.outer.count > 1 ? access.outer.stride.value : 0);
}

/// Whether the two keep to different columns of a matrix.
bool interleave(const Access& a, const Access& b) {
    const std::int64_t period = std::gcd(period_of(a), period_of(b));
    if (period == 0) return false;
    const std::int64_t distance = ((b.address - a.address).value % period + period) % period;
    return a.length.value <= distance && distance + b.length.value <= period;
}

}  // namespace

std::optional<Range> shared_bytes(const Access& access, Range range) {
    if (range.empty()) return std::nullopt;
    const Bytes row = access.inner.stride * (access.inner.count - 1) + access.length;
    for (std::int64_t j = first_copy_after(access.address, row, access.outer, range.begin); j < access.outer.count;
         ++j) {
        const Address start = access.address + access.outer.stride * j;
        if (start >= range.end) break;
        const std::int64_t i = first_copy_after(start, access.length, access.inner, range.begin);
        const Address begin = start + access.inner.stride * i;
        if (i < access.inner.count && begin < range.end) return intersection({begin, begin + access.length}, range);
    }
    return std::nullopt;
}

std::optional<Range> shared_bytes(const Access& a, const Access& b, Range window) {
    window = intersection(window, intersection(a.hull(), b.hull()));
    if (window.empty() || interleave(a, b)) return std::nullopt;
    const Access& few = a.runs() <= b.runs() ? a : b;
    const Access& many = &few == &a ? b : a;
    std::optional<Range> found;
    few.for_each_run([&](Range run) {
        if (!found) found = shared_bytes(many, intersection(run, window));
    });
    return found;
}

}  // namespace ascsim
