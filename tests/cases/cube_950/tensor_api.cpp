// The tensor API.
#include "tensor_api/tensor.h"

using namespace AscendC::Te;
using AscendC::Std::is_same_v;

// The numbers are those of the manual's examples.
constexpr auto kGapped = MakeLayout(MakeShape(10, 20), MakeStride(1, 100));
static_assert(Size(kGapped) == 200 && Capacity(kGapped) == 2000 && Cosize(kGapped) == 1910);
static_assert(Coshape<0>(kGapped) == 10 && Coshape<1>(kGapped) == 1901 && Rank(kGapped) == 2 && Rank<0>(kGapped) == 1);
constexpr auto kSmall = Layout(MakeShape(4, 2), MakeStride(4, 1));
static_assert(kSmall(MakeCoord(1, 1)) == 5 && kSmall.Capacity() == 16 && kSmall.Get<1, 0>() == 4);
constexpr auto kDense = MakeLayout(MakeShape(8, 16, 32));
static_assert(GetStride<0>(kDense) == 512 && Get<1>(GetShape<0, 2>(kDense)) == 32 && Size(Select<0, 1>(kDense)) == 128);
constexpr auto kNested = MakeLayout(MakeShape(MakeShape(2, 3), MakeShape(2, 4)));
static_assert(kNested.Stride<0, 1>() == 4 && kNested.Stride<1, 0>() == 2 && kNested.Stride<1, 1>() == 12);
static_assert(kNested(MakeCoord(3, 5)) == 1 + 4 + 2 + 2 * 12 && Size(Get<1>(kNested)) == 8);
constexpr auto kThin = MakeLayout(MakeShape(_1{}, _4{}, _1{}), MakeStride(_4{}, _1{}, _1{}));
static_assert(Rank(Squeeze<0, 2>(kThin)) == 1 && Rank(Squeeze<1>(kThin)) == 3);
static_assert(GetShape<0>(Squeeze(kThin, MakeCoord(_1{}, _, _1{}))) == 4);

// Element (17, 9) of a matrix of 20 x 40, by the manual's table of strides.
template <typename Pattern, typename... Trait>
constexpr int64_t kIndex = MakeFrameLayout<Pattern, Trait...>(20, 40)(MakeCoord(17, 9));
static_assert(kIndex<NZLayoutPtn, float> == 8 + 128 + 1 + 256 && kIndex<NZLayoutPtn> == 16 + 256 + 9);
static_assert(kIndex<ZNLayoutPtn, float> == 1 + 2 * 8 * 48 + 9 * 8 && kIndex<ZZLayoutPtn, float> == 8 + 640 + 1 + 128);
static_assert(kIndex<NNLayoutPtn> == 1 + 8 * 32 + 9 * 2 && kIndex<DNLayoutPtn> == 17 + 9 * 20);
static_assert(kIndex<ScaleADNLayoutPtn> == 17 * 2 + 1 + 4 * 40 && kIndex<ScaleBNDLayoutPtn> == 1 + 8 * 80 + 9 * 2);

template <typename Pattern, typename... Trait>
constexpr bool is_recognised() {
    constexpr auto named = MakeFrameLayout<Pattern, Trait...>(2, 64, 64);
    return is_same_v<GetLayoutPattern<decltype(MakeLayout(named.Shape(), named.Stride()))>, Pattern>;
}
static_assert(is_recognised<NDLayoutPtn>() && is_recognised<DNLayoutPtn>() && is_recognised<NDExtLayoutPtn>());
static_assert(is_recognised<DNExtLayoutPtn>() && is_recognised<NZLayoutPtn, float>() && is_recognised<ZNLayoutPtn>());
static_assert(is_recognised<ZZLayoutPtn>() && is_recognised<NNLayoutPtn>() && is_recognised<ScaleADNLayoutPtn>());
static_assert(is_recognised<ScaleBNDLayoutPtn>() &&
              is_same_v<GetLayoutPattern<decltype(kSmall)>, AscendC::Std::ignore_t>);

