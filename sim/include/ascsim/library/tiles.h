// Runs a formula over matrices in pieces that fit the scratch space: bands of rows, cut into strips of columns.
//
// A formula is ordinary C++ on Vec values. It runs once in silence, which counts the slots that it needs, and then once
// for each piece.
#pragma once

#include "ascsim/library/operand_checks.h"
#include "ascsim/library/scratch.h"

namespace ascsim_api::library {

enum class Fold : uint8_t { Sum, Max, Min, Product };
inline constexpr Opcode kFoldOperations[] = {Opcode::Add, Opcode::Max, Opcode::Min, Opcode::Mul};

class Tiles : public Work {
public:
    ASCSIM_FN Tiles(const char* name, const View& scratch) : Work(name, scratch), scratch_(scratch.raw) {}

    /// Calls `band` for each band of rows. It reaches the columns with across() and reduce().
    template <typename Band>
    ASCSIM_FN void by_bands(Extent whole, const Band& band, int64_t widest_strip = INT32_MAX, int64_t fewest_rows = 1) {
        if (g_coreType == AscendC::AIC || whole.rows <= 0 || whole.columns <= 0) return;
        many_rows_ = whole.rows > 1;
        row_ = column_ = 0;
        if (scratch_is_taken) scratch_.end_before(given_scratch.raw.address);
        scratch_.start_counting();
        silent = true;
        band();
        flush();
        silent = false;
        largest_ = scratch_.divide(api, {whole.rows, least(whole.columns, widest_strip)}, fewest_rows);
        for (row_ = 0; row_ < whole.rows; row_ += largest_.rows) {
            piece_.rows = least(largest_.rows, whole.rows - row_);
            band();
            flush();
        }
    }

    template <typename Strip>
    ASCSIM_FN void across(int64_t columns, const Strip& strip) {
        if (silent) return strip();
        for (column_ = 0; column_ < columns; column_ += largest_.columns) {
            piece_.columns = least(largest_.columns, columns - column_);
            strip();
        }
    }

    /// For a formula on one row of elements. Only there can it compare, select and gather.
    template <typename Strip>
    ASCSIM_FN void by_elements(int64_t count, const Strip& strip) {
        by_bands({1, count}, [&] { across(count, strip); });
    }

    /// Folds what `term` gives for the first `columns` elements of each row.
    template <typename Formula>
    ASCSIM_FN Vec reduce(Fold fold, int64_t columns, const Formula& term) {
        if (silent || fold == Fold::Product || columns > least(kLanes, largest_.columns)) {
            const Vec lanes = reduce_to_repeat(fold, columns, term);
            return fold_lanes(fold, lanes.view, lanes.view.pitch);
        }
        // One instruction takes such short rows as they are.
        column_ = 0;
        piece_.columns = columns;
        const Vec values = term();
        return fold_lanes(fold, values.view, columns);
    }

    /// The first half of that: elements that are a whole number of repeats apart are folded together.
    template <typename Formula>
    ASCSIM_FN Vec reduce_to_repeat(Fold fold, int64_t columns, const Formula& term) {
        constexpr float kNeutral[] = {0, -__builtin_inff(), __builtin_inff(), 1};
        const int64_t strip = least(columns, largest_.columns);
        Vec lanes = fresh(Per::Lane);
        lanes.view = lanes.view.pitched(round_up(least(strip, kLanes), kBlockLanes));
        emit({Opcode::Duplicate,
              {piece_.rows, lanes.view.pitch},
              {lanes.view},
              bits_of(kNeutral[static_cast<int>(fold)])});
        const View totals = lanes.view.pitched(lanes.view.pitch, strip > kLanes ? View::Repeat : View::Steps);
        across(columns, [&] {
            const Vec value = term();
            emit({kFoldOperations[static_cast<int>(fold)], piece_, {totals, value.view, totals}});
        });
        return lanes;
    }

    /// The piece of a matrix as it is, and as floats. A matrix without a pitch gives a value for each column.
    ASCSIM_FN Vec piece_of(const View& matrix) {
        return {this, place(matrix, row_, column_), matrix.pitch == 0 && many_rows_ ? Per::Column : Per::Element};
    }
    ASCSIM_FN Vec load(const View& matrix) { return as_floats(piece_of(matrix)); }

