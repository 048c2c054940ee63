// Mmad, and the modes that it obeys.
#pragma once

#include "ascsim/cube/load_grid.h"
#include "ascsim/scalar/control.h"

namespace AscendC {

/// The result starts as zero if cmatrixInitVal is set and isBias is not. Otherwise it starts as the bias row if
/// cmatrixSource is set, and else as what L0C holds.
struct MmadParams {
    MmadParams() = default;
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, bool accumulate, int32_t offset, bool sparse,
                         bool winogradA, bool winogradB)
        : m(rows),
          n(columns),
          k(depth),
          isBias(accumulate),
          fmOffset(offset),
          enSsparse(sparse),
          enWinogradA(winogradA),
          enWinogradB(winogradB) {}
    constexpr MmadParams(uint16_t rows, uint16_t columns, uint16_t depth, uint8_t flag, bool fromBias, bool fromZero)
        : m(rows), n(columns), k(depth), unitFlag(flag), cmatrixSource(fromBias), cmatrixInitVal(fromZero) {}

    uint16_t m = 0;
    uint16_t n = 0;
    uint16_t k = 0;
    bool isBias = false;
    int32_t fmOffset = 0;
    bool enSsparse = false;
    bool enWinogradA = false;
    bool enWinogradB = false;
    uint8_t unitFlag = 0;
    bool kDirectionAlign = false;
    bool cmatrixSource = false;
    bool cmatrixInitVal = true;
    bool disableGemv = false;
};

enum class HF32Mode { ENABLE, DISABLE };
enum class HF32TransMode { NEAREST_ZERO, NEAREST_EVEN };

}  // namespace AscendC

namespace ascsim_api {

enum class Product : uint8_t { Plain, Sparse, Scaled };

/// Mmad itself takes scales for the types that have no other product.
template <typename T>
constexpr Product kProductOf =
    ascsim::kFp4Types.contains(kDType<T>) || AscendC::SupportType<T, AscendC::mx_fp8_e4m3_t, AscendC::mx_fp8_e5m2_t>()
        ? Product::Scaled
        : Product::Plain;

/// `operands.src2` is the bias, if the call names one. A bias in L0C is the result itself.
ASCSIM_FN void issue_product(const char* api, CubeOperands operands, const AscendC::MmadParams& params, Product kind) {
    using Start = ascsim::MmadParameters::Start;
    if (kFeatures.mmad_convolution_modes &&
        (params.fmOffset != 0 || params.enSsparse || params.enWinogradA || params.enWinogradB))
        unsupported("Mmad with fmOffset, enSsparse or Winograd");
    Tensor unset = {};
    place_unset_result(api, operands.dst, unset);
    const bool from_table =
        operands.src2.tensor != nullptr ? operands.src2.tensor->space != Space::L0C : params.cmatrixSource;
    ascsim::MmadParameters product{params.m, params.n, params.k, from_table ? Start::Bias : Start::Accumulate};
    if (params.cmatrixInitVal && !params.isBias) product.start = Start::Zero;
    product.unit_flag = params.unitFlag;
    product.aligns_k = params.kDirectionAlign;
    product.sparse = kind == Product::Sparse;
    product.scaled = kind == Product::Scaled;
    product.no_gemv = kFeatures.left_in_nz && params.disableGemv;
    const Tensor table = table_from(Space::BiasTable, 0);
    if (operands.src2.tensor == nullptr) operands.src2 = {&table, operands.dst.dtype};
    if (product.start != Start::Bias) operands.src2 = {};
    if (kind != Product::Scaled) return issue_cube(api, with<Opcode::Mmad>(product), operands);
    const Tensor scales[] = {scales_beside(*operands.src0.tensor), scales_beside(*operands.src1.tensor)};
    operands.src3 = {&scales[0], DType::Fp8E8M0};
    operands.src4 = {&scales[1], DType::Fp8E8M0};
    issue_cube(api, with<Opcode::Mmad>(product), operands);
}

ASCSIM_FN void multiply(const char* api, const CubeOperands& operands, const AscendC::MmadParams& params,
                        Product kind) {
    if (kind == Product::Scaled && !kUnits.scale_buffers) return not_on_this_chip(api, kNeeds950);
    if (kind == Product::Scaled && g_coreType != AscendC::AIV) hold_value(ascsim::rules::kScaledDepth, api, params.k);
    issue_product(api, operands, params, kind);
}

ASCSIM_FN void set_cube_mode(const char* api, int bit, bool value) {
    if (hold(ascsim::rules::kCubeModeAbsent, api, false))
        set_ctrl((get_ctrl() & ~(1LL << bit)) | int64_t{value} << bit);
}

}  // namespace ascsim_api

namespace AscendC {

template <typename T, typename U, typename S>
ASCSIM_FN void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
                    const MmadParams& mmadParams) {
    using ascsim_api::operand;
    ascsim_api::multiply("Mmad", {operand(dst), operand(fm), operand(filter)}, mmadParams, ascsim_api::kProductOf<U>);
}

template <typename T, typename U, typename S, typename V>
ASCSIM_FN void Mmad(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
                    const LocalTensor<V>& bias, const MmadParams& mmadParams) {
    using ascsim_api::operand;
    ascsim_api::multiply("Mmad", {operand(dst), operand(fm), operand(filter), operand(bias)}, mmadParams,
                         ascsim_api::kProductOf<U>);
}

template <typename T = int32_t, typename U = int8_t>
ASCSIM_FN void MmadWithSparse(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<U>& filter,
                              const MmadParams& mmadParams) {
    using ascsim_api::operand;
    ascsim_api::multiply("MmadWithSparse", {operand(dst), operand(fm), operand(filter)}, mmadParams,
                         ascsim_api::Product::Sparse);
}

template <typename T, typename U, typename S>
ASCSIM_FN void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
                      const MmadParams& mmadParams) {
    using namespace ascsim_api;
    multiply("MmadMx", {operand(dst), operand(fm), operand(filter)}, mmadParams, Product::Scaled);
}

template <typename T, typename U, typename S, typename V>
ASCSIM_FN void MmadMx(const LocalTensor<T>& dst, const LocalTensor<U>& fm, const LocalTensor<S>& filter,
                      const LocalTensor<V>& bias, const MmadParams& mmadParams) {
    using namespace ascsim_api;
    multiply("MmadMx", {operand(dst), operand(fm), operand(filter), operand(bias)}, mmadParams, Product::Scaled);
}

ASCSIM_FN void SetHF32Mode(bool hf32Mode) { ascsim_api::set_cube_mode("SetHF32Mode", 46, hf32Mode); }
ASCSIM_FN void SetHF32Mode(HF32Mode mode) { SetHF32Mode(mode == HF32Mode::ENABLE); }
ASCSIM_FN void SetHF32TransMode(bool hf32TransMode) {
    ascsim_api::set_cube_mode("SetHF32TransMode", 47, hf32TransMode);
}
ASCSIM_FN void SetHF32TransMode(HF32TransMode mode) { SetHF32TransMode(mode == HF32TransMode::NEAREST_ZERO); }

/// The order in which Mmad makes its fractals changes no value. The model's Fixpipe follows either order equally well.
ASCSIM_FN void SetMMLayoutTransform(bool mmLayoutMode) {
    ascsim_api::set_cube_mode("SetMMLayoutTransform", 51, mmLayoutMode);
}
ASCSIM_FN void SetMMRowMajor() { ascsim_api::set_cube_mode("SetMMRowMajor", 51, true); }
ASCSIM_FN void SetMMColumnMajor() { ascsim_api::set_cube_mode("SetMMColumnMajor", 51, false); }

}  // namespace AscendC
