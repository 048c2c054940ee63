// A mask of single bits, moved by the built-in copies, and helper names that the 950's operators use.
// It is not linted, since it includes headers that only ascsim's compiler finds.
#include "ascendc/host_api/tiling/template_argument.h"
#include "kernel_operator.h"
#include "matmul/tiling.h"

using namespace AscendC;

// A library may add this name itself.
namespace AscendC::Std {
template <typename...>
constexpr bool always_false_v = false;
}

static_assert(IsSameTypeV<TypeFromId<27>::type, bfloat16_t> && IsSameTypeV<TypeFromId<9>::type, int64_t>);
static_assert(IsTypeOneOfV<half, float, half> && !IsTypeOneOf<int, float, half>::value);
static_assert(IsSameTypeV<GetL0DataType<fp8_e4m3fn_t, true>::Type, mx_fp8_e4m3_t> &&
              IsSameTypeV<GetL0DataType<fp8_e4m3fn_t>::Type, fp8_e4m3fn_t>);

/// z is x where the mask has a one, and 0 elsewhere. `positive` has a one where x is above 0.
extern "C" __global__ __vector__ void masked(GM_ADDR x, GM_ADDR mask, GM_ADDR z, GM_ADDR positive) {
    constexpr uint32_t kCount = 64;
    const LocalTensor<float> values(TPosition::VECCALC, 0, kCount);
    const LocalTensor<uint8_t> given(TPosition::VECCALC, 256, 32), found(TPosition::VECCALC, 288, 32);
    const auto at = [](const auto& tensor) { return reinterpret_cast<__ubuf__ uint8_t*>(tensor.GetPhyAddr()); };
    ASSERT_MSG(GetBlockNum() == 1, "one block does it all\n");
    copy_gm_to_ubuf_align_v2(at(values), x, 0, 2, 128, 0, 0, false, 0, 128, 128);
    copy_gm_to_ubuf_align_v2(at(given), mask, 0, 1, kCount / 8, 0, 0, false, 0, 0, 0);
    PipeBarrier<PIPE_ALL>();
    Compares(found, values, 0.0F, CMPMODE::GT, kCount);
    Select(values, given, values, 0.0F, SELMODE::VSEL_TENSOR_SCALAR_MODE, kCount);
    PipeBarrier<PIPE_ALL>();
    copy_ubuf_to_gm_align_v2(z, at(values), 0, 4, 64, 0, 64, 64);
    copy_ubuf_to_gm_align_v2(positive, at(found), 0, 1, kCount / 8, 0, 0, 0);
}