    /// A float for each row: from a block for each if `values` has a pitch, or else from its elements `first` and on.
    ASCSIM_FN Vec load_each(const View& values, int64_t first = 0) {
        if (values.pitch == 0) return as_floats(spread(place(values, 0, 0), first + row_));
        return as_floats({this, place(values.as_blocks(), row_, 0), Per::Row});
    }

    /// Converts the value if need be, and returns it unconverted.
    ASCSIM_FN Vec store(const View& matrix, Vec value) {
        const View to = place(matrix, row_, column_);
        if (value.per != Per::Element || to.type != value.view.type || !is_pending(value)) {
            emit(conversion(piece_, to, value.view));
            return value.take();
        }
        // The instruction that makes the value can write it to its place.
        pending_.operands[0] = to;
        value.release();
        return {this, to, Per::Element};
    }

    /// The reverse of load_each, unless there is no such tensor.
    ASCSIM_FN void store_each(const View& values, Vec value) {
        if (values.absent()) return;
        if (values.pitch != 0) return emit(conversion({piece_.rows, values.pitch}, place(values, row_, 0), value.view));
        const Vec blocks = convert(value.take(), values.type);
        flush();
        reduce_rows(ReduceType::SUM, place(values, 0, row_), blocks.view, piece_.rows, 1);
    }

    /// Elements `first` and on of a list, each filling the block of a row.
    ASCSIM_FN Vec spread(const View& list, int64_t first) {
        const Vec blocks = fresh(Per::Row, list.type);
        const int64_t lanes = per_block(list.type);
        // The other way takes a Gather.
        constexpr bool kPrefersBrcb = kChipHas<Opcode::Brcb> || !kChipHas<Opcode::Gather>;
        const bool broadcasts = kPrefersBrcb && first % lanes == 0;
        flush();
        if (broadcasts) {
            issue({Opcode::Brcb}, by_repeats(divide_up(piece_.rows, 8)),
                  {blocks.view.operand(), list.at(0, first).operand()});
            if (!silent) return blocks;
        }
        const int64_t count = piece_.rows * lanes;
        const int64_t element = width_of(list.type) / 8;
        // Halves have sixteen offsets to a row, so they take two rounds.
        const Vec offsets = fresh(Per::Row, DType::Int32);
        const View at = offsets.view.pitched(0);
        const int64_t room = round_up(piece_.rows, 8) * kBlockLanes;
        for (int64_t done = 0; done < count; done += room) {
            const int64_t part = least(room, count - done);
            apply(Opcode::CreateVecIndex, part, at, {}, first * lanes + done);
            apply(Opcode::ShiftRight, part, at, at, element == 2 ? 4 : 3);
            apply(Opcode::Muls, part, at, at, element);
            gather_into(blocks.view.pitched(0).at(0, done), list, first + piece_.rows, at, part);
        }
        return blocks;
    }

    ASCSIM_FN Vec compute(Opcode opcode, Vec a, Vec b = {}, double scalar = 0,
                          RoundMode rounding = RoundMode::CAST_NONE) {
        const Per per = b.tiles == nullptr || a.per == b.per ? a.per : Per::Element;
        if (a.per == per) a.release();
        if (b.per == per) b.release();
        const Vec result = fresh(per, a.view.type);
        emit_for(result, {opcode, {}, {{}, a.view, b.view}, scalar_of(a.view.type, scalar), rounding});
        a.release();
        b.release();
        return result;
    }

    /// A copy of a row's or a column's value in each of its elements.
    ASCSIM_FN Vec for_each_element(Vec value) {
        const Vec result = fresh(Per::Element, value.view.type);
        emit_for(result, {Opcode::Copy, {}, {{}, value.view}});
        value.release();
        return result;
    }

    ASCSIM_FN Vec constant(double value, Per per = Per::Element, DType type = DType::Float) {
        const Vec result = fresh(per, type);
        emit_for(result, {Opcode::Duplicate, {}, {}, scalar_of(type, value)});
        return result;
    }

