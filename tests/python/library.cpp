// A library with launchers, as kernel generators write them. not linted: one kernel is faulty on purpose.
#include "acl/acl.h"
#include "kernels.cpp"
#include "tiling/tiling_api.h"

struct Shift {
    int32_t count;
    int64_t step;
};

__aicore__ inline int64_t shifted(int64_t value, const Shift& shift) { return value + shift.step; }

template <class T>
static __global__ __aicore__ void add_step(__gm__ T* values, Shift shift) {
    GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(values);
    for (int32_t i = 0; i < shift.count; ++i) tensor.SetValue(i, shifted(tensor.GetValue(i), shift));
    DataCacheCleanAndInvalid<T, CacheLine::ENTIRE_DATA_CACHE>(tensor);
}

__global__ __aicore__ void unordered(__gm__ float* x) {
    GlobalTensor<float> tensor;
    tensor.SetGlobalBuffer(x);
    LocalTensor<float> tile(TPosition::VECCALC, 0, 8);
    DataCopy(tile, tensor, 8);
    DataCopy(tensor[8], tile, 8);
}

extern "C" {

void call_scale(float* x, float* y, float factor, uint32_t count, void* stream) {
    scale<<<1, nullptr, stream>>>(x, y, factor, count);
}
void call_widen(uint8_t* x, uint8_t* y) { widen<<<1, nullptr, nullptr>>>(x, y); }
void call_misbehave(int32_t mode) { misbehave<<<1, nullptr, nullptr>>>(mode, 8); }
void call_unordered(float* x) { unordered<<<1, nullptr, nullptr>>>(x); }

/// `shift` is in the caller's memory, which host code may read.
int64_t call_add_step(int32_t* values, const Shift* shift) {
    add_step<int32_t><<<1, nullptr, nullptr>>>(values, *shift);
    printf("%s by %d\n", "shifted", static_cast<int>(shift->step));
    return shifted(100, *shift);
}

/// Saves the tiling of a product of 64 rows, and gives the rows that it then holds.
int32_t tiled_rows(size_t room) {
    matmul_tiling::MatmulApiTiling planner(*platform_ascendc::PlatformAscendCManager::GetInstance());
    planner.SetShape(64, 32, 32);
    planner.SetOrgShape(64, 32, 32);
    optiling::TCubeTiling tiling;
    planner.GetTiling(tiling);
    AscendC::tiling::TCubeTiling saved{};
    tiling.SaveToBuffer(&saved, room);
    return saved.M;
}

uint32_t vector_cores() { return platform_ascendc::PlatformAscendCManager::GetInstance()->GetCoreNumAiv(); }
}
