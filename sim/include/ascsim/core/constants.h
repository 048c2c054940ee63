// The constants that kernel_operator.h brings in. Their types matter to templates that deduce one from two arguments.
#pragma once

#include <cstddef>
#include <cstdint>

#include "ascsim/core/data_format.h"
#include "ascsim/core/generation.h"

/// Whether the chip file gives the cube and the vector unit cores of their own, as on an Atlas A2.
#if defined(ASCSIM_CORE_VECTOR) && defined(ASCSIM_CORE_CUBE)
#define ASCSIM_SPLIT_CORES 0
#else
#define ASCSIM_SPLIT_CORES 1
#endif

namespace AscendC {

constexpr int32_t MIX = 0, AIC = 1, AIV = 2;

// Memories. The Matmul object's messages take half of their reserve from the top of L1.
constexpr uint32_t TOTAL_UB_SIZE = ascsim_api::kLimits.ub_bytes;
constexpr uint32_t TOTAL_L1_SIZE = ascsim_api::kLimits.l1_bytes - ascsim_api::kLimits.message_bytes / 2;
constexpr uint32_t TOTAL_L0A_SIZE = 64 * 1024, TOTAL_L0B_SIZE = 64 * 1024;
constexpr uint32_t TOTAL_L0C_SIZE = ascsim_api::kLimits.l0c_bytes;
constexpr uint32_t TMP_UB_SIZE = 8 * 1024, TMP_UB_OFFSET = TOTAL_UB_SIZE - (ascsim_api::kInRegisters ? 0 : TMP_UB_SIZE);
constexpr int32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;
constexpr size_t RESERVED_WORKSPACE = ascsim_api::kLimits.reserved_workspace;
constexpr uint16_t AIV_CORE_NUM = 50, ONE_PARAM_SIZE = 8;

// Elements, blocks and repeats.
constexpr int32_t ONE_BYTE_BIT_SIZE = 8, HALF_FACTOR = 2, K_MAX_DIM = 8;
constexpr uint32_t INT4_BIT_NUM = 4, INT4_TWO = 2;
constexpr uint8_t B8_BYTE_SIZE = 1, B16_BYTE_SIZE = 2, B32_BYTE_SIZE = 4, B64_BYTE_SIZE = 8;
constexpr uint8_t B16_DATA_NUM_PER_BLOCK = 16, B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128, B32_DATA_NUM_PER_REPEAT = 64;
constexpr int32_t DEFAULT_BLK_NUM = 8, DEFAULT_BLOCK_SIZE = 256, ONE_REPEAT_BYTE_SIZE = 256, MIN_BLOCK_LEN = 1;
constexpr int32_t MIN_REPEAT_TIMES = 0, MAX_REPEAT_TIMES = 255;
constexpr uint32_t ONE_BLK_HALF_NUM = 16, ONE_REPEAT_HALF_SIZE = 128, HALF_REPEAT_SIZE = 128;
constexpr uint32_t ONE_BLK_FLOAT_NUM = 8, ONE_REPEAT_FLOAT_SIZE = 64, FLOAT_REPEAT_SIZE = 64;
constexpr uint32_t MAX_REPEAT_HALF_SIZE = 255 * 128, MAX_REPEAT_FLOAT_SIZE = 255 * 64;
constexpr uint32_t TWO_HUNDRED_FIFTY_TWO_REPEAT = 252, TWO_HUNDRED_FIFTY_TWO_REPEAT_BYTE_SIZE = 252 * 256;

/// Bit patterns of float.
constexpr uint32_t F32_INF = 0xffU << 23, F32_NEG_INF = 0x1ffU << 23, F32_NAN = 0x1ffU << 22;

// Strides and masks.
constexpr int32_t DEFAULT_BLK_STRIDE = 1, DEFAULT_REDUCE_DST_REP_STRIDE = 1, BLOCK_STRIDE_POS_IN_SM = 16;
constexpr uint8_t DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4, ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2;
constexpr bool DEFAULT_REPEAT_STRIDE_MODE = false, STRIDE_SIZE_MODE = false;
constexpr uint64_t FULL_MASK = ~0ULL, CONST_MASK_VALUE = 1ULL << 63;
constexpr int32_t FULL_MASK_LEN = 128, HALF_MASK_LEN = 64;
constexpr uint16_t MAX_HALF_MASK_LEN = 64;

// Copies and the cube.
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1, DEFAULT_DATA_COPY_STRIDE = 0, FIXPIPE_DEQ_TENSOR_SIZE = 16;
constexpr int32_t DEFAULT_C0_SIZE = 32, BYTE_PER_FRACTAL = 512;
constexpr int32_t SRC_BURST_LEN_SIZE_ELE = 16, SRC_GAP_SIZE_BYTE = 32, DST_BURST_LEN_SIZE_ELE = 256;
constexpr uint32_t MAX_SLICE_SIZE = 1536;
constexpr uint8_t CONV2D_IMG_SIZE = 2, CONV2D_KERNEL_SIZE = 2, CONV2D_STRIDE = 2, CONV2D_DILATION = 2, CONV2D_PAD = 4;
constexpr uint64_t LOAD_M_EXTENSION = 16, LOAD_K_START_POSITION = 32, LOAD_M_START_POSITION = 48;
constexpr uint64_t LOAD_STRIDE_H = 8, LOAD_FILTER_W = 16, LOAD_FILTER_H = 24;
constexpr uint64_t LOAD_DILATION_FILTER_W = 32, LOAD_DILATION_FILTER_H = 40;

// Single vector calls.
constexpr uint32_t BRCB_BROADCAST_NUMBER = 8, BRCB_MAX_REPEAT_SIZE = 255 * 8;
constexpr uint32_t PAIR_REDUCE_REPEAT_STRIDE_LEN = 128, PAIR_REDUCE_SUM_MERGES = 2;
constexpr uint32_t REDUCEV2_MODE_ONE = 1, REDUCEV2_MODE_TWO = 2, REDUCEV2_MODE_THREE = 3, REDUCEV2_MODE_SEVEN = 7;
constexpr int32_t VREDUCE_PER_REP_OUTPUT = 2, NCHW_CONV_ADDR_LIST_SIZE = 16, VA_REG_ARRAY_LEN = 8, PLD_BUFFER_SIZE = 2;
constexpr uint8_t MRG_SORT_ELEMENT_LEN = 4, VDEQ_TENSOR_SIZE = 16;
constexpr int32_t DEQ_SHIFT_LEFT_17_BIT = 1 << 17;
constexpr float DEQ_SHIFT_RIGHT_17_BIT = 0x1p-17F;
constexpr int8_t ADDDEQRELU_MASK_MODE_ONE = 1, ADDDEQRELU_MASK_MODE_TWO = 2;
constexpr uint8_t SET_DATA_EXP_ZERO = 0, SET_DATA_EXP_ONE = 1, SET_DATA_EXP_TWO = 2, SET_DATA_EXP_THREE = 3;
constexpr int32_t B8_TMP_ELE_LEN = 1024, B16_TMP_ELE_LEN = 256, B32_TMP_ELE_LEN = 128;
constexpr int32_t B8_TRANS_LEN = 1024, B8_TRANS_FRACTAL = 512, B8_TRANS_ROW = 32, B8_COPY_COL = 32;

// The library's calls.
constexpr uint32_t DROPOUT_MODE_BYTE_MISALIGN = 1, DROPOUT_MODE_BYTE_ALIGN = 2;
constexpr uint32_t DROPOUT_MODE_BIT_ALIGN = 3, DROPOUT_MODE_BIT_MISALIGN = 4;
constexpr uint32_t TWO_OF_STACK_BUFFER = 2, THREE_OF_STACK_BUFFER = 3;
constexpr uint32_t POWER_TWO = 2, POWER_THREE = 3, POWER_INT32_BITS = 32;
constexpr int32_t POWER_MASK_NUM = 8;
constexpr uint32_t TENSOR_TENSOR_FLOAT_POWER_FACTOR = 4, TENSOR_SCALAR_FLOAT_POWER_FACTOR = 5;
constexpr uint32_t TENSOR_TENSOR_INT_POWER_FACTOR = 6, TENSOR_SCALAR_INT_POWER_FACTOR = 7;
constexpr uint32_t TENSOR_TENSOR_HALF_POWER_FACTOR = 7, TENSOR_SCALAR_HALF_POWER_FACTOR = 7;

// Events, pools, and bits of the CTRL register.
constexpr int8_t INVALID_TEVENTID = -1;
constexpr int32_t QUE_MAX_EVENT = 8;
constexpr uint32_t defaultBufIDSize = 4;
constexpr int32_t HF32_MODE_BIT = 46, HF32_TRANS_MODE_BIT = 47, LEAKY_RELU_MODE_BIT = 50, MM_LAYOUT_MODE_BIT = 51;
constexpr int32_t CAST_MODE_BIT = 59;

// What printf and DumpTensor may use of the workspace.
constexpr size_t DUMP_UINTSIZE = 1 << 20;
constexpr uint32_t DUMP_CORE_COUNT = 75, DUMP_WORKSPACE_SIZE = DUMP_CORE_COUNT * DUMP_UINTSIZE;
constexpr uint16_t DUMP_MSG_HEAD_SIZE = 24;

#ifdef ASCSIM_VECTOR_FUNCTIONS
constexpr uint32_t VECTOR_REG_WIDTH = 256, VECTOR_REG_WIDTH_2XVL = 512, ONE_BLOCK_SIZE = 32;
#endif

#if ASCSIM_SPLIT_CORES
constexpr uint32_t SINGLE_MSG_SIZE = 64, CACHE_LINE_SIZE = 64;
#endif

}  // namespace AscendC

/// Only some versions of the vendor's headers have these, so kernels declare them too, and theirs win.
namespace ascsim_implied {

constexpr int32_t B8_DATA_NUM_PER_BLOCK = 32, B64_DATA_NUM_PER_BLOCK = 4;
constexpr int32_t B8_DATA_NUM_PER_REPEAT = 256, B64_DATA_NUM_PER_REPEAT = 32, DOUBLE_FACTOR = 2;
constexpr int32_t CTRL_46_BIT = 46, CTRL_47_BIT = 47, CTRL_48_BIT = 48, CTRL_53_BIT = 53;
constexpr uint16_t MASK_ARRAY_SIZE = 4, VALUE_512 = 512, UINT12_MAX = 4095, UINT15_MAX = 32767;
constexpr uint32_t TWO = 2, THREE = 3, FOUR = 4, FIVE = 5, SIX = 6, SEVEN = 7, EIGHT = 8, NINE = 9, TWELVE = 12;
constexpr uint32_t THIRTY_TWO = 32, FORTYEIGHT = 48;
constexpr uint32_t SIXTEEN = 16, SINGLE_MSG_SIZE = 64, CACHE_LINE_SIZE = 64;

}  // namespace ascsim_implied