    /// The number of each element in its row, counted from `first` at the start of the strip.
    ASCSIM_FN Vec count_from(int64_t first, Per per = Per::Element) {
        const Vec result = fresh(per);
        emit_for(result, {Opcode::CreateVecIndex, {}, {}, scalar_of(DType::Float, static_cast<double>(first))});
        return result;
    }

    ASCSIM_FN Vec convert(Vec value, DType type, RoundMode mode = RoundMode::CAST_RINT) {
        if (value.view.type == type) return value.take();
        if (width_of(value.view.type) == width_of(type)) value.release();
        const Vec result = fresh(value.per, type);
        emit_for(result, conversion({}, result.view, value.view, mode));
        value.release();
        return result;
    }

    /// A comparison reads whole repeats, so it must not read the caller's tensors past their end.
    ASCSIM_FN Vec compare(AscendC::CMPMODE mode, Vec a, Vec b, float scalar) {
        if (silent || piece_.columns % kLanes != 0) {
            if (a.users == nullptr) a = compute(Opcode::Copy, a);
            if (b.tiles != nullptr && b.users == nullptr) b = compute(Opcode::Copy, b);
        }
        scratch_.note_comparison();
        const Vec bits = fresh(Per::Element, DType::Uint8);
        flush();
        const ascsim::CompareParameters relation = comparing(mode);
        issue(b.tiles == nullptr ? with<Opcode::Compares>(relation) : with<Opcode::Compare>(relation),
              by_repeats(divide_up(piece_.columns, lanes_per_repeat(a.view.type))),
              {bits.view.operand(), a.view.operand(), b.view.operand()}, scalar_of(a.view.type, scalar));
        a.release();
        b.release();
        return bits;
    }

    /// Takes `otherwise` if there is no `b`.
    ASCSIM_FN Vec select(Vec bits, Vec a, Vec b, float otherwise) {
        using AscendC::SELMODE;
        const SELMODE mode = b.tiles == nullptr ? SELMODE::VSEL_TENSOR_SCALAR_MODE : SELMODE::VSEL_TENSOR_TENSOR_MODE;
        a.release();
        b.release();
        const Vec result = fresh(Per::Element, a.view.type);
        emit_for(result,
                 {Opcode::Select, {}, {{}, a.view, b.view, bits.view}, scalar_of(a.view.type, otherwise), {}, mode});
        bits.release();
        return result;
    }

    /// The elements that floats number, among the first `length` of a list of 16-bit or 32-bit elements.
    ASCSIM_FN Vec gather(const View& list, int64_t length, Vec index) {
        Vec offsets = convert(compute(Opcode::Muls, index.take(), {}, width_of(list.type) / 8), DType::Int32);
        const Vec result = fresh(offsets.per, list.type);
        flush();
        gather_into(result.view, list, length, offsets.view, piece_.columns);
        return result;
    }

    /// Issues the instruction that is held back for store(). It must come before any that is issued directly.
    ASCSIM_FN void flush() {
        if (has_pending_) apply(pending_);
        has_pending_ = false;
    }

    /// Keeps the scratch space clear of a tensor that the call uses. Kernels cut both from one buffer.
    ASCSIM_FN View place(const View& matrix, int64_t row, int64_t column) {
        if (silent) scratch_.end_before(matrix.raw.address);
        if (silent && matrix.starts_with(given_scratch)) break_if_named(rules::kScratchIsOperand);
        return matrix.at(row, column);
    }

    /// Takes bytes off the scratch space for the rest of the call. With `or_less`, as many as there are will do.
    ASCSIM_FN View set_aside(int64_t bytes, DType type, bool or_less = false) {
        View part;
        part.raw = scratch_.cut(api, bytes, or_less ? least(bytes, AscendC::ONE_REPEAT_BYTE_SIZE) : bytes);
        part.type = type;
        return part;
    }

