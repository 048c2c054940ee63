#include "models/ops/register/lane_flow.h"

#include <algorithm>

#include "models/ops/register/patterns.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

ByteSet bits_of_literal(RegisterValue value) {
    const auto width = static_cast<int>(value >> 16 & 0xff);
    const auto period = static_cast<int>(value >> 12 & 0xf);
    const int end = std::min(static_cast<int>(value & 0xfff) * width, kRegisterBytes);
    ByteSet bits;
    for (int bit = 0; bit < end; bit += width * period) bits.add(bit);
    return bits;
}

/// The sources of the results that are needed, if each group of lanes gives one.
ByteSet groups_of(const RegisterCall& call, const ByteSet& needed) {
    const int bytes = call.length * width_of(call.lane);
    const int result = width_of(call.type);
    if (bytes == kRegisterBytes) return needed.has_any(0, 2 * result) ? ByteSet::all() : ByteSet{};
    ByteSet sources;
    for (int group = 0; group * bytes < kRegisterBytes; ++group) {
        if (needed.has_any(group * result, result)) sources.add(group * bytes, bytes);
    }
    return sources;
}

}  // namespace

LaneFlow::LaneFlow(Program& program) : program_(program), results_(2 * program.steps.size()) {
    Register unwritten{.uninit = ByteSet::all()};
    unwritten.bytes.fill(std::byte{0xCD});
    literals_[kUnwritten].constant = add_constant(unwritten);
    for (std::size_t index = 0; index < program.steps.size(); ++index) bound_result(index);
    for (std::size_t index = program.steps.size(); index-- > program.first;) pull(index);
}

LaneFlow::Value& LaneFlow::at(RegisterValue value) {
    if (is_result(value)) return results_[value - result_of(0)];
    const auto [entry, is_new] = literals_.try_emplace(value);
    if (is_new) {
        entry->second.may = bits_of_literal(value);
        entry->second.constant = add_constant(mask_of_bits(entry->second.may));
    }
    return entry->second;
}

std::uint32_t LaneFlow::add_constant(const Register& constant) {
    // A loop makes the same few again and again.
    constexpr std::size_t kSearched = 16;
    std::vector<Register>& known = program_.constants;
    for (std::size_t each = known.size() - std::min(known.size(), kSearched); each < known.size(); ++each) {
        if (known[each].bytes == constant.bytes && known[each].uninit == constant.uninit)
            return static_cast<std::uint32_t>(each);
    }
    known.push_back(constant);
    return static_cast<std::uint32_t>(known.size() - 1);
}

bool LaneFlow::fold(std::size_t index) {
    const Step& step = program_.steps[index];
    const RegisterCall& call = step.call;
    if (!is_known(call.a) || !is_known(call.b) || !is_known(call.c) || !is_known(call.mask)) return false;
    const auto source = [&](RegisterValue value) -> const Register& { return program_.constants[*at(value).constant]; };
    std::array<Register, 2> results;
    compute({step, source(call.a), source(call.b), source(call.c), source(call.mask), results[0], results[1], {}});
    for (RegisterValue which = 0; which < 2; ++which) {
        Value& result = at(result_of(index) + which);
        result.may = bits_of_mask(results[which]);
        result.constant = add_constant(results[which]);
    }
    return true;
}

void LaneFlow::bound_result(std::size_t index) {
    Step& step = program_.steps[index];
    const RegisterCall& call = step.call;
    const int width = width_of(call.lane);
    const int offset = call.op == RegisterOp::Cast ? layout_of_cast(call).from : 0;
    const int lane = call.op == RegisterOp::Cast ? layout_of_cast(call).wide : width;
    step.all_lanes = is_known(call.mask) && at(call.mask).may.lanes_on(lane, offset) == ByteSet::all();
    for (const RegisterValue source : {call.a, call.b, call.c, call.mask}) {
        if (!is_result(source)) continue;
        const std::size_t producer = producer_of(source);
        const bool is_load = row_of(program_.steps[producer].call.op).flow == Flow::Load;
        step.after_load = std::max(
            step.after_load, is_load ? static_cast<std::uint32_t>(producer + 1) : program_.steps[producer].after_load);
    }
    if (call.op != RegisterOp::Compare && (!has(call, kOnMasks) || fold(index))) return;
    const ByteSet a = at(call.a).may;
    const ByteSet b = at(call.b).may;
    const ByteSet enabled = at(call.mask).may;
    ByteSet& may = at(result_of(index)).may;
    if (call.op == RegisterOp::Shuffle) {
        const BytePair both = shuffle_of(call).forward({a, b});
        may = both[0];
        at(result_of(index) + 1).may = both[1];
    } else if (call.op == RegisterOp::Select) {
        may = (a & enabled) | b;
    } else if (call.op == RegisterOp::And) {
        may = a & b & enabled;
    } else {
        may = call.op == RegisterOp::Or || call.op == RegisterOp::Xor ? (a | b) & enabled : enabled;
    }
}

