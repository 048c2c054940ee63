// The calls of the cube and the copy engines that only other chips have, or that are not simulated. They compile, so
// that a kernel which never reaches them runs.
#pragma once

#include "ascsim/cube/fixpipe.h"
#include "ascsim/cube/load_3d.h"
#include "ascsim/cube/mmad.h"

namespace AscendC {

struct LoadData2DParamsV2 {
    constexpr LoadData2DParamsV2() {}
    constexpr LoadData2DParamsV2(uint32_t row, uint32_t column, uint16_t rows, uint16_t columns, int32_t from,
                                 uint16_t to, bool transpose, uint8_t stream)
        : mStartPosition(row),
          kStartPosition(column),
          mStep(rows),
          kStep(columns),
          srcStride(from),
          dstStride(to),
          ifTranspose(transpose),
          sid(stream) {}

    uint32_t mStartPosition = 0, kStartPosition = 0;
    uint16_t mStep = 0, kStep = 0;
    int32_t srcStride = 0;
    uint16_t dstStride = 0;
    bool ifTranspose = false;
    uint8_t sid = 0;
};

struct LoadData2DMxParams {
    constexpr LoadData2DMxParams() {}
    constexpr LoadData2DMxParams(uint16_t x, uint16_t y, uint8_t width, uint8_t height, uint16_t from, uint16_t to)
        : xStartPosition(x), yStartPosition(y), xStep(width), yStep(height), srcStride(from), dstStride(to) {}

    uint16_t xStartPosition = 0, yStartPosition = 0;
    uint8_t xStep = 0, yStep = 0;
    uint16_t srcStride = 0, dstStride = 0;
};

struct LoadData2dTransposeParamsV2 {
    constexpr LoadData2dTransposeParamsV2() {}
    constexpr LoadData2dTransposeParamsV2(uint16_t start, uint8_t repeats, uint16_t stride, uint16_t gap,
                                          uint16_t toGap, uint16_t fromGap, uint8_t backwards = 0)
        : startIndex(start),
          srcStride(stride),
          dstGap(gap),
          dstFracGap(toGap),
          srcFracGap(fromGap),
          repeatTimes(repeats),
          addrMode(backwards) {}

    uint16_t startIndex = 0, srcStride = 0, dstGap = 0, dstFracGap = 0, srcFracGap = 0;
    uint8_t repeatTimes = 0, addrMode = 0;
};

template <typename T>
struct LoadData3DParamsV1 {
    constexpr LoadData3DParamsV1() {}
    constexpr LoadData3DParamsV1(const uint8_t pads[PAD_SIZE], uint16_t height, uint16_t width, uint16_t channel,
                                 uint8_t tapW, uint8_t tapH, int16_t left, int16_t top, uint8_t stepW, uint8_t stepH,
                                 uint8_t tapsW, uint8_t tapsH, uint8_t dilationW, uint8_t dilationH, uint8_t jump,
                                 uint8_t mode, uint8_t repeats, uint8_t smallChannels, T padding)
        : padList{pads[0], pads[1], pads[2], pads[3]},
          strideW(stepW),
          strideH(stepH),
          filterW(tapsW),
          filterH(tapsH),
          dilationFilterW(dilationW),
          dilationFilterH(dilationH),
          jumpStride(jump),
          repeatMode(mode),
          repeatTime(repeats),
          cSize(smallChannels),
          fetchFilterW(tapW),
          fetchFilterH(tapH),
          l1H(height),
          l1W(width),
          c1Index(channel),
          leftTopW(left),
          leftTopH(top),
          padValue(padding) {}

    uint8_t padList[PAD_SIZE] = {};
    uint8_t strideW = 0, strideH = 0, filterW = 0, filterH = 0, dilationFilterW = 0, dilationFilterH = 0;
    uint8_t jumpStride = 0, repeatMode = 0, repeatTime = 0, cSize = 0, fetchFilterW = 0, fetchFilterH = 0;
    uint16_t l1H = 0, l1W = 0, c1Index = 0;
    int16_t leftTopW = 0, leftTopH = 0;
    T padValue = T();
};

struct LoadDataRepeatParamWithStride {};

struct Nd2NzParamsV2 {
    uint64_t lookupTable0 = 0, lookupTable1 = 0;
};

struct Dn2NzParams {
    constexpr Dn2NzParams() {}
    constexpr Dn2NzParams(uint16_t matrices, uint16_t rows, uint32_t columns, uint64_t fromMatrix, uint64_t fromRow,
                          uint16_t toStrip, uint16_t toRow, uint32_t toMatrix)
        : dnNum(matrices),
          nValue(rows),
          dstNzC0Stride(toStrip),
          dstNzNStride(toRow),
          dValue(columns),
          dstNzMatrixStride(toMatrix),
          srcDnMatrixStride(fromMatrix),
          srcDValue(fromRow) {}

    uint16_t dnNum = 0, nValue = 0, dstNzC0Stride = 0, dstNzNStride = 0;
    uint32_t dValue = 0, dstNzMatrixStride = 0;
    uint64_t srcDnMatrixStride = 0, srcDValue = 0;
};

struct Nz2DnParams {
    constexpr Nz2DnParams() {}
    constexpr Nz2DnParams(uint16_t matrices, uint16_t fromMatrix, uint32_t toMatrix, uint16_t fromRow)
        : dnNum(matrices), srcNzMatrixStride(fromMatrix), srcNzC0Stride(fromRow), dstDnMatrixStride(toMatrix) {}

