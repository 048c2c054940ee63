// The large products that were measured on an Ascend 950. They are not linted, since they build for that chip only.
#include "slabs.h"

namespace {

constexpr uint16_t kStored = 8, kTaken = 9;
constexpr FixpipeConfig kToUb{CO2Layout::ROW_MAJOR, true};

/// The MX scales of one factor, for eight slices at a time. Each slice of 4-bit elements has four pairs in a row.
class ScaleSlabs {
public:
    static constexpr uint32_t kSlices = 8, kPairs = 4;

    __aicore__ inline ScaleSlabs(GM_ADDR scales, uint32_t slices, uint32_t address)
        : scales_(bind(scales)), slices_(slices), both_(TPosition::A1, address, 2 * kTileN * kSlices * kPairs) {}

    /// The flags of the slabs that it is fetched with guard it too.
    __aicore__ inline void Fetch(uint32_t top, uint32_t slice) const {
        if (slice >= slices_) return;
        DataCopy(Side(slice), scales_[(top * slices_ + slice) * kPairs],
                 Dn2NzParams(1, kSlices * kPairs, kTileN, 0, slices_ * kPairs, kSlices * kPairs, 1, 0));
    }
    template <typename T>
    __aicore__ inline void Load(const LocalTensor<T>& to, const LocalTensor<T>& from, uint32_t slice,
                                const LoadData2DParamsV2& grid) const {
        LoadData(
            to, from, Side(slice).ReinterpretCast<fp8_e8m0_t>(), grid,
            LoadData2DMxParams(0, slice % kSlices * kPairs, kTileN / BLOCK_CUBE, kPairs, kSlices * kPairs, kPairs));
    }

private:
    __aicore__ inline LocalTensor<half> Side(uint32_t slice) const {
        return both_[slice / kSlices % 2 * kTileN * kSlices * kPairs];
    }

