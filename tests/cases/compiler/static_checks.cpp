// Calls that the vendor's headers refuse to compile, all in a branch that is not taken. CASE chooses among them.
// It is not linted, since some of them do not compile here either.
#include "kernel_operator.h"

using namespace AscendC;

constexpr SinConfig kReduced{SinAlgo::RADIAN_REDUCTION};

template <typename T>
__aicore__ inline LocalTensor<T> tile() {
    return {TPosition::VECCALC, 0, 64};
}

__aicore__ inline void never(GM_ADDR z) {
#if CASE == 0
    Exp(tile<bfloat16_t>(), tile<bfloat16_t>(), 64);                    // @exp
    Muls(tile<uint32_t>(), tile<uint32_t>(), 2U, 64, 1, {});            // @muls
    And(tile<uint8_t>(), tile<uint8_t>(), tile<uint8_t>(), 64, 1, {});  // @and
    MulAddDst(tile<half>(), tile<float>(), tile<float>(), 64);          // @narrowed
    Duplicate(tile<int8_t>(), int8_t{1}, 64);                           // @duplicate
    WholeReduceSum(tile<int32_t>(), tile<int32_t>(), 64, 1, 1, 1, 8);   // @sum
    Sigmoid(tile<bfloat16_t>(), tile<bfloat16_t>(), 64);                // @sigmoid
#elif CASE == 1
    TQue<TPosition::VECIN, 0> in_place;
    TQue<TPosition::VECIN, 1> returning;
    LocalTensor<float> tensor = in_place.AllocTensor<float>();         // @returned
    returning.DeQue(tensor);                                           // @in_place
    returning.EnQue<TPosition::A1, TPosition::VECIN>(tensor);          // @positions
    LocalMemAllocator<Hardware::UB>().Alloc<TPosition::A1, half>(16);  // @memory
    Sin<float, false, kReduced>(tensor, tensor, 64);                   // @configured
    ReadGmByPassDCache(reinterpret_cast<__gm__ float*>(z));            // @uncached
#elif CASE == 2
    // These compile, although the chip cannot run all of them.
    And(tile<uint8_t>(), tile<uint8_t>(), tile<uint8_t>(), 64);
    Not(tile<float>(), tile<float>(), 64);
    Cast(tile<float>(), tile<float>(), RoundMode::CAST_NONE, 64);
    Cast(tile<bfloat16_t>(), tile<int8_t>(), RoundMode::CAST_NONE, 64);
    MulAddDst(tile<float>(), tile<half>(), tile<half>(), 64);
#elif CASE == 3
    Abs(tile<int16_t>(), tile<int16_t>(), 64);  // @abs
#elif CASE == 4
    Adds(tile<half>(), tile<half>(), 1.0F, 64);  // @scalar
#elif CASE == 5
    TQue<TPosition::VECIN, 1> queue;
    queue.GetState(tile<float>());  // @state
#endif
}

extern "C" __global__ __aicore__ void probe(GM_ADDR z) {
    if (GetBlockNum() == 0) never(z);
}
