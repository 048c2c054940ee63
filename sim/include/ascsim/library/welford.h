// Welford's running mean and variance, kept for each column of a long row that comes in pieces.
#pragma once

#include "ascsim/library/formula.h"

namespace AscendC {

struct WelfordUpdateConfig {
    bool isInplace = false;
};
inline constexpr WelfordUpdateConfig WFUPDATE_DEFAULT_CFG{};
struct WelfordUpdateParam {
    uint32_t rnLength;
    uint32_t abLength;
    uint32_t abComputeLength;
    float nRec;
};

struct WelfordFinalizeConfig {
    bool isCorrection = false;
};
inline constexpr WelfordFinalizeConfig WFFINALIZE_DEFAULT_CFG{};
struct WelfordFinalizePara {
    uint32_t rnLength;
    uint32_t abLength;
    uint32_t headCount;
    uint32_t headCountLength;
    uint32_t tailCount;
    uint32_t tailCountLength;
    float abRec;
    float rRec;
    float rRecWithCorrection = 0;
};

}  // namespace AscendC

namespace ascsim_api::library {

/// A mean, and the sum of the squared distances from it.
struct Moments {
    View mean;
    View squares;
};

/// With `whole`, the columns that are not computed are copied.
ASCSIM_FN void update_moments(Tiles& tiles, const Moments& after, const Moments& before, const View& src,
                              const AscendC::WelfordUpdateParam& para, bool whole) {
    tiles.require(src.type, kReals);
    tiles.require(after.mean.type, kTypes<float>);
    if (!tiles.expect_value(rules::kWelfordRows, para.rnLength) ||
        !tiles.expect(rules::kWelfordComputed, para.abComputeLength >= 1 && para.abComputeLength <= para.abLength,
                      para.abComputeLength != 0 || whole, "it is %u", para.abComputeLength))
        return;
    tiles.expect_value(rules::kWelfordBytes, para.abLength * width_of(src.type) / 8);
    if (whole && para.abComputeLength < para.abLength) {
        tiles.apply(ascsim::Opcode::Copy, para.abLength, after.mean, before.mean);
        tiles.apply(ascsim::Opcode::Copy, para.abLength, after.squares, before.squares);
    }
    tiles.by_elements(para.abComputeLength, [&] {
        Vec x = tiles.load(src);
        Vec distance = x - tiles.load(before.mean);
        const Vec mean = tiles.store(after.mean, distance * para.nRec + tiles.load(before.mean));
        tiles.store(after.squares, (x.take() - mean) * distance.take() + tiles.load(before.squares));
    });
}

/// Each column weighs as many samples as it has seen: what `counts` says, or else the head's or the tail's count.
ASCSIM_FN void join_moments(Tiles& tiles, const Moments& joint, const Moments& columns, const View& counts,
                            const AscendC::WelfordFinalizePara& para) {
    tiles.expect_value(rules::kWelfordBytes, para.abLength * sizeof(float));
    if (counts.absent()) {
        tiles.expect(rules::kWelfordParts, para.headCountLength + para.tailCountLength == para.abLength);
        tiles.expect(rules::kWelfordTail, para.tailCount != 0 || para.tailCountLength == 0);
    }
    const bool alike = counts.absent() && para.tailCountLength == 0;
    const auto weighted = [&](Vec x) {
        if (alike) return x.take();
        if (!counts.absent()) return x.take() * tiles.load(counts);
        Vec in_tail = clamped(tiles.count_from(tiles.column() + 1 - para.headCountLength), 0, 1);
        return x.take() * (in_tail.take() * (static_cast<double>(para.tailCount) - para.headCount) + para.headCount);
    };
    tiles.by_bands({1, para.abLength}, [&] {
        const Vec mean = tiles.reduce(Fold::Sum, para.abLength, [&] { return weighted(tiles.load(columns.mean)); }) *
                         (alike ? para.abRec : para.rRec);
        Vec squares = tiles.reduce(Fold::Sum, para.abLength, [&] {
            Vec between = weighted(square_of(tiles.load(columns.mean) - mean));
            return (alike ? between.take() * para.rnLength : between.take()) + tiles.load(columns.squares);
        });
        tiles.store_each(joint.mean, mean);
        tiles.store_each(joint.squares, squares.take() * para.rRec);
    });
}

}  // namespace ascsim_api::library

#define ASCSIM_MOMENTS(Type)                                                                        \
    const LocalTensor<Type>&mean, const LocalTensor<Type>&variance, const LocalTensor<Type>&inMean, \
        const LocalTensor<Type>&inVariance
#define ASCSIM_FINALIZE(counts, ...)                                                                                \
    ASCSIM_LIBRARY_CALL(WelfordFinalize,                                                                            \
                        (bool isReuseSource = false, const WelfordFinalizeConfig& config = WFFINALIZE_DEFAULT_CFG), \
                        (__VA_ARGS__), (WelfordFinalizePara & para), ASCSIM_REFUSE_CONFIG(WFFINALIZE_DEFAULT_CFG);  \
                        join_moments(tiles, {mean, variance}, {inMean, inVariance}, counts, para))

namespace AscendC {

ASCSIM_LIBRARY_CALL(WelfordUpdate,
                    (typename T, typename U, bool isReuseSource = false,
                     const WelfordUpdateConfig& config = WFUPDATE_DEFAULT_CFG),
                    (ASCSIM_MOMENTS(U), const LocalTensor<T>& src), (const WelfordUpdateParam& para),
                    ASCSIM_REFUSE_TYPES_IF(kLibraryRefuses<T, half, float> || kLibraryRefuses<U, float>);
                    if (isReuseSource && sizeof(T) == 4) tiles.use_up(src, mean, para.abComputeLength);
                    update_moments(tiles, {mean, variance}, {inMean, inVariance}, src, para, config.isInplace))

ASCSIM_FINALIZE(View(), ASCSIM_MOMENTS(float))
ASCSIM_FINALIZE(counts, ASCSIM_MOMENTS(float), const LocalTensor<int32_t>& counts)

}  // namespace AscendC

#undef ASCSIM_MOMENTS
#undef ASCSIM_FINALIZE
