// The scalar pipeline and the instruction cache, against hand calculations.
#include "models/timing/scalar_timing.h"

#include <map>

#include "models/timing/code_cache.h"
#include "tests/support/catch.h"

namespace ascsim::test {
namespace {

using Kind = ScalarOperation::Kind;
using CyclesByLine = std::map<std::uint32_t, double>;

CyclesByLine cycles_by_line(const std::vector<ScalarOperation>& code) {
    constexpr std::int64_t kCycle = Rate::kScale;
    const ScalarPipeline pipeline{.issue_width = 2,
                                  .multiply = 3 * kCycle,
                                  .local_load = 20 * kCycle,
                                  .divide = 30 * kCycle,
                                  .local_interval = 4 * kCycle};
    CyclesByLine cycles;
    for (const ScalarCharge& charge : schedule_scalar_code(code, pipeline))
        cycles[charge.line] += static_cast<double>(charge.time) / kCycle;
    return cycles;
}

TEST_CASE("independent scalar operations issue two a cycle, and dependent ones wait", "[scalar]") {
    CHECK(cycles_by_line({{Kind::Integer}, {Kind::Integer}, {Kind::Multiply}, {Kind::Integer}}) ==
          CyclesByLine{{0, 2}});
    // They start at 0, 1 and 4.
    CHECK(cycles_by_line({{Kind::Integer}, {Kind::Multiply, 1}, {Kind::Integer, 2}}) == CyclesByLine{{0, 4.5}});
    CHECK(cycles_by_line({{Kind::Divide}, {Kind::Divide}}) == CyclesByLine{{0, 60}});
}

TEST_CASE("a scalar stall is charged to the line that it waits for", "[scalar]") {
    // The loads start at 0 and 4, and the sum at 24. Each load spends its first cycle when it reaches UB.
    CHECK(cycles_by_line({{.kind = Kind::LocalLoad, .line = 1},
                          {.kind = Kind::LocalLoad, .line = 2},
                          {.kind = Kind::Join, .first = 2, .second = 1, .line = 3},
                          {.kind = Kind::Integer, .first = 3, .line = 4}}) == CyclesByLine{{1, 3}, {2, 19}, {4, 0.5}});
}

TEST_CASE("arithmetic goes on between two accesses to UB", "[scalar]") {
    // The stores start at 0 and 4. The product is hidden, since it is ready at 4.
    CHECK(cycles_by_line({{Kind::LocalStore}, {Kind::Multiply}, {Kind::LocalStore, 2}}) == CyclesByLine{{0, 3}});
}

TEST_CASE("the instruction cache charges for new lines when cold, and for dropped ones always", "[scalar]") {
    const bool cold = GENERATE(true, false);
    const FetchCosts costs{.line = Bytes(128), .cold = Cycles(100), .again = Cycles(1)};
    CodeCache cache(costs, Bytes(512), cold);
    std::array<CodeCache::Place, 3> places;
    const auto run = [&](std::size_t piece, int bytes) {
        const CodeCache::Misses misses = cache.run(places[piece], Bytes(bytes));
        return (misses.first + misses.again).value;
    };
    CHECK(run(0, 200) == (cold ? 200 : 0));
    // It shares the second line.
    CHECK(run(1, 56) == 0);
    CHECK(run(0, 200) == 0);
    // Lines 2 to 4, of which the last takes the place of line 0.
    CHECK(run(2, 384) == (cold ? 300 : 1));
    CHECK(run(0, 200) == 1);
    CHECK(run(1, 56) == 0);
}

}  // namespace
}  // namespace ascsim::test
