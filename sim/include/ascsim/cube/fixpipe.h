// Fixpipe, and the DataCopy that does the same from registers: products from L0C to GM or L1.
#pragma once

#include "ascsim/cube/issue.h"

/// The modes after VREQ8 are those of later chips, and from DEQS16 on those that the manual does not describe.
enum QuantMode_t {
    NoQuant,
    F322F16,
    F322BF16,
    DEQF16,
    VDEQF16,
    QF322B8_PRE,
    VQF322B8_PRE,
    REQ8,
    VREQ8,
    QS322BF16_PRE,
    VQS322BF16_PRE,
    QF322F16_PRE,
    VQF322F16_PRE,
    QF322BF16_PRE,
    VQF322BF16_PRE,
    QF322F32_PRE,
    VQF322F32_PRE,
    QF322FP8_PRE,
    VQF322FP8_PRE,
    QF322HIF8_PRE,
    VQF322HIF8_PRE,
    QF322HIF8_PRE_HYBRID,
    VQF322HIF8_PRE_HYBRID,
    DEQS16,
    VDEQS16,
    REQ4,
    VREQ4,
    QF162B8_PRE,
    VQF162B8_PRE,
    QF162S4_PRE,
    VQF162S4_PRE,
    QF162S16_PRE,
    VQF162S16_PRE,
};

namespace AscendC {

using ::QuantMode_t;

enum class CO2Layout : uint8_t { NZ, ROW_MAJOR, COLUMN_MAJOR };

/// Only later chips have a path to UB and a fixed point. The others take the flags and ignore them.
struct FixpipeConfig {
    constexpr FixpipeConfig(CO2Layout layout, bool toUb = false, bool /*enableFixVal*/ = false)
        : format(layout), isToUB(toUb) {}

    CO2Layout format;
    bool isToUB;
};
inline constexpr FixpipeConfig CFG_NZ{CO2Layout::NZ};
inline constexpr FixpipeConfig CFG_ROW_MAJOR{CO2Layout::ROW_MAJOR};
inline constexpr FixpipeConfig CFG_COLUMN_MAJOR{CO2Layout::COLUMN_MAJOR};

/// srcStride counts rows of L0C from one strip of 16 columns to the next. dstStride counts elements from row to row, or
/// for NZ blocks from strip to strip. srcNdStride counts fractals, and dstNdStride elements.
struct FixpipeParamsV220 {
    FixpipeParamsV220() = default;
    constexpr FixpipeParamsV220(uint16_t columns, uint16_t rows, uint16_t srcStrideIn, uint32_t dstStrideIn, bool relu,
                                QuantMode_t mode = NoQuant, int64_t scale = 0, uint16_t matrices = 1,
                                uint16_t srcMatrixStride = 0, uint16_t dstMatrixStride = 0, uint8_t flag = 0,
                                bool split = false)
        : nSize(columns),
          mSize(rows),
          srcStride(srcStrideIn),
          dstStride(dstStrideIn),
          quantPre(mode),
          deqScalar(static_cast<uint64_t>(scale)),
          ndNum(matrices),
          srcNdStride(srcMatrixStride),
          dstNdStride(dstMatrixStride),
          reluEn(relu),
          unitFlag(flag),
          isChannelSplit(split) {}

    uint16_t nSize = 0;
    uint16_t mSize = 0;
    uint16_t srcStride = 0;
    uint32_t dstStride = 0;
    QuantMode_t quantPre = NoQuant;
    uint64_t deqScalar = 0;
    uint16_t ndNum = 1;
    uint16_t srcNdStride = 0;
    uint16_t dstNdStride = 0;
    bool reluEn = false;
    uint8_t unitFlag = 0;
    bool isChannelSplit = false;
};
using FixpipeParamsM300 = FixpipeParamsV220;
using FixpipeParamsM310 = FixpipeParamsV220;

struct QuantParams {
    constexpr QuantParams(QuantMode_t mode = NoQuant, uint64_t scale = 0) : quantPre(mode), deqScalar(scale) {}

    QuantMode_t quantPre;
    uint64_t deqScalar;
};

struct Nz2NdParams {
    using MatrixStride = std::conditional_t<ascsim_api::kFeatures.extended_fixpipe, uint32_t, uint16_t>;

    Nz2NdParams() = default;
    constexpr Nz2NdParams(bool enabled, uint16_t matrices, uint16_t srcMatrixStride, uint16_t dstMatrixStride,
                          uint16_t columns)
        : nz2ndEn(enabled),
          ndNum(matrices),
          srcNdStride(srcMatrixStride),
          dstNdStride(dstMatrixStride),
          originalNSize(columns) {}
    constexpr Nz2NdParams(uint16_t matrices, uint16_t srcMatrixStride, MatrixStride dstMatrixStride)
        : ndNum(matrices), srcNdStride(srcMatrixStride), dstNdStride(dstMatrixStride) {}

