// The C API's calls for the cube of an Ascend 950. Each is the C++ call on tensors that span a whole memory.
#pragma once

#include "ascsim/c_api/cube_arrays.h"
#include "ascsim/cube.h"

enum QuantMode_post { NoConv };

union asc_fill_value_config {
    uint64_t config = 0;
    struct {
        uint64_t repeat : 15, reserved1 : 1, blk_num : 15, reserved2 : 1, dst_gap : 15, reserved3 : 17;
    };
};

namespace ascsim_api {

/// This chip's loads have no boundary, so that register holds the shape of a copy to NZ.
constexpr CubeRegister kNzShape = CubeRegister::LoadBoundary;

/// The source's pitches count bytes, and the register's strides blocks.
template <typename T>
ASCSIM_FN void gather_by_register(T* dst, const T* src, uint64_t row_pitch, uint16_t rows, uint32_t columns,
                                  uint64_t matrix_pitch, bool column_major, bool narrow) {
    const uint64_t shape = cube_register(kNzShape);
    const auto field = [shape](int index) { return static_cast<uint16_t>(shape >> (16 * index)); };
    gather_to_nz(operand(tensor_at<AscendC::TPosition::A1, T>(dst)), operand(tensor_at<AscendC::TPosition::GM, T>(src)),
                 sizeof(T),
                 AscendC::Nd2NzParams(field(0), rows, columns, matrix_pitch / sizeof(T), row_pitch / sizeof(T),
                                      field(2), field(1), field(3) * (AscendC::ONE_BLK_SIZE / sizeof(T))),
                 column_major, narrow);
}

/// The fields that the ways out of L0C share.
struct ResultFields {
    uint16_t n, m;
    uint32_t dst_stride;
    uint16_t src_stride;
    uint8_t unit_flag;
    uint64_t quant;
    uint8_t relu;
    bool split, row_major, column_major, does_more;
    uint8_t halves = 0;
    bool second_core = false;
};

template <AscendC::CO2Layout format>
ASCSIM_FN void send_in_layout(const char* api, Operand dst, Operand src, const ResultFields& fields) {
    AscendC::FixpipeParamsArch3510<format> params(fields.n, fields.m, fields.src_stride, fields.dst_stride);
    params.quantPre = static_cast<QuantMode_t>(fields.quant);
    params.preReluMode = static_cast<AscendC::ReluMode>(fields.relu);
    params.deqScalar = cube_register(CubeRegister::Scale);
    params.unitFlag = fields.unit_flag;
    params.isChannelSplit = fields.split;
    params.dualDstCtl = fields.halves;
    params.subBlockId = fields.second_core;
    const uint64_t word = cube_register(CubeRegister::NdMatrices);
    const auto matrices = static_cast<uint16_t>(word), from = static_cast<uint16_t>(word >> 16);
    const auto to = static_cast<uint32_t>(word >> 32);
    if constexpr (format == AscendC::CO2Layout::ROW_MAJOR) params.params = {matrices, from, to};
    if constexpr (format == AscendC::CO2Layout::COLUMN_MAJOR) params.params = {matrices, from, to, 1};
    if (format != AscendC::CO2Layout::NZ && g_coreType != AscendC::AIV)
        hold(ascsim::rules::kFixpipeMatricesUnset, api, word != 0);
    send_extended(api, {dst, src}, params);
}

ASCSIM_FN void send_fields(const char* api, Operand dst, Operand src, const ResultFields& fields) {
    using AscendC::CO2Layout;
    if (fields.does_more) unsupported("a copy out of L0C with a clipped ReLU, a second stage, padding or a broadcast");
    if (fields.row_major) return send_in_layout<CO2Layout::ROW_MAJOR>(api, dst, src, fields);
    if (fields.column_major) return send_in_layout<CO2Layout::COLUMN_MAJOR>(api, dst, src, fields);
    send_in_layout<CO2Layout::NZ>(api, dst, src, fields);
}

}  // namespace ascsim_api

#define ASCSIM_C_AT(position, Type, pointer) tensor_at<AscendC::TPosition::position, Type>(pointer)

// Copies.

ASCSIM_FN void asc_set_gm2l1_nz_para(uint64_t config) { ascsim_api::set_cube_register(ascsim_api::kNzShape, config); }

