// The ways in which a kernel reads its tiling data. Each entry prints what it has read.
#include "kernel_operator.h"

namespace shapes {
struct Inner {
    int16_t rows;
    int16_t columns;
};
struct Registered {
    uint8_t flag;
    int64_t length;
    Inner inner;
    uint32_t strides[3];
};
}  // namespace shapes

struct Swapped {
    int64_t length;
    uint8_t flag;
};

__global__ __aicore__ void registered(GM_ADDR tiling) {
    REGISTER_TILING_DEFAULT(shapes::Registered);
    REGISTER_TILING_FOR_TILINGKEY("TILING_KEY_VAR == 2", Swapped);
    GET_TILING_DATA(data, tiling);
    GET_TILING_DATA_MEMBER(shapes::Registered, strides, strides, tiling);
    GET_TILING_DATA_PTR_WITH_STRUCT(shapes::Registered, pointer, tiling);
    COPY_TILING_WITH_STRUCT(shapes::Inner, pointer->inner, inner);
    COPY_TILING_WITH_ARRAY(uint32_t, 3, pointer->strides, copied);
    AscendC::printf("%ld %u %u %d %u\n", data.length, strides[2], pointer->flag, inner->columns, (*copied)[1]);
}

__global__ __aicore__ void keyed(GM_ADDR tiling) {
    if (TILING_KEY_IS(1)) {
        NoSuchKernel<half> never_built;
    } else if (TILING_KEY_IS(2)) {
        GET_TILING_DATA_WITH_STRUCT(Swapped, data, tiling);
        AscendC::printf("key %lu: %ld %d\n", TILING_KEY_VAR, data.length, TILING_KEY_LIST(2, 3));
    }
}

__global__ __aicore__ void by_cast(GM_ADDR tiling) { AscendC::printf("%ld\n", ((__gm__ Swapped*)tiling)->length); }

__global__ __aicore__ void by_words(GM_ADDR tiling) { AscendC::printf("%u\n", ((__gm__ uint32_t*)tiling)[1]); }

// This file is not linted: it compiles only after ascsim's token pass.
