// Allocation in global memory, and what must not outlive an allocation.
#include "models/memory/address_space.h"

#include <algorithm>
#include <random>

#include "models/memory/l2_cache.h"
#include "tests/support/catch.h"

namespace ascsim::test {

TEST_CASE("whatever fits the free memory is allocated, apart from the rest and as valid zeros", "[memory]") {
    constexpr Bytes kCapacity{std::int64_t{64} << 30};
    AddressSpace memory(kCapacity, true);
    std::mt19937_64 random(1);
    std::vector<Range> live;
    Bytes used;
    for (int step = 0; step < 2000; ++step) {
        const Bytes size(1 + random() % (std::uint64_t{1} << random() % 34));
        const Allocation* made = memory.allocate("block", AllocationRole::Scratch, size);
        REQUIRE((made != nullptr) == (used + size <= kCapacity));
        if (made != nullptr) {
            const Range reach = AddressSpace::reach_of(made->range);
            REQUIRE(
                std::ranges::none_of(live, [&](Range other) { return AddressSpace::reach_of(other).overlaps(reach); }));
            REQUIRE(std::exchange(*memory.storage().at(made->range.begin), std::byte{1}) == std::byte{0});
            REQUIRE_FALSE(memory.storage().any_uninit(reach));
            memory.storage().set_uninit(reach, true);
            live.push_back(made->range);
            used += size;
        }
        if (made != nullptr && live.size() < 100) continue;
        std::swap(live[random() % live.size()], live.back());
        REQUIRE(memory.release(live.back().begin));
        REQUIRE(memory.find(live.back().begin) == nullptr);
        used -= live.back().size();
        live.pop_back();
    }
}

TEST_CASE("the address just past global memory is not the device's", "[memory]") {
    const AddressSpace memory(Bytes(1 << 20), false);
    CHECK(memory.covers(memory.nowhere()));
    CHECK_FALSE(memory.covers(memory.storage().extent().end));
    CHECK_FALSE(memory.covers(memory.storage().address_of(&memory)));
}

TEST_CASE("L2 misses on freed granules, and keeps their neighbours", "[memory]") {
    L2Cache l2(1000);
    for (std::int64_t granule = 0; granule < 500; ++granule) l2.place(granule, false);
    l2.forget(100, 400);
    for (std::int64_t granule = 0; granule < 500; ++granule)
        REQUIRE(l2.holds(granule) == (granule < 100 || granule >= 400));
}

TEST_CASE("bytes and their marks agree with plain arrays, however they were filled", "[memory]") {
    constexpr std::int64_t kSize = 4 << 20;
    Storage storage(Bytes(kSize), true);
    std::vector<std::byte> bytes(kSize);
    std::string marks(kSize, '-');
    std::mt19937_64 random(2);
    const auto random_range = [&] {
        const std::int64_t unit = random() % 2 == 0 ? 1 : Mapping::kGrain.value;
        const auto begin = static_cast<std::int64_t>(random() % kSize) / unit * unit;
        const auto size = static_cast<std::int64_t>(random() % (kSize >> random() % 3 * 8)) / unit * unit;
        return Range{{begin}, {std::min(kSize, begin + size)}};
    };
    for (int step = 0; step < 200; ++step) {
        const Range range = random_range();
        const bool uninit = random() % 2 == 0;
        uninit ? storage.scramble_sparsely(range) : storage.clear(range);
        std::fill_n(bytes.data() + range.begin.value, range.size().value, std::byte(uninit ? 0xCD : 0));
        std::fill_n(marks.data() + range.begin.value, range.size().value, uninit ? 'U' : '-');

        const Range asked = random_range();
        const auto first = [&](char mark) {
            return static_cast<std::int64_t>(
                std::min<std::size_t>(marks.find(mark, asked.begin.value), asked.end.value));
        };
        REQUIRE(storage.first_uninit(asked).value == first('U'));
        REQUIRE(storage.first_valid(asked).value == first('-'));
        REQUIRE(std::equal(bytes.begin(), bytes.end(), storage.at({})));
    }
}

}  // namespace ascsim::test
