// Code that an optimiser would like to merge, drop or fold. Not for clang-tidy, which would rightly object: not linted.
#include "../faults/bench.h"

struct Pair {
    __aicore__ inline float Sum() const { return first + second; }  // @member

    float first;
    float second;
};

/// A copy into UB is under way, and unless `fixed` nothing waits for it.
struct Arriving : Bench {
    __aicore__ inline Arriving(GM_ADDR input, GM_ADDR output, GM_ADDR scratch, bool fixed)
        : Bench(input, output, scratch), row(Local(64)), raw(reinterpret_cast<__ubuf__ float*>(row.GetPhyAddr())) {
        DataCopy(row, x, 64);
        if (fixed) Order<HardEvent::MTE2_S>();
    }
    __aicore__ inline void Finish(float value) {
        const LocalTensor<float> result = Local(8);
        Duplicate(result, value, 8);
        Store(result, 8);
    }

    LocalTensor<float> row;
    __ubuf__ float* raw;
};

KERNEL(unused_load) {
    Arriving b(x, z, workspace, fixed);
    const float unused = b.raw[3];  // @unused
    b.Finish(3);
}

KERNEL(same_load_in_both_branches) {
    Arriving b(x, z, workspace, fixed);
    float value = 0;
    if (GetBlockIdx() != 0) {
        value = b.raw[3];
    } else {
        value = b.raw[3];  // @second
    }
    b.Finish(value);
}

KERNEL(method_on_stack_and_in_ub) {
    Arriving b(x, z, workspace, fixed);
    const Pair local{1, 1};
    b.Finish(local.Sum() + reinterpret_cast<const Pair*>((uint64_t)b.raw)->Sum());
}

KERNEL(struct_copy) {
    Arriving b(x, z, workspace, fixed);
    const Pair pair = *reinterpret_cast<__ubuf__ Pair*>(b.raw + 1);  // @copy
    b.Finish(pair.Sum());
}

KERNEL(fill) {
    Arriving b(x, z, workspace, fixed);
    __builtin_memset(b.raw, 0, 8);  // @fill
    b.Finish(3);
}

KERNEL(number_by_reference) {
    Arriving b(x, z, workspace, fixed);
    const LocalTensor<float> result = b.Local(8);
    Duplicate(result, b.raw[3], 8);  // @lent
    b.Store(result, 8);
}

__aicore__ inline bool Grows(int32_t value) { return value + 1 > value; }
__aicore__ inline uint32_t Shifted(uint32_t value, int count) { return value << count; }

extern "C" __global__ __aicore__ void arithmetic() {
    AscendC::printf("grows %d, shifted %u\n", Grows(INT32_MAX), Shifted(3, 33));
}

extern "C" __global__ __aicore__ void endless(uint32_t step) {
    for (uint32_t i = 0; i != 1; i += step) continue;  // @loop
}

// clang-format off
__aicore__ inline int32_t Sign(int32_t value) { if (value > 0) return 1; }  // @end
// clang-format on

extern "C" __global__ __aicore__ void missing_return(int32_t value) { Sign(value); }
