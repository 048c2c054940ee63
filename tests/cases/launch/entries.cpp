// Entries that show what a launch hands to a kernel. Each has 8 int32 in every tensor, which is one block.
#include "kernel_operator.h"

using namespace AscendC;

enum class Mode : uint8_t { Plain, Twice = 7 };

struct Inner {
    int16_t small;
    int64_t large;
};

struct Settings {
    uint8_t first;
    Inner inner;
    int32_t list[3];
    Mode mode;
    float scale;
};

class Block {
public:
    __aicore__ inline Block() {
        pipe_.InitBuffer(buffer_, 32);
        local_ = buffer_.Get<int32_t>();
    }

    __aicore__ inline void Load(GM_ADDR from) {
        DataCopy(local_, Global(from), 8);
        PipeBarrier<PIPE_ALL>();
    }

    __aicore__ inline void Store(GM_ADDR to) {
        PipeBarrier<PIPE_ALL>();
        DataCopy(Global(to), local_, 8);
        PipeBarrier<PIPE_ALL>();
    }

    __aicore__ inline void Fill(const int32_t (&values)[8]) {
        for (int i = 0; i < 8; ++i) local_.SetValue(i, values[i]);
    }

    __aicore__ inline void Fill(const Settings& s) {
        Fill({s.first, s.inner.small, static_cast<int32_t>(s.inner.large >> 32), s.list[0], s.list[1], s.list[2],
              static_cast<int32_t>(s.mode), static_cast<int32_t>(s.scale * 4)});
    }

    __aicore__ inline int32_t First() const { return local_.GetValue(0); }

private:
    static __aicore__ inline GlobalTensor<int32_t> Global(GM_ADDR address) {
        GlobalTensor<int32_t> tensor;
        tensor.SetGlobalBuffer(reinterpret_cast<__gm__ int32_t*>(address), 8);
        return tensor;
    }

    TPipe pipe_;
    TBuf<TPosition::VECCALC> buffer_;
    LocalTensor<int32_t> local_;
};

extern "C" __global__ __aicore__ void copy(GM_ADDR x, GM_ADDR y) {  // @copy
    Block block;
    block.Load(x);
    block.Store(y);
}

extern "C" __global__ __aicore__ void through_workspace(GM_ADDR x, GM_ADDR usrWorkspace, GM_ADDR y) {
    Block block;
    block.Load(x);
    block.Store(GetUserWorkspace(usrWorkspace));
    block.Fill({0, 0, 0, 0, 0, 0, 0, 0});
    PipeBarrier<PIPE_ALL>();
    block.Load(usrWorkspace);
    block.Store(y);
}

extern "C" __global__ __aicore__ void by_pointer(GM_ADDR y, GM_ADDR tiling) {
    GET_TILING_DATA_WITH_STRUCT(Settings, settings, tiling);
    Block block;
    block.Fill(settings);
    block.Store(y);
}

extern "C" __global__ __aicore__ void by_value(GM_ADDR y, Settings settings) {
    Block block;
    block.Fill(settings);
    block.Store(y);
}

extern "C" __global__ __aicore__ void scalars(int8_t tiny, GM_ADDR x, float ratio, GM_ADDR y, bool flag) {  // @scalars
    Block block;
    block.Fill({tiny, static_cast<int32_t>(ratio * 2), flag ? 1 : 0, x == nullptr ? 1 : 0, 0, 0, 0, 0});
    block.Store(y);
}

extern "C" __global__ __aicore__ void second_of_list(GM_ADDR x, GM_ADDR y) {
    const auto* words = reinterpret_cast<__gm__ uint64_t*>(x);
    Block block;
    block.Load(reinterpret_cast<GM_ADDR>(words[words[0] / 8 + 1]));
    block.Store(y);
}

extern "C" __global__ __aicore__ void reads_data(GM_ADDR x, GM_ADDR y) {
    Block block;
    block.Load(x);
    printf("the first value is %d\n", block.First());
    block.Store(y);
}

extern "C" __global__ __aicore__ void endless(GM_ADDR x, GM_ADDR y) {
    Block block;
    printf("started\n");
    for (;;) PipeBarrier<PIPE_ALL>();
}

extern "C" __global__ __aicore__ void idle(GM_ADDR y) {}
