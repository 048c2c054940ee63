// SparseBits against one plain bit for each byte.
#include "models/storage/sparse_bits.h"

#include <algorithm>
#include <cstring>
#include <random>

#include "tests/support/catch.h"

namespace ascsim::test {

TEST_CASE("sparse bits are found where plain bits are", "[storage]") {
    constexpr std::int64_t kSize = 3 << 16;
    std::mt19937 random(1);
    const auto any_range = [&] {
        const std::int64_t grain = std::int64_t{1} << random() % 15;
        const auto begin = static_cast<std::int64_t>(random() % kSize) / grain * grain;
        return Range{{begin}, {std::min(kSize, begin + grain * static_cast<std::int64_t>(random() % 9))}};
    };
    SparseBits bits;
    std::vector<char> plain(kSize);
    int wrong = 0;
    int surely_clear = 0;
    for (int step = 0; step < 40000; ++step) {
        const bool value = random() % 4 == 0;
        const Range changed = any_range();
        bits.set(changed, value);
        std::memset(&plain[changed.begin.value], value ? 1 : 0, static_cast<std::size_t>(changed.size().value));

        const Range asked = any_range();
        const auto first = [&](int wanted) {
            const void* found = std::memchr(&plain[asked.begin.value], wanted, asked.size().value);
            return found == nullptr ? asked.end : Address{static_cast<const char*>(found) - plain.data()};
        };
        if (bits.find(asked, false) != first(0) || bits.find(asked, true) != first(1)) ++wrong;
        if (!bits.surely_clear(asked)) continue;
        ++surely_clear;
        if (first(1) != asked.end) ++wrong;
    }
    CHECK(wrong == 0);
    CHECK(surely_clear > 4000);
}

}  // namespace ascsim::test
