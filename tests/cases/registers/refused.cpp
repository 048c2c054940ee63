// Calls on registers that the device compiler refuses.
#include "harness.h"

VECTOR_FUNCTION(refused, float, 64, float, 64) {
    MaskReg all = CreateMask<float>();
    RegTensor<float> a;
    RegTensor<bfloat16_t> brain;
    RegTensor<int8_t> narrow;
    RegTensor<uint16_t> index;
    Muls(brain, brain, 2.0f, all);                     // @type
    Mul<float, MaskMergeMode::MERGING>(a, a, a, all);  // @merging
    Cast(narrow, a, all);                              // @cast
    Gather(a, x, index, all);                          // @index
    LoadAlign(a, x);
    StoreAlign(y, a, all);
}