    bool nz2ndEn = false;
    uint16_t ndNum = 1;
    uint16_t srcNdStride = 0;
    MatrixStride dstNdStride = 0;
    uint16_t originalNSize = 0;
};

/// The older form: cburstNum strips of burstLen blocks each. Its strides are gaps, but for the row pitch under nz2ndEn.
template <typename T = int32_t>
struct FixpipeParams {
    FixpipeParams() = default;
    constexpr FixpipeParams(uint16_t strips, uint16_t blocks, uint16_t srcGap, uint32_t dstGap)
        : cburstNum(strips), burstLen(blocks), srcStride(srcGap), dstStride(dstGap) {}

    uint16_t cburstNum = 1;
    uint16_t burstLen = 1;
    uint16_t srcStride = 0;
    uint32_t dstStride = 0;
    QuantParams quantParams;
    bool reluEn = false;
    Nz2NdParams nz2ndParams;
    uint8_t unitFlag = 0;
};

/// As FixpipeParamsV220, with the scales and the several matrices in registers.
struct DataCopyCO12DstParams {
    DataCopyCO12DstParams() = default;
    constexpr DataCopyCO12DstParams(uint16_t columns, uint16_t rows, uint32_t dstStrideIn, uint16_t srcStrideIn,
                                    QuantMode_t mode, uint8_t relu, bool split, bool rowMajor)
        : nSize(columns),
          mSize(rows),
          dstStride(dstStrideIn),
          srcStride(srcStrideIn),
          quantPre(mode),
          reluPre(relu),
          channelSplit(split),
          nz2ndEn(rowMajor) {}

    uint8_t sid = 0;
    uint16_t nSize = 0;
    uint16_t mSize = 0;
    uint32_t dstStride = 0;
    uint16_t srcStride = 0;
    uint8_t unitFlag = 0;
    uint8_t clipReluPre = 0;
    uint8_t eltWiseOp = 0;
    QuantMode_t quantPre = NoQuant;
    uint8_t reluPre = 0;
    bool channelSplit = false;
    bool nz2ndEn = false;
};

}  // namespace AscendC

