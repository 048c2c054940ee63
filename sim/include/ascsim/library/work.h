// What every library call is made of: views of matrices in UB, and ordered vector instructions on them.
#pragma once

#include "ascsim/rules/library_memory_rules.h"
#include "ascsim/rules/library_rules.h"
#include "ascsim/vector.h"
#include "ascsim/vector/lanewise.h"

namespace ascsim_api::library {

using AscendC::RoundMode;
using ascsim::CallRule;
namespace rules = ascsim::rules;

constexpr int64_t divide_up(int64_t value, int64_t unit) { return (value + unit - 1) / unit; }
constexpr int64_t round_up(int64_t value, int64_t unit) { return divide_up(value, unit) * unit; }
constexpr int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

ASCSIM_FN int64_t width_of(DType type) { return ascsim::kDTypeRows[static_cast<int>(type)].bits; }
ASCSIM_FN int64_t per_block(DType type) { return 256 / width_of(type); }

/// A set of element types.
template <typename... Types>
constexpr uint32_t kTypes = (0U | ... | (1U << static_cast<int>(kDType<Types>)));
constexpr uint32_t kReals = kTypes<half, float>;
constexpr uint32_t kMovable = kReals | kTypes<bfloat16_t, int16_t, uint16_t, int32_t, uint32_t>;
constexpr uint32_t kBytes = kTypes<int8_t, uint8_t, bool>;
constexpr uint32_t kIntegers = kTypes<int8_t, uint8_t, int16_t, uint16_t, int32_t, uint32_t, int64_t, uint64_t>;
constexpr uint32_t kNumbers = kIntegers | kReals | kTypes<bfloat16_t>;

/// What UB holds until it is written.
constexpr uint32_t kUnwritten = 0xCDCDCDCD;

/// A number's bits as an element of a type that has arithmetic.
ASCSIM_FN uint64_t scalar_of(DType type, double value) {
    if (type == DType::Float) return bits_of(static_cast<float>(value));
    return type == DType::Half ? bits_of(static_cast<half>(value)) : static_cast<uint32_t>(static_cast<int64_t>(value));
}

/// A matrix in UB.
struct View {
    /// Where a row's elements lie: one after another, all in one block, or all in one repeat.
    enum Along : uint8_t { Steps, Block, Repeat };
    /// The columns of one panel of the NZ format.
    static constexpr int64_t kPanel = 16;

    View() = default;
    template <typename T>
    ASCSIM_FN View(const AscendC::LocalTensor<T>& tensor, int64_t row_pitch = 0)
        : raw(tensor.raw), type(kDType<T>), pitch(row_pitch) {}

    ASCSIM_FN bool absent() const { return type == DType::None; }
    ASCSIM_FN int64_t size() const { return raw.size * 8 / width_of(type); }
    ASCSIM_FN bool starts_with(const View& other) const { return !other.absent() && raw.address == other.raw.address; }
    ASCSIM_FN View at(int64_t row, int64_t column) const {
        if (along != Steps) column = 0;
        if (panel_pitch != 0) column = column / kPanel * panel_pitch + column % kPanel;
        View part = *this;
        part.raw.address += (row * pitch + column) * width_of(type) / 8;
        return part;
    }
    ASCSIM_FN View as(DType other) const {
        View same = *this;
        same.type = other;
        return same;
    }
    /// As unsigned integers, which every instruction that only moves data takes.
    ASCSIM_FN View as_bits() const {
        return as(width_of(type) == 32 ? DType::Uint32 : width_of(type) == 16 ? DType::Uint16 : DType::Uint8);
    }
    ASCSIM_FN View pitched(int64_t row_pitch, Along how = Steps) const {
        View same = *this;
        same.pitch = row_pitch;
        same.along = how;
        return same;
    }
    /// A matrix whose rows each have one value, which fills a block.
    ASCSIM_FN View as_blocks() const { return pitched(per_block(type), Block); }
    ASCSIM_FN Operand operand(int64_t block_stride = 1, int64_t repeat_stride = 8) const {
        return {absent() ? nullptr : &raw, type, static_cast<int32_t>(block_stride),
                static_cast<int32_t>(repeat_stride)};
    }

