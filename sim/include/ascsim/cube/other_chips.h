// The calls of the cube and the copy engines that only other chips have, or that are not simulated. They compile, so
// that a kernel which never reaches them runs.
#pragma once

#include "ascsim/cube/fixpipe.h"
#include "ascsim/cube/load_3d.h"
#include "ascsim/cube/mmad.h"

namespace AscendC {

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

struct Nd2NzParamsV2 {
    uint64_t lookupTable0 = 0, lookupTable1 = 0;
};

#define ASCSIM_ABSENT(what) \
    { ascsim_api::not_on_this_chip(what); }
#define ASCSIM_NOT_SIMULATED(what) \
    { ascsim_api::unsupported(what); }
#define ASCSIM_LOCAL const LocalTensor<T>&
#define ASCSIM_ANY_LOAD typename T, const IsResetLoad3dConfig& = IS_RESER_LOAD3D_DEFAULT_CONFIG, typename U = PrimT<T>

// clang-format off
template <ASCSIM_ANY_LOAD>
ASCSIM_FN void LoadData(ASCSIM_LOCAL, ASCSIM_LOCAL, const LoadData3DParamsV1<U>&)
    ASCSIM_NOT_SIMULATED("LoadData with LoadData3DParamsV1")
template <typename T>
ASCSIM_FN void LoadDataUnzip(ASCSIM_LOCAL, const GlobalTensor<T>&) ASCSIM_NOT_SIMULATED("LoadDataUnzip")
template <typename T = int8_t>
ASCSIM_FN void LoadUnzipIndex(const GlobalTensor<T>&, uint32_t) ASCSIM_NOT_SIMULATED("LoadUnzipIndex")
template <typename T, typename U>
ASCSIM_FN void BroadCastVecToMM(ASCSIM_LOCAL, const LocalTensor<U>&, int32_t, uint8_t, uint8_t, uint8_t)
    ASCSIM_NOT_SIMULATED("BroadCastVecToMM")
template <typename T>
ASCSIM_FN void SetFixPipeAddr(ASCSIM_LOCAL, uint16_t) ASCSIM_NOT_SIMULATED("SetFixPipeAddr")
ASCSIM_FN void SetFixPipeClipRelu(uint64_t) ASCSIM_NOT_SIMULATED("SetFixPipeClipRelu")
// clang-format on

#undef ASCSIM_ABSENT
#undef ASCSIM_NOT_SIMULATED
#undef ASCSIM_LOCAL
#undef ASCSIM_ANY_LOAD

}  // namespace AscendC
