// The measured int8 product in groups of rows. Cube cores hand each block of sums through GM to vector cores, which
// scale it by column and by row, and apply GELU. `VECTOR_CORES` is how many of them a cube core has.
#define ASCENDC_CUBE_ONLY
#include "common.h"
#include "lib/matmul_intf.h"

namespace {

constexpr uint32_t kColumns = 8192, kDepth = 1024, kGroups = 8, kCores = 24;
constexpr uint32_t kBlockRows = 128, kBlockColumns = 256, kTaskColumns = 1024;
constexpr uint32_t kBandRows = 24, kBand = kBandRows * kBlockColumns;
constexpr uint16_t kSlotFull = 5, kSlotFree = 3;

using Left = MatmulType<TPosition::GM, CubeFormat::ND, int8_t>;
using Right = MatmulType<TPosition::GM, CubeFormat::NZ, int8_t>;
using Sums = MatmulType<TPosition::GM, CubeFormat::ND, int32_t>;

__aicore__ constexpr MatmulApiStaticTiling constant_tiling() {
    constexpr MatmulShapeParams kShape = {kBlockRows, kTaskColumns, kDepth, kBlockRows, kBlockColumns, 128};
    MatmulConfig config = GetMMConfig<MatmulConfigMode::CONFIG_MDL>(kShape);
    config.enUnitFlag = true;
    MatmulApiStaticTiling tiling = GetMatmulApiTiling<Left, Right, Sums, Sums>(config);
    tiling.stepM = tiling.stepN = 1;
    tiling.stepKa = tiling.depthB1 = 8;
    tiling.stepKb = 4;
    tiling.depthA1 = 16;
    return tiling;
}

constexpr MatmulApiStaticTiling kTiling = constant_tiling();

/// Four blocks of the result, side by side.
struct Task {
    uint32_t group, group_rows, top, rows, left;
};

/// Tasks are dealt to the cores in turn, on from where the group before ended.
template <typename Work>
__aicore__ inline void each_task(uint32_t rows, uint32_t core, Work work) {
    constexpr uint32_t kAcross = kColumns / kTaskColumns;
    uint32_t top = 0, task = core;
    for (uint32_t group = 0; group < kGroups; ++group) {
        const uint32_t tasks = (rows + kBlockRows - 1) / kBlockRows * kAcross;
        for (; task < tasks; task += kCores) {
            const uint32_t above = task / kAcross * kBlockRows;
            work(Task{group, rows, top + above, min(kBlockRows, rows - above), task % kAcross * kTaskColumns});
        }
        task -= tasks;
        top += rows;
    }
}

/// A core's `slots` blocks of GM, which it uses in turn. Their number is a power of two.
struct Ring {
    GlobalTensor<int32_t> all;
    uint32_t core, slots, used = 0;

    __aicore__ inline GlobalTensor<int32_t> Next() {
        return all[uint64_t{(used++ & (slots - 1)) * kCores + core} * kBlockRows * kBlockColumns];
    }
};

__aicore__ inline void multiply(TPipe& pipe, GM_ADDR a, GM_ADDR b, Ring ring, uint32_t group_rows) {
    Matmul<Left, Right, Sums, Sums, kTiling> product;
    REGIST_MATMUL_OBJ(&pipe, GetSysWorkSpacePtr(), product, static_cast<TCubeTiling*>(nullptr));
    each_task(group_rows, ring.core, [&](const Task& task) {
        product.SetOrgShape(task.group_rows, kColumns, kDepth);
        product.SetSingleShape(task.rows, kTaskColumns, kDepth);
        product.SetTensorA(bind<int8_t>(a)[task.top * kDepth]);
        product.SetTensorB(bind<int8_t>(b)[(task.group * kColumns + task.left) * kDepth]);
        while (product.Iterate()) {
            if (ring.used >= ring.slots) CrossCoreWaitFlag(kSlotFree);
            product.GetTensorC(ring.Next(), 0, true);
            CrossCoreSetFlag<2, PIPE_FIX>(kSlotFull);
        }
    });
    for (uint32_t slot = 0; slot < min(ring.used, ring.slots); ++slot) CrossCoreWaitFlag(kSlotFree);
}

class Finisher {
public:
    __aicore__ inline Finisher(TPipe& pipe, GM_ADDR by_column, GM_ADDR by_row, GM_ADDR c)
        : by_column_(by_column), by_row_(by_row), c_(bind(c)) {
        pipe.InitBuffer(column_scales_, 2, kBlockColumns * sizeof(float));
        pipe.InitBuffer(row_scales_, 2, kBlockRows * sizeof(float));
        pipe.InitBuffer(sums_, 2, kBand * sizeof(int32_t));
        pipe.InitBuffer(results_, 2, kBand * sizeof(half));
        pipe.InitBuffer(work_, 116 * 1024);
    }

