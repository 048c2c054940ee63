// Prints what reaches an operator's kernel from its host code.
#include "kernel_operator.h"

using namespace AscendC;

#if ORIG_DTYPE_X == DT_FLOAT16 && FORMAT_X == FORMAT_ND
constexpr const char* kLayout = "half ND";
#else
constexpr const char* kLayout = "something else";
#endif

extern "C" __global__ __aicore__ void probe(GM_ADDR input, GM_ADDR offsets, GM_ADDR dims, GM_ADDR space, GM_ADDR data) {
    GET_TILING_DATA(tiling, data);
    if (TILING_KEY_IS(7)) {
        if (tiling.only == 0) SyncAll();  // @sync
    }
    if (GetBlockIdx() != 0) return;
    if (TILING_KEY_IS(7)) {
        printf("kernel: only %d\n", tiling.only);
    } else if (TILING_KEY_IS(0)) {
        printf("kernel: %d blocks, colour %d, small %d, steps %d %d %d, length %d\n", static_cast<int>(GetBlockNum()),
               tiling.colour, tiling.inner.small, tiling.inner.steps[0], tiling.inner.steps[1], tiling.inner.steps[2],
               static_cast<int>(tiling.length));
        printf("kernel: %s, bias of %d bytes is %s\n", kLayout, static_cast<int>(sizeof(DTYPE_BIAS)),
               offsets == nullptr ? "null" : "there");
        GlobalTensor<uint32_t> workspace;
        workspace.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(GetUserWorkspace(space)));
        workspace.SetValue(tiling.touch, 1);  // @workspace
    }
}