    Tensor raw = {};
    DType type = DType::None;
    /// Elements from one row to the next. With zero, all rows are the same one.
    int64_t pitch = 0;
    Along along = Steps;
    /// Elements from one NZ panel to the next, or zero for ND.
    int64_t panel_pitch = 0;
};

struct Extent {
    int64_t rows;
    int64_t columns;
};

/// One operation on whole matrices: the destination, two sources, and Select's bits.
struct Step {
    Opcode opcode = {};
    Extent extent = {};
    View operands[4] = {};
    uint64_t scalar = 0;
    /// For Cast, and for Select.
    RoundMode rounding = RoundMode::CAST_NONE;
    AscendC::SELMODE selection = {};
};

/// The UB that InitBuffer has not given out, for a call that is given no scratch space.
ASCSIM_FN AscendC::LocalTensor<uint8_t> stack_buffer() {
    AscendC::LocalTensor<uint8_t> stack;
    ascsim_spare_buffer(Space::Ub, &stack.raw);
    return stack;
}

/// One library call. Its instructions carry its name and are ordered by barriers, so it needs no auto-sync.
class Work {
public:
    ASCSIM_FN explicit Work(const char* name, const View& scratch = {}) : api(name) {
        ascsim_library_call(name);
        if (!scratch.absent() && !scratch.starts_with(stack_buffer())) given_scratch = scratch;
        break_if_named(rules::kLibraryCallOn310P);
        break_if_named(rules::kLibraryCallOn310B);
        break_if_named(rules::kLibraryCallOn910A);
        if (ascsim_get_register(Register::MaskIsCounter) != 0) set_mask_norm();
        if (!kInRegisters) ascsim_order(Pipe::Vector, Pipe::Vector);
    }
    Work(const Work&) = delete;
    ASCSIM_FN ~Work() {
        if (!used_up_.absent()) taint(used_up_);
        if (masked_ || left_high_ != AscendC::FULL_MASK) set_vector_mask(left_high_, left_low_);
    }

    /// The chip works in the first `count` elements of this source, so they lose their values. The call leaves the
    /// first block of them uninitialised, which costs almost no time.
    ASCSIM_FN void use_up(const View& src, const View& dst, int64_t count) {
        if (count == 0 || src.starts_with(dst) || kInRegisters) return;
        used_up_ = src.as(DType::Uint16).pitched(0);
        used_up_.raw.size = least(count * width_of(src.type) / 8, AscendC::ONE_BLK_SIZE);
    }
    /// For the few calls that do not end with a full mask on the chip.
    ASCSIM_FN void leave_mask(uint64_t high, uint64_t low) {
        if (!kInRegisters) left_high_ = high, left_low_ = low;
    }

    ASCSIM_FN void require(DType type, uint32_t accepted) const {
        if ((accepted >> static_cast<int>(type) & 1) != 0) return;
        ascsim_complain(Complaint::BadParameter, "Cast the data first", "this chip does not support %s for %s", api,
                        ascsim::kDTypeRows[static_cast<int>(type)].name);
    }

    /// Whether the call is among the names, which have spaces between them.
    ASCSIM_FN bool is_one_of(const char* names) const {
        for (const char* word = names; *word != 0; ++word) {
            if (word != names && word[-1] != ' ') continue;
            int same = 0;
            while (api[same] != 0 && api[same] == word[same]) ++same;
            if (api[same] == 0 && (word[same] == ' ' || word[same] == 0)) return true;
        }
        return false;
    }
    ASCSIM_FN bool is_named_in(const CallRule& rule) const { return is_one_of(rule.calls); }

    // The device checks no rule. A broken one is only a warning unless it `matters` to this call. These give whether
    // the rule holds, so that the caller can leave out what it cannot compute. A cube core leaves every call out.
    template <typename... Arguments>
    ASCSIM_FN bool expect(const CallRule& rule, bool holds, bool matters = true, const char* found = "",
                          Arguments... arguments) const {
        if (holds || g_coreType == AscendC::AIC) return holds;
        CallRule judged = rule;
        if (!matters) judged.effect = ascsim::Effect::Harmless;
        return hold(judged, api, false, found, arguments...);
    }
    ASCSIM_FN bool expect_value(const CallRule& rule, int64_t value, bool matters = true) const {
        return expect(rule, rule.allowed.contains(value), matters, "it is %ld", value);
    }
    ASCSIM_FN void break_if_named(const CallRule& rule) const {
        if (applies(rule) && is_named_in(rule)) expect(rule, false);
    }
    /// Rows that start on blocks, and have at least `used.columns` elements.
    ASCSIM_FN bool expect_rows(const View& matrix, Extent used) const {
        return expect(rules::kLibraryRowBytes, matrix.pitch % per_block(matrix.type) == 0, used.rows != 0,
                      "it takes %ld", matrix.pitch * width_of(matrix.type) / 8) &&
               expect(rules::kLibraryRowLength, used.columns >= 1 && used.columns <= matrix.pitch, used.rows != 0,
                      "it is %ld of %ld", used.columns, matrix.pitch);
    }