template <typename Pattern, typename T, typename... Extents>
__aicore__ inline auto matrix(T* address, Extents... extents) {
    return MakeTensor(MakeMemPtr(address), MakeFrameLayout<Pattern, T>(extents...));
}

template <typename Route, typename... Operands>
__aicore__ inline void step(Route route, const Operands&... operands) {
    Copy(MakeCopy(route), operands...);
    AscendC::PipeBarrier<PIPE_ALL>();
}

/// y is x[3:8, 2:13], whose element (1, 2) has been doubled.
extern "C" __global__ __vector__ void windows(__gm__ float* x, __gm__ float* y) {
    const auto first = MakeTensor(MakeMemPtr<Location::UB, float>(0), MakeFrameLayout<NDExtLayoutPtn>(5, 16));
    const auto second = MakeTensor(MakeMemPtr<Location::UB, float>(1024), MakeFrameLayout<NDExtLayoutPtn>(5, 24));
    step(CopyGM2UB{}, first, Slice(matrix<NDExtLayoutPtn>(x, 8, 13), MakeCoord(3, 2), MakeShape(99, 99)));
    step(CopyUB2UB{}, second, first);
    second[MakeCoord(1, 2)] += MakeTensor(MakeMemPtr(x), MakeShape(8, 13))(3, 2)[MakeCoord(1, 2)];
    AscendC::PipeBarrier<PIPE_ALL>();
    step(CopyUB2GM{}, matrix<NDExtLayoutPtn>(y, 5, 11), second);
}

/// a @ b in two steps along k, from the larger matrices of which they are the lower right corners.
extern "C" __global__ __cube__ void corners(__gm__ half* a, __gm__ half* b, __gm__ float* c) {
    __cbuf__ half a_l1[48 * 64], b_l1[64 * 32];
    __ca__ half a_l0[48 * 32];
    __cb__ half b_l0[32 * 32];
    __cc__ float c_l0[48 * 32];
    const auto left = MakeTensor(MakeMemPtr(a_l1), MakeFrameLayout<NZLayoutPtn, half>(40, 64));
    const auto right = MakeTensor(MakeMemPtr(b_l1), MakeFrameLayout<NZLayoutPtn, half>(64, 24));
    const auto x = MakeTensor(MakeMemPtr(a_l0), MakeFrameLayout<NZLayoutPtn, half>(40, 32));
    const auto y = MakeTensor(MakeMemPtr(b_l0), MakeFrameLayout<ZNLayoutPtn, half>(32, 24));
    const auto sum = MakeTensor(MakeMemPtr(c_l0), MakeFrameLayout<NZLayoutPtn>(40, 24));
    Copy(MakeCopy(CopyGM2L1{}), left,
         MakeTensor(MakeMemPtr(a), MakeFrameLayout<NDExtLayoutPtn>(64, 64)).Slice(MakeCoord(24, 0), MakeShape(40, 64)));
    Copy(MakeCopy(CopyGM2L1{}), right,
         MakeTensor(MakeMemPtr(b), MakeFrameLayout<DNExtLayoutPtn>(64, 64)).Slice(MakeCoord(0, 40), MakeShape(64, 99)));
    for (int done = 0; done < 64; done += 32) {
        AscendC::PipeBarrier<PIPE_ALL>();
        Copy(MakeCopy(CopyL12L0A{}), x, left.Slice(MakeCoord(0, done), MakeShape(40, 32)));
        Copy(MakeCopy(CopyL12L0B{}), y, right.Slice(MakeCoord(done, 0), MakeShape(32, 24)));
        AscendC::PipeBarrier<PIPE_ALL>();
        Mmad(MakeMmad(MmadOperation{}).with(MmadParams(40, 24, 32, 0, done == 0)), sum, x, y);
    }
    AscendC::PipeBarrier<PIPE_ALL>();
    Copy(MakeCopy(CopyL0C2GM{}), MakeTensor(MakeMemPtr(c), MakeFrameLayout<NDExtLayoutPtn>(40, 24)), sum);
}

