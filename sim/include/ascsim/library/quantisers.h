// The Ascend 950's Quantize, Dequantize and AntiQuantize, and the forms that it adds to the older quantisers.
#pragma once

#include "ascsim/library/later_chips.h"
#include "ascsim/library/quantiser.h"

namespace ascsim_api::library {

template <typename Config, typename Params>
ASCSIM_FN QuantLayout layout_of(const Config& config, const Params& params) {
    return {static_cast<QuantLayout::Policy>(config.policy), {params.m, params.n}, params.groupSize, config.kDim == 0};
}

/// The older calls count their rows by calCount, and have two policies. A transposed token is a column.
template <auto policy, typename Params>
ASCSIM_FN QuantLayout older_layout_of(const Work& work, const Params& params, int32_t axis, bool transposed = false) {
    using Policy = decltype(policy);
    ASCSIM_REFUSE_IF("{api} takes the policies PER_TOKEN and PER_GROUP", "",
                     policy != Policy::PER_TOKEN && policy != Policy::PER_GROUP);
    const int64_t rows = params.n == 0 ? 0 : params.calCount / params.n;
    work.expect(rules::kQuantisedRows, rows * params.n == params.calCount);
    const QuantLayout::Policy by_token = transposed ? QuantLayout::PerChannel : QuantLayout::PerToken;
    return {policy == Policy::PER_GROUP ? QuantLayout::PerGroup : by_token,
            {rows, params.n},
            params.groupSize,
            (axis == 0) != transposed};
}

/// The older calls work in float if fp8 is on one side, and otherwise in the type `usual`.
ASCSIM_FN DType older_working_type(DType quantised, DType usual) {
    return is_fp8(quantised) || usual == DType::Fp8E8M0 ? DType::Float : usual;
}

/// AscendQuant to any type, with one scale or one for each of `channels` columns.
ASCSIM_FN void quantise_to_any(Work& work, const View& dst, const View& src, const QuantParameter& scale,
                               const QuantParameter& offset, uint32_t channels, uint32_t count) {
    work.require(dst.type, kTypes<int8_t, hifloat8_t, fp8_e4m3fn_t, fp8_e5m2_t>);
    const int64_t total = count_of(count, src);
    QuantLayout layout{QuantLayout::PerTensor, {1, total}};
    if (!scale.tensor.absent() && total != 0) {
        const int64_t columns = count_of(channels, scale.tensor);
        if (!work.expect_value(rules::kQuantScales, columns)) return;
        work.expect(rules::kQuantWholeRows, total % columns == 0);
        layout = {QuantLayout::PerChannel, {total / columns, columns}};
    }
    Quantiser(work, layout, older_working_type(dst.type, DType::Half))
        .quantise(dst, src, scale, offset, RoundMode::CAST_NONE);
}

/// AscendAntiQuant of 4-bit floats, whose groups have 32 elements along K.
ASCSIM_FN void restore_groups_of_32(Work& work, const View& dst, const View& src,
                                    const AscendC::LocalTensor<fp8_e8m0_t>& scale, int64_t k, bool transposed,
                                    const AscendC::AntiQuantShapeInfo& info) {
    work.require(src.type, kTypes<fp4x2_e2m1_t, fp4x2_e1m2_t>);
    work.require(dst.type, kTypes<half, bfloat16_t>);
    const uint32_t given = transposed ? info.scaleHeight : info.scaleWidth;
    const int64_t n = given != 0 ? given : scale.GetShapeInfo().shape[transposed ? 0 : 1];
    Quantiser(work, {QuantLayout::PerGroup, transposed ? Extent{n, k} : Extent{k, n}, 32, !transposed})
        .restore(dst, src, scale, 0);
}

}  // namespace ascsim_api::library

