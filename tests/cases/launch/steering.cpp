// Kernels whose time depends on their data. Each finds a count by another route, and counts up to it in y.
#include <string.h>

#include "kernel_operator.h"

using namespace AscendC;

namespace {

constexpr uint32_t kWords = 64;
constexpr uint32_t kResults = 8;

class Counter {
public:
    __aicore__ Counter(GM_ADDR x, GM_ADDR y) {
        in.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(x));
        out.SetGlobalBuffer(reinterpret_cast<__gm__ uint32_t*>(y));
        pipe_.InitBuffer(buffer_, 2 * kWords * sizeof(uint32_t));
        words = buffer_.Get<uint32_t>();
        spare = words[kWords];
        DataCopy(words, in, kWords);
        PipeBarrier<PIPE_ALL>();
    }

    __aicore__ void count_to(uint32_t count) {
        for (uint32_t step = 1; step <= count % 16; ++step) {
            PipeBarrier<PIPE_ALL>();
            Duplicate(spare, step, kResults);
            PipeBarrier<PIPE_ALL>();
            DataCopy(out, spare, kResults);
        }
    }

    GlobalTensor<uint32_t> in, out;
    LocalTensor<uint32_t> words, spare;

private:
    TPipe pipe_;
    TBuf<> buffer_;
};

/// The length is hidden, so that the compiler calls the C library.
__aicore__ uint32_t copied_from(const void* bytes) {
    uint32_t count = 0;
    const volatile size_t length = sizeof count;
    memcpy(&count, bytes, length);
    return count;
}

}  // namespace

struct Plan {
    uint32_t count;
};

extern "C" __global__ __aicore__ void from_tiling(GM_ADDR x, GM_ADDR y) {
    GET_TILING_DATA_WITH_STRUCT(Plan, plan, x);
    Counter(x, y).count_to(plan.count);
}

extern "C" __global__ __aicore__ void from_pointer(GM_ADDR x, GM_ADDR y) { Counter(x, y).count_to(x[0]); }

extern "C" __global__ __aicore__ void from_memcpy(GM_ADDR x, GM_ADDR y) { Counter(x, y).count_to(copied_from(x)); }

extern "C" __global__ __aicore__ void from_local_memcpy(GM_ADDR x, GM_ADDR y) {
    Counter counter(x, y);
    counter.count_to(copied_from(reinterpret_cast<const void*>(counter.words.GetPhyAddr())));
}

extern "C" __global__ __aicore__ void from_atomic_load(GM_ADDR x, GM_ADDR y) {
    Counter(x, y).count_to(__atomic_load_n(x, __ATOMIC_RELAXED));
}

extern "C" __global__ __aicore__ void from_half(GM_ADDR x, GM_ADDR y) {
    Counter(x, y).count_to(static_cast<int32_t>(static_cast<float>(*reinterpret_cast<__gm__ half*>(x))));
}

extern "C" __global__ __aicore__ void from_own_store(GM_ADDR x, GM_ADDR y) {
    Counter counter(x, y);
    counter.words.SetValue(0, 5);
    counter.count_to(counter.words.GetValue(0));
}

/// The pattern's first word is 5, which has two bits set.
extern "C" __global__ __aicore__ void from_gather_mask(GM_ADDR x, GM_ADDR y) {
    Counter counter(x, y);
    uint64_t kept = 0;
    GatherMask(counter.spare, counter.words, counter.words[32], true, 32, {1, 1, 8, 8}, kept);
    counter.count_to(static_cast<uint32_t>(kept) + 3);
}

extern "C" __global__ __aicore__ void from_gather_offsets(GM_ADDR x, GM_ADDR y) {
    Counter counter(x, y);
    Gather(counter.spare, counter.words, counter.words, 0, kResults);  // @gather
    counter.count_to(5);
}

extern "C" __global__ __aicore__ void stores_only(GM_ADDR x, GM_ADDR y) {
    Counter counter(x, y);
    counter.words.SetValue(0, 5);
    for (uint32_t i = 0; i < kResults; ++i) counter.out.SetValue(i, 5);
}