#define ASCSIM_C_TO_NZ(name, column_major)                                                                         \
    ASCSIM_C_CALL(name, (typename T),                                                                              \
                  (T * dst, __gm__ T * src, uint64_t rowPitch, uint8_t /*cache*/, uint16_t rows, uint32_t columns, \
                   uint64_t matrixPitch, bool narrow),                                                             \
                  gather_by_register<T>(dst, src, rowPitch, rows, columns, matrixPitch, column_major, narrow))
ASCSIM_C_TO_NZ(copy_gm2l1_nd2nz, false)
ASCSIM_C_TO_NZ(copy_gm2l1_dn2nz, true)

ASCSIM_C_CALL(copy_gm2l1, (typename = void),
              (void* dst, __gm__ void* src, uint32_t bursts, uint32_t blocks, uint8_t padding, uint64_t srcStride,
               uint32_t dstStride),
              if (padding != 0 || (bursts > 1 && (srcStride < blocks || dstStride < blocks)))
                  unsupported("asc_copy_gm2l1 with a padding mode, or with strides below the length of a burst");
              copy_gm_to_cbuf(dst, src, 0, bursts, blocks, bursts > 1 ? srcStride - blocks : 0,
                              bursts > 1 ? dstStride - blocks : 0))

/// The short form takes bytes, and drops what does not fill a `unit`.
#define ASCSIM_C_BURSTS(name, To, From, unit, ...)                                                                     \
    ASCSIM_C_CALL(name, (typename = void),                                                                             \
                  (To dst, From src, uint16_t bursts, uint16_t blocks, uint16_t srcGap, uint16_t dstGap), __VA_ARGS__) \
    ASCSIM_C_CALL(name, (typename = void), (To dst, From src, uint32_t bytes),                                         \
                  asc_##name(dst, src, 1, bytes / unit, 0, 0))
ASCSIM_C_BURSTS(copy_ub2l1, void*, __ubuf__ void*, 32, copy_ubuf_to_cbuf(dst, src, 0, bursts, blocks, srcGap, dstGap))
ASCSIM_C_BURSTS(copy_l12fb, void*, void*, 64, copy_cbuf_to_fbuf(dst, src, bursts, blocks, srcGap, dstGap))

ASCSIM_C_CALL(copy_l12ub, (typename = void),
              (__ubuf__ void* dst, void* src, bool secondCore, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
               uint16_t dstGap),
              auto target = ASCSIM_C_AT(VECCALC, uint8_t, dst);
              if (secondCore) target.raw.space = Space::SecondUb;
              AscendC::DataCopy(target, ASCSIM_C_AT(A1, uint8_t, src),
                                AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap)))

ASCSIM_C_CALL(copy_l12bt, (typename T),
              (uint64_t dst, T* src, uint16_t /*widens*/, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
               uint16_t dstGap),
              using Bias = std::conditional_t<sizeof(T) == 2, float, T>;
              AscendC::DataCopy(ASCSIM_C_AT(C2, Bias, reinterpret_cast<void*>(dst)), ASCSIM_C_AT(A1, T, src),
                                AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap)))
ASCSIM_C_CALL(copy_l12bt, (typename T), (uint64_t dst, T* src, uint32_t bytes),
              asc_copy_l12bt(dst, src, 0, 1, bytes / 32, 0, 0))

ASCSIM_C_CALL(fill_l1, (typename T, typename Value), (T * dst, Value value, const asc_fill_value_config& config),
              using Element = std::conditional_t<std::is_integral_v<Value>, uint32_t, Value>;
              AscendC::Fill(ASCSIM_C_AT(A1, Element, dst),
                            AscendC::InitConstValueParams<Element>(config.repeat, config.blk_num, config.dst_gap,
                                                                   value)))

// Loads.

#define ASCSIM_C_LOAD(name, to, transposes)                                                                           \
    ASCSIM_C_CALL(name, (typename T),                                                                                 \
                  (T * dst, T * src, uint16_t row, uint16_t column, uint8_t rows, uint8_t columns, int16_t srcStride, \
                   uint16_t dstStride),                                                                               \
                  AscendC::LoadData(                                                                                  \
                      ASCSIM_C_AT(to, T, dst), ASCSIM_C_AT(A1, T, src),                                               \
                      AscendC::LoadData2DParamsV2(row, column, rows, columns, srcStride, dstStride, transposes, 0)))
ASCSIM_C_LOAD(copy_l12l0a, A2, false)
ASCSIM_C_LOAD(copy_l12l0b, B2, false)
ASCSIM_C_LOAD(copy_l12l0a_transpose, A2, true)
ASCSIM_C_LOAD(copy_l12l0b_transpose, B2, true)

