// What operations are given besides their operands, lanes and scalar. A kernel header fills these in, and the model
// reads them.
// Kernel headers include this file too, so it is C++17 and needs nothing else of the model.
//
// Every field has 64 bits, because equal calls are found by comparing bytes. A field that is left out is zero.
#pragma once

#include <stdint.h>

namespace ascsim {

/// Zero for no, and one for yes.
using YesOrNo = int64_t;

struct NoParameters {};

/// Bursts between two memories. Sizes are in bytes, and a pitch is from the start of one burst to that of the next.
struct CopyParameters {
    /// What fills a padded burst around its data. The value is the instruction's scalar.
    enum class Padding : int64_t { None, FirstElement, Value, Arbitrary };

    int64_t bursts;
    int64_t length;
    int64_t src_pitch;
    int64_t dst_pitch;
    /// As for DataCopyPad: in GM a burst may have any length, and start at any byte.
    YesOrNo bytewise;
    Padding padding;
    /// A padded burst writes `span` bytes, with its data `left` bytes in.
    int64_t left;
    int64_t span;
};

/// The same bursts, inside the two loops of loop mode.
struct LoopedCopyParameters {
    struct Loop {
        int64_t count;
        int64_t src_pitch;
        int64_t dst_pitch;
    };

    CopyParameters copy;
    /// PaddingMode::Compact: only the last burst of each round is padded, up to the end of its block.
    YesOrNo compact;
    /// The inner one first.
    Loop loops[2];
};

/// Elements that move along up to five axes. Strides count elements. The instruction's scalar is the padding value.
struct StridedParameters {
    static constexpr int kAxes = 5;

    int64_t sizes[kAxes];
    int64_t src_strides[kAxes];
    int64_t dst_strides[kAxes];
    /// The elements of padding before and after each axis, in a byte for each.
    uint64_t left;
    uint64_t right;
    /// Whether the padding repeats the element at the edge.
    YesOrNo nearest;
    /// Whether NDDMA's cache is emptied first.
    YesOrNo refreshes;
};

/// Each row is cut into 32-byte blocks, and the blocks of one column form a strip. Sizes and pitches are in bytes.
struct NdToNzParameters {
    int64_t matrices;
    int64_t rows;
    int64_t row_length;
    int64_t src_matrix_pitch;
    int64_t src_row_pitch;
    int64_t dst_strip_pitch;
    int64_t dst_row_pitch;
    int64_t dst_matrix_pitch;
};

struct PrecisionParameters {
    /// It counts on a generation that otherwise flushes subnormal numbers to zero.
    YesOrNo keeps_subnormals;
};

struct ShiftParameters {
    /// It counts for signed elements only.
    YesOrNo rounds;
};

/// From int32_t to half, the instruction's scalar is the DEQSCALE register.
struct CastParameters {
    /// The values of RoundMode.
    enum class Mode : int64_t { None, Rint, Floor, Ceil, Round, Trunc, Odd, Hybrid };

    Mode mode;
};

/// The instruction's scalar is the DEQSCALE register. A second source is a table of 16 such values, one for each lane
/// of a block.
struct DequantParameters {
    /// Whether bytes go to the upper half of each block.
    YesOrNo upper_half;
};

struct CompareParameters {
    /// The values of CMPMODE.
    enum class Relation : int64_t { Less, Greater, Equal, LessOrEqual, GreaterOrEqual, NotEqual };

    Relation relation;
    /// Operation::prepare takes it from the chip: NaN is unequal to everything.
    YesOrNo nan_differs;
};

/// The third source holds the bits.
struct SelectParameters {
    /// The values of SELMODE.
    enum class Mode : int64_t { RepeatedBits, WithScalar, WithTensor };

    Mode mode;
    /// The compare register stands in for what the call lacks: the bits, the scalar, or the address of the bits, in
    /// the order of the modes.
    YesOrNo from_register;
};

struct ReduceParameters {
    /// The values of ReduceType and ReduceOrder.
    enum class Fold : int64_t { Sum, Max, Min };
    enum class Order : int64_t { ValueIndex, IndexValue, OnlyValue, OnlyIndex };

