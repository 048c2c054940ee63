// Constants and shapes that the SoftMax headers make public. Attention kernels build their own variants from them.
#pragma once

#include "ascsim/buffers/tensor.h"

namespace AscendC {

constexpr uint8_t SOFTMAX_BASIC_TILE_NUM = 8;
constexpr uint8_t SOFTMAX_COMPUTE_DIM = 2;
constexpr uint8_t SOFTMAXGRAD_COMPUTE_DIM = 3;
constexpr uint8_t SOFTMAXFLASH_COMPUTE_DIM = 4;
constexpr uint8_t SOFTMAX_INNER_SHAPE_DIM = 2;
constexpr uint32_t FLOAT_NUM_PER_BLK = 8;
constexpr uint32_t HALF_NUM_PER_BLK = 16;
constexpr uint32_t HALF_REPEAT_STRIDE = 4;
constexpr uint32_t SCALAR_STACK_DEPTH = 8;
constexpr uint32_t SOFTMAX_SHAPE_NZ_BASIC_COUNT = 16;
constexpr uint32_t SOFTMAX_NZ_TILING_NEEDBLOCK = 3;
constexpr uint32_t SOFTMAX_MAX_REPEAT_STRIDE = 255 * 8;
constexpr uint32_t SOFTMAX_MAX_REPEAT_CLC_FLOAT_NUM = 255 * 64;
constexpr uint32_t SOFTMAX_MAX_REPEAT_CLC_HALF_NUM = 255 * 128;
constexpr uint32_t SOFTMAX_SPECIAL_BASICBLOCK_LEN = 1024;
constexpr uint32_t SOFTMAX_SUB_DIV_ROW_COLUMN_SIZE = 192;
constexpr uint32_t SOFTMAX_FLOAT_SPECIAL_BLOCKREDUCE_LEN = 512;

struct LastAxisShapeND {
    uint32_t m, k;
};
struct ReduceLastND {
    uint32_t originalSrcM, originalSrcK, srcM, srcK, dstM, dstK;
};
struct BroadCastLastND {
    uint32_t dstM, dstK, srcM, srcK;
};

}  // namespace AscendC

namespace ascsim_api::library {

ASCSIM_FN AscendC::LastAxisShapeND as_rows(const uint32_t lengths[], int rank) {
    AscendC::LastAxisShapeND shape{1, rank == 0 ? 0 : lengths[rank - 1]};
    for (int axis = 0; axis + 1 < rank; ++axis) shape.m *= lengths[axis];
    return shape;
}

}  // namespace ascsim_api::library

namespace AscendC {

ASCSIM_FN LastAxisShapeND GetLastAxisShapeND(const ShapeInfo& info) {
    return ascsim_api::library::as_rows(info.shape, info.shapeDim);
}
ASCSIM_FN LastAxisShapeND GetLastAxisOriginShapeND(const ShapeInfo& info) {
    return ascsim_api::library::as_rows(info.originalShape, info.originalShapeDim);
}

}  // namespace AscendC
