// op::FVector. Its second parameter only tells types apart.
#pragma once

#include <cstddef>
#include <vector>

namespace op {

template <class T, size_t N = 8>
class FVector : public std::vector<T> {
public:
    using std::vector<T>::vector;
};

namespace internal {
struct WholeBool {
    WholeBool(bool given = false) : value(given) {}
    operator bool() const { return value; }
    bool value;
};
}  // namespace internal

/// Unlike std::vector<bool>, it has a byte for each element.
template <size_t N>
class FVector<bool, N> : public std::vector<internal::WholeBool> {
public:
    using std::vector<internal::WholeBool>::vector;
    bool* data() { return reinterpret_cast<bool*>(vector::data()); }
    const bool* data() const { return reinterpret_cast<const bool*>(vector::data()); }
};

namespace internal {
template <class T, size_t N>
using SmallVector = FVector<T, N>;
}

}  // namespace op
