// half and bfloat16_t as kernels use them.
#include "sim/include/ascsim/core/half.h"

#include <type_traits>

#include "tests/support/catch.h"

namespace {

static_assert(sizeof(half) == 2 && std::is_trivial_v<half> && std::is_trivial_v<bfloat16_t>);
static_assert(std::is_same_v<decltype(half() * half()), half>);
static_assert(std::is_same_v<decltype(2 * half()), half>);
static_assert(std::is_same_v<decltype(half() + 1.0F), float>);
static_assert(std::is_same_v<decltype(half() - bfloat16_t()), float>);

TEST_CASE("scalar half arithmetic rounds each result to half", "[vector]") {
    half sum = 2048;
    sum += 1;
    CHECK(sum.ToFloat() == 2048);
    CHECK(sum + 1.0F == 2049);
    CHECK((half(1) / 3).val == 0x3555);
    CHECK((-half(0)).val == 0x8000);
    CHECK(static_cast<int>(half(-2.75)) == -2);
}

TEST_CASE("a 64-bit integer is rounded only once on its way to bfloat16", "[vector]") {
    const std::int64_t tie = (1LL << 60) + (1LL << 52);
    CHECK(bfloat16_t(tie).ToFloat() == 0x1p60F);
    CHECK(bfloat16_t(tie + 1).ToFloat() == 0x1p60F + 0x1p53F);
    CHECK(bfloat16_t(~0ULL).ToFloat() == 0x1p64F);
}

}  // namespace
