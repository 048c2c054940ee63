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

union asc_l13d_fmatrix_config {
    uint64_t config = 0;
    struct {
        uint16_t l1_height, l1_width;
        uint8_t padding_left_size, padding_right_size, padding_top_size, padding_bottom_size;
    };
};

union asc_load3d_v2_config {
    uint64_t config = 1 << 16;
    struct {
        uint64_t rpt_stride : 16, rpt_time : 8, rpt_mode : 1, reserved2 : 39;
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

/// The loops around each padded copy into L1, from the inner one on, and its padding. A global is a core's own.
struct L1Loop {
    uint64_t count = 1, src_pitch = 0, dst_pitch = 0;
};
inline L1Loop l1_loops[2];
inline uint32_t l1_pad_value = 0;

/// The length and the pitches count bytes.
template <typename T>
ASCSIM_FN void copy_padded_to_l1(T* dst, const T* src, uint32_t bursts, uint32_t length, uint8_t left, uint8_t right,
                                 bool has_value, int64_t src_pitch, int64_t dst_pitch) {
    const int64_t span = (length + (left + right) * sizeof(T) + 31) / 32 * 32;
    if (bursts == 1) src_pitch = length, dst_pitch = span;
    if (dst_pitch % 32 != 0) unsupported("asc_copy_gm2l1_align of bursts that do not start at multiples of 32 bytes");
    const auto& [inner, outer] = l1_loops;
    for (uint64_t step = 0; step < inner.count * outer.count; ++step) {
        const uint64_t i = step % inner.count, j = step / inner.count;
        const auto* to = reinterpret_cast<const char*>(dst) + i * inner.dst_pitch + j * outer.dst_pitch;
        const auto* from = reinterpret_cast<const char*>(src) + i * inner.src_pitch + j * outer.src_pitch;
        copy_padded_in(operand(tensor_at<AscendC::TPosition::A1, T>(to)),
                       operand(tensor_at<AscendC::TPosition::GM, T>(from)), sizeof(T),
                       AscendC::DataCopyExtParams(bursts, length, src_pitch - length, (dst_pitch - span) / 32, 0),
                       AscendC::DataCopyPadParams(has_value, left, right, l1_pad_value));
    }
}

ASCSIM_FN void warn_of_sides(const char* api, int64_t height, int64_t width) {
    hold(ascsim::rules::kImageSides, api, height == width, "it has %ld rows of %ld pixels", height, width);
}

/// The register has the width first.
ASCSIM_FN uint64_t image_register(const char* api, const asc_l13d_fmatrix_config& map) {
    warn_of_sides(api, map.l1_height, map.l1_width);
    return packed<16>(map.l1_width, map.l1_height) | map.config >> 32 << 32;
}

/// With this bit of CTRL, the cube reads 8-bit floats as HiFloat8.
constexpr int kHifloatBit = 45;

template <typename T, typename U, typename S>
ASCSIM_FN void multiply_in_mode(const AscendC::LocalTensor<T>& c, const AscendC::LocalTensor<U>& a,
                                const AscendC::LocalTensor<S>& b, const AscendC::MmadParams& params) {
    if constexpr (AscendC::SupportType<U, fp8_e4m3fn_t, fp8_e5m2_t>()) {
        if ((get_ctrl() >> kHifloatBit & 1) != 0)
            return AscendC::Mmad(c, a.template ReinterpretCast<hifloat8_t>(), b.template ReinterpretCast<hifloat8_t>(),
                                 params);
    }
    AscendC::Mmad(c, a, b, params);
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
    params.reluEn = fields.relu != 0;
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
    if (fields.does_more || fields.relu > 1)
        unsupported("a copy out of L0C with a leaky or clipped ReLU, a second stage, padding or a broadcast");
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

ASCSIM_C_CALL(copy_gm2l1_align, (typename T),
              (T * dst, __gm__ T* src, uint32_t bursts, uint32_t bytes, uint8_t left, uint8_t right, bool hasValue,
               uint8_t /*cache*/, uint64_t srcPitch, uint32_t dstPitch),
              copy_padded_to_l1<T>(dst, src, bursts, bytes, left, right, hasValue, srcPitch, dstPitch))
ASCSIM_FN void asc_set_gm2l1_pad(uint32_t value) { ascsim_api::l1_pad_value = value; }
ASCSIM_FN void asc_set_gm2l1_loop_size(uint64_t inner, uint64_t outer) {
    ascsim_api::l1_loops[0].count = inner;
    ascsim_api::l1_loops[1].count = outer;
}
#define ASCSIM_C_LOOP(name, index)                                                       \
    ASCSIM_FN void asc_set_gm2l1_##name##_stride(uint64_t srcPitch, uint64_t dstPitch) { \
        ascsim_api::l1_loops[index].src_pitch = srcPitch;                                \
        ascsim_api::l1_loops[index].dst_pitch = dstPitch;                                \
    }
ASCSIM_C_LOOP(loop1, 0)
ASCSIM_C_LOOP(loop2, 1)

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

#define ASCSIM_C_UNFOLD(name, builtin)                                                                          \
    ASCSIM_C_CALL(name, (typename T),                                                                           \
                  (T * dst, T * src, uint16_t columns, uint16_t rows, uint16_t firstColumn, uint16_t firstRow,  \
                   uint8_t strideW, uint8_t strideH, uint8_t filterW, uint8_t filterH, uint8_t dilationW,       \
                   uint8_t dilationH, bool wide, bool tall, bool transposes, bool rightMap, uint16_t channels), \
                  builtin(dst, src, columns, rows, firstColumn, firstRow, strideW, strideH, filterW, filterH,   \
                          dilationW, dilationH, wide, tall, transposes, rightMap, channels))
ASCSIM_C_UNFOLD(copy_l12l0a, img2colv2_cbuf_to_ca)
ASCSIM_C_UNFOLD(copy_l12l0b, img2colv2_cbuf_to_cb)

ASCSIM_FN void asc_set_l13d_fmatrix(const asc_l13d_fmatrix_config& map) {
    set_fmatrix(ascsim_api::image_register("asc_set_l13d_fmatrix", map));
}
ASCSIM_FN void asc_set_l13d_fmatrix_b(const asc_l13d_fmatrix_config& map) {
    set_fmatrix_b(ascsim_api::image_register("asc_set_l13d_fmatrix_b", map));
}
ASCSIM_FN void asc_set_l13d_rpt(const asc_load3d_v2_config& repeat) { set_l3d_rpt(repeat.config); }
/// A wide integer gives the value of a byte.
template <typename T>
ASCSIM_FN void asc_set_l13d_padding(T value) {
    if constexpr (sizeof(T) == 2)
        return set_padding(value);
    else
        set_padding(static_cast<uint16_t>(value << 8 | (value & 0xFF)));
}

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
                  Call(ASCSIM_C_AT(CO1, T, c), ASCSIM_C_AT(A2, U, a), ASCSIM_C_AT(B2, S, b), params))
ASCSIM_C_PRODUCT(mmad, ascsim_api::multiply_in_mode)
ASCSIM_C_PRODUCT(mmad_mx, AscendC::MmadMx)

ASCSIM_FN void asc_enable_hf32() { AscendC::SetHF32Mode(true); }
ASCSIM_FN void asc_set_fp32_mode() { AscendC::SetHF32Mode(false); }
ASCSIM_FN void asc_enable_hf32_trans(uint32_t mode) { AscendC::SetHF32TransMode(mode != 0); }
ASCSIM_FN void asc_enable_hif8() { ascsim_api::set_cube_mode("asc_enable_hif8", ascsim_api::kHifloatBit, true); }
ASCSIM_FN void asc_enable_fp8() { ascsim_api::set_cube_mode("asc_enable_fp8", ascsim_api::kHifloatBit, false); }
ASCSIM_FN void asc_set_mmad_direction_m() { AscendC::SetMMColumnMajor(); }
ASCSIM_FN void asc_set_mmad_direction_n() { AscendC::SetMMRowMajor(); }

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
#undef ASCSIM_C_LOOP
#undef ASCSIM_C_LOAD
#undef ASCSIM_C_UNFOLD
#undef ASCSIM_C_SCALES
#undef ASCSIM_C_PRODUCT
#undef ASCSIM_C_RESULTS
