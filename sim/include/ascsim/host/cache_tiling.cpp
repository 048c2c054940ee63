// Stands in for the vendor's closed library of matmul tilings, which its matmul operators call. It is compiled with
// their host code, against their declarations. Like GetTiling's, its choices are valid but ascsim's own.
// It is not linted, since it needs their header.
#include "ascsim/host/cache_tiling_declarations.h"
#include "tiling/tiling_api.h"

namespace ASCSIM_CACHE_TILING_NAMESPACE {

// There is no store of tuned tilings here. So nothing needs preparing.
bool TilingPrepareForOpCache(gert::TilingContext*) { return true; }
bool TilingPrepareForOpCache(gert::TilingParseContext*) { return true; }

/// M and N count fractals of 16. K counts 32 bytes, but 16 elements in a tiling for floats.
bool GenTiling(const std::string& /*type*/, const optiling::BatchmatmulCompileParas& /*compiled*/,
               optiling::BatchmatmulRunParas& run, optiling::CacheTilingData& tiling, gert::TilingContext* context) {
    using namespace ascsim_matmul;
    const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
    const auto bytes_of = [&](platform_ascendc::CoreMemType memory) {
        uint64_t bytes = 0;
        platform.GetCoreMemSize(memory, bytes);
        return static_cast<int64_t>(bytes);
    };
    using Memory = platform_ascendc::CoreMemType;
    const Capacities room{bytes_of(Memory::L1), bytes_of(Memory::L0_A), bytes_of(Memory::L0_B), bytes_of(Memory::L0_C)};
    const int64_t bits = run.dtype_a == ge::DT_FLOAT                                   ? 32
                         : run.dtype_a == ge::DT_FLOAT16 || run.dtype_a == ge::DT_BF16 ? 16
                                                                                       : 8;
    const int64_t square = square_of(bits);
    const Sizes units{run.trans_a_flag ? square : kSide, run.trans_b_flag ? kSide : square, square};
    const Sizes whole{run.m * kSide, run.n * kSide, run.k * strip_of(bits)};

    const int64_t cores = platform.GetCoreNumAic();
    tiling.batch_dim = pieces(run.batch, pieces(run.batch, cores));
    const Split split =
        CoreSplitter({whole.m, units.m}, {whole.n, units.n}, {whole.k, units.k, whole.k}, {}, cores / tiling.batch_dim)
            .best();
    // Two copies of a column's bias and of its scale.
    constexpr int64_t kColumnExtras = 2 * (4 + 8);
    const Blocking blocking = choose_blocking(split.single, {}, units, bits, kColumnExtras, room);
    if (blocking.failure != nullptr) return false;

    tiling.tiling_id = 0;
    tiling.m_dim = split.parts.m;
    tiling.n_dim = split.parts.n;
    tiling.k_dim = tiling.m_al1 = tiling.n_bl1 = 1;
    tiling.m_l0 = blocking.base.m / kSide;
    tiling.n_l0 = blocking.base.n / kSide;
    tiling.k_l0 = blocking.base.k / square;
    tiling.kal1_16 = tiling.kbl1_16 = tiling.k_l0 * blocking.step_k;
    tiling.db_al1 = tiling.db_bl1 = blocking.depth / blocking.step_k;
    tiling.db_l0c = blocking.buffers_c;
    ascsim_host::Log(ascsim_host::Level::Info, __FILE__, __LINE__,
                     "GenTiling uses ascsim's own algorithm: %ld cores, in blocks of %ld x %ld x %ld",
                     tiling.batch_dim * split.cores(), blocking.base.m, blocking.base.n, blocking.base.k);
    return true;
}
}  // namespace ASCSIM_CACHE_TILING_NAMESPACE