    GlobalTensor<half> scales_;
    uint32_t slices_;
    LocalTensor<half> both_;
};

/// a @ b.T with unit flags, where a row of either has `depth` words of 16 bits. The blocks take the shares in turn.
/// With scales, T has 4 bits.
template <typename T, typename Store>
__aicore__ inline void multiply(GM_ADDR a, GM_ADDR b, GM_ADDR scales, uint32_t depth, const Shares& shares,
                                uint32_t share_count, Store store) {
    constexpr bool kScaled = !std::is_same_v<T, half>;
    constexpr uint32_t kPerSlab = kScaled ? 2 : 4, kSlabBytes = 2 * kPerSlab * kTileN * kSliceK * sizeof(half);
    constexpr LoadData2DParamsV2 kGrid(0, 0, 16, kSliceK / 16, 16, 16, false, 0);
    const uint32_t slices = depth / kSliceK;
    Slabs a_slabs(a, depth, kTileM, kPerSlab, 0, 0), b_slabs(b, depth, kTileN, kPerSlab, kSlabBytes, 2);
    const ScaleSlabs a_scales(scales, slices, kScaled ? 2 * kSlabBytes : 0);
    const ScaleSlabs b_scales(scales + shares.side_length * depth / 8, slices, kScaled ? 3 * kSlabBytes : 0);
    const LocalTensor<float> sum(TPosition::CO1, 0, kTileM * kTileN);
    const auto tile = [&](uint32_t top, uint32_t left) {
        if (kScaled) a_scales.Fetch(top, 0), b_scales.Fetch(left, 0);
        a_slabs.Begin(top);
        b_slabs.Begin(left);
        for (uint32_t slice = 0; slice < slices; ++slice) {
            const auto side = static_cast<int32_t>(slice % 2);
            const auto as_t = [](const LocalTensor<half>& words) { return words.ReinterpretCast<T>(); };
            const auto l0a = as_t({TPosition::A2, side * TOTAL_L0A_SIZE / 2, kTileM * kSliceK});
            const auto l0b = as_t({TPosition::B2, side * TOTAL_L0B_SIZE / 2, kTileN * kSliceK});
            WaitFlag<HardEvent::M_MTE1>(side);
            const auto a_slice = as_t(a_slabs.Take(slice)), b_slice = as_t(b_slabs.Take(slice));
            if constexpr (kScaled) {
                a_scales.Load(l0a, a_slice, slice, kGrid);
                b_scales.Load(l0b, b_slice, slice, kGrid);
            } else {
                LoadData(l0a, a_slice, kGrid);
                LoadData(l0b, b_slice, kGrid);
            }
            a_slabs.Release(slice);
            b_slabs.Release(slice);
            SetFlag<HardEvent::MTE1_M>(side);
            WaitFlag<HardEvent::MTE1_M>(side);
            Mmad(sum, l0a, l0b,
                 MmadParams(kTileM, kTileN, kSliceK * (kScaled ? 4 : 1), slice + 1 == slices ? 3 : 2, false,
                            slice == 0));
            SetFlag<HardEvent::M_MTE1>(side);
            b_slabs.FetchAfter(slice);
            a_slabs.FetchAfter(slice);
            if (kScaled && slice % ScaleSlabs::kSlices == 1) {
                a_scales.Fetch(top, slice - 1 + ScaleSlabs::kSlices);
                b_scales.Fetch(left, slice - 1 + ScaleSlabs::kSlices);
            }
        }
        store(sum, uint64_t{top} * shares.side_length + left);
    };
    for (int32_t side = 0; side < 2; ++side) SetFlag<HardEvent::M_MTE1>(side);
    for (uint32_t share = GetBlockIdx(); share < share_count; share += GetBlockNum()) shares.EachTile(share, tile);
    for (int32_t side = 0; side < 2; ++side) WaitFlag<HardEvent::M_MTE1>(side);
}

__aicore__ inline FixpipeParamsArch3510<> whole_tile(uint32_t pitch, QuantMode_t mode) {
    FixpipeParamsArch3510<> params(kTileN, kTileM, kTileM, pitch);
    params.quantPre = mode;
    params.unitFlag = 3;
    return params;
}

/// ReLU or GELU, in place.
template <typename T, bool gelu>
__simd_vf__ inline void activate(__ubuf__ T* values, uint16_t registers) {
    constexpr uint32_t kLanes = GetVecLen() / sizeof(T);
    Reg::RegTensor<T> x, y;
    Reg::MaskReg all = Reg::CreateMask<T>();
    for (uint16_t each = 0; each < registers; ++each) {
        Reg::LoadAlign(x, values + each * kLanes);
        if constexpr (gelu) {
            Reg::Mul(y, x, x, all);
            Reg::Mul(y, y, x, all);
            Reg::Muls(y, y, 0.044715F, all);
            Reg::Add(y, x, y, all);
            Reg::Muls(y, y, -1.595769F, all);
            Reg::Exp(y, y, all);
            Reg::Adds(y, y, 1.0F, all);
            Reg::Div(y, x, y, all);
        } else {
            Reg::Relu(y, x, all);
        }
        Reg::StoreAlign(values + each * kLanes, y, all);
    }
}

/// Each vector core takes half of every tile, from GM or straight from L0C.
template <typename T, bool gelu>
__aicore__ inline void multiply_and_activate(GM_ADDR a, GM_ADDR b, GM_ADDR c, const Shares& shares, bool direct) {
    constexpr uint32_t kRows = kTileM / 2, kRowBytes = kTileN * sizeof(T);
    const uint32_t side = shares.side_length, count = side / shares.rows * (side / shares.columns);
    const LocalTensor<T> ub(TPosition::VECCALC, 0, kRows * kTileN);
    if ASCEND_IS_AIC {
        FixpipeParamsArch3510<> params = whole_tile(direct ? kTileN : side, gelu ? NoQuant : F322F16);
        multiply<half>(a, b, a, side, shares, count, [&](const LocalTensor<float>& sum, uint64_t at) {
            if (direct) CrossCoreWaitFlag<2, PIPE_FIX>(kTaken);
            if (!direct) {
                Fixpipe(bind<T>(c)[at], sum, params);
            } else if (gelu) {
                params.dualDstCtl = 1;
                Fixpipe<T, float, kToUb>(ub, sum, params);
            } else {
                params.mSize = kRows;
                for (uint32_t core = 0; core < 2; ++core) {
                    params.subBlockId = core != 0;
                    Fixpipe<T, float, kToUb>(ub, sum[core * kRows * BLOCK_CUBE], params);
                }
            }
            CrossCoreSetFlag<2, PIPE_FIX>(kStored);
        });
        if (direct) CrossCoreWaitFlag<2, PIPE_FIX>(kTaken);
        return;
    }
    const uint32_t gap = side * sizeof(T) - kRowBytes;
    const auto half_tile = [&](uint32_t top, uint32_t left) {
        const GlobalTensor<T> place = bind<T>(c)[(top + GetSubBlockIdx() * kRows) * side + left];
        CrossCoreWaitFlag(kStored);
        if (!direct) DataCopyPad(ub, place, DataCopyExtParams(kRows, kRowBytes, gap, 0, 0), DataCopyPadExtParams<T>());
        PipeBarrier<PIPE_ALL>();
        asc_vf_call<activate<T, gelu>>((__ubuf__ T*)ub.GetPhyAddr(), uint16_t{kRows * kRowBytes / GetVecLen()});
        PipeBarrier<PIPE_ALL>();
        DataCopyPad(place, ub, DataCopyExtParams(kRows, kRowBytes, 0, gap, 0));
        PipeBarrier<PIPE_ALL>();
        if (direct) CrossCoreSetFlag<2, PIPE_MTE3>(kTaken);
    };
    if (direct) CrossCoreSetFlag<2, PIPE_MTE3>(kTaken);
    for (uint32_t share = GetBlockIdx() / 2; share < count; share += GetBlockNum()) shares.EachTile(share, half_tile);
}

}  // namespace

extern "C" __global__ __cube__ void wide_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t side_length,
                                                uint32_t share_rows, uint32_t share_columns, uint32_t rounds) {
    multiply<half>(a, b, a, side_length, {side_length, share_rows, share_columns, rounds}, GetBlockNum(),
                   [&](const LocalTensor<float>& sum, uint64_t at) {
                       Fixpipe(bind(c)[at], sum, whole_tile(side_length, F322F16));
                   });
}

/// The scales of b follow those of a.
extern "C" __global__ __cube__ void wide_mx_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR scales, GM_ADDR c,
                                                   uint32_t side_length, uint32_t share_rows, uint32_t share_columns) {
    multiply<fp4x2_e1m2_t>(a, b, scales, side_length / 4, {side_length, share_rows, share_columns, 1}, GetBlockNum(),
                           [&](const LocalTensor<float>& sum, uint64_t at) {
                               Fixpipe(bind<bfloat16_t>(c)[at], sum, whole_tile(side_length, F322BF16));
                           });
}

/// GELU gives float, and ReLU half.
extern "C" __global__ __mix__(1, 2) void wide_matmul_activated(GM_ADDR a, GM_ADDR b, GM_ADDR c, uint32_t side_length,
                                                               uint32_t share_rows, uint32_t share_columns, bool gelu,
                                                               bool direct) {
    const Shares shares{side_length, share_rows, share_columns, 1};
    if (gelu) return multiply_and_activate<float, true>(a, b, c, shares, direct);
    multiply_and_activate<half, false>(a, b, c, shares, direct);
}