void LaneFlow::need(const Step& step, RegisterValue value, const ByteSet& bytes) {
    if (is_result(value)) {
        at(value).needed |= bytes;
    } else if (value == kUnwritten && bytes.any()) {
        program_.undefined = {
            Flaw::Kind::Uninitialised, true, step.site, "reads a register that this vector function has not written",
            "a register does not keep its value between vector functions: load it, or fill it with Duplicate"};
    }
}

void LaneFlow::pull_load(const Step& step, const ByteSet& needed) {
    const RegisterCall& call = step.call;
    const int width = width_of(call.lane);
    if (call.op == RegisterOp::Gather) {
        need(step, call.b, needed.lanes_touched(width) & at(call.mask).may.lanes_on(width));
    } else if (call.op == RegisterOp::GatherBlocks && needed.any()) {
        need(step, call.b, ByteSet::between(0, 4 * kBlocksPerRepeat) & at(call.mask).may.lanes_on(4));
    }
    need(step, call.mask, needed.lanes_touched(width));
}

void LaneFlow::pull_store(const Step& step) {
    const RegisterCall& call = step.call;
    const ByteSet enabled = at(call.mask).may.lanes_on(width_of(call.lane));
    BytePair sources{enabled, enabled};
    if (call.op == RegisterOp::Store) sources = shuffle_of(call).backward(stored_bytes(call, enabled));
    if (call.op == RegisterOp::StoreMask)
        sources = shuffle_of(call).backward({ByteSet::between(0, 8 * call.length), {}});
    need(step, call.a, sources[0]);
    need(step, call.b, sources[1]);
    need(step, call.mask, enabled);
}

void LaneFlow::pull(std::size_t index) {
    Step& step = program_.steps[index];
    const RegisterCall& call = step.call;
    const Flow flow = row_of(call.op).flow;
    const Value& first = at(result_of(index));
    const Value& second = at(result_of(index) + 1);
    const bool counts = call.op == RegisterOp::Squeeze && call.mode != 0;
    step.runs =
        !first.constant && (first.is_read || second.is_read || flow >= Flow::Store || counts || !program_.is_last_part);
    if (!step.runs) return;
    for (const RegisterValue source : {call.a, call.b, call.c, call.mask}) at(source).is_read = true;

    const int width = width_of(call.lane);
    const ByteSet may = at(call.mask).may;
    ByteSet needed = first.needed | second.needed;
    switch (flow) {
        case Flow::Lanes: needed = needed.lanes_touched(width); [[fallthrough]];
        case Flow::Bytes: {
            need(step, call.mask, needed.lanes_touched(width) & may);
            needed = needed & may.lanes_on(width);
            const bool clears = call.a == call.b && (call.op == RegisterOp::Xor || call.op == RegisterOp::Sub);
            if (clears && call.a == kUnwritten) return;
            const bool cuts = call.op == RegisterOp::And && has(call, kOnMasks);
            need(step, call.a, cuts ? needed & at(call.b).may : needed);
            need(step, call.b, cuts ? needed & at(call.a).may : needed);
            return need(step, call.c, needed);
        }
        case Flow::Select:
            need(step, call.mask, needed.lanes_touched(width) & may);
            need(step, call.a, needed & may.lanes_on(width));
            return need(step, call.b, is_known(call.mask) ? needed & ~may.lanes_on(width) : needed);
        case Flow::Cast: {
            const CastLayout layout = layout_of_cast(call);
            needed = needed.lanes_touched(layout.wide) & may.lanes_on(layout.wide, layout.from);
            need(step, call.mask, needed);
            return need(step, call.a, needed);
        }
        case Flow::Shuffle: {
            const BytePair sources = shuffle_of(call).backward({first.needed, second.needed});
            need(step, call.a, sources[0]);
            return need(step, call.b, sources[1]);
        }
        case Flow::Groups:
            needed = groups_of(call, needed) & may.lanes_on(width);
            need(step, call.mask, needed);
            return need(step, call.a, needed);
        case Flow::Across:
            if (!needed.any() && !counts) return;
            need(step, call.mask, may);
            if (call.op == RegisterOp::MaskFromBits) {
                const auto from = static_cast<int>(call.scalar);
                return need(step, call.a,
                            ByteSet::between(from, from + (shuffle_of(call).backward({needed, {}})[0].end() + 7) / 8));
            }
            need(step, call.a, needed.any() ? may.lanes_on(width) : ByteSet{});
            need(step, call.b, needed.lanes_touched(width));
            return need(step, call.c, needed);
        case Flow::Load: return pull_load(step, needed);
        case Flow::Store: return pull_store(step);
        case Flow::Effect: break;
    }
}

}  // namespace ascsim::reg