    Fold fold;
    Order order;
    /// The destination's repeat stride, in units of one repeat's results.
    int64_t dst_stride;
    /// The first pass of ReduceSum, ReduceMax or ReduceMin may have any number of repeats.
    YesOrNo first_pass;
    /// Operation::prepare takes it from the chip: a group with no lane on gives a neutral value, not no result.
    YesOrNo fills_empty;
};

/// The second source holds 32-bit byte offsets.
struct OffsetParameters {
    /// It is added to each.
    int64_t base;
};

struct GatherMaskParameters {
    /// The built-in pattern, for a call whose second source gives no bits.
    int64_t pattern;
};

/// The instruction lists 16 destinations, then 16 sources. Its second and third source, if it has them, are the
/// tensors that held those lists.
struct BlockListParameters {
    /// Whether bytes go to, and come from, the upper half of each block.
    YesOrNo dst_upper_half;
    YesOrNo src_upper_half;
};

/// Between NCHW and NHWC. The second source is scratch space.
struct ChannelParameters {
    int64_t images;
    int64_t channels;
    /// The height times the width.
    int64_t pixels;
    YesOrNo to_channels_last;
};

/// The sources are up to four sorted lists.
struct MergeParameters {
    int64_t lengths[4];
    /// Whether it stops when one list runs out.
    YesOrNo stops_early;
    /// A bit for each list that takes part.
    int64_t valid_bits;
};

struct ProposalParameters {
    /// Which element of each region proposal moves.
    int64_t field;
};

/// A function of up to three terms in each lane. The types of the sources are those of the terms, tensors or not.
struct LanewiseParameters {
    // clang-format off
    enum class Function : int64_t {
        Identity, Add, Subtract, Multiply, Divide, Max, Min, Negate, Magnitude, HighProduct, MultiplyAdd, Sign,
        And, Or, Xor, Not, ShiftLeft, ShiftRight, LogicalAnd, LogicalOr, LogicalXor, LogicalNot,
        Prelu, AbsSub, ExpSub, Clamp, Where, IsInf, IsNan, IsFinite, Rint, Floor, Ceil, Round, Trunc,
        Sin, Cos, Tanh, Atan, Erf, Hypot, Power, Fmod,
    };
    // clang-format on
    /// Where a term comes from: a lane of its source, that source's first element, `numbers`, or the lane's number.
    enum class From : int64_t { Nowhere, Lane, FirstElement, Number, Index };

    Function function;
    From terms[3];
    uint64_t numbers[3];
};

/// Reduces each row, or each column, of a matrix to one element. The pitch counts elements.
struct FoldParameters {
    enum class Fold : int64_t { Sum, Max, Min, Product, Mean };