#define ASCSIM_HEADING(Name) \
    (const Name##Config& config, typename DstT, typename SrcT, typename ScaleT, typename OffsetT)
#define ASCSIM_TENSORS const LocalTensor<DstT>&dst, const LocalTensor<SrcT>&src
#define ASCSIM_RESTORE(Name)                                                                      \
    ASCSIM_LIBRARY_CALL(                                                                          \
        Name, ASCSIM_HEADING(Name), (ASCSIM_TENSORS, const ScaleT& scale, const OffsetT& offset), \
        (const Name##Params& params),                                                             \
        Quantiser(tiles, layout_of(config, params)).restore(dst, src, scale, {offset, config.hasOffset}))

/// `terms` are the parameters for the scale and the offset. The counts that follow them are all given, or none is.
#define ASCSIM_TO_ANY_FORMS(channels, offsets, count, ...)                                                         \
    ASCSIM_LIBRARY_CALL(AscendQuant, (typename DstT, typename SrcT, bool isReuseSource = false), (ASCSIM_TENSORS), \
                        (__VA_ARGS__), tiles.expect(rules::kQuantOffsets, offsets == channels);                    \
                        quantise_to_any(tiles, dst, src, scale, offset, channels, count))
#define ASCSIM_TO_ANY(channels, offsets, terms, ...)                 \
    ASCSIM_TO_ANY_FORMS(kWhole, kWhole, kWhole, ASCSIM_UNPACK terms) \
    ASCSIM_TO_ANY_FORMS(channels, offsets, calCount, ASCSIM_UNPACK terms, __VA_ARGS__)
#define ASCSIM_BY_POLICY(Offset)                                                                         \
    ASCSIM_LIBRARY_CALL(AscendQuant,                                                                     \
                        (typename DstT, typename SrcT, typename ScaleT, bool isReuseSource = false,      \
                         const AscendQuantConfig& config, const AscendQuantPolicy& policy),              \
                        (ASCSIM_TENSORS),                                                                \
                        (const LocalTensor<ScaleT>& scale, Offset offset, const AscendQuantParam& para), \
                        Quantiser(tiles, older_layout_of<policy>(tiles, para, config.kDim),              \
                                  older_working_type(kDType<DstT>, kDType<ScaleT>))                      \
                            .quantise(dst, src, scale, {offset, config.hasOffset}, config.roundMode))
#define ASCSIM_RESTORE_BY_POLICY(Name, Prefix, ...)                                                                  \
    ASCSIM_LIBRARY_CALL(                                                                                             \
        Name,                                                                                                        \
        (typename DstT, typename SrcT, typename ScaleT, const Prefix##Config& config, const Prefix##Policy& policy), \
        (ASCSIM_TENSORS, const LocalTensor<ScaleT>& scale, [[maybe_unused]] const LocalTensor<ScaleT>& offset),      \
        (const Prefix##Param& para), __VA_ARGS__)

namespace AscendC {

ASCSIM_LIBRARY_CALL(
    Quantize, ASCSIM_HEADING(Quantize), (ASCSIM_TENSORS),
    (const ScaleT& scale, const OffsetT& offset, const QuantizeParams& params),
    Quantiser(tiles, layout_of(config, params)).quantise(dst, src, scale, {offset, config.hasOffset}, config.roundMode))
ASCSIM_RESTORE(Dequantize)
ASCSIM_RESTORE(AntiQuantize)

ASCSIM_TO_ANY(0, 0, (float scale, float offset), uint32_t calCount)
ASCSIM_TO_ANY(scaleCount, scaleCount, (const LocalTensor<SrcT>& scale, SrcT offset), uint32_t scaleCount,
              uint32_t calCount)
ASCSIM_TO_ANY(scaleCount, offsetCount, (const LocalTensor<SrcT>& scale, const LocalTensor<SrcT>& offset),
              uint32_t scaleCount, uint32_t offsetCount, uint32_t calCount)
ASCSIM_BY_POLICY(const LocalTensor<ScaleT>&)
ASCSIM_BY_POLICY(ScaleT)

// Its offset is reserved.
ASCSIM_RESTORE_BY_POLICY(
    AscendDequant, AscendDeQuant,
    Quantiser(tiles, older_layout_of<policy>(tiles, para, config.kDim)).restore(dst, src, scale, 0))
ASCSIM_RESTORE_BY_POLICY(AscendAntiQuant, AscendAntiQuant,
                         Quantiser(tiles, older_layout_of<policy>(tiles, para, config.kDim, config.isTranspose),
                                   older_working_type(kDType<SrcT>, kDType<ScaleT>))
                             .restore(dst, src, scale, {offset, config.hasOffset}))
ASCSIM_LIBRARY_CALL(AscendAntiQuant, (typename SrcT, typename DstT, bool isTranspose),
                    (ASCSIM_TENSORS, const LocalTensor<fp8_e8m0_t>& scale),
                    (uint32_t k, const AntiQuantShapeInfo& info = {}),
                    restore_groups_of_32(tiles, dst, src, scale, k, isTranspose, info))

}  // namespace AscendC

#undef ASCSIM_HEADING
#undef ASCSIM_TENSORS
#undef ASCSIM_RESTORE
#undef ASCSIM_TO_ANY_FORMS
#undef ASCSIM_TO_ANY
#undef ASCSIM_BY_POLICY
#undef ASCSIM_RESTORE_BY_POLICY
