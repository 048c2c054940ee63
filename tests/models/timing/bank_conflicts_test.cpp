// The expected cycles are those of the vendor's guide to bank conflicts.
#include "models/timing/bank_conflicts.h"

#include "tests/support/catch.h"

namespace ascsim {
namespace {

constexpr BankSpec kBanks{16, 1, Bytes(64 << 10), Rate::kScale};

BlockStream dense(std::int32_t address, std::int32_t block_stride = 1) { return {address / 32, block_stride, 8, 8}; }

std::int64_t cycles_of_64_repeats(BlockStream dst, BlockStream first, BlockStream second = {}, int per_repeat = 1) {
    return repeat_time({{dst, first, second}, 64}, kBanks, Cycles(per_repeat)).value;
}

TEST_CASE("two sources a multiple of 512 bytes apart take two cycles a repeat", "[banks]") {
    CHECK(cycles_of_64_repeats(dense(0x20000), dense(0), dense(0x4000)) == 128);
    CHECK(cycles_of_64_repeats(dense(0x20000), dense(0), dense(0x4100)) == 64);
}

TEST_CASE("a block stride of 16 takes eight cycles a repeat, and one of 8 takes four", "[banks]") {
    CHECK(cycles_of_64_repeats(dense(0x20000, 16), dense(0)) == 8 * 64);
    CHECK(cycles_of_64_repeats(dense(0x20000), dense(0, 8)) == 4 * 64);
}

TEST_CASE("a write collides with the next repeat's reads only in the same bank", "[banks]") {
    CHECK(cycles_of_64_repeats(dense(0), dense(0)) == 64);
    // The first repeat follows no write.
    CHECK(cycles_of_64_repeats(dense(0x4100), dense(0)) == 64 + 63);
    CHECK(cycles_of_64_repeats(dense(0x14100), dense(0)) == 64);
}

TEST_CASE("no write collides before the pipeline has filled", "[banks]") {
    BankSpec banks = kBanks;
    banks.write_lag = 15;
    CHECK(repeat_time({{dense(0x4100), dense(0)}, 64}, banks, Cycles(1)).value == 64 + 49);
    CHECK(repeat_time({{dense(0x4100), dense(0)}, 8}, banks, Cycles(1)).value == 8);
}

TEST_CASE("a slow operation hides a conflict", "[banks]") {
    CHECK(cycles_of_64_repeats(dense(0x20000), dense(0), dense(0x4000), 4) == 4 * 64);
}

}  // namespace
}  // namespace ascsim
