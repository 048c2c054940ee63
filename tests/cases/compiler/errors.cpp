// One thing that does not compile for each value of ERROR.
#include "kernel_operator.h"

#if ERROR == 1
#include "aclnn_add_custom.h"  // @aclnn
#elif ERROR == 2
#include "my_tiling.h"  // @header
#endif

struct NoNumber {};
__aicore__ void Elsewhere();

__global__ __aicore__ void faulty() {
#if ERROR == 3
    AscendC::Reg::RegTensor<float> value;  // @register
#elif ERROR == 4
    AscendC::GetBlockIndex();  // @typo
#elif ERROR == 5
    GetBlockIdx();  // @namespace
#elif ERROR == 6
    AscendC::printf("%d", NoNumber{});  // @inside
#elif ERROR == 7
    Elsewhere();
#elif ERROR == 8
    AscendC::Abs(AscendC::LocalTensor<half>(), AscendC::LocalTensor<float>(), 8);  // @types
#elif ERROR == 9
    AscendC::Abs<half>(AscendC::LocalTensor<half>());  // @form
#elif ERROR == 10
    const half chosen = block_idx == 0 ? half(1) : 0.5F;  // @conditional
#elif ERROR == 11
    constexpr AscendC::ExpConfig config{};  // @config
#endif
}