    ASCSIM_FN void issue(const Operation& operation, const LaneSpan& span, const VectorOperands& operands,
                         uint64_t scalar = 0) {
        if (silent) return;
        issue_vector(api, {operation.opcode, operation.words, operation.parameters, true}, span, operands, scalar);
        if (!kInRegisters) ascsim_order(Pipe::Vector, Pipe::Vector);
        if (span.form != MaskForm::None) masked_ = span.form != MaskForm::Count;
    }

    /// Goes through the matrices by rows or by strips one repeat wide, whichever takes fewer instructions.
    ASCSIM_FN void apply(Step step) {
        if (silent) return;
        int64_t widest = 16;
        bool dense = true;
        bool reachable = true;
        for (const View& each : step.operands) {
            if (each.absent()) continue;
            if (width_of(each.type) > widest) widest = width_of(each.type);
            dense = dense && each.along == View::Steps && each.pitch == step.extent.columns;
            reachable = reachable && each.pitch <= AscendC::MAX_REPEAT_TIMES * per_block(each.type);
        }
        if (dense) step.extent = {1, step.extent.rows * step.extent.columns};
        const auto [rows, columns] = step.extent;
        const int64_t lanes = 8 * AscendC::ONE_REPEAT_BYTE_SIZE / widest;
        if (!reachable || rows <= divide_up(columns, lanes)) {
            for (int64_t row = 0; row < rows; ++row) issue_part(step, row, 0, by_count(columns), lanes);
            return;
        }
        for (int64_t row = 0; row < rows; row += AscendC::MAX_REPEAT_TIMES) {
            const int64_t repeats = least(rows - row, AscendC::MAX_REPEAT_TIMES);
            for (int64_t column = 0; column < columns; column += lanes)
                issue_part(step, row, column, by_mask(least(columns - column, lanes), repeats), lanes);
        }
    }

    ASCSIM_FN void apply(Opcode opcode, int64_t count, const View& dst, const View& a, const View& b = {}) {
        apply({opcode, {1, count}, {dst, a, b}});
    }
    ASCSIM_FN void apply(Opcode opcode, int64_t count, const View& dst, const View& a, double scalar) {
        apply({opcode, {1, count}, {dst, a}, scalar_of(dst.type, scalar)});
    }

    /// A function of each element as one instruction, which only a vector unit with registers has.
    ASCSIM_FN void evaluate(LaneFunction function, uint32_t types, int64_t count, const View& dst, const LaneTerm& a,
                            const LaneTerm& b = {}, const LaneTerm& c = {}) const {
        require(a.operand.dtype, types);
        issue_lanewise(api, function, by_count(count), dst.operand(), a, b, c);
    }

    /// Reduces the first `columns` elements of each row, at most a repeat, to adjacent elements of `dst`.
    ASCSIM_FN void reduce_rows(ReduceType how, const View& dst, const View& src, int64_t rows, LaneMask columns) {
        for (int64_t row = 0; row < rows; row += AscendC::MAX_REPEAT_TIMES) {
            issue(with<Opcode::ReduceRepeat>(reducing(how, 1, ReduceOrder::ORDER_ONLY_VALUE)),
                  by_mask(columns, least(rows - row, AscendC::MAX_REPEAT_TIMES)),
                  {dst.at(0, row).operand(), src.at(row, 0).operand(1, src.pitch / per_block(src.type))});
        }
    }

    /// Copies rows of 16-bit or 32-bit elements so that nothing lies between them, or only those that one of
    /// GatherMask's patterns picks.
    ASCSIM_FN void compact(const View& dst, const View& src, Extent extent, int64_t pattern = 7) {
        issue(with<Opcode::GatherMask>({pattern}),
              {MaskForm::Count, static_cast<uint64_t>(extent.columns), 0, extent.rows},
              {dst.as_bits().operand(),
               src.as_bits().operand(src.along == View::Block ? 0 : 1, src.pitch / per_block(src.type))});
    }

