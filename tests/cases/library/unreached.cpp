// Code for several cards, convolutions and the 950's calls: harmless until it is reached.
// It is not linted, since ascsim supplies one of its headers.
#include "bench.h"
#include "lib/conv/conv3d/conv3d_api.h"
#include "lib/hccl/hccl.h"

struct Plan {
    Mc2InitTiling setup;
    Mc2CcTiling link;
    TConv3DApiTiling convolution;
    uint32_t count;
};
static_assert(sizeof(Mc2InitTiling) == 64 && sizeof(Mc2CcTiling) == 512 && sizeof(ConfusionTransposeTiling) == 72);
static_assert(sizeof(PadTiling) == 104 && sizeof(UnPadTiling) == 32);
static_assert(!std::is_same_v<AscendC::fp8_e8m0_t, AscendC::mx_fp8_e4m3_t>);

constexpr QuantizeConfig kPerToken{QuantizePolicy::PER_TOKEN, true};
using Image = ConvApi::ConvType<TPosition::GM, ConvCommonApi::ConvFormat::NDC1HWC0, half>;

extern "C" __global__ __aicore__ void choose(GM_ADDR x, GM_ADDR z, int32_t path) {
    Bench bench(kLeastScratch);
    LocalTensor<float> in = bench.In<float>(x, 64);
    LocalTensor<float> out = bench.Blank<float>(64);
    const Plan plan{};
    Hccl<HCCL_SERVER_TYPE_AICPU> hccl;
    Conv3dApi::Conv3D<Image, Image, Image> convolution;
    if (path == 1) {
        hccl.InitV2(GetHcclContext<HCCL_GROUP_ID_0>(), &plan.setup);  // @context
    } else if (path == 2) {
        const HcclHandle handle = hccl.AllReduce<true>(x, z, 64, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM);  // @reduce
        hccl.SetCcTiling(x), hccl.SetCcTilingV2(sizeof(plan.setup));
        hccl.Commit(hccl.AllGather(x, hccl.GetWindowsInAddr(hccl.GetRankId()), 64, HCCL_DATA_TYPE_FP32, 0));
        hccl.ReduceScatter(hccl.GetWindowsOutAddr(0), z, hccl.GetRankDim(), HCCL_DATA_TYPE_FP32, HCCL_REDUCE_MAX, 0);
        hccl.AlltoAll(x, z, 8, HCCL_DATA_TYPE_FP32), hccl.AlltoAllvWrite(x, x, x, 0, 0), hccl.BatchWrite(x, 1);
        hccl.AlltoAllV(x, nullptr, nullptr, HCCL_DATA_TYPE_FP32, z, nullptr, nullptr, HCCL_DATA_TYPE_FP32);
        hccl.InterHcclGroupSync(0, hccl.Query(handle)), hccl.QueueBarrier<ScopeType::ALL>(hccl.GetQueueNum());
        hccl.Wait(handle);
        hccl.Finalize();
    } else if (path == 3) {
        convolution.Init(&plan.convolution);  // @convolution
    } else if (path == 4) {
        Fma(out, in, in, in, 64);  // @fma
        Clamp(out, in, 0.0F, 1.0F, 64);
        Where(out, in, 0.0F, in.ReinterpretCast<bool>(), 64);
        Quantize<kPerToken>(out, in, in, in, QuantizeParams{8, 8});
        PhiloxRandom<10>(out, {0, 0}, {0, 0, 0, 0}, 64);
        Sort<float>(out, in, 64);
        const uint32_t shape[] = {8, 8};
        ReduceSum<float, Pattern::Reduce::ARA>(out, in, shape, true);
    }
    Muls(out, in, 2.0F, 64);
    bench.Out(z, out, 64);
}

/// The kernel's own Select takes its zero from the compare register.
extern "C" __global__ __aicore__ void own_drop_out(GM_ADDR x, GM_ADDR z) {
    Bench bench(kLeastScratch);
    const LocalTensor<float> in = bench.In<float>(x, 64);
    const LocalTensor<uint16_t> even = bench.Blank<uint16_t>(16);
    Duplicate<uint16_t>(even, 0x5555, 16);
    DropOutBitModeInit(bench.scratch);
    Select(in, even, in, 1, BinaryRepeatParams());
    bench.Out(z, in, 64);
}

extern "C" __global__ __aicore__ void last_axes(GM_ADDR z) {
    Bench bench(kLeastScratch);
    const uint32_t padded[] = {2, 3, 16}, used[] = {2, 2, 10};
    const ShapeInfo info(3, padded, 3, used, DataFormat::ND);
    const LocalTensor<uint32_t> out = bench.Blank<uint32_t>(8);
    out.SetValue(0, GetLastAxisShapeND(info).m), out.SetValue(1, GetLastAxisShapeND(info).k);
    out.SetValue(2, GetLastAxisOriginShapeND(info).m), out.SetValue(3, GetLastAxisOriginShapeND(info).k);
    bench.Out(z, out, 4);
}
