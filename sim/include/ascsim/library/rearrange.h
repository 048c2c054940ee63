// Moves elements without changing them: whole rows by Copy, and any other order by Gather.
#pragma once

#include "ascsim/library/formula.h"

namespace ascsim_api::library {

/// Bytes move in pairs, so a row of an odd length takes the next byte with it.
ASCSIM_FN void copy_rows(Work& work, const View& dst, const View& src, Extent extent) {
    if (width_of(dst.type) != 8) return work.apply({"Copy", extent, {dst.as_bits(), src.as_bits()}});
    work.apply({"Copy",
                {extent.rows, divide_up(extent.columns, 2)},
                {dst.as(DType::Uint16).pitched(dst.pitch / 2), src.as(DType::Uint16).pitched(src.pitch / 2)}});
}

/// Stores the elements of `src` that `index` numbers. Gather takes no bytes, so those are cut from their pairs.
ASCSIM_FN void store_gathered(Tiles& tiles, const View& dst, const View& src, int64_t length, Vec index) {
    tiles.place(src, 0, 0);
    if (width_of(dst.type) != 8) {
        tiles.store(dst.as_bits(), tiles.gather(src.as_bits(), length, index.take()));
        return;
    }
    Vec pair_index = floor_of(index * 0.5);
    Vec is_first = pair_index * 2 == index.take();
    Vec pair = tiles.gather(src.as(DType::Uint16), divide_up(length, 2), pair_index.take());
    Vec first = tiles.convert((pair << 8 >> 8).as(DType::Int16), DType::Half);
    Vec second = tiles.convert((pair.take() >> 8).as(DType::Int16), DType::Half);
    first = tiles.convert(first.take(), DType::Float);
    Vec chosen = where(is_first.take(), first.take(), tiles.convert(second.take(), DType::Float));
    tiles.store(dst.as_bits(), tiles.convert(chosen.take(), DType::Half));
}

/// An axis of a destination without gaps, and the distance between its neighbours in the source.
struct Axis {
    int64_t length;
    int64_t stride;
};

/// The axes start with the outermost.
template <int rank>
ASCSIM_FN void rearrange(Tiles& tiles, const View& dst, const View& src, const Axis (&axes)[rank]) {
    int64_t count = 1;
    int64_t reach = 1;
    for (const Axis& axis : axes) {
        count *= axis.length;
        reach += (axis.length - 1) * axis.stride;
    }
    tiles.by_elements(count, [&] {
        // Each quotient counts for its own stride, less what the axis inside it would have added.
        Vec rest = tiles.count_from(tiles.column());
        Vec index = rest * axes[rank - 1].stride;
        for (int i = rank - 1; i > 0; --i) {
            rest = quotient_of(rest.take(), axes[i].length);
            index = index.take() + rest * (axes[i - 1].stride - axes[i].length * axes[i].stride);
        }
        rest.release();
        store_gathered(tiles, dst, src, reach, index.take());
    });
}

}  // namespace ascsim_api::library
