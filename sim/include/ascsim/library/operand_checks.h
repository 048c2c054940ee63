// Holds the operands and the scratch space of a call to the rows of rules/library_memory_rules.h that name it.
#pragma once

#include "ascsim/library/chip_scratch.h"
#include "ascsim/library/work.h"

namespace ascsim_api::library {

/// The operands of a function of each element. A source that is a scalar is absent.
struct Elements {
    ASCSIM_FN bool holds(const View& operand, int64_t address) const {
        return !operand.absent() && address >= operand.raw.address && address < operand.at(0, count).raw.address;
    }
    ASCSIM_FN bool is_shifted(const View& src) const {
        return !src.absent() && !dst.starts_with(src) && (holds(src, dst.raw.address) || holds(dst, src.raw.address));
    }

    View dst;
    View first;
    View second;
    int64_t count;
    bool reuses;
};

ASCSIM_FN void check_sources(const Work& work, const Elements& all) {
    if (all.is_shifted(all.first) || all.is_shifted(all.second)) work.break_if_named(rules::kShiftedSource);
    if (!all.dst.starts_with(all.first) && !all.dst.starts_with(all.second)) return;
    work.break_if_named(rules::kSwishInPlace);
    work.break_if_named(rules::kAnyTypeInPlace);
    work.break_if_named(rules::kSignInPlace);
    if (all.dst.type != DType::Float) return;
    work.break_if_named(rules::kFloatInPlace);
    if (all.dst.starts_with(all.first)) work.break_if_named(rules::kFloatOnFirstSource);
    if (all.reuses) work.break_if_named(rules::kReusedInPlace);
}

/// The row with the least scratch space of this call. Null if the chip uses none.
ASCSIM_FN const CallRule* scratch_rule_of(const Work& work, const Elements& all) {
    using namespace rules;
    for (const CallRule* row : {&kScratchOf32, &kScratchOf64, &kScratchOf128, &kScratchOf192, &kScratchOf256,
                                &kScratchOf384, &kScratchOf512, &kScratchOf640, &kScratchOf768, &kScratchOf896}) {
        if (work.is_named_in(*row)) return row;
    }
    const bool widens = !all.first.absent() && width_of(all.first.type) == 16;
    return widens && work.is_named_in(kScratchForHalves) ? &kScratchForHalves : nullptr;
}

ASCSIM_FN void check_scratch(Work& work, const Elements& all) {
    const View& scratch = work.given_scratch;
    if (scratch.absent()) return;
    const int64_t start = scratch.raw.address;
    const bool inside = all.holds(all.dst, start) || all.holds(all.first, start) || all.holds(all.second, start);
    work.scratch_is_taken = inside;
    // Most calls end here, and need not look for their row.
    if (!inside && rules::kScratchOf896.allowed.contains(scratch.raw.size)) return;
    const CallRule* const size = scratch_rule_of(work, all);
    if (size == nullptr || !work.expect_value(*size, scratch.raw.size) || !inside) return;
    const bool fatal =
        scratch.starts_with(all.dst) && width_of(all.dst.type) == 32 && work.is_named_in(rules::kScratchIsDestination);
    work.break_if_named(fatal ? rules::kScratchIsDestination : rules::kScratchInOperand);
}

ASCSIM_FN void check_range(const Work& work, const View& src, int64_t count) {
    using namespace rules;
    if (src.type != DType::Float && src.type != DType::Half) return;
    for (const CallRule* row : {&kAngleRange, &kUnitRange, &kAcoshRange, &kRoundingRange}) {
        const Operand source = src.operand();
        if (applies(*row) && work.is_named_in(*row)) ascsim_hold_elements(row, work.api, &source, count);
    }
}

/// For a function of each element. `reuses` is isReuseSource.
ASCSIM_FN void check_elements(Work& work, const View& dst, const View& first, const View& second, uint32_t count,
                              bool reuses = false) {
    const Elements all{dst, first, second, count_of(count, first.absent() ? second : first), reuses};
    if (all.count == 0 || kInRegisters) return;
    check_sources(work, all);
    check_scratch(work, all);
    check_range(work, first, all.count);
    const bool can_reuse = reuses && (work.is_named_in(rules::kReusedInPlace) || work.is_one_of("Digamma"));
    if (can_reuse && dst.type == DType::Float) work.use_up(first, dst, all.count);
}

/// For a call that divides its work by the size of its scratch space.
ASCSIM_FN void check_room_for_band(const Work& work, int64_t needed) {
    const View& scratch = work.given_scratch;
    work.expect(rules::kScratchForOnePiece, kInRegisters || scratch.absent() || scratch.raw.size >= needed, true,
                "it has %ld of the %ld bytes", scratch.raw.size, needed);
}

/// For a call that ignores that size, and so writes past the end. That matters if another buffer lies there.
ASCSIM_FN void check_room_for_results(const Work& work, int64_t needed,
                                      const CallRule& rule = rules::kScratchForPartialResults) {
    const Tensor& scratch = work.given_scratch.raw;
    const int64_t end = scratch.origin + scratch.capacity;
    if (kInRegisters || work.given_scratch.absent() || scratch.address + needed <= end) return;
    work.expect(rule, false, scratch.buffer != 0 && end < stack_buffer().raw.address, "it has %ld of the %ld bytes",
                end - scratch.address, needed);
}

/// For a call that takes at least one row at a time, whatever that size is.
ASCSIM_FN void check_room_for_row(const Work& work, int64_t rows, int64_t needed) {
    if (rows != 0) check_room_for_results(work, needed, rules::kScratchForRow);
}

/// For a call with isBasicBlock.
ASCSIM_FN void check_basic_block(const Work& work, Extent shape) {
    if (shape.rows == 0) return;
    if (work.is_named_in(rules::kBasicBlockColumns) && !work.expect_value(rules::kBasicBlockColumns, shape.columns))
        return;
    work.expect(rules::kBasicBlockShape, shape.rows % 8 == 0 && shape.columns % 64 == 0 && shape.columns < 2048, true,
                "the shape is %ld by %ld", shape.rows, shape.columns);
}

}  // namespace ascsim_api::library
