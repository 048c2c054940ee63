// The device compiler's built-in functions for the cube. Each is the documented call on tensors that span a whole
// memory. A pointer into one of the cube's memories is an offset in bytes.
#pragma once

#include "ascsim/copy/layout_copy.h"
#include "ascsim/cube/fixpipe.h"
#include "ascsim/cube/load_2d.h"
#include "ascsim/cube/load_3d.h"
#include "ascsim/cube/mmad.h"
#include "ascsim/cube/result_copy.h"
#include "ascsim/scalar/builtins.h"

namespace ascsim_api {

/// On a core that has UB, get_imm points into that, whatever memory the kernel means.
ASCSIM_FN uint64_t offset_at(const void* pointer) {
    const Tensor ub = table_from(Space::Ub, 0);
    const auto start = reinterpret_cast<uint64_t>(ascsim_pointer(&ub));
    const auto word = reinterpret_cast<uint64_t>(pointer);
    return word >= start ? word - start : word;
}

template <AscendC::TPosition position, typename T>
using TensorAt =
    std::conditional_t<position == AscendC::TPosition::GM, AscendC::GlobalTensor<T>, AscendC::LocalTensor<T>>;

/// All of a memory, from the pointer on.
template <AscendC::TPosition position, typename T>
ASCSIM_FN TensorAt<position, T> tensor_at(const void* pointer) {
    TensorAt<position, T> tensor;
    if constexpr (position == AscendC::TPosition::GM) {
        tensor.SetGlobalBuffer(static_cast<T*>(const_cast<void*>(pointer)));
    } else {
        tensor.raw = table_from(space_of(position), static_cast<uint32_t>(offset_at(pointer)));
        tensor.raw.position = static_cast<uint8_t>(position);
    }
    return tensor;
}

/// The upper half of a pointer, in which some instructions take a second address.
ASCSIM_FN const void* upper_address(const void* pointer) {
    return reinterpret_cast<const void*>(offset_at(pointer) >> 32);
}

/// The elements behind a pointer, which are bytes if it has no type.
template <typename T>
using ElementAt = std::conditional_t<std::is_void_v<T>, uint8_t, T>;

ASCSIM_FN void refuse_hardware_wait(bool waits) {
    if (waits) unsupported("a load that waits for a hardware flag");
}

}  // namespace ascsim_api

#define ASCSIM_AT(position, Type, pointer) ascsim_api::tensor_at<AscendC::TPosition::position, Type>(pointer)
#define ASCSIM_WALK ascsim_implied::addr_cal_mode_t
/// The same instruction with its fields packed into words, whose layout is not published.
#define ASCSIM_PACKED(name, ...)                                             \
    template <typename T, typename U>                                        \
    ASCSIM_FN void name(T*, U*, uint64_t, ##__VA_ARGS__) {                   \
        ascsim_api::unsupported(#name " with its fields packed into words"); \
    }

// Copies.

#define ASCSIM_BURSTS(name, to, from)                                                                             \
    template <typename T, typename U>                                                                             \
    ASCSIM_FN void name(T* dst, const U* src, uint8_t /*sid*/, uint16_t bursts, uint16_t blocks, uint16_t srcGap, \
                        uint16_t dstGap, pad_t padding = PAD_NONE) {                                              \
        if (padding != PAD_NONE) ascsim_api::unsupported(#name " with a padding mode");                           \
        AscendC::DataCopy(ASCSIM_AT(to, uint8_t, dst), ASCSIM_AT(from, uint8_t, src),                             \
                          AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap));                               \
    }                                                                                                             \
    ASCSIM_PACKED(name, pad_t = PAD_NONE)
ASCSIM_BURSTS(copy_gm_to_cbuf, A1, GM)
ASCSIM_BURSTS(copy_cbuf_to_gm, GM, A1)
ASCSIM_BURSTS(copy_ubuf_to_cbuf, A1, VECCALC)

/// On a chip whose cube has two vector cores, the third argument picks the UB of one of them.
template <typename T, typename U>
ASCSIM_FN void copy_cbuf_to_ubuf(T* dst, const U* src, uint8_t subBlockId, uint16_t bursts, uint16_t blocks,
                                 uint16_t srcGap, uint16_t dstGap, pad_t padding = PAD_NONE) {
    if (padding != PAD_NONE) ascsim_api::unsupported("copy_cbuf_to_ubuf with a padding mode");
    AscendC::LocalTensor<uint8_t> to = ASCSIM_AT(VECCALC, uint8_t, dst);
    if (ascsim_api::kUnits.paths_between_cores && subBlockId != 0) to.raw.space = ascsim_abi::Space::SecondUb;
    AscendC::DataCopy(to, ASCSIM_AT(A1, uint8_t, src), AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap));
}
ASCSIM_PACKED(copy_cbuf_to_ubuf, pad_t = PAD_NONE)