namespace ascsim_api {

/// The register of the table of scales holds its address, and this bit once a kernel has named one.
constexpr uint64_t kScaleTableSet = 1ULL << 32;

constexpr uint64_t nd_register(uint64_t matrices, uint64_t src_stride, uint64_t dst_stride) {
    return matrices | src_stride << 16 | dst_stride << 32;
}

/// Changes a register only if the kernel has set it, and so may read it again.
ASCSIM_FN void replace_cube_register(CubeRegister which, uint64_t value) {
    const uint64_t present = cube_register(which);
    if (present != 0 && present != value) set_cube_register(which, value);
}

ASCSIM_FN bool has_fixpipe_registers(const char* api) {
    return hold(ascsim::rules::kFixpipeRegisterAbsent, api, false);
}

/// What all forms of the parameters have in common.
template <typename Params>
ASCSIM_FN ascsim::FixpipeParameters result_shape(AscendC::CO2Layout format, const Params& params) {
    using Layout = ascsim::FixpipeParameters::Layout;
    ascsim::FixpipeParameters shape{};
    shape.n = params.nSize;
    shape.m = params.mSize;
    shape.src_stride = params.srcStride;
    shape.dst_stride = params.dstStride;
    shape.layout = format == AscendC::CO2Layout::ROW_MAJOR      ? Layout::RowMajor
                   : format == AscendC::CO2Layout::COLUMN_MAJOR ? Layout::ColumnMajor
                   : params.isChannelSplit                      ? Layout::NzSplit
                                                                : Layout::Nz;
    shape.quant_mode = params.quantPre;
    shape.relu = params.reluEn;
    shape.unit_flag = params.unitFlag;
    shape.fine_strides = kFeatures.extended_fixpipe;
    return shape;
}

ASCSIM_FN ascsim::FixpipeParameters result_shape_of_v220(const char* api, AscendC::CO2Layout format,
                                                         const AscendC::FixpipeParamsV220& params) {
    hold(ascsim::rules::kFixpipeColumnMajor, api, format != AscendC::CO2Layout::COLUMN_MAJOR);
    ascsim::FixpipeParameters shape = result_shape(format, params);
    shape.matrices = params.ndNum;
    shape.src_matrix_stride = params.srcNdStride;
    shape.dst_matrix_stride = params.dstNdStride;
    return shape;
}

/// `operands.src1` is the table of scales, if the call names one.
ASCSIM_FN void send_results(const char* api, CubeOperands operands, ascsim::FixpipeParameters shape, uint64_t scale) {
    using Layout = ascsim::FixpipeParameters::Layout;
    if (shape.quant_mode >= DEQS16) unsupported("a quantPre that gives int4 or int16, or takes half");
    Tensor unset = {};
    place_unset_result(api, operands.src0, unset);
    const uint64_t named = cube_register(CubeRegister::ScaleTable);
    const Tensor table = table_from(Space::FixpipeBuffer, named & ~kScaleTableSet);
    if (operands.src1.tensor == nullptr && named != 0) operands.src1 = {&table, DType::Uint64};
    if (operands.dst.tensor->space == Space::L1 &&
        !hold(ascsim::rules::kFixpipeFormatInL1, api, shape.layout == Layout::Nz))
        shape.layout = Layout::Nz;
    issue_cube(api, with<Opcode::Fixpipe>(shape), operands, scale);
}

/// Fixpipe works through the registers that DataCopy reads, so it replaces what a kernel has put there.
ASCSIM_FN void send_by_fixpipe(const CubeOperands& operands, AscendC::CO2Layout format,
                               const AscendC::FixpipeParamsV220& params) {
    if (params.quantPre == DEQF16 || params.quantPre == QF322B8_PRE || params.quantPre == REQ8)
        replace_cube_register(CubeRegister::Scale, params.deqScalar);
    if (format == AscendC::CO2Layout::ROW_MAJOR && operands.dst.tensor->space == Space::Gm)
        replace_cube_register(CubeRegister::NdMatrices,
                              nd_register(params.ndNum, params.srcNdStride, params.dstNdStride));
    send_results("Fixpipe", operands, result_shape_of_v220("Fixpipe", format, params), params.deqScalar);
}

template <typename T>
ASCSIM_FN void send_bursts(const CubeOperands& operands, int64_t dst_bits, const AscendC::FixpipeParams<T>& old) {
    const AscendC::Nz2NdParams& nd = old.nz2ndParams;
    const auto rows = static_cast<uint16_t>(old.burstLen / 2);
    const auto strip_blocks = static_cast<uint32_t>(dst_bits == 32 ? 2 * rows : rows);
    send_by_fixpipe(
        operands, nd.nz2ndEn ? AscendC::CO2Layout::ROW_MAJOR : AscendC::CO2Layout::NZ,
        {static_cast<uint16_t>(nd.nz2ndEn ? nd.originalNSize : old.cburstNum * 16), rows,
         static_cast<uint16_t>((rows + 15) / 16 * 16 + old.srcStride), old.dstStride + (nd.nz2ndEn ? 0 : strip_blocks),
         old.reluEn, old.quantParams.quantPre, static_cast<int64_t>(old.quantParams.deqScalar), nd.ndNum,
         nd.srcNdStride, static_cast<uint16_t>(nd.dstNdStride), old.unitFlag});
}

ASCSIM_FN void send_by_registers(Operand dst, Operand src, const AscendC::DataCopyCO12DstParams& params) {
    if (params.clipReluPre != 0 || params.eltWiseOp != 0 || params.reluPre > 1)
        unsupported("DataCopy with clipReluPre, eltWiseOp or a reluPre above 1");
    const uint64_t matrices = cube_register(CubeRegister::NdMatrices);
    if (params.nz2ndEn && matrices == 0 && dst.tensor->space == Space::Gm && kUnits.fixpipe &&
        g_coreType != AscendC::AIV) {
        ascsim::CallRule rule = ascsim::rules::kFixpipeMatricesUnset;
        // Mmad would wait forever for the unit flag.
        if (params.unitFlag != 0) rule.effect = ascsim::Effect::Stops;
        hold(rule, "DataCopy", false);
    }
    ascsim::FixpipeParameters shape =
        result_shape_of_v220("DataCopy", params.nz2ndEn ? AscendC::CO2Layout::ROW_MAJOR : AscendC::CO2Layout::NZ,
                             {params.nSize, params.mSize, params.srcStride, params.dstStride, params.reluPre != 0,
                              params.quantPre, 0, static_cast<uint16_t>(matrices),
                              static_cast<uint16_t>(matrices >> 16), 0, params.unitFlag, params.channelSplit});
    shape.dst_matrix_stride = static_cast<int64_t>(matrices >> 32);
    // Here the stride between strips counts blocks on every chip.
    if (!params.nz2ndEn) shape.fine_strides = false;
    send_results("DataCopy", {dst, src}, shape, cube_register(CubeRegister::Scale));
}

ASCSIM_FN void configure_fixpipe(const Tensor& scales, bool clear_unit_flags) {
    if (!has_fixpipe_registers("SetFixPipeConfig")) return;
    // A call that is only there for the unit flags may name any tensor.
    hold(ascsim::rules::kFixpipeConfigPlace, "SetFixPipeConfig",
         scales.space == Space::FixpipeBuffer || scales.space == Space::None || clear_unit_flags);
    if (scales.space == Space::FixpipeBuffer)
        set_cube_register(CubeRegister::ScaleTable, static_cast<uint64_t>(scales.address) | kScaleTableSet);
    const Tensor results = table_from(Space::L0C, 0);
    if (clear_unit_flags) issue("SetFixPipeConfig", {Opcode::ClearUnitFlags}, {&results, DType::Float}, {});
}

}  // namespace ascsim_api

