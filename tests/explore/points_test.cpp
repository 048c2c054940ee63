// Which points a sweep, an edge search and a tuning try.
#include <algorithm>
#include <cmath>

#include "sim/explore/grid.h"
#include "sim/explore/sweep/edges.h"
#include "sim/explore/tune/search.h"
#include "tests/support/catch.h"

namespace ascsim {
namespace {

using Texts = std::vector<std::string>;

std::int64_t shrunk(std::int64_t failing, const Units& units, bool (*fails)(std::int64_t)) {
    return shrink_size(failing, 1, units, [&](const std::vector<std::int64_t>& sizes) {
        std::vector<bool> failed(sizes.size());
        std::transform(sizes.begin(), sizes.end(), failed.begin(), fails);
        return failed;
    });
}

TEST_CASE("values are lists, stepped ranges and doubling ranges", "[explore]") {
    CHECK(parse_axis("k=1,2,4").values == Texts{"1", "2", "4"});
    CHECK(parse_axis("k=256..1024:256").values == Texts{"256", "512", "768", "1024"});
    CHECK(parse_axis("k=128..1000:x2").values == Texts{"128", "256", "512"});
    CHECK(parse_axis("k=-1..1, 8, 1").values == Texts{"-1", "0", "1", "8"});
    CHECK(parse_axis("k=[1,2],add<half,2>,'a,b',../x.yaml").values ==
          Texts{"[1,2]", "add<half,2>", "'a,b'", "../x.yaml"});
    CHECK(parse_axis("k=1..1152921504606846976:x1048576").values.size() == 4);
}

TEST_CASE("values that give no finite list are refused", "[explore]") {
    const std::string bad = GENERATE("k", "=1", "k=", "k=1,,2", "k=4..1", "k=1..4:0", "k=0..8:x2", "k=1..8:x1", "k=1..",
                                     "k=0.5..2", "k=1..99999999999999999999", "k=1..2000000");
    CHECK_THROWS_WITH(parse_axis(bad), ContainsSubstring(bad));
}

TEST_CASE("the last key changes fastest, and no key comes twice", "[explore]") {
    const Grid grid({parse_axis("a=1,2"), parse_axis("b=x,y,z")});
    CHECK(grid.size() == 6);
    CHECK(settings_text(grid.settings_of(4)) == "a=2 b=y");
    CHECK_THROWS_WITH(Grid({parse_axis("a=1"), parse_axis("a=2")}), ContainsSubstring("twice"));
}

TEST_CASE("shards count from one", "[explore]") {
    CHECK(parse_shard("3/3").has(5));
    CHECK_FALSE(parse_shard("1/3").has(5));
    for (const char* bad : {"0/3", "4/3", "1", "1/0", "a/b"}) CHECK_THROWS_AS(parse_shard(bad), Error);
}

TEST_CASE("edges lie around the multiples of each unit, inside the range", "[explore]") {
    CHECK(edge_sizes({"n", 1, 100}, {16}) ==
          std::vector<std::int64_t>{1, 2, 15, 16, 17, 31, 32, 33, 95, 96, 97, 99, 100});
    CHECK(edge_sizes({"n", 40, 48}, {16}) == std::vector<std::int64_t>{40, 41, 47, 48});
    CHECK(edge_sizes({"n", 5, 5}, {16}) == std::vector<std::int64_t>{5});
}

TEST_CASE("shrinking finds a threshold, and keeps a remainder that matters", "[explore]") {
    CHECK(shrunk(100000, {16}, [](std::int64_t size) { return size >= 777; }) == 777);
    CHECK(shrunk(128 * 700 + 127, {128}, [](std::int64_t size) { return size > 128 && size % 128 == 127; }) == 255);
    CHECK(shrunk(99, {}, [](std::int64_t size) { return size == 99; }) == 99);
}

TEST_CASE("a pattern is claimed only where the sizes show one", "[explore]") {
    CHECK_THAT(pattern_of({64, 192}, {1, 65}).value_or(""), ContainsSubstring("multiples of 64"));
    CHECK_THAT(pattern_of({1, 2}, {9, 10}).value_or(""), ContainsSubstring("from 9 up"));
    CHECK_FALSE(pattern_of({2, 3, 9}, {5}));
    CHECK_FALSE(pattern_of({}, {5}));
}

TEST_CASE("a search reaches every point exactly once", "[explore]") {
    const Grid grid({parse_axis(GENERATE("a=1", "a=1..2", "a=1..12")), parse_axis(GENERATE("b=1", "b=1..10"))});
    Search search(grid);
    std::multiset<PointNumber> seen;
    while (const std::optional<PointNumber> point = search.next()) {
        seen.insert(*point);
        search.found(*point, static_cast<double>(*point % 7));
    }
    CHECK(seen.size() == grid.size());
    CHECK(std::set<PointNumber>(seen.begin(), seen.end()).size() == grid.size());
}

TEST_CASE("a search finds the bottom of a bowl of a million points in a few hundred tries", "[explore]") {
    const Grid grid({parse_axis("a=0..999"), parse_axis("b=0..999")});
    Search search(grid);
    double best = 1e9;
    for (int tries = 0; tries < 400; ++tries) {
        const PointNumber point = search.next().value_or(0);
        const std::vector<std::size_t> at = grid.positions_of(point);
        const double height = std::hypot(static_cast<double>(at[0]) - 731, static_cast<double>(at[1]) - 58);
        search.found(point, height);
        best = std::min(best, height);
    }
    CHECK(best == 0);
}

}  // namespace
}  // namespace ascsim