    const char* api;
    /// The sharedTmpBuffer. Absent if the call takes the UB that is left.
    View given_scratch;
    /// Whether it starts inside an operand, so that our steps must keep out of it.
    bool scratch_is_taken = false;

protected:
    /// While it is set, nothing is issued.
    bool silent = false;

private:
    ASCSIM_FN void issue_part(const Step& step, int64_t row, int64_t column, const LaneSpan& span, int64_t lanes) {
        View parts[4];
        VectorOperands operands = {};
        for (int i = 0; i < 4; ++i) {
            if (step.operands[i].absent()) continue;
            const View& part = parts[i] = step.operands[i].at(row, column);
            const int64_t advance = span.form != MaskForm::Count ? part.pitch : part.along == View::Steps ? lanes : 0;
            operands.all[i] = part.operand(part.along == View::Block ? 0 : 1, advance / per_block(part.type));
        }
        const ascsim::CastParameters cast{static_cast<ascsim::CastParameters::Mode>(step.rounding)};
        if (step.opcode == Opcode::Cast) return issue(with<Opcode::Cast>(cast), span, operands, step.scalar);
        if (step.opcode == Opcode::Select)
            return issue(with<Opcode::Select>(selecting(step.selection)), span, operands, step.scalar);
        issue({step.opcode}, span, operands, step.scalar);
    }

    /// Copies the last block of UB, which no call writes. A kernel that owns that block gets the same bits without a
    /// mark.
    ASCSIM_FN void taint(const View& part) {
        if (!kChipHas<Opcode::Copy> || g_coreType == AscendC::AIC) return;
        View unwritten = part;
        unwritten.raw = ub_from(ascsim_get_register(Register::UbCapacity) - AscendC::ONE_BLK_SIZE);
        api = "a library call that reuses its source";
        if (stack_buffer().raw.address <= unwritten.raw.address)
            return apply(Opcode::Copy, part.size(), part, unwritten);
        apply({Opcode::Duplicate, {1, part.size()}, {part}, kUnwritten});
    }

    bool masked_ = false;
    uint64_t left_high_ = AscendC::FULL_MASK;
    uint64_t left_low_ = AscendC::FULL_MASK;
    View used_up_;
};

/// The default of a count, which stands for all of the source.
constexpr uint32_t kWhole = ~0U;
ASCSIM_FN int64_t count_of(uint32_t count, const View& src) { return count == kWhole ? src.size() : count; }

}  // namespace ascsim_api::library

/// The body has the call's Tiles, on `scratch`, as `tiles`.
#define ASCSIM_LIBRARY_FORM(Name, heading, parameters, scratch, ...)                                         \
    ASCSIM_FORM(Name, heading, parameters, using namespace ascsim_api::library; Tiles tiles(#Name, scratch); \
                __VA_ARGS__)

/// Defines both forms of a call: with sharedTmpBuffer between the parameters `before` and `after`, and without it.
#define ASCSIM_LIBRARY_CALL_WITH(Scratch, Name, heading, before, after, ...)                                   \
    ASCSIM_LIBRARY_FORM(Name, heading, (ASCSIM_UNPACK before, Scratch & sharedTmpBuffer, ASCSIM_UNPACK after), \
                        sharedTmpBuffer, __VA_ARGS__)                                                          \
    ASCSIM_LIBRARY_FORM(Name, heading, (ASCSIM_UNPACK before, ASCSIM_UNPACK after), stack_buffer(), __VA_ARGS__)
#define ASCSIM_LIBRARY_CALL(...) ASCSIM_LIBRARY_CALL_WITH(const LocalTensor<uint8_t>, __VA_ARGS__)

/// The same with calCount as the last parameter, and two more forms without it, which take the whole tensor.
#define ASCSIM_LIBRARY_CALL_ON_ALL(Name, heading, before, ...)                                              \
    ASCSIM_LIBRARY_CALL(Name, heading, before, (uint32_t calCount), __VA_ARGS__)                            \
    ASCSIM_LIBRARY_FORM(Name, heading, (ASCSIM_UNPACK before, const LocalTensor<uint8_t>& sharedTmpBuffer), \
                        sharedTmpBuffer, constexpr uint32_t calCount = kWhole;                              \
                        __VA_ARGS__)                                                                        \
    ASCSIM_LIBRARY_FORM(Name, heading, before, stack_buffer(), constexpr uint32_t calCount = kWhole; __VA_ARGS__)

/// For a template parameter that the manual lists, but that only the headers of later chips have.
/// The conditions are apart because Clang may leave the second open, for a static member of a class template.
#define ASCSIM_REFUSE_CONFIG(standard)                                                                        \
    if constexpr (!ascsim_api::kInRegisters)                                                                  \
    ASCSIM_REFUSE_IF("{api} does not accept a configuration on this chip", "omit the last template argument", \
                     &config != &standard)
