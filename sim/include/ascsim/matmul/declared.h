// What a Matmul object's template parameters declare, and the rules that its calls must keep to for that.
#pragma once

#include "ascsim/matmul/request.h"

namespace ascsim_matmul {

/// A MatmulType.
struct Matrix {
    Space space = Space::Gm;
    CubeFormat format = CubeFormat::ND;
    LayoutMode layout = LayoutMode::NONE;
    int64_t bits = 0;
    bool transposable = false;
    /// Whether a callback or a module loads it.
    bool by_callback = false;
    bool sparse = false;
    bool scaled = false;
    CubeFormat scale_format = CubeFormat::ND;
    Space scale_space = Space::Gm;
    bool scales_transposable = false;

    constexpr bool has_heads_in_rows() const { return layout == LayoutMode::BSNGD || layout == LayoutMode::SBNGD; }
};

template <class Type>
constexpr Matrix matrix_of(bool by_callback = false) {
    Matrix matrix{ascsim_api::space_of(Type::pos),
                  Type::format,
                  Type::layout,
                  kBits<typename Type::T>,
                  Type::isTrans,
                  by_callback,
                  AscendC::HasSparseIndex<Type>::value};
    if constexpr (AscendC::HasScalePosition<Type>::value) {
        matrix.scaled = true;
        matrix.scale_format = Type::scaleFormat;
        matrix.scales_transposable = Type::isScaleTrans;
        matrix.scale_space = ascsim_api::space_of(Type::scalePosition);
    }
    return matrix;
}

struct Declared {
    MatmulConfig config;
    Matrix a;
    Matrix b;
    Matrix c;
    /// Whether the tiling is a MatmulApiStaticTiling.
    bool constant_tiling = false;
    bool triangular = false;
    bool buffers_33 = false;
};

/// The rule, as a warning if breaking it is `harmless` in this call.
constexpr ascsim::CallRule lenient_if(bool harmless, ascsim::CallRule rule) {
    if (harmless) rule.effect = ascsim::Effect::Harmless;
    return rule;
}

/// Only 16-bit fractals are square, so that a matrix takes the same room in L1 either way round.
ASCSIM_FN void hold_transposition(const char* call, const Matrix& matrix, bool transposed) {
    const bool square = matrix.bits == 16 || kInNz;
    hold(square ? rules::kMatmulHalfTransposeDeclared : rules::kMatmulTransposeDeclared, call,
         matrix.transposable || !transposed);
    hold(rules::kMatmulTransposeUsed, call, square || transposed || !matrix.transposable);
}

ASCSIM_FN void hold_scale_order(bool of_b, const Declared& declared, bool k_in_rows) {
    const char* const call = of_b ? "SetTensorScaleB" : "SetTensorScaleA";
    const Matrix& matrix = of_b ? declared.b : declared.a;
    if (matrix.scale_format == CubeFormat::NZ) return void(hold(rules::kMatmulFractalScales, call, k_in_rows));
    hold(rules::kMatmulScalesTransposable, call, k_in_rows != of_b || matrix.scales_transposable);
}

ASCSIM_FN void hold_scaled_depth(const char* call, const Declared& declared, int64_t k) {
    if (!declared.a.scaled || (declared.a.space == Space::Gm && declared.b.space == Space::Gm)) return;
    hold(rules::kMatmulScaledDepth, call, pieces(k, kTermsOfPair / 2) % 2 == 0, "it is %ld", k);
}

/// The bits of iterateMode under which a cube core serves that kind of call.
constexpr int serving_modes(IterateMode kind) {
    return kind == ITERATE_MODE_ALL ? ITERATE_MODE_ALL | ITERATE_MODE_NORMAL : kind;
}

constexpr bool is_batch(IterateMode kind) { return kind == ITERATE_MODE_BATCH || kind == ITERATE_MODE_N_BATCH; }

/// For a call that begins a product. It is `remote` if a vector core makes it, and `dual` if both kinds do.
ASCSIM_FN void hold_declarations(const char* call, IterateMode kind, const Declared& declared, bool remote, bool dual) {
    const MatmulConfig& config = declared.config;
    const Matrix& a = declared.a;
    const Matrix& c = declared.c;
    hold(rules::kMatmulLayoutFitsCall, call,
         is_batch(kind) ? a.layout != LayoutMode::NONE : !remote || a.layout == LayoutMode::NONE);
    hold(rules::kMatmulIterateMode, call, !remote || (config.iterateMode & serving_modes(kind)) != 0);
    hold(rules::kMatmulChannelSplit, call,
         !config.isEnableChannelSplit ||
             (a.bits >= 16 && c.bits == 32 && c.format == CubeFormat::NZ && c.space == Space::Gm));
    hold(rules::kMatmulBasicBlockTypes, call,
         !config.doBasicBlock ||
             (a.bits >= 16 && a.format != CubeFormat::VECTOR && config.scheduleType != ScheduleType::OUTER_PRODUCT));
    hold(rules::kMatmulBuffer33, call,
         !declared.buffers_33 || (config.doMultiDataLoad && kind == ITERATE_MODE_ALL && !remote));
    hold(rules::kMatmulSparse, call,
         !declared.b.sparse ||
             (ASCSIM_SPLIT_CORES && config.doMultiDataLoad && !remote && a.bits == 8 && declared.b.transposable));
    hold(rules::kMatmulDualMaster, call, !dual || kind == ITERATE_MODE_ALL);
    hold(rules::kMatmulTriangle, call,
         !declared.triangular || (ASCSIM_SPLIT_CORES && (config.doNorm || config.doMultiDataLoad)));
}

ASCSIM_FN void hold_batch_declarations(const char* call, const Declared& declared, bool biased, bool sequential) {
    const MatmulConfig& config = declared.config;
    const bool normal = declared.a.layout == LayoutMode::NORMAL && declared.b.layout == LayoutMode::NORMAL;
    const bool singly = config.batchMode == BatchMode::SINGLE_LARGE_THAN_L1;
    const auto readable = [](const Matrix& each) { return each.format != CubeFormat::NZ || !each.has_heads_in_rows(); };
    hold(rules::kMatmulBatchConfig, call, config.doNorm && declared.a.bits != 4);
    hold(rules::kMatmulBatchHeadsInRows, call, readable(declared.a) && readable(declared.b));
    hold(rules::kMatmulBatchSequential, call, !sequential || !declared.c.has_heads_in_rows());
    hold(rules::kMatmulLargeBatchLayout, call,
         normal || (!singly && config.batchMode != BatchMode::BATCH_LARGE_THAN_L1));
    hold(rules::kMatmulSharedBias, call, !biased || config.isBiasBatch || (ASCSIM_SPLIT_CORES && !singly));
    hold(rules::kMatmulBatchNormalOnly, call, normal);
}

constexpr bool takes_rounds(const Declared& declared) {
    const auto has_heads = [](const Matrix& each) {
        return each.layout != LayoutMode::NONE && each.layout != LayoutMode::NORMAL;
    };
    return declared.config.isNBatch && has_heads(declared.a) && has_heads(declared.b) &&
           declared.c.layout != LayoutMode::NORMAL;
}

}  // namespace ascsim_matmul