/// Two products of int8 whose factors are transposed on their way to L0. Each has its own bias and its own scales.
/// The two left factors lie side by side in GM, and their 48 rows fill one and a half squares.
extern "C" __global__ __cube__ void batched(__gm__ int8_t* a, __gm__ int8_t* b, __gm__ int32_t* bias,
                                            __gm__ float* scales, __gm__ half* c) {
    __cbuf__ int8_t a_l1[2 * 64 * 64], b_l1[2 * 64 * 32];
    __cbuf__ int32_t bias_l1[64];
    __cbuf__ uint64_t scales_l1[64];
    __ca__ int8_t a_l0[3 * 48 * 64];
    __cb__ int8_t b_l0[2 * 64 * 32];
    __cc__ int32_t c_l0[2 * 48 * 32];
    __biasbuf__ int32_t table[64];
    const auto side_by_side = MakeLayout(MakeShape(2, MakeShape(48, 64)), MakeStride(64, MakeStride(128, _1{})));
    step(CopyGM2L1{}, matrix<ZNLayoutPtn>(a_l1, 2, 48, 64), MakeTensor(MakeMemPtr(a), side_by_side));
    step(CopyGM2L1{}, matrix<NZLayoutPtn>(b_l1, 2, 64, 32), matrix<NDLayoutPtn>(b, 2, 64, 32));
    step(CopyGM2L1{}, matrix<NDLayoutPtn>(bias_l1, 2, 1, 32), matrix<NDLayoutPtn>(bias, 2, 1, 32));
    step(CopyGM2L1{}, matrix<NDLayoutPtn>(scales_l1, 2, 1, 32),
         matrix<NDLayoutPtn>(reinterpret_cast<__gm__ uint64_t*>(scales), 2, 1, 32));
    const auto left = matrix<NZLayoutPtn>(a_l0, 2, 48, 64);
    const auto right = matrix<ZNLayoutPtn>(b_l0, 2, 64, 32);
    const auto start = matrix<NDLayoutPtn>(table, 2, 1, 32);
    const auto sum = MakeTensor(MakeMemPtr(c_l0), MakeFrameLayout<NZLayoutPtn, 16>(2, 48, 32));
    step(CopyL12L0A{}, left, matrix<ZNLayoutPtn>(a_l1, 2, 48, 64));
    step(CopyL12L0B{}, right, matrix<NZLayoutPtn>(b_l1, 2, 64, 32));
    step(CopyL12BT{}, start, matrix<NDLayoutPtn>(bias_l1, 2, 1, 32));
    for (int index = 0; index < 2; ++index) {
        const auto one = [index](const auto& batch) {
            return Squeeze<0>(batch.Slice(MakeCoord(index, MakeCoord(0, 0)), MakeShape(1, MakeShape(64, 64))));
        };
        Mmad(MakeMmad(MmadOperation{}).with({48, 32, 64, 0, true}), one(sum), one(left), one(right), one(start));
    }
    AscendC::PipeBarrier<PIPE_ALL>();
    step(CopyL0C2GM{}, matrix<NDLayoutPtn>(c, 2, 48, 32), sum, matrix<NDLayoutPtn>(scales_l1, 2, 1, 32));
}

struct Scaled {
    using TraitType = MmadTrait;
    static constexpr MmadTrait value{0, false, false, true, MmadType::MX};
};

