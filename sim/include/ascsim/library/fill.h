// Calls that make a tensor from a few values: broadcasts, arithmetic progressions, and filling GM.
#pragma once

#include "ascsim/copy/copy.h"
#include "ascsim/library/rearrange.h"

namespace ascsim_api::library {

/// For a kernel that leaves no scratch space, or a chip without Copy: the scalar unit fetches each row's value.
ASCSIM_FN void duplicate_elements(Work& work, const View& rows, const View& src, Extent shape) {
    const int64_t bytes = width_of(src.type) / 8;
    ascsim_order(Pipe::Vector, Pipe::Scalar);
    for (int64_t row = 0; row < shape.rows; ++row) {
        uint32_t bits = 0;
        ascsim_load(&src.raw, row * bytes, &bits, bytes);
        work.apply({Opcode::Duplicate, {1, shape.columns}, {rows.at(row, 0)}, bits});
    }
    ascsim_order(Pipe::Scalar, Pipe::Vector);
}

/// Gives each of the rows one element of `src` in all its columns.
ASCSIM_FN void repeat_elements(Tiles& tiles, const View& dst, const View& src, Extent shape) {
    const bool on_blocks = shape.rows == 1 || shape.columns % per_block(dst.type) == 0;
    if (width_of(dst.type) == 8 || (!on_blocks && !kFeatures.gather_mask_v2)) {
        return tiles.by_elements(shape.rows * shape.columns, [&] {
            store_gathered(tiles, dst, src, shape.rows, quotient_of(tiles.count_from(tiles.column()), shape.columns));
        });
    }
    const View rows = dst.as_bits().pitched(shape.columns);
    if (on_blocks && g_coreType != AscendC::AIC && (!kChipHas<Opcode::Copy> || !tiles.has_slots(4)))
        return duplicate_elements(tiles, rows, src, shape);
    tiles.by_bands(
        shape,
        [&] {
            const Vec blocks = tiles.spread(tiles.place(src.as_bits(), 0, 0), tiles.row());
            if (on_blocks) return tiles.across(shape.columns, [&] { tiles.store(rows, blocks); });
            tiles.compact(tiles.place(rows, tiles.row(), 0), blocks.view, {tiles.piece().rows, shape.columns});
        },
        INT32_MAX, per_block(DType::Half));
}

/// For a vector unit with registers, which takes any rank.
ASCSIM_FN void broadcast_axes(Work& work, const View& dst, const View& src, const uint32_t to[], const uint32_t from[],
                              int rank) {
    if (!work.expect_value(rules::kBroadcastRank, rank)) return;
    Rearrangement axes;
    int64_t src_stride = 1, dst_stride = 1;
    for (int axis = rank - 1; axis >= 0; --axis) {
        if (!work.expect(rules::kBroadcastExtents, from[axis] == 1 || from[axis] == to[axis])) return;
        axes.along(to[axis], from[axis] == 1 ? 0 : src_stride, dst_stride);
        src_stride *= from[axis];
        dst_stride *= to[axis];
    }
    axes.issue(work.api, dst.operand(), src.operand());
}

ASCSIM_FN void broadcast(Tiles& tiles, const View& dst, const View& src, const uint32_t to[], const uint32_t from[],
                         int rank, int axis) {
    if (kInRegisters) return broadcast_axes(tiles, dst, src, to, from, rank);
    tiles.require(dst.type, kMovable | kBytes);
    if (!tiles.expect(rules::kBroadcastAxes, rank >= 1 && rank <= 2 && axis >= 0 && axis <= 1)) return;
    const Extent shape{rank == 1 ? 1 : to[0], to[rank - 1]};
    const int64_t count = shape.rows * shape.columns;
    const int64_t given = int64_t{rank == 1 ? 1 : from[0]} * from[rank - 1];
    if (count == 0) return;
    if (given == count) return copy_rows(tiles, dst, src, {1, count});
    if (given == 1) {
        // The chip fetches the value through the scalar unit, so a SetValue of it needs no flag.
        if (g_coreType != AscendC::AIC) ascsim_order(Pipe::Scalar, Pipe::Vector);
        return repeat_elements(tiles, dst, src, {1, count});
    }
    if (!tiles.expect(rules::kBroadcastShapes, rank == 2 && from[axis] == 1 && from[1 - axis] == to[1 - axis])) return;
    if (axis == 1) {
        const int64_t element = width_of(dst.type) / 8;
        tiles.expect_value(rules::kBroadcastColumnBytes, shape.rows * element);
        check_room_for_band(tiles, broadcast_scratch(shape.columns, element));
        return repeat_elements(tiles, dst, src, shape);
    }
    if (!tiles.expect(rules::kBroadcastRowBytes, shape.columns % per_block(dst.type) == 0)) return;
    // The vendor's operators broadcast in place. The first row is then the source, and must not be written.
    const int64_t first = dst.raw.address == src.raw.address ? 1 : 0;
    copy_rows(tiles, dst.pitched(shape.columns).at(first, 0), src, {shape.rows - first, shape.columns});
}

/// The chip works by blocks up to the first repeat, and then by repeats. It leaves the mask of its last step.
ASCSIM_FN void leave_mask_of_progression(Work& work, DType type, int64_t count) {
    const int64_t block = per_block(type);
    const int64_t lanes = count <= 8 * block ? block : round_up(count % (8 * block), block);
    const auto ones = [](int64_t bits) { return bits <= 0 ? 0 : bits >= 64 ? AscendC::FULL_MASK : (1ULL << bits) - 1; };
    if (lanes != 0) work.leave_mask(ones(lanes - 64), ones(lanes));
}

/// The scalar unit writes up to a block of elements, so they may start anywhere.
ASCSIM_FN void short_progression(const View& dst, double first, double step, int64_t count) {
    if (g_coreType == AscendC::AIC) return;
    const int64_t bytes = width_of(dst.type) / 8;
    ascsim_order(Pipe::Vector, Pipe::Scalar);
    for (int64_t i = 0; i < count; ++i) {
        const uint64_t bits = scalar_of(dst.type, first + step * i);
        ascsim_store(&dst.raw, i * bytes, &bits, bytes);
    }
    ascsim_order(Pipe::Scalar, Pipe::Vector);
}

/// A longer one fills its last block, as on the chip.
ASCSIM_FN void progression(const char* api, const View& dst, double first, double step, int64_t count) {
    Work work(api);
    work.require(dst.type, kReals | kTypes<int16_t, int32_t>);
    if (count <= per_block(dst.type)) return short_progression(dst, first, step, count);
    leave_mask_of_progression(work, dst.type, count);
    count = round_up(count, per_block(dst.type));
    // A half counts exactly only this far.
    const int64_t stretch = dst.type == DType::Half ? 2048 : count;
    for (int64_t done = 0; done < count; done += stretch) {
        const View part = dst.at(0, done);
        const int64_t length = least(stretch, count - done);
        const double start = first + step * done;
        work.apply(Opcode::CreateVecIndex, length, part, {}, step == 1 ? start : 0);
        if (step == 1) continue;
        work.apply(Opcode::Muls, length, part, part, step);
        work.apply(Opcode::Adds, length, part, part, start);
    }
}

/// Copies from the UB that InitBuffer has not given out. As on the chip, the kernel must order a later load into that.
template <typename T>
ASCSIM_FN void fill_global(const char* api, const AscendC::GlobalTensor<T>& gm, int64_t count, T value) {
    if (g_coreType == AscendC::AIC || count == 0) return;
    constexpr int64_t kLargestPiece = 32 * 1024;
    Tiles tiles(api, stack_buffer());
    tiles.require(kDType<T>, kInRegisters ? kNumbers : kMovable);
    const int64_t bytes = count * sizeof(T);
    const View source = tiles.set_aside(least(round_up(bytes, AscendC::ONE_BLK_SIZE), kLargestPiece), kDType<T>, true);
    tiles.apply({Opcode::Duplicate, {1, source.size()}, {source}, bits_of(value)});
    ascsim_order(Pipe::Vector, Pipe::Mte3);
    for (int64_t done = 0; done < bytes; done += source.raw.size)
        copy_bytes(api, operand(gm[done / sizeof(T)]), source.operand(), least(source.raw.size, bytes - done));
    ascsim_order(Pipe::Mte3, Pipe::Vector);
    ascsim_order(Pipe::Mte3, Pipe::Mte3);
}

}  // namespace ascsim_api::library

