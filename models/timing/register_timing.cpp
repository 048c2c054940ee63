#include "models/timing/register_timing.h"

#include <algorithm>
#include <map>
#include <queue>
#include <unordered_set>

#include "models/ops/register/rows.h"
#include "models/timing/bank_conflicts.h"

namespace ascsim::reg {
namespace {

/// The ports that can take an instruction, a bit each. Front is for one that needs none. Slow is the unit for Exp, Div
/// and the like behind each arithmetic port, which holds the port itself for one cycle only.
enum PortSet : std::uint8_t { Front = 0, First = 1, Either = 3, OneLoad = 4, Store = 8, Load = 12, Slow = 48 };

constexpr unsigned kToSlowUnit = 4;

#define ASCSIM_REGISTER_COST(name, key, unit) PortSet::unit,
constexpr std::array kPortsOfCost{ASCSIM_REGISTER_COSTS(ASCSIM_REGISTER_COST)};
#undef ASCSIM_REGISTER_COST

Cost cost_of(const RegisterCall& call) {
    const Row& row = row_of(call.op);
    if (access_kind(call.op) != 0)
        return call.op == RegisterOp::Load && call.length > kRegisterBytes ? Cost::WideLoad : row.cost;
    if (call.op == RegisterOp::Cast) return is_real(call.type) && is_real(call.lane) ? row.cost : row.integer_cost;
    if (has(call, kPrecise) || has(call, kKeepsSubnormals)) return Cost::Precise;
    if (is_real(call.type)) return row.cost;
    const bool computes = row.flow == Flow::Lanes && call.op != RegisterOp::Duplicate && call.op != RegisterOp::Div;
    return computes && bits_of(call.type) == 64 ? Cost::Emulated : row.integer_cost;
}

/// The cycles that UB's banks take for a load or a store. Only strided blocks can meet in one of them.
Cycles bank_time(const Step& step, const BankSpec& banks) {
    const RegisterOp op = step.call.op;
    if (op != RegisterOp::LoadBlocks && op != RegisterOp::StoreBlocks) return Cycles(1);
    BankPattern pattern{.streams = {}, .repeats = 1};
    pattern.streams[op == RegisterOp::LoadBlocks ? 1 : 0] = {
        .first = static_cast<std::int32_t>(step.address / kBlockBytes),
        .block_stride = static_cast<std::int32_t>(step.call.scalar),
        .blocks = kBlocksPerRepeat};
    return repeat_time(pattern, banks, Cycles(1));
}

class Schedule {
public:
    Schedule(const Program& program, const ChipSpec& chip)
        : program_(program),
          unit_(chip.registers),
          banks_(chip.banks),
          ready_(result_of(program.steps.size())),
          last_use_(ready_.size()) {
        for (std::size_t each = 0; each < kCostKeys.size(); ++each)
            costs_[each] = unit_.costs.find(kCostKeys[each])->second;
        for (std::size_t index = program.first; index < program.steps.size(); ++index) {
            for (const RegisterValue source : sources_of(program.steps[index])) {
                if (is_result(source) && program.steps[index].runs) last_use_[source] = index;
            }
        }
    }

    ProgramTime run() {
        for (std::size_t index = program_.first; index < program_.steps.size(); ++index) {
            if (program_.steps[index].runs) add(index);
        }
        time_.fixed = program_.first == 0 ? unit_.start + unit_.drain : unit_.drain;
        time_.body = Cycles(finished_);
        const auto both = [&](PortSet pair, PortSet one, PortSet other) {
            return std::max({(work_[pair] + work_[one] + work_[other] + 1) / 2, work_[one], work_[other]});
        };
        time_.least =
            Cycles(std::max({both(Either, First, Front), both(Load, OneLoad, Store), both(Slow, Front, Front)}));
        return std::move(time_);
    }

private:
    static std::array<RegisterValue, 4> sources_of(const Step& step) {
        return {step.call.a, step.call.b, step.call.c, step.call.mask};
    }

    /// Gives the first cycle from `from` on at which one of the ports is free for so long, and takes it.
    std::int64_t take_port(PortSet ports, std::int64_t from, std::int64_t interval) {
        if (ports == Front) return from;
        work_[ports] += interval;
        if (ports == Slow) ++work_[Either];
        for (auto start = static_cast<std::size_t>(from);; ++start) {
            const std::size_t end = start + static_cast<std::size_t>(interval);
            if (busy_.size() < end) busy_.resize(2 * end);
            unsigned idle = ports;
            for (std::size_t cycle = start; cycle < end && idle != 0; ++cycle) idle &= ~unsigned{busy_[cycle]};
            if (ports == Slow) idle &= ~(unsigned{busy_[start]} << kToSlowUnit);
            if (idle == 0) continue;
            // The port that only some instructions can use is kept for them.
            const unsigned port = ports == Load ? idle & -idle : std::bit_floor(idle);
            for (std::size_t cycle = start; cycle < end; ++cycle) busy_[cycle] |= static_cast<std::uint8_t>(port);
            if (ports == Slow) busy_[start] |= static_cast<std::uint8_t>(port >> kToSlowUnit);
            return static_cast<std::int64_t>(start);
        }
    }

