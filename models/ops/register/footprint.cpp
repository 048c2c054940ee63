#include "models/ops/register/footprint.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "models/ops/register/patterns.h"
#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

/// Makes one access of each series of equal ones at equal distances, in the given dimension.
void fold_accesses(std::vector<Access>& accesses, Repetition Access::*dimension) {
    std::vector<Access> folded;
    for (const Access& next : accesses) {
        Access* last = folded.empty() ? nullptr : &folded.back();
        const bool alike = last != nullptr && last->length == next.length &&
                           (dimension == &Access::inner ||
                            (last->inner.count == next.inner.count && last->inner.stride == next.inner.stride));
        if (alike && (last->*dimension).count == 1) (last->*dimension).stride = next.address - last->address;
        if (alike && last->address + (last->*dimension).stride * (last->*dimension).count == next.address) {
            ++(last->*dimension).count;
        } else {
            folded.push_back(next);
        }
    }
    accesses = std::move(folded);
}

class FootprintFinder {
public:
    FootprintFinder(Program& program, LaneFlow& flow, Instruction& instruction, Range ub, const BufferFinder& finder)
        : program_(program), flow_(flow), instruction_(instruction), ub_(ub), find_buffer_(finder) {}

    void run() {
        for (index_ = program_.first; index_ < program_.steps.size(); ++index_) {
            Step& step = program_.steps[index_];
            if (step.runs && access_kind(step.call.op) != 0) add(step);
        }
        for (std::size_t each = 0; each < operands_.size(); ++each) list_accesses(each);
        const std::vector<Access>& footprint = instruction_.footprint;
        for (const Access& chosen : footprint) {
            const auto meets = [&](const Access& other) {
                return &other != &chosen && (other.writes() || chosen.writes()) && other.hull().overlaps(chosen.hull());
            };
            if (chosen.approximate && std::ranges::any_of(footprint, meets)) program_.checks_chosen_order = true;
        }
    }

private:
    struct Gathered {
        AccessMode mode = AccessMode::Read;
        std::vector<Range> exact;
        std::optional<Range> chosen;
    };
    struct Latest {
        std::size_t operand = 0;
        Range range;
        /// How far the call last moved on, and how many times in a row it has moved that far.
        Bytes stride;
        int strides = 0;
    };

    [[noreturn]] static void fail(const Step& step, FaultKind kind, const std::string& what, const char* hint) {
        Fault fault(kind, fmt::format("{} {}", step.name, what), hint);
        fault.site = step.site;
        throw Fault(fault);
    }

    static AccessMode mode_of(const Step& step) {
        return (access_kind(step.call.op) & (kVectorStore | kScalarStore)) != 0 ? AccessMode::Write : AccessMode::Read;
    }

    static void require_aligned(const Step& step) {
        const RegisterCall& call = step.call;
        const bool in_blocks = call.op == RegisterOp::LoadBlocks || call.op == RegisterOp::StoreBlocks ||
                               call.op == RegisterOp::GatherBlocks;
        const bool by_element = has(call, kInStream) || call.op == RegisterOp::Gather || call.op == RegisterOp::Scatter;
        const std::int64_t multiple = in_blocks    ? kBlockBytes
                                      : by_element ? std::min(width_of(call.type), 4)
                                                   : std::min<std::int64_t>(call.length, kBlockBytes);
        if (step.address % multiple == 0) return;
        fail(step, FaultKind::Misaligned,
             fmt::format("is given UB address {}, which is not a multiple of {}", step.address, multiple),
             by_element ? "the address of an element must be a multiple of its size"
                        : "pad each row to 32 bytes, or use LoadUnAlign and StoreUnAlign");
    }

    /// A call stays with its buffer while it moves on without a gap or by its usual stride, which is how it runs over
    /// the end.
    std::size_t operand_for(const Step& step, Range range) {
        const auto [latest, is_new] = latest_.try_emplace(step.site);
        if (!is_new) {
            const Range own = instruction_.listed[latest->second.operand].bounds;
            const Range before = std::exchange(latest->second.range, range);
            const Bytes stride = range.begin - before.begin;
            int& strides = latest->second.strides;
            strides = std::exchange(latest->second.stride, stride) == stride ? strides + 1 : 0;
            const bool follows = stride >= Bytes(0) && (range.begin <= before.end || strides > 0) && !step.chosen;
            if (follows || own.contains({range.begin, range.begin + Bytes(1)})) return latest->second.operand;
        }
        Operand buffer = find_buffer_(range.begin);
        // An operand's number has 8 bits, so in the end calls share one.
        constexpr std::size_t kOwnOperands = 160;
        constexpr std::size_t kBoundedOperands = 240;
        if (operands_.size() >= kBoundedOperands) buffer = {.space = Space::Ub};
        std::size_t each = 0;
        for (; each < operands_.size(); ++each) {
            const bool same_call = program_.accessors[each].site == step.site || operands_.size() >= kOwnOperands;
            if (same_call && operands_[each].mode == mode_of(step) && instruction_.listed[each].bounds == buffer.bounds)
                break;
        }
        if (each == operands_.size()) {
            buffer.dtype = step.call.type;
            buffer.address = range.begin;
            instruction_.listed.push_back(buffer);
            program_.accessors.push_back({step.site, step.name});
            operands_.push_back({.mode = mode_of(step)});
        }
        latest->second = {.operand = each, .range = range};
        return each;
    }