    /// The vector cores of a cube core take a block's bands of rows in turn.
    __aicore__ inline void Finish(const Task& task, Ring& ring) {
        const uint32_t sharers = GetTaskRation(), own = GetSubBlockIdx();
        uint32_t turn = 0;
        for (uint32_t left = task.left; left < task.left + kTaskColumns; left += kBlockColumns) {
            receive<float>(column_scales_, by_column_, task.group * kColumns + left, kBlockColumns);
            LocalTensor<float> scales = column_scales_.DeQue<float>();
            const GlobalTensor<int32_t> block = ring.Next();
            CrossCoreWaitFlag(kSlotFull);
            for (uint32_t row = 0; row < task.rows; row += kBandRows) {
                if (++turn % sharers != own) continue;
                Band(block[row * kBlockColumns], scales, task.top + row, min(kBandRows, task.rows - row), left);
            }
            column_scales_.FreeTensor(scales);
            CrossCoreSetFlag<2, PIPE_MTE2>(kSlotFree);
        }
    }

private:
    __aicore__ inline void Band(const GlobalTensor<int32_t>& from, const LocalTensor<float>& scales, uint32_t top,
                                uint32_t rows, uint32_t left) {
        const LocalTensor<float> real = work_.Get<float>(), spread = real[kBand], scaled = real[2 * kBand];
        const LocalTensor<float> activated = real[3 * kBand];
        const LocalTensor<uint8_t> low = work_.GetWithOffset<uint8_t>(2 * kBand * sizeof(float), 0);
        LocalTensor<uint8_t> high = work_.GetWithOffset<uint8_t>(low.GetSize(), low.GetSize());
        const uint32_t count = rows * kBlockColumns;

        LocalTensor<int32_t> sums = sums_.AllocTensor<int32_t>();
        DataCopyPad(sums, from, DataCopyExtParams(rows, kBlockColumns * sizeof(int32_t), 0, 0, 0), {true, 0, 0, 0});
        sums_.EnQue(sums);
        receive<float>(row_scales_, by_row_, top, rows);
        LocalTensor<float> column = row_scales_.DeQue<float>();
        const uint32_t wide[] = {rows, kBlockColumns}, narrow[] = {rows, 1};
        BroadCast<float, 2, 1>(spread, column, wide, narrow, high);
        row_scales_.FreeTensor(column);

        sums = sums_.DeQue<int32_t>();
        AscendDequant(real, sums, scales, high, {rows, kBlockColumns, kBlockColumns});
        PipeBarrier<PIPE_V>();
        sums_.FreeTensor(sums);
        Mul(scaled, real, spread, count);
        PipeBarrier<PIPE_V>();
        FasterGelu(activated, scaled, low, count);
        PipeBarrier<PIPE_V>();
        LocalTensor<half> result = results_.AllocTensor<half>();
        Cast(result, activated, RoundMode::CAST_NONE, count);
        PipeBarrier<PIPE_V>();
        results_.EnQue(result);
        result = results_.DeQue<half>();
        DataCopyPad(c_[uint64_t{top} * kColumns + left], result,
                    DataCopyExtParams(rows, kBlockColumns * 2, 0, (kColumns - kBlockColumns) * 2, 0));
        results_.FreeTensor(result);
    }

    GM_ADDR by_column_;
    GM_ADDR by_row_;
    GlobalTensor<half> c_;
    Inbox column_scales_, row_scales_, sums_;
    Outbox results_;
    Scratch work_;
};

}  // namespace

extern "C" __global__ __mix__(1, VECTOR_CORES) void grouped_matmul(GM_ADDR a, GM_ADDR b, GM_ADDR by_column,
                                                                   GM_ADDR by_row, GM_ADDR c, GM_ADDR handover,
                                                                   uint32_t group_rows, uint32_t slots) {
    TPipe pipe;
    if ASCEND_IS_AIC {
        multiply(pipe, a, b, {bind<int32_t>(handover), static_cast<uint32_t>(GetBlockIdx()), slots}, group_rows);
    } else {
        Ring ring{bind<int32_t>(handover), static_cast<uint32_t>(GetBlockIdx() / GetTaskRation()), slots};
        Finisher finisher(pipe, by_column, by_row, c);
        each_task(group_rows, ring.core, [&](const Task& task) { finisher.Finish(task, ring); });
    }
    PipeBarrier<PIPE_ALL>();
}
