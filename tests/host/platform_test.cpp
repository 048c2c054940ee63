// What host code is told about each chip. The figures are those of the vendor's platform files and PlatformAscendC.
#include "sim/host/platform.h"

#include "sim/config/chip_file.h"
#include "sim/include/vendor/platform/platform_infos_def.h"
#include "sim/include/vendor/tiling/platform/platform_ascendc.h"
#include "tests/support/catch.h"

namespace ascsim {
namespace {

TEST_CASE("each chip reports its sizes as the real platform does", "[platform]") {
    using platform_ascendc::CoreMemType;
    struct Sizes {
        const char* chip;
        std::uint64_t ub, whole_ub, l1, l0c, workspace;
    };
    for (const Sizes& sizes : {Sizes{"910B1", 196352, 196608, 524032, 131072, 16 << 20},
                               Sizes{"910B4", 196352, 196608, 524032, 131072, 16 << 20},
                               Sizes{"310B1", 253952, 253952, 1048576, 131072, 2 << 20},
                               Sizes{"310P3", 262144, 262144, 1048576, 262144, 2 << 20},
                               Sizes{"910A", 262144, 262144, 1048576, 262144, 2 << 20}}) {
        INFO(sizes.chip);
        set_host_platform(load_chip(sizes.chip));
        platform_ascendc::PlatformAscendC platform(nullptr);
        const auto size_of = [&](CoreMemType memory) {
            std::uint64_t bytes = 0;
            platform.GetCoreMemSize(memory, bytes);
            return bytes;
        };
        CHECK(size_of(CoreMemType::UB) == sizes.ub);
        CHECK(size_of(CoreMemType::L1) == sizes.l1);
        CHECK(size_of(CoreMemType::L0_C) == sizes.l0c);
        CHECK(platform.GetLibApiWorkSpaceSize() == sizes.workspace);
        std::uint64_t whole = 0;
        fe::PlatFormInfos().GetLocalMemSize(fe::LocalMemType::UB, whole);
        CHECK(whole == sizes.whole_ub);
        platform.ReserveLocalMemory(platform_ascendc::ReservedSize::RESERVED_SIZE_16K);
        CHECK(size_of(CoreMemType::UB) == sizes.ub - 16384);
    }
}

}  // namespace
}  // namespace ascsim