/// The scales in GM have the shape [k / 64, 32, 2].
extern "C" __global__ __cube__ void scales_by_pairs(__gm__ fp8_e5m2_t* a, __gm__ fp8_e8m0_t* a_scales,
                                                    __gm__ fp8_e5m2_t* b, __gm__ fp8_e8m0_t* b_scales,
                                                    __gm__ float* c) {
    __cbuf__ fp8_e5m2_t a_l1[32 * 128], b_l1[128 * 32];
    __cbuf__ fp8_e8m0_t a_pairs[128], b_pairs[128];
    __ca__ fp8_e5m2_t a_l0[32 * 128];
    __cb__ fp8_e5m2_t b_l0[128 * 32];
    __cc__ float c_l0[32 * 32];
    constexpr auto kOfRows = MakeFrameLayout<ZZLayoutPtn, _2>(32, 4);
    constexpr auto kOfColumns = MakeFrameLayout<NNLayoutPtn>(4, 32);
    const auto left = matrix<NZLayoutPtn>(a_l0, 32, 128);
    const auto right = matrix<ZNLayoutPtn>(b_l0, 128, 32);
    const auto sum = MakeTensor(MakeMemPtr(c_l0), MakeFrameLayout<NZLayoutPtn>(32, 32));
    step(CopyGM2L1{}, matrix<NZLayoutPtn>(a_l1, 32, 128), matrix<NDExtLayoutPtn>(a, 32, 128));
    step(CopyGM2L1{}, matrix<ZNLayoutPtn>(b_l1, 128, 32), matrix<DNExtLayoutPtn>(b, 128, 32));
    step(CopyGM2L1{}, MakeTensor(MakeMemPtr(a_pairs), kOfRows),
         MakeTensor(MakeMemPtr(a_scales), MakeFrameLayout<ScaleADNLayoutPtn>(32, 4)));
    step(CopyGM2L1{}, MakeTensor(MakeMemPtr(b_pairs), kOfColumns),
         MakeTensor(MakeMemPtr(b_scales), MakeFrameLayout<ScaleBNDLayoutPtn>(4, 32)));
    step(CopyL12L0A{}, left, matrix<NZLayoutPtn>(a_l1, 32, 128));
    step(CopyL12L0B{}, right, matrix<ZNLayoutPtn>(b_l1, 128, 32));
    step(CopyL12L0ScaleA{}, MakeTensor(MakeMemPtr<Location::L0ScaleA, fp8_e8m0_t>(0), kOfRows),
         MakeTensor(MakeMemPtr(a_pairs), kOfRows));
    step(CopyL12L0ScaleB{}, MakeTensor(MakeMemPtr<Location::L0ScaleB, fp8_e8m0_t>(0), kOfColumns),
         MakeTensor(MakeMemPtr(b_pairs), kOfColumns));
    Mmad(MakeMmad(MmadOperation{}, Scaled{}).with({32, 32, 128, 0, true}), sum, left, right);
    AscendC::PipeBarrier<PIPE_ALL>();
    step(CopyL0C2GM{}, matrix<NDExtLayoutPtn>(c, 32, 32), sum);
}

/// A convolution of 3 x 3 over columns 1 to 6 of an image of 6 x 8 pixels, from NHWC to NCHW.
extern "C" __global__ __cube__ void image(__gm__ half* a, __gm__ half* b, __gm__ float* c) {
    __cbuf__ half a_l1[6 * 6 * 16], b_l1[144 * 16];
    __ca__ half a_l0[16 * 144];
    __cb__ half b_l0[144 * 16];
    __cc__ float c_l0[16 * 16];
    const auto pixels = matrix<NC1HWC0LayoutPtn>(a_l1, 1, 1, 6, 6, 16);
    const auto left = matrix<NZLayoutPtn>(a_l0, 16, 144);
    const auto right = matrix<ZNLayoutPtn>(b_l0, 144, 16);
    const auto sum = MakeTensor(MakeMemPtr(c_l0), MakeFrameLayout<NZLayoutPtn>(16, 16));
    step(CopyGM2L1{}, pixels,
         matrix<NHWCLayoutPtn>(a, 1, 6, 8, 16).Slice(MakeCoord(0, 0, 1, 0), MakeShape(1, 6, 6, 16)));
    step(CopyGM2L1{}, matrix<ZNLayoutPtn>(b_l1, 144, 16), matrix<NDLayoutPtn>(b, 144, 16));
    Copy(MakeCopy(CopyL12L0A{}).with(Img2ColParams<half>{16, 144, {0, 0, 0, 0}, 1, 1, 3, 3}), left, pixels);
    step(CopyL12L0B{}, right, matrix<ZNLayoutPtn>(b_l1, 144, 16));
    Mmad(MakeMmad(MmadOperation{}).with({16, 16, 144, 0, true}), sum, left, right);
    AscendC::PipeBarrier<PIPE_ALL>();
    step(CopyL0C2GM{}, matrix<NCHWLayoutPtn>(c, 1, 16, 4, 4), sum);
}