namespace AscendC {
template <typename T, uint8_t subBlockId = 0>
ASCSIM_FN void CopyCbufToUbuf(__ubuf__ T* dst, __cbuf__ T* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
                              uint16_t dstGap) {
    if (g_coreType != AIV) copy_cbuf_to_ubuf(dst, src, subBlockId, bursts, blocks, srcGap, dstGap);
}
}  // namespace AscendC

#define ASCSIM_TO_NZ(name, Element)                                                                                    \
    template <typename T, typename U>                                                                                  \
    ASCSIM_FN void name(T* dst, const U* src, uint8_t /*sid*/, uint16_t matrices, uint16_t rows, uint16_t columns,     \
                        uint16_t srcMatrixStride, uint16_t srcRowStride, uint16_t dstStripStride,                      \
                        uint16_t dstRowStride, uint16_t dstMatrixStride) {                                             \
        AscendC::DataCopy(ASCSIM_AT(A1, Element, dst), ASCSIM_AT(GM, Element, src),                                    \
                          AscendC::Nd2NzParams(matrices, rows, columns, srcMatrixStride, srcRowStride, dstStripStride, \
                                               dstRowStride, dstMatrixStride));                                        \
    }                                                                                                                  \
    ASCSIM_PACKED(name, uint64_t)
ASCSIM_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b8, int8_t)
ASCSIM_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b16, int16_t)
ASCSIM_TO_NZ(copy_gm_to_cbuf_multi_nd2nz_b32s, int32_t)

template <typename T>
ASCSIM_FN void copy_cbuf_to_bt(uint64_t dst, const T* src, uint16_t widens, uint16_t bursts, uint16_t blocks,
                               uint16_t srcGap, uint16_t dstGap) {
    const auto table = ASCSIM_AT(C2, float, reinterpret_cast<const void*>(dst));
    const AscendC::DataCopyParams params(bursts, blocks, srcGap, dstGap);
    if (widens != 0) return AscendC::DataCopy(table, ASCSIM_AT(A1, half, src), params);
    AscendC::DataCopy(table, ASCSIM_AT(A1, float, src), params);
}

template <typename T, typename U>
ASCSIM_FN void copy_cbuf_to_fbuf(T* dst, const U* src, uint16_t bursts, uint16_t blocks, uint16_t srcGap,
                                 uint16_t dstGap) {
    using namespace ascsim_api;
    const auto table = ASCSIM_AT(C2PIPE2GM, uint64_t, dst);
    const auto words = ASCSIM_AT(A1, uint64_t, src);
    if (!kFeatures.extended_fixpipe)
        return AscendC::DataCopy(table, words, AscendC::DataCopyParams(bursts, blocks, srcGap, dstGap));
    // On this chip the instruction counts half of the 128 bytes that DataCopy does.
    const int64_t length = blocks * 64;
    issue_bursts("DataCopy", {bursts, length, length + srcGap * 32, length + dstGap * 64}, operand(table),
                 operand(words));
}
ASCSIM_PACKED(copy_cbuf_to_fbuf)

template <typename T, typename U>
ASCSIM_FN void copy_matrix_cbuf_to_cc(T*, const U*, uint16_t, uint16_t, uint16_t, uint16_t) {
    ascsim_api::unsupported("copy_matrix_cbuf_to_cc");
}

// Loads of fractals. The forms without a gap are those of the first chips.

#define ASCSIM_LOAD_FROM_L1(name, to, ...)                                                                          \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap, \
                        uint8_t sid, bool transposes, ASCSIM_WALK walk) {                                           \
        AscendC::LoadData(ASCSIM_AT(to, __VA_ARGS__, dst), ASCSIM_AT(A1, __VA_ARGS__, src),                         \
                          AscendC::LoadData2DParams(first, repeats, srcStride, sid, dstGap, transposes, walk));     \
    }                                                                                                               \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap, \
                        uint8_t sid, bool waits, bool transposes, ASCSIM_WALK walk) {                               \
        ascsim_api::refuse_hardware_wait(waits);                                                                    \
        name(dst, src, first, repeats, srcStride, dstGap, sid, transposes, walk);                                   \
    }                                                                                                               \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint8_t sid,     \
                        bool transposes, ASCSIM_WALK walk = ascsim_implied::inc) {                                  \
        name(dst, src, first, repeats, srcStride, 0, sid, transposes, walk);                                        \
    }                                                                                                               \
    ASCSIM_PACKED(name, bool, ASCSIM_WALK = ascsim_implied::inc)