    /// Gives the cycle at which the instruction's result is ready.
    std::int64_t issue(Cost kind, bool narrow, std::int64_t sources_ready, Cycles in_banks = Cycles(1)) {
        entered_ += 1;
        if (std::ssize(queue_) >= unit_.queue) {
            entered_ = std::max(entered_, queue_.top() * unit_.width);
            queue_.pop();
        }
        const RegisterCost& cost = costs_[index_of(kind)];
        const std::int64_t interval = std::max(narrow ? cost.interval_16bit : cost.interval, in_banks).value;
        const std::int64_t start =
            take_port(kPortsOfCost[index_of(kind)], std::max(entered_ / unit_.width, sources_ready), interval);
        queue_.push(start);
        return start + cost.latency.value + interval - std::max<std::int64_t>(cost.interval.value, 1);
    }

    /// A result that finds no register goes through the stack in UB.
    std::int64_t hold_results(std::size_t index, std::int64_t done) {
        const Step& step = program_.steps[index];
        for (const RegisterValue source : sources_of(step)) {
            if (is_result(source) && last_use_[source] == index && held_.erase(source) != 0) --live_[is_mask(source)];
        }
        for (const RegisterValue result : {result_of(index), result_of(index) + 1}) {
            if (last_use_[result] == 0) continue;
            const bool mask = is_mask(result);
            if (live_[mask] < (mask ? unit_.masks : unit_.registers)) {
                ++live_[mask];
                held_.insert(result);
            } else {
                ++time_.spills;
                done = issue(Cost::Load, false, issue(Cost::Store, false, done));
            }
        }
        return done;
    }

    bool is_mask(RegisterValue value) const {
        const RegisterCall& call = program_.steps[producer_of(value)].call;
        return has(call, kOnMasks) || call.op == RegisterOp::Compare || call.op == RegisterOp::LoadMask ||
               (call.op == RegisterOp::AddCarry && value % 2 == 1);
    }

    void add(std::size_t index) {
        const Step& step = program_.steps[index];
        const RegisterCall& call = step.call;
        const unsigned kind = access_kind(call.op);
        std::int64_t done = kind == 0 ? 0 : fences_[std::countr_zero(kind)];
        for (const RegisterValue source : sources_of(step)) {
            if (is_result(source)) done = std::max(done, ready_[source]);
        }
        const bool is_barrier = call.op == RegisterOp::Barrier;
        for (unsigned each = 0; each < 4 && is_barrier; ++each) {
            if ((call.mode >> each & 1) != 0) done = std::max(done, accessed_[each]);
        }
        if (!has(call, kFree)) done = issue(cost_of(call), bits_of(call.type) == 16, done, bank_time(step, banks_));
        for (unsigned each = 0; each < 4 && is_barrier; ++each) {
            if ((call.slot >> each & 1) != 0) fences_[each] = std::max(fences_[each], done);
        }
        if (kind != 0) accessed_[std::countr_zero(kind)] = std::max(accessed_[std::countr_zero(kind)], done);
        done = hold_results(index, done);
        ready_[result_of(index)] = ready_[result_of(index) + 1] = done;
        if (has(call, kFree) && done <= finished_) return;

        // An instruction is charged for the time by which it puts off the end.
        const auto [line, is_new] = lines_.try_emplace(step.site, time_.lines.size());
        if (is_new) time_.lines.push_back({.call = {step.site, step.name}});
        ++time_.lines[line->second].instructions;
        time_.lines[line->second].cycles += Cycles(std::max(done, finished_) - finished_);
        finished_ = std::max(done, finished_);
    }

    const Program& program_;
    const RegisterUnitSpec& unit_;
    const BankSpec& banks_;
    std::array<RegisterCost, kCostKeys.size()> costs_;
    /// By value.
    std::vector<std::int64_t> ready_;
    std::vector<std::size_t> last_use_;
    /// The values that are in a register, and how many of them are data and how many masks.
    std::unordered_set<RegisterValue> held_;
    std::array<int, 2> live_{};
    /// The ports that are taken in each cycle, and the cycles of work for each set of them.
    std::vector<std::uint8_t> busy_;
    std::array<std::int64_t, Slow + 1> work_{};
    /// When the latest instruction entered the queue, in 1/width of a cycle, and when those in it leave.
    std::int64_t entered_ = 0;
    std::priority_queue<std::int64_t, std::vector<std::int64_t>, std::greater<>> queue_;
    /// For each AccessKind: when those so far are complete, and when a barrier lets the next start.
    std::array<std::int64_t, 4> accessed_{};
    std::array<std::int64_t, 4> fences_{};
    std::int64_t finished_ = 0;
    std::map<SiteId, std::size_t> lines_;
    ProgramTime time_;
};

}  // namespace

ProgramTime time_of(const Program& program, const ChipSpec& chip) { return Schedule(program, chip).run(); }

}  // namespace ascsim::reg