    void touch(Step& step, std::int64_t begin, std::int64_t end) {
        Range range{{step.address + begin}, {step.address + end}};
        if (range.empty()) return;
        const bool is_scalar = (access_kind(step.call.op) & (kScalarLoad | kScalarStore)) != 0;
        if (is_scalar) return program_.touches.push_back({static_cast<std::uint32_t>(index_), range});
        if (std::abs(step.address) >= INT32_MAX / 2) {
            fail(step, FaultKind::BadParameter, "is given a pointer that does not point into UB",
                 "registers are loaded from UB and stored there: copy data from GM or the stack first");
        }
        require_aligned(step);
        // Only the start of a load has to lie in UB: what it finds beyond the end is uninitialised.
        const bool may_run_over = step.chosen || mode_of(step) == AccessMode::Read;
        if (!ub_.contains(may_run_over ? Range{range.begin, range.begin + Bytes(1)} : range)) {
            fail(
                step, FaultKind::LocalOutOfBounds,
                fmt::format("{} bytes {} to {} of UB, which has {}",
                            mode_of(step) == AccessMode::Read ? "reads" : "writes", range.begin.value,
                            range.end.value - 1, ub_.end.value),
                "check the number of iterations and the pointer: it must point into UB, and its offset is in elements");
        }
        const std::size_t operand = operand_for(step, range);
        step.operand = static_cast<std::uint8_t>(Instruction::kMaxOperands + operand);
        const Range own = instruction_.listed[operand].bounds;
        range.end = std::min(range.end, step.chosen && !own.empty() ? own.end : ub_.end);
        Gathered& gathered = operands_[operand];
        if (step.chosen && !range.empty()) {
            const Range before = gathered.chosen.value_or(range);
            gathered.chosen = {std::min(before.begin, range.begin), std::max(before.end, range.end)};
        } else if (!step.chosen) {
            gathered.exact.push_back(range);
            program_.touches.push_back({static_cast<std::uint32_t>(index_), range});
        }
    }

    void touch_runs(Step& step, const ByteSet& bytes, std::int64_t offset) {
        bytes.for_each_run([&](int begin, int end) { touch(step, offset + begin, offset + end); });
    }

    void add_load(Step& step) {
        const BytePair needed = shuffle_of(step.call).backward(
            {flow_.of(result_of(index_)).needed, flow_.of(result_of(index_) + 1).needed});
        if (!(needed[0] | needed[1]).any()) return;
        const int begin = needed[0].any() ? needed[0].next(0) : kRegisterBytes + needed[1].next(0);
        const int end = needed[1].any() ? kRegisterBytes + needed[1].end() : needed[0].end();
        const int per_byte = step.call.op == RegisterOp::LoadMask ? 8 : 1;
        touch(step, begin / per_byte, std::min<std::int64_t>(divide_up(end, per_byte), step.call.length));
    }

    void add(Step& step) {
        const RegisterCall& call = step.call;
        const ByteSet enabled = flow_.of(call.mask).may.lanes_on(width_of(call.lane));
        const ByteSet needed = flow_.of(result_of(index_)).needed;
        switch (call.op) {
            case RegisterOp::Load:
            case RegisterOp::LoadMask: return add_load(step);
            case RegisterOp::Store:
                step.chosen = !flow_.is_known(call.mask);
                touch_runs(step, stored_bytes(call, enabled)[0], 0);
                return touch_runs(step, stored_bytes(call, enabled)[1], kRegisterBytes);
            case RegisterOp::LoadBlocks:
            case RegisterOp::StoreBlocks: {
                const bool stores = call.op == RegisterOp::StoreBlocks;
                step.chosen = stores && !flow_.is_known(call.mask);
                const ByteSet bytes = stores ? enabled : enabled.lanes_touched(kBlockBytes) & needed;
                for (int at = 0; at < kRegisterBytes; at += kBlockBytes) {
                    touch_runs(step, bytes & ByteSet::between(at, at + kBlockBytes),
                               at * (static_cast<std::int64_t>(call.scalar) - 1));
                }
                return;
            }
            case RegisterOp::Gather:
            case RegisterOp::GatherBlocks:
                step.detail = static_cast<std::uint32_t>(program_.needed.size());
                program_.needed.push_back(needed);
                if (!needed.any()) return;
                [[fallthrough]];
            case RegisterOp::Scatter:
            case RegisterOp::StoreSqueezed:
                step.chosen = true;
                return touch(step, 0, enabled.any() ? ub_.end.value : 0);
            default: return touch(step, 0, call.length);
        }
    }

    void list_accesses(std::size_t operand) {
        Gathered& gathered = operands_[operand];
        const auto access_to = [&](Range range, bool chosen) {
            return Access{Space::Ub, gathered.mode, static_cast<std::uint8_t>(Instruction::kMaxOperands + operand),
                          chosen,    range.begin,   range.size()};
        };
        std::ranges::sort(gathered.exact, {}, &Range::begin);
        std::vector<Access> accesses;
        for (const Range range : gathered.exact) {
            if (accesses.empty() || range.begin > accesses.back().hull().end) {
                accesses.push_back(access_to(range, false));
            } else {
                accesses.back().length = std::max(accesses.back().length, range.end - accesses.back().address);
            }
        }
        fold_accesses(accesses, &Access::inner);
        fold_accesses(accesses, &Access::outer);
        for (const Access& access : accesses) instruction_.footprint.push_back(access.simplified());
        if (gathered.chosen) instruction_.footprint.push_back(access_to(*gathered.chosen, true));
    }

    Program& program_;
    LaneFlow& flow_;
    Instruction& instruction_;
    Range ub_;
    const BufferFinder& find_buffer_;
    std::size_t index_ = 0;
    /// Beside Instruction::listed.
    std::vector<Gathered> operands_;
    std::map<SiteId, Latest> latest_;
};

}  // namespace

void find_footprint(Program& program, LaneFlow& flow, Instruction& instruction, Range ub,
                    const BufferFinder& find_buffer) {
    FootprintFinder(program, flow, instruction, ub, find_buffer).run();
}

}  // namespace ascsim::reg