#define ASCSIM_SHAPES \
    const LocalTensor<T>&dst, const LocalTensor<T>&src, const uint32_t dstShape[dim], const uint32_t srcShape[dim]
#define ASCSIM_BROADCAST_FORM(Name, parameters, scratch)                                                       \
    ASCSIM_LIBRARY_FORM(Name, (typename T, int32_t dim, int32_t axis, bool isReuseSource = false), parameters, \
                        scratch, broadcast(tiles, dst, src, dstShape, srcShape, dim, axis))
#define ASCSIM_BROADCAST(Name)                                                                            \
    ASCSIM_BROADCAST_FORM(Name, (ASCSIM_SHAPES, LocalTensor<uint8_t> & sharedTmpBuffer), sharedTmpBuffer) \
    ASCSIM_BROADCAST_FORM(Name, (ASCSIM_SHAPES), stack_buffer())
#define ASCSIM_PROGRESSION(Name)                                                                                      \
    template <typename T>                                                                                             \
    ASCSIM_FN void Name(const LocalTensor<T>& dst, T firstValue, T diffValue, int32_t count) {                        \
        using namespace ascsim_api;                                                                                   \
        if constexpr (kInRegisters)                                                                                   \
            return library::Work(#Name).evaluate(LaneFunction::MultiplyAdd, library::kNumbers, count, dst,            \
                                                 {kDType<T>, 0, LaneTerm::From::Index}, term_of<T>(diffValue),        \
                                                 term_of<T>(firstValue));                                             \
        ascsim_api::library::progression(#Name, dst, static_cast<double>(firstValue), static_cast<double>(diffValue), \
                                         count);                                                                      \
    }
#define ASCSIM_FILL(Name, ...) \
    ASCSIM_FORM(Name, (typename T), (__VA_ARGS__), library::fill_global(#Name, gm, size, value))

namespace AscendC {

ASCSIM_BROADCAST(Broadcast)
ASCSIM_BROADCAST(BroadCast)
ASCSIM_PROGRESSION(Arange)
ASCSIM_PROGRESSION(ArithProgression)
ASCSIM_FILL(Fill, GlobalTensor<T>& gm, uint64_t size, T value)
ASCSIM_FILL(InitGlobalMemory, GlobalTensor<T>& gm, uint64_t size, T value)
ASCSIM_FILL(InitOutput, GlobalTensor<T> gm, uint32_t size, T value = 0)

}  // namespace AscendC

#undef ASCSIM_SHAPES
#undef ASCSIM_BROADCAST_FORM
#undef ASCSIM_BROADCAST
#undef ASCSIM_PROGRESSION
#undef ASCSIM_FILL
