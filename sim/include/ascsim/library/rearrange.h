// Moves elements without changing them: whole rows by Copy, and any other order by Gather.
#pragma once

#include "ascsim/library/formula.h"

namespace ascsim_api::library {

/// Bytes move in pairs, so a row of an odd length takes the next byte with it.
ASCSIM_FN void copy_rows(Work& work, const View& dst, const View& src, Extent extent) {
    if (width_of(dst.type) != 8) return work.apply({Opcode::Copy, extent, {dst.as_bits(), src.as_bits()}});
    work.apply({Opcode::Copy,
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

/// Where each element of the strip lies along the axes of an array without gaps, the outermost first.
template <int rank>
struct Coordinates {
    ASCSIM_FN Coordinates(Tiles& tiles, const int64_t (&lengths)[rank]) {
        Vec rest = tiles.count_from(tiles.column());
        for (int axis = rank - 1; axis > 0; --axis) {
            Vec outer = quotient_of(rest, lengths[axis]);
            along[axis] = rest.take() - outer * lengths[axis];
            rest = outer.take();
        }
        along[0] = rest.take();
    }

    /// Their place in an array with these strides.
    ASCSIM_FN Vec place(const int64_t (&strides)[rank]) const {
        Vec index = along[0] * strides[0];
        for (int axis = 1; axis < rank; ++axis) index = index.take() + along[axis] * strides[axis];
        return index.take();
    }

    Vec along[rank];
};

}  // namespace ascsim_api::library