namespace AscendC {

#define ASCSIM_FIXPIPE(Dst)                                                                                            \
    template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR>                                     \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src, const FixpipeParamsV220& intriParams) {       \
        ascsim_api::send_by_fixpipe({ascsim_api::operand(dst), ascsim_api::operand(src)}, config.format, intriParams); \
    }                                                                                                                  \
    template <typename T, typename U, const FixpipeConfig& config = CFG_ROW_MAJOR, typename S = uint64_t>              \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,          \
                           const FixpipeParamsV220& intriParams) {                                                     \
        using ascsim_api::operand;                                                                                     \
        ascsim_api::send_by_fixpipe({operand(dst), operand(src), operand(cbufWorkspace)}, config.format, intriParams); \
    }                                                                                                                  \
    template <typename T, typename U, typename V>                                                                      \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src, const FixpipeParams<V>& intriParams) {        \
        ascsim_api::send_bursts({ascsim_api::operand(dst), ascsim_api::operand(src)}, ascsim_api::kBits<T>,            \
                                intriParams);                                                                          \
    }                                                                                                                  \
    template <typename T, typename U, typename S, typename V>                                                          \
    ASCSIM_FN void Fixpipe(const Dst<T>& dst, const LocalTensor<U>& src, const LocalTensor<S>& cbufWorkspace,          \
                           const FixpipeParams<V>& intriParams) {                                                      \
        using ascsim_api::operand;                                                                                     \
        ascsim_api::send_bursts({operand(dst), operand(src), operand(cbufWorkspace)}, ascsim_api::kBits<T>,            \
                                intriParams);                                                                          \
    }                                                                                                                  \
    template <typename T, typename U>                                                                                  \
    ASCSIM_FN void DataCopy(const Dst<T>& dst, const LocalTensor<U>& src, const DataCopyCO12DstParams& intriParams) {  \
        ascsim_api::send_by_registers(ascsim_api::operand(dst), ascsim_api::operand(src), intriParams);                \
    }
ASCSIM_FIXPIPE(GlobalTensor)
ASCSIM_FIXPIPE(LocalTensor)
#undef ASCSIM_FIXPIPE

ASCSIM_FN void SetFixpipeNz2ndFlag(uint16_t ndNum, uint16_t srcNdStride, Nz2NdParams::MatrixStride dstNdStride) {
    using namespace ascsim_api;
    if (has_fixpipe_registers("SetFixpipeNz2ndFlag"))
        set_cube_register(CubeRegister::NdMatrices, nd_register(ndNum, srcNdStride, dstNdStride));
}

ASCSIM_FN void SetFixpipePreQuantFlag(uint64_t config) {
    using namespace ascsim_api;
    if (has_fixpipe_registers("SetFixpipePreQuantFlag")) set_cube_register(CubeRegister::Scale, config);
}

template <typename T>
ASCSIM_FN void SetFixPipeConfig(const LocalTensor<T>& /*reluPre*/, const LocalTensor<T>& quantPre,
                                bool isUnitFlag = false) {
    ascsim_api::configure_fixpipe(quantPre.raw, isUnitFlag);
}

template <typename T, bool setRelu = false>
ASCSIM_FN void SetFixPipeConfig(const LocalTensor<T>& preData, bool isUnitFlag = false) {
    if (setRelu) ascsim_api::unsupported("SetFixPipeConfig with a table for ReLU");
    ascsim_api::configure_fixpipe(preData.raw, isUnitFlag);
}

}  // namespace AscendC
