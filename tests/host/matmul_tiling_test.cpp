// The Matmul object's host tiling, against the rules that the vendor documents for a valid TCubeTiling.
#include "sim/include/vendor/tiling/matmul_tiling.h"

#include <random>

#include "tests/support/catch.h"

namespace ascsim {
namespace {

using matmul_tiling::CubeFormat;
using matmul_tiling::MultiCoreMatmulTiling;
using MatrixType = matmul_tiling::DataType;

constexpr int kTilingL1 = 512 << 10;
constexpr int kTilingL0C = 128 << 10;
constexpr int kTilingL0 = 64 << 10;

MultiCoreMatmulTiling planner_for(int m, int n, int k, int cores, MatrixType type = MatrixType::DT_FLOAT16) {
    MultiCoreMatmulTiling planner(matmul_tiling::PlatformInfo{platform_ascendc::SocVersion::ASCEND910B, kTilingL1,
                                                              kTilingL0C, 192 << 10, kTilingL0, kTilingL0});
    planner.SetAType(matmul_tiling::TPosition::GM, CubeFormat::ND, type);
    planner.SetBType(matmul_tiling::TPosition::GM, CubeFormat::ND, type);
    planner.SetOrgShape(m, n, k);
    planner.SetDim(cores);
    return planner;
}

TCubeTiling tiling_from(MultiCoreMatmulTiling& planner) {
    TCubeTiling tiling;
    REQUIRE(planner.GetTiling(tiling) == 0);
    return tiling;
}

int shares_of(int whole, int share) { return (whole + share - 1) / share; }

void check_fits(const TCubeTiling& t, int bytes, int l1, int l0c) {
    CHECK((t.baseM % 16 == 0 && t.baseN % 16 == 0 && t.baseK % 16 == 0 && t.baseK * bytes % 32 == 0));
    CHECK(t.baseM * t.baseK * bytes * t.dbL0A <= kTilingL0);
    CHECK(t.baseN * t.baseK * bytes * t.dbL0B <= kTilingL0);
    CHECK(t.baseM * t.baseN * 4 * t.dbL0C <= l0c);
    CHECK((t.baseM * t.depthA1 + t.baseN * t.depthB1) * t.baseK * bytes + t.baseN * 4 <= l1);
    CHECK((t.depthA1 % (t.stepM * t.stepKa) == 0 && t.depthB1 % (t.stepN * t.stepKb) == 0));
}

TEST_CASE("A Matmul tiling covers any shape and fits the space that it is given", "[matmul]") {
    const std::pair<MatrixType, int> types[] = {
        {MatrixType::DT_INT8, 1}, {MatrixType::DT_FLOAT16, 2}, {MatrixType::DT_FLOAT, 4}};
    std::mt19937 random(1);
    const auto up_to = [&](unsigned limit) { return static_cast<int>(random() % limit) + 1; };
    for (int round = 0; round < 600; ++round) {
        const int m = up_to(1U << up_to(14)), n = up_to(1U << up_to(14)), k = up_to(1U << up_to(14));
        const int cores = up_to(48), l1 = kTilingL1 >> (round % 4), l0c = kTilingL0C >> (round % 5);
        const auto& type = types[round % 3];
        CAPTURE(m, n, k, cores, l1, l0c, type.second);
        MultiCoreMatmulTiling planner = planner_for(m, n, k, cores, type.first);
        planner.EnableBias(true);
        planner.SetBufferSpace(l1, l0c);
        const TCubeTiling t = tiling_from(planner);
        CHECK(t.usedCoreNum == shares_of(m, t.singleCoreM) * shares_of(n, t.singleCoreN));
        CHECK((t.usedCoreNum <= cores && t.singleCoreM <= m && t.singleCoreN <= n && t.singleCoreK == k));
        check_fits(t, type.second, l1, l0c);
    }
}

TEST_CASE("A Matmul tiling gives each core whole blocks of a fixed split", "[matmul]") {
    MultiCoreMatmulTiling planner = planner_for(1024, 640, 256, 2);
    planner.SetFixSplit(256, 128);
    const TCubeTiling t = tiling_from(planner);
    CHECK(std::vector{t.usedCoreNum, t.singleCoreM, t.singleCoreN, t.baseM, t.baseN} ==
          std::vector{2, 512, 640, 256, 128});
}

TEST_CASE("A Matmul tiling refuses a fixed split that is not whole fractals, and goes on without it", "[matmul]") {
    MultiCoreMatmulTiling planner = planner_for(64, 64, 64, 1);
    CHECK(planner.SetFixSplit(24, 32) == -1);
    CHECK(tiling_from(planner).baseM % 16 == 0);
}

TEST_CASE("A Matmul tiling keeps to a given share, alignment and range", "[matmul]") {
    MultiCoreMatmulTiling given = planner_for(8192, 8192, 512, 24);
    given.SetSingleShape(4096, 683, 512);
    CHECK(tiling_from(given).singleCoreN == 683);
    CHECK(tiling_from(given).usedCoreNum == 24);

    MultiCoreMatmulTiling ranged = planner_for(1000, 1000, 64, 24);
    ranged.SetAlignSplit(96, -1, -1);
    ranged.SetSingleRange(200, -1, -1, -1, 500);
    const TCubeTiling t = tiling_from(ranged);
    CHECK((t.singleCoreM % 96 == 0 && t.singleCoreM <= 200 && t.singleCoreN >= 500));
}

TEST_CASE("A Matmul tiling splits K only when asked to", "[matmul]") {
    MultiCoreMatmulTiling planner = planner_for(16, 16, 1024, 8);
    CHECK(tiling_from(planner).usedCoreNum == 1);
    planner.EnableMultiCoreSplitK(true);
    CHECK(tiling_from(planner).singleCoreK == 128);
}

TEST_CASE("A Matmul tiling fails for a block beyond L0C, and for no shape", "[matmul]") {
    TCubeTiling tiling;
    MultiCoreMatmulTiling large = planner_for(1024, 1024, 64, 1);
    large.SetFixSplit(256, 256);
    CHECK(large.GetTiling(tiling) == -1);
    CHECK(planner_for(0, 16, 16, 1).GetTiling(tiling) == -1);
}

}  // namespace
}  // namespace ascsim