    Fold fold;
    int64_t rows;
    int64_t columns;
    int64_t pitch;
    YesOrNo of_columns;
};

/// Sorts each row, and keeps its first elements. The second source, if any, holds the elements' indices, and the third
/// receives them. Pitches count elements.
struct StableSortParameters {
    int64_t rows;
    int64_t columns;
    int64_t kept;
    int64_t src_pitch;
    int64_t dst_pitch;
    int64_t src_index_pitch;
    int64_t dst_index_pitch;
    YesOrNo descends;
};

/// Rows of random numbers, four for each value of the counter. A row starts `stride` numbers after the one before.
struct PhiloxParameters {
    uint64_t key;
    uint64_t counter[2];
    int64_t rounds;
    int64_t rows;
    int64_t columns;
    int64_t stride;
};

/// A repeat moves one fractal, or one square of them if it transposes.
struct FractalParameters {
    int64_t repeats;
    /// In units of what a repeat moves. The stride is negative for a walk backwards.
    int64_t first;
    int64_t src_stride;
    /// In fractals: between repeats, and between the fractals of one square.
    int64_t dst_gap;
    int64_t part_gap;
    YesOrNo transposes;
    /// Whether `first` and `src_stride` count fractals, so that those of a square in the source may have a gap too.
    YesOrNo counts_fractals;
    int64_t src_part_gap;
};

/// A rectangle of a matrix that is NZ. All fields count fractals, and a stride leads from one strip to the next.
struct GridParameters {
    int64_t first_row;
    int64_t first_column;
    int64_t rows;
    int64_t columns;
    int64_t src_stride;
    int64_t dst_stride;
    YesOrNo transposes;
};

/// As NdToNzParameters, for a source whose elements may lie apart, and strips that may be narrower than a block.
struct GatherToNzParameters {
    NdToNzParameters shape;
    /// In bytes: an element, the distance to the next of its row in the source, and a row of a strip.
    int64_t element;
    int64_t src_element_pitch;
    int64_t strip_width;
};

/// Bursts into one of the cube's memories, in bytes. The length is that of the destination.
struct LocalBurstParameters {
    int64_t bursts;
    int64_t length;
    int64_t dst_pitch;
    int64_t src_pitch;
};

/// Most are registers of the chip, whose fields are listed from the lowest bits up. The instruction's scalar holds
/// the padding value as often as that fits.
struct Load3dParameters {
    /// Width and height in 16 bits each; then the left, right, top and bottom padding in 8.
    uint64_t feature_map;
    /// In 16 bits each: the columns and rows to take, and the first column and row.
    uint64_t extent;
    /// In 8 bits each, with the width first: strides, sides and dilations. Then a ninth bit for each side.
    uint64_t filter;
    /// The stride in 16 bits, the count in 8, and a bit that is set for repeats along the columns. From bit 32 on,
    /// the fractals from one strip of an NZ result to the next.
    uint64_t repeat;
    /// The address in L1 at which the map wraps around, or zero.
    int64_t boundary;
    int64_t channels;
    YesOrNo transposes;
    /// Operation::prepare takes it from the chip: whether the result is NZ.
    YesOrNo in_nz;
};

/// The third source is the bias. The fourth and fifth are the scales of the two factors, if it has any.
struct MmadParameters {
    /// What the product is added to.
    enum class Start : int64_t { Zero, Accumulate, Bias };

    int64_t m;
    int64_t n;
    int64_t k;
    Start start;
    int64_t unit_flag;
    /// kDirectionAlign: a row of fractals in L0A is a whole number of squares.
    YesOrNo aligns_k;
    YesOrNo sparse;
    YesOrNo scaled;
    /// disableGemv: a left factor of one row lies in fractals like any other.
    YesOrNo no_gemv;
    /// Operation::prepare takes these from the chip.
    YesOrNo left_in_nz;
    int64_t hf32_fraction_bits;
};

/// The instruction's scalar is the scale, or its second source a table of them. Its third is where a second half goes.
struct FixpipeParameters {
    enum class Layout : int64_t { RowMajor, Nz, NzSplit, ColumnMajor };
    /// The values of dualDstCtl.
    enum class Halves : int64_t { None, OfRows, OfColumns };

    int64_t n;
    int64_t m;
    /// Rows of L0C from one strip of 16 columns to the next.
    int64_t src_stride;
    /// Elements from row to row, or for NZ blocks from strip to strip.
    int64_t dst_stride;
    Layout layout;
    /// A value of QuantMode_t.
    int64_t quant_mode;
    YesOrNo relu;
    int64_t unit_flag;
    /// For a row-major destination. The source's stride counts fractals, and the destination's elements.
    int64_t matrices;
    int64_t src_matrix_stride;
    int64_t dst_matrix_stride;
    /// Whether an NZ destination's stride counts elements instead, and `src_matrix_stride` rows.
    YesOrNo fine_strides;
    /// For a column-major destination: the rows of L0C from one that is taken to the next.
    int64_t src_row_stride;
    Halves halves;
    /// Operation::prepare takes it from the chip: whether a scale's word can ask for a shift.
    YesOrNo shifts;
};

/// Between L0C and UB. A burst is `pieces` whole fractals, or the first rows of so many; in UB they are packed.
struct ResultCopyParameters {
    int64_t bursts;
    int64_t pieces;
    int64_t piece_elements;
    /// A gap counts fractals in L0C and blocks in UB.
    int64_t src_gap;
    int64_t dst_gap;
    YesOrNo relu;
    /// By the instruction's scalar.
    YesOrNo scaled;
};

}  // namespace ascsim