ASCSIM_C_CALL(copy_l12l0b_trans, (typename T),
              (T * dst, T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap,
               uint16_t dstFracGap, uint16_t srcFracGap),
              AscendC::LoadDataWithTranspose(ASCSIM_C_AT(B2, T, dst), ASCSIM_C_AT(A1, T, src),
                                             AscendC::LoadData2dTransposeParamsV2(first, repeats, srcStride, dstGap,
                                                                                  dstFracGap, srcFracGap)))

#define ASCSIM_C_SCALES(name, space)                                                                                 \
    ASCSIM_C_CALL(name, (typename T),                                                                                \
                  (uint64_t dst, T * src, uint16_t x, uint16_t y, uint8_t width, uint8_t height, uint16_t srcStride, \
                   uint16_t dstStride),                                                                              \
                  load_scales(table_from(Space::space, dst), ASCSIM_C_AT(A1, T, src).raw,                            \
                              {x, y, width, height, srcStride, dstStride}))
ASCSIM_C_SCALES(copy_l12l0a_mx, L0AScales)
ASCSIM_C_SCALES(copy_l12l0b_mx, L0BScales)

// Products.

#define ASCSIM_C_PRODUCT(name, Call)                                                                            \
    ASCSIM_C_CALL(name, (typename T, typename U, typename S),                                                   \
                  (T * c, U * a, S * b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag, bool disableGemv, \
                   bool fromBias, bool fromZero),                                                               \
                  AscendC::MmadParams params(m, n, k, unitFlag, fromBias, fromZero);                            \
                  params.disableGemv = disableGemv;                                                             \
                  AscendC::Call(ASCSIM_C_AT(CO1, T, c), ASCSIM_C_AT(A2, U, a), ASCSIM_C_AT(B2, S, b), params))
ASCSIM_C_PRODUCT(mmad, Mmad)
ASCSIM_C_PRODUCT(mmad_mx, MmadMx)

// Results.

ASCSIM_FN void asc_set_l0c2gm_nz2nd(uint64_t matrices, uint64_t srcStride, uint64_t dstStride) {
    set_nd_para(ascsim_api::nd_register(matrices, srcStride, dstStride));
}
ASCSIM_FN void asc_set_l0c_copy_prequant(uint64_t config) { set_quant_pre(config); }
ASCSIM_FN void asc_set_l0c2gm_config(uint64_t /*reluTable*/, uint64_t scaleTable, bool clearUnitFlags) {
    set_fpc((scaleTable & 0xFF) << 8 | uint64_t{clearUnitFlags} << 63);
}

#define ASCSIM_C_RESULTS(name, to, own, passed)                                                                       \
    ASCSIM_C_CALL(                                                                                                    \
        name, (typename T, typename U),                                                                               \
        (T * dst, U * src, uint16_t n, uint16_t m, uint32_t dstStride, uint16_t srcStride, ASCSIM_UNPACK own,         \
         uint8_t clip, uint8_t unitFlag, uint64_t quant, uint8_t relu, bool split, bool rowMajor, uint64_t quantPost, \
         uint8_t reluPost, bool clipPost, uint8_t elementwise, bool widens, bool pads, bool broadcasts,               \
         bool columnMajor),                                                                                           \
        const bool more = clip || quantPost || reluPost || clipPost || elementwise || widens || pads || broadcasts;   \
        send_fields("asc_" #name, operand(ASCSIM_C_AT(to, T, dst)), operand(ASCSIM_C_AT(CO1, U, src)),                \
                    {n, m, dstStride, srcStride, unitFlag, quant, relu, split, rowMajor, columnMajor, more,           \
                     ASCSIM_UNPACK passed}))
ASCSIM_C_RESULTS(copy_l0c2gm, GM, (uint8_t /*cache*/), ())
ASCSIM_C_RESULTS(copy_l0c2l1, A1, (uint8_t /*cache*/), ())
ASCSIM_C_RESULTS(copy_l0c2ub, VECCALC, (uint8_t halves, bool secondCore), (halves, secondCore))

#undef ASCSIM_C_AT
#undef ASCSIM_C_TO_NZ
#undef ASCSIM_C_BURSTS
#undef ASCSIM_C_LOAD
#undef ASCSIM_C_SCALES
#undef ASCSIM_C_PRODUCT
#undef ASCSIM_C_RESULTS