ASCSIM_LOAD_FROM_L1(load_cbuf_to_ca, A2, ascsim_api::ElementAt<T>)
ASCSIM_LOAD_FROM_L1(load_cbuf_to_cb, B2, ascsim_api::ElementAt<T>)
ASCSIM_LOAD_FROM_L1(load_cbuf_to_ca_s4, A2, int4b_t)
ASCSIM_LOAD_FROM_L1(load_cbuf_to_cb_s4, B2, int4b_t)

#define ASCSIM_LOAD_FROM_GM(name, to, ...)                                                                          \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap, \
                        uint8_t sid, ASCSIM_WALK walk) {                                                            \
        AscendC::LoadData(ASCSIM_AT(to, __VA_ARGS__, dst), ASCSIM_AT(GM, __VA_ARGS__, src),                         \
                          AscendC::LoadData2DParams(first, repeats, srcStride, sid, dstGap, false, walk));          \
    }                                                                                                               \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap, \
                        uint8_t sid, bool waits, ASCSIM_WALK walk) {                                                \
        ascsim_api::refuse_hardware_wait(waits);                                                                    \
        name(dst, src, first, repeats, srcStride, dstGap, sid, walk);                                               \
    }                                                                                                               \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint8_t sid,     \
                        ASCSIM_WALK walk = ascsim_implied::inc) {                                                   \
        name(dst, src, first, repeats, srcStride, 0, sid, walk);                                                    \
    }                                                                                                               \
    ASCSIM_PACKED(name, ASCSIM_WALK = ascsim_implied::inc)
ASCSIM_LOAD_FROM_GM(load_gm_to_ca, A2, ascsim_api::ElementAt<T>)
ASCSIM_LOAD_FROM_GM(load_gm_to_cb, B2, ascsim_api::ElementAt<T>)
ASCSIM_LOAD_FROM_GM(load_gm_to_cbuf, A1, ascsim_api::ElementAt<T>)
ASCSIM_LOAD_FROM_GM(load_gm_to_ca_s4, A2, int4b_t)
ASCSIM_LOAD_FROM_GM(load_gm_to_cb_s4, B2, int4b_t)

#define ASCSIM_LOAD_TRANSPOSED(name, to, Element)                                                                   \
    template <typename T>                                                                                           \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t first, uint8_t repeats, uint16_t srcStride, uint16_t dstGap, \
                        bool backwards, uint16_t fractalGap) {                                                      \
        AscendC::LoadDataWithTranspose(                                                                             \
            ASCSIM_AT(to, Element, dst), ASCSIM_AT(A1, Element, src),                                               \
            AscendC::LoadData2dTransposeParams(first, repeats, srcStride, dstGap, fractalGap, backwards));          \
    }                                                                                                               \
    ASCSIM_PACKED(name, uint64_t)
ASCSIM_LOAD_TRANSPOSED(load_cbuf_to_ca_transpose, A2, T)
ASCSIM_LOAD_TRANSPOSED(load_cbuf_to_cb_transpose, B2, T)
ASCSIM_LOAD_TRANSPOSED(load_cbuf_to_cb_transpose_s4, B2, int4b_t)

/// The upper half of `src` is the address of the indices.
template <typename T>
ASCSIM_FN void load_cbuf_to_cb_sp(T* dst, const T* src, uint16_t first, uint8_t repeats) {
    AscendC::LoadDataWithSparse(ASCSIM_AT(B2, int8_t, dst), ASCSIM_AT(B1, int8_t, src),
                                ASCSIM_AT(B1, uint8_t, ascsim_api::upper_address(src)),
                                AscendC::LoadData2DParams(first, repeats, 1, 0, 0, false, 0));
}
ASCSIM_PACKED(load_cbuf_to_cb_sp)