    uint16_t dnNum = 1, srcNzMatrixStride = 0, srcNzC0Stride = 0;
    uint32_t dstDnMatrixStride = 0;
};

enum class ReluMode { NO_RELU, NORMAL_RELU, SCALAR_RELU, VECTOR_RELU };
enum class ClipReluMode { NOCLIP_RELU, CLIP_RELU };

template <CO2Layout format>
struct TransformParams {
    using PARAMS = std::conditional_t<format == CO2Layout::NZ, uint8_t,
                                      std::conditional_t<format == CO2Layout::ROW_MAJOR, Nz2NdParams, Nz2DnParams>>;
};

template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsArch3510 {
    constexpr FixpipeParamsArch3510() {}
    constexpr FixpipeParamsArch3510(uint16_t columns, uint16_t rows, uint16_t from, uint32_t to)
        : nSize(columns), mSize(rows), srcStride(from), dstStride(to) {}

    uint16_t nSize = 0, mSize = 0, srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    ReluMode preReluMode = ReluMode::NO_RELU;
    ClipReluMode preClipReluMode = ClipReluMode::NOCLIP_RELU;
    uint64_t deqScalar = 0, reluScalar = 0, vectorRelu = 0;
    uint8_t unitFlag = 0, dualDstCtl = 0;
    bool reluEn = false, subBlockId = false, isChannelSplit = false;
    typename TransformParams<format>::PARAMS params{};
};
template <CO2Layout format = CO2Layout::ROW_MAJOR>
struct FixpipeParamsC310 : FixpipeParamsArch3510<format> {
    using FixpipeParamsArch3510<format>::FixpipeParamsArch3510;
};

#define ASCSIM_ABSENT(what) \
    { ascsim_api::not_on_this_chip(what); }
#define ASCSIM_NOT_SIMULATED(what) \
    { ascsim_api::unsupported(what); }
#define ASCSIM_LOCAL const LocalTensor<T>&
#define ASCSIM_ANY_LOAD typename T, const IsResetLoad3dConfig& = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename U = PrimT<T>

// clang-format off
template <typename T, typename Source>
ASCSIM_FN void LoadData(ASCSIM_LOCAL, const Source&, const LoadData2DParamsV2&)
    ASCSIM_ABSENT("LoadData with LoadData2DParamsV2")
template <ASCSIM_ANY_LOAD>
ASCSIM_FN void LoadData(ASCSIM_LOCAL, ASCSIM_LOCAL, const LoadData3DParamsV1<U>&)
    ASCSIM_NOT_SIMULATED("LoadData with LoadData3DParamsV1")
template <ASCSIM_ANY_LOAD>
ASCSIM_FN void LoadDataWithStride(ASCSIM_LOCAL, ASCSIM_LOCAL, const LoadData3DParamsV2<U>&)
    ASCSIM_ABSENT("LoadDataWithStride")
template <typename T>
ASCSIM_FN void LoadDataWithTranspose(ASCSIM_LOCAL, ASCSIM_LOCAL, const LoadData2dTransposeParamsV2&)
    ASCSIM_ABSENT("LoadDataWithTranspose with LoadData2dTransposeParamsV2")
template <typename T>
ASCSIM_FN void LoadDataUnzip(ASCSIM_LOCAL, const GlobalTensor<T>&) ASCSIM_NOT_SIMULATED("LoadDataUnzip")
template <typename T = int8_t>
ASCSIM_FN void LoadUnzipIndex(const GlobalTensor<T>&, uint32_t) ASCSIM_NOT_SIMULATED("LoadUnzipIndex")
template <typename T, typename U>
ASCSIM_FN void BroadCastVecToMM(ASCSIM_LOCAL, const LocalTensor<U>&, int32_t, uint8_t, uint8_t, uint8_t)
    ASCSIM_NOT_SIMULATED("BroadCastVecToMM")
template <typename T, typename U, typename S, typename... BiasAndParams>
ASCSIM_FN void MmadMx(ASCSIM_LOCAL, const LocalTensor<U>&, const LocalTensor<S>&, const BiasAndParams&...)
    ASCSIM_ABSENT("MmadMx")
template <typename T>
ASCSIM_FN void SetFixPipeAddr(ASCSIM_LOCAL, uint16_t) ASCSIM_NOT_SIMULATED("SetFixPipeAddr")
template <typename T, uint8_t subBlockId = 0, typename Amount>
ASCSIM_FN void DataCopyL1ToUB(ASCSIM_LOCAL, ASCSIM_LOCAL, const Amount&) ASCSIM_ABSENT("DataCopyL1ToUB")
ASCSIM_FN void SetFixPipeClipRelu(uint64_t) ASCSIM_NOT_SIMULATED("SetFixPipeClipRelu")
ASCSIM_FN void SetLoadDataRepeatWithStride(const LoadDataRepeatParamWithStride&)
    ASCSIM_ABSENT("SetLoadDataRepeatWithStride")
// clang-format on

#undef ASCSIM_ABSENT
#undef ASCSIM_NOT_SIMULATED
#undef ASCSIM_LOCAL
#undef ASCSIM_ANY_LOAD

}  // namespace AscendC