    ASCSIM_FN bool has_slots(int64_t count) const { return scratch_.has_room(count * AscendC::ONE_REPEAT_BYTE_SIZE); }
    ASCSIM_FN void allow_short_slots() { scratch_.allow_short_slots(); }
    ASCSIM_FN int64_t row() const { return row_; }
    ASCSIM_FN int64_t column() const { return column_; }
    ASCSIM_FN Extent piece() const { return piece_; }

private:
    ASCSIM_FN static Step conversion(Extent extent, const View& dst, const View& src,
                                     RoundMode mode = RoundMode::CAST_RINT) {
        if (dst.type == src.type) return {Opcode::Copy, extent, {dst, src}};
        const bool widens = width_of(dst.type) > width_of(src.type) && dst.type != DType::Int32;
        const bool to_nearest_half = dst.type == DType::Half && mode == RoundMode::CAST_RINT;
        const bool plain = widens || to_nearest_half || src.type == DType::Int32;
        return {Opcode::Cast, extent, {dst, src}, 0, plain ? RoundMode::CAST_NONE : mode};
    }

    ASCSIM_FN Vec as_floats(Vec value) {
        if (width_of(value.view.type) <= 8) value = convert(value.take(), DType::Half);
        return convert(value.take(), DType::Float);
    }

    ASCSIM_FN Vec fresh(Per per, DType type = DType::Float) {
        View view;
        uint8_t* const users = scratch_.find_slot(per, view.raw);
        view.type = type;
        view.pitch = per == Per::Column ? 0 : round_up(piece_.columns, per_block(type));
        return {this, per == Per::Row ? view.as_blocks() : view, per, users};
    }

    ASCSIM_FN void emit(const Step& step) {
        flush();
        pending_ = step;
        has_pending_ = true;
    }

    ASCSIM_FN void emit_for(const Vec& result, Step step) {
        step.operands[0] = result.view;
        step.extent = {result.per == Per::Column ? 1 : piece_.rows, piece_.columns};
        if (result.per == Per::Row) {
            step.extent.columns = result.view.pitch;
            for (View& each : step.operands) each.along = each.pitch == result.view.pitch ? View::Steps : View::Block;
            step.operands[0].along = View::Steps;
        }
        emit(step);
    }

    ASCSIM_FN bool is_pending(const Vec& value) const {
        const View& made = pending_.operands[0];
        return has_pending_ && value.users != nullptr && *value.users == 1 &&
               made.raw.address == value.view.raw.address && made.type == value.view.type;
    }

    ASCSIM_FN void gather_into(const View& dst, View list, int64_t length, const View& offsets, int64_t count) {
        // The instruction may read up to the end of its source's buffer.
        list.raw.capacity = static_cast<uint32_t>(
            least(list.raw.capacity, list.raw.address - list.raw.origin + length * width_of(list.type) / 8));
        issue({Opcode::Gather}, by_count(count),
              {dst.operand(), list.operand(), offsets.as(DType::Uint8).operand(1, 0)});
    }

    ASCSIM_FN Vec fold_lanes(Fold fold, const View& lanes, int64_t columns) {
        const Vec totals = fresh(Per::Row);
        const View list = totals.view.pitched(0);
        flush();
        if (fold != Fold::Product) {
            reduce_rows(static_cast<ReduceType>(fold), list, lanes, piece_.rows, columns);
            return spread(list, 0);
        }
        // No instruction multiplies across lanes, so each lane of the first block is fetched by a sum of one.
        for (int64_t block = kBlockLanes; block < lanes.pitch; block += kBlockLanes)
            apply({Opcode::Mul, {piece_.rows, kBlockLanes}, {lanes, lanes, lanes.at(0, block)}});
        const Vec factors = fresh(Per::Row);
        for (int lane = 0; lane < kBlockLanes; ++lane) {
            const uint64_t mask[] = {1ULL << lane, 0};
            reduce_rows(ReduceType::SUM, lane == 0 ? list : factors.view.pitched(0), lanes, piece_.rows, mask);
            if (lane > 0) apply(Opcode::Mul, piece_.rows, list, list, factors.view.pitched(0));
        }
        return spread(list, 0);
    }

    Scratch scratch_;
    /// The largest piece, and the one at hand with its place.
    Extent largest_ = {1, 1};
    Extent piece_ = {1, 1};
    int64_t row_ = 0;
    int64_t column_ = 0;
    bool many_rows_ = false;
    Step pending_;
    bool has_pending_ = false;
};

}  // namespace ascsim_api::library