#define ASCSIM_UNFOLD(name, to, Element)                                                                          \
    template <typename T>                                                                                         \
    ASCSIM_FN void name(T* dst, const T* src, uint16_t columns, uint16_t rows, uint16_t firstColumn,              \
                        uint16_t firstRow, uint8_t strideW, uint8_t strideH, uint8_t filterW, uint8_t filterH,    \
                        uint8_t dilationW, uint8_t dilationH, bool wideFilter, bool tallFilter, bool transposes,  \
                        bool rightMap, uint16_t channels) {                                                       \
        using ascsim_api::packed;                                                                                 \
        AscendC::LoadData(                                                                                        \
            ASCSIM_AT(to, Element, dst), ASCSIM_AT(A1, Element, src),                                             \
            AscendC::LoadData3DParamsV2Pro(channels, transposes, false, wideFilter, tallFilter, rightMap,         \
                                           packed<16>(columns, rows, firstColumn, firstRow),                      \
                                           packed<8>(strideW, strideH, filterW, filterH, dilationW, dilationH))); \
    }                                                                                                             \
    ASCSIM_PACKED(name, uint64_t)
ASCSIM_UNFOLD(img2colv2_cbuf_to_ca, A2, T)
ASCSIM_UNFOLD(img2colv2_cbuf_to_cb, B2, T)
ASCSIM_UNFOLD(img2colv2_cbuf_to_ca_s4, A2, int4b_t)

template <typename T>
ASCSIM_FN void load_gm_to_cbuf_unzip(T*, const T*) {
    ascsim_api::unsupported("load_gm_to_cbuf_unzip");
}
template <typename T>
ASCSIM_FN void load_unzip_index_from_gm(const T*, uint64_t) {
    ascsim_api::unsupported("load_unzip_index_from_gm");
}

/// `shape` holds the repeats, the blocks of each and the gap, 16 bits apart. An integer value fills 32 bits.
#define ASCSIM_CREATE(name, to)                                                                                   \
    template <typename T, typename Value>                                                                         \
    ASCSIM_FN void name(T* dst, int64_t shape, Value value) {                                                     \
        using Element = std::conditional_t<std::is_integral_v<Value>, uint32_t,                                   \
                                           std::conditional_t<sizeof(Value) == 2, Value, half>>;                  \
        AscendC::Fill(ASCSIM_AT(to, Element, dst),                                                                \
                      AscendC::InitConstValueParams<Element>(shape & 0x7FFF, shape >> 16 & 0x7FFF,                \
                                                             shape >> 32 & 0x7FFF, static_cast<Element>(value))); \
    }
