// CumSum: running sums along the rows or down the columns of a matrix.
#pragma once

#include "ascsim/library/formula.h"

namespace AscendC {

enum class CumSumAlgorithm { CUMSUM_ALGORITHM_LINEBYLINE, CUMSUM_ALGORITHM_SKLANSKY };
struct CumSumConfig {
    bool isLastAxis = true;
    bool isReuseSource = false;
    bool outputLastRow = false;
    CumSumAlgorithm algorithm = CumSumAlgorithm::CUMSUM_ALGORITHM_LINEBYLINE;
};
inline constexpr CumSumConfig defaultCumSumConfig{true, false, true};
struct CumSumInfo {
    uint32_t outter = 0;
    uint32_t inner = 0;
};

}  // namespace AscendC

namespace ascsim_api::library {

ASCSIM_FN void sum_down_columns(Tiles& tiles, const View& dst, const View& src, Extent shape) {
    tiles.by_elements(shape.columns, [&] {
        Vec sum = tiles.constant(0);
        for (int64_t row = 0; row < shape.rows; ++row) {
            sum = sum.take() + tiles.load(src.at(row, 0));
            tiles.store(dst.at(row, 0), sum);
        }
    });
}

/// Each round adds the sums that end twice as far back as in the one before.
ASCSIM_FN void sum_along_row(Tiles& tiles, const View& dst, const View& src, int64_t columns) {
    tiles.by_bands({1, columns}, [&] {
        Vec carried = tiles.constant(0, Per::Row);
        tiles.across(columns, [&] {
            const int64_t length = tiles.piece().columns;
            Vec sums = tiles.load(src) + 0;
            for (int64_t distance = 1; distance < length || distance == 1; distance *= 2) {
                Vec index = tiles.count_from(-distance);
                Vec earlier = tiles.gather(sums.view, length, at_least(index, 0));
                sums = sums.take() + where(index.take() > -1, earlier.take(), 0);
            }
            sums = sums.take() + carried;
            tiles.store(dst, sums);
            carried = tiles.spread(sums.view, length - 1);
        });
    });
}

ASCSIM_FN void accumulate(Tiles& tiles, const View& dst, const View& last_row, const View& src, int64_t rows,
                          const AscendC::CumSumConfig& config) {
    tiles.require(dst.type, kReals);
    if (!tiles.expect_rows(src, {rows, src.pitch})) return;
    const int64_t needed = cumulative_scratch(config.isLastAxis, rows, src.pitch, width_of(src.type) / 8);
    if (config.isLastAxis) {
        if (rows != 0) check_room_for_band(tiles, needed);
        for (int64_t row = 0; row < rows; ++row) sum_along_row(tiles, dst.at(row, 0), src.at(row, 0), src.pitch);
    } else {
        check_room_for_results(tiles, needed);
        sum_down_columns(tiles, dst, src, {rows, src.pitch});
    }
    if (config.outputLastRow) tiles.apply(ascsim::Opcode::Copy, src.pitch, last_row, dst.at(rows - 1, 0));
}

}  // namespace ascsim_api::library

namespace AscendC {

ASCSIM_LIBRARY_CALL_WITH(LocalTensor<uint8_t>, CumSum, (typename T, const CumSumConfig& config = defaultCumSumConfig),
                         (LocalTensor<T> & dst, LocalTensor<T>& lastRow, const LocalTensor<T>& src),
                         (const CumSumInfo& info),
                         accumulate(tiles, {dst, info.inner}, lastRow, {src, info.inner}, info.outter, config))

}  // namespace AscendC