#define ASCSIM_CREATE_FORMS(name, to) \
    ASCSIM_CREATE(name, to) ASCSIM_CREATE(name##_h, to) ASCSIM_CREATE(name##_ui, to) ASCSIM_CREATE(name##_bf16, to)
ASCSIM_CREATE_FORMS(create_cbuf_matrix, A1)
ASCSIM_CREATE_FORMS(create_ca_matrix, A2)
ASCSIM_CREATE_FORMS(create_cb_matrix, B2)

// Products. Unless a call names the bias, the upper half of `c` is its address.

#define ASCSIM_MULTIPLY(name, Left, Right)                                                                           \
    template <typename T, typename U, typename S>                                                                    \
    ASCSIM_FN void name(T* c, const U* a, const S* b, uint64_t bias, uint16_t m, uint16_t k, uint16_t n,             \
                        uint8_t unitFlag, bool alignsK, bool fromBias, bool fromZero) {                              \
        AscendC::MmadParams params(m, n, k, unitFlag, fromBias, fromZero);                                           \
        params.kDirectionAlign = alignsK;                                                                            \
        const auto result = ASCSIM_AT(CO1, T, c);                                                                    \
        AscendC::Mmad(result, ASCSIM_AT(A2, Left, a), ASCSIM_AT(B2, Right, b),                                       \
                      fromBias ? ASCSIM_AT(C2, T, reinterpret_cast<const void*>(bias)) : result, params);            \
    }                                                                                                                \
    template <typename T, typename U, typename S>                                                                    \
    ASCSIM_FN void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag,          \
                        bool alignsK, bool fromBias, bool fromZero) {                                                \
        name(c, a, b, ascsim_api::offset_at(c) >> 32, m, k, n, unitFlag, alignsK, fromBias, fromZero);               \
    }                                                                                                                \
    template <typename T, typename U, typename S>                                                                    \
    ASCSIM_FN void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, uint8_t featureOffset,     \
                        uint8_t maskOffset, uint8_t unitFlag, bool alignsK, bool offsetsWeights, bool fromBias,      \
                        bool fromZero) {                                                                             \
        if (featureOffset != 0 || maskOffset != 0 || offsetsWeights) ascsim_api::unsupported(#name " with offsets"); \
        name(c, a, b, m, k, n, unitFlag, alignsK, fromBias, fromZero);                                               \
    }                                                                                                                \
    template <typename T, typename U, typename S>                                                                    \
    ASCSIM_FN void name(T* c, const U* a, const S* b, uint16_t m, uint16_t k, uint16_t n, bool fromZero) {           \
        name(c, a, b, m, k, n, 0, false, false, fromZero);                                                           \
    }                                                                                                                \
    ASCSIM_PACKED_PRODUCT(name)
#define ASCSIM_PACKED_PRODUCT(name)                                          \
    template <typename T, typename U, typename S>                            \
    ASCSIM_FN void name(T*, U*, S*, uint64_t) {                              \
        ascsim_api::unsupported(#name " with its fields packed into words"); \
    }
ASCSIM_MULTIPLY(mad, U, S)
ASCSIM_MULTIPLY(mad_s4, int4b_t, int4b_t)

template <typename T, typename U>
ASCSIM_FN void mad_sp(T* c, const U* a, const U* b, uint16_t m, uint16_t k, uint16_t n, uint8_t unitFlag, bool fromBias,
                      bool fromZero) {
    if (fromBias && ascsim_api::upper_address(c) != nullptr) ascsim_api::unsupported("mad_sp with a bias at an offset");
    AscendC::MmadWithSparse(ASCSIM_AT(CO1, T, c), ASCSIM_AT(A2, U, a), ASCSIM_AT(B2, U, b),
                            AscendC::MmadParams(m, n, k, unitFlag, fromBias, fromZero));
}

#define ASCSIM_RESULTS(name, to)                                                                                     \
    template <typename T, typename U>                                                                                \
    ASCSIM_FN void name(T* dst, const U* src, uint8_t /*sid*/, uint16_t n, uint16_t m, uint32_t dstStride,           \
                        uint16_t srcStride, uint8_t unitFlag, uint64_t quantMode, uint8_t relu, bool splitsChannels, \
                        bool rowMajor) {                                                                             \
        AscendC::DataCopyCO12DstParams params(n, m, dstStride, srcStride, static_cast<QuantMode_t>(quantMode), relu, \
                                              splitsChannels, rowMajor);                                             \
        params.unitFlag = unitFlag;                                                                                  \
        AscendC::DataCopy(ASCSIM_AT(to, T, dst), ASCSIM_AT(CO1, U, src), params);                                    \
    }                                                                                                                \
    ASCSIM_PACKED(name, uint64_t)
ASCSIM_RESULTS(copy_matrix_cc_to_gm, GM)
ASCSIM_RESULTS(copy_matrix_cc_to_cbuf, A1)

// Registers. Their layouts are those of Load3dParameters and of the documented calls that set them.

#define ASCSIM_REGISTER(name, which) \
    ASCSIM_FN void name(uint64_t config) { ascsim_api::set_cube_register(ascsim_api::CubeRegister::which, config); }
ASCSIM_REGISTER(set_fmatrix, LeftMap)
ASCSIM_REGISTER(set_fmatrix_b, RightMap)
ASCSIM_REGISTER(set_l1_3d_size, LoadBoundary)
ASCSIM_REGISTER(set_nd_para, NdMatrices)
ASCSIM_REGISTER(set_quant_pre, Scale)

template <typename T>
ASCSIM_FN void set_padding(T value) {
    AscendC::SetLoadDataPaddingValue(value);
}
ASCSIM_FN void set_l3d_rpt(uint64_t config) {
    ascsim_api::set_cube_register(ascsim_api::CubeRegister::LoadRepeat, config ^ ascsim_api::kOneRepeat);
}

/// Bits 8 to 15 place the table of scales, in units of 128 bytes, and bit 63 clears the unit flags. The low bits place
/// a table that only the forms of ReLU read which give `unsupported`.
ASCSIM_FN void set_fpc(uint64_t config) {
    using namespace ascsim_api;
    configure_fixpipe(table_from(Space::FixpipeBuffer, (config >> 8 & 0xFF) * 128), config >> 63 != 0);
}

#undef ASCSIM_WALK
#undef ASCSIM_PACKED
#undef ASCSIM_PACKED_PRODUCT
#undef ASCSIM_BURSTS
#undef ASCSIM_TO_NZ
#undef ASCSIM_LOAD_FROM_L1
#undef ASCSIM_LOAD_FROM_GM
#undef ASCSIM_LOAD_TRANSPOSED
#undef ASCSIM_UNFOLD
#undef ASCSIM_CREATE
#undef ASCSIM_CREATE_FORMS
#undef ASCSIM_MULTIPLY
#undef ASCSIM_RESULTS
#undef ASCSIM_REGISTER
