// Advice on the vector functions of the Ascend 950. The new code is unknown, so its time is estimated from what the
// old code's ports have to do.
#include <fmt/core.h>

#include <map>

#include "models/ops/register/rows.h"
#include "sim/advice/rules/rules.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// Unrolling further would run out of registers.
constexpr int kMostWays = 8;

/// What stands in for a SIMT function has none.
bool has_steps(const Instruction& shape) { return shape.program != nullptr && !shape.program->steps.empty(); }

bool reads_result_of(const Instruction& second, const Instruction& first) {
    return std::ranges::any_of(second.footprint, [&](const Access& read) {
        return !read.writes() && std::ranges::any_of(first.footprint, [&](const Access& write) {
            return write.writes() && write.hull().overlaps(read.hull());
        });
    });
}

/// The least time of a function without its loads and stores.
Cycles arithmetic_time(const reg::Program& program) {
    std::int64_t accesses = 0;
    std::int64_t others = 0;
    for (const reg::Step& step : program.steps) {
        if (step.runs) ++(reg::access_kind(step.call.op) != 0 ? accesses : others);
    }
    return program.time.least.value > accesses ? program.time.least : Cycles(others / 2);
}

/// What the second function adds to the first, if both are one. A reduction keeps their loops apart.
Cycles time_when_fused(const reg::Program& first, const reg::Program& second) {
    const auto reduces = [](const reg::Step& step) { return reg::row_of(step.call.op).flow == reg::Flow::Groups; };
    if (std::ranges::any_of(first.steps, reduces) || std::ranges::any_of(second.steps, reduces))
        return second.time.body;
    const Cycles idle = first.time.least - arithmetic_time(first);
    return std::max({arithmetic_time(second) - idle, second.time.body - first.time.body, Cycles(1)});
}

/// The function with another time.
Instruction retimed(Instruction shape, Cycles fixed, Cycles body) {
    auto program = std::make_shared<reg::Program>();
    program->time.fixed = fixed;
    shape.program = std::move(program);
    shape.repeats = body.value;
    return shape;
}

}  // namespace

std::optional<Proposal> advise_fuse_functions(Evidence& launch) {
    if (std::ranges::none_of(launch.record.shapes, has_steps)) return std::nullopt;
    Record changed = launch.record;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> fused;
    std::vector<SiteId> sites;
    for (BlockRecord& block : changed.blocks) {
        std::optional<std::uint32_t> before;
        for (Entry& entry : block.entries) {
            if (entry.pipe != Pipe::Vector || entry.kind == CommandKind::Barrier) continue;
            const bool is_function = entry.is_instruction() && has_steps(launch.record.shape_of(entry));
            const std::optional<std::uint32_t> first =
                std::exchange(before, is_function ? std::optional(entry.shape) : std::nullopt);
            if (!is_function || !first || entry.elements.count > 0) continue;
            const Instruction& earlier = launch.record.shapes[*first];
            const Instruction& later = launch.record.shape_of(entry);
            if (earlier.site == later.site || !reads_result_of(later, earlier)) continue;
            const auto [known, is_new] = fused.try_emplace({*first, entry.shape});
            if (is_new) {
                known->second =
                    changed.add_shape(retimed(later, Cycles(0), time_when_fused(*earlier.program, *later.program)));
                sites.insert(sites.end(), {later.site, earlier.site});
            }
            entry.shape = known->second;
        }
    }
    if (sites.empty()) return std::nullopt;
    sites = launch.by_weight(sites);
    return Proposal{
        fmt::format(
            "The vector functions at {} run one after another, and pass their results through UB. Fuse them into one "
            "function that keeps these results in registers, because each call takes {} cycles to start and finish.",
            launch.lines_text(sites), (launch.chip.registers.start + launch.chip.registers.drain).value),
        launch.gain_of(changed), sites, true};
}

std::optional<Proposal> advise_dual_issue(Evidence& launch) {
    // A shorter function is mostly the filling of the pipeline, which no unrolling removes.
    const Cycles filling(launch.chip.registers.queue);
    const auto ways_to_unroll = [&](const reg::ProgramTime& time) {
        int ways = 1;
        while (ways < kMostWays && time.body.value / ways >= (time.least * 2 + filling).value) ways *= 2;
        return ways;
    };
    std::optional<Record> changed;
    const Instruction* worst = nullptr;
    for (std::size_t each = 0; each < launch.record.shapes.size(); ++each) {
        const Instruction& shape = launch.record.shapes[each];
        if (shape.program == nullptr) continue;
        const reg::ProgramTime& time = shape.program->time;
        const int ways = ways_to_unroll(time);
        if (ways == 1) continue;
        if (!changed) changed = launch.record;
        changed->shapes[each].repeats = time.body.value / ways + filling.value / 2;
        if (worst == nullptr || time.body > worst->program->time.body) worst = &shape;
    }
    if (worst == nullptr) return std::nullopt;
    const reg::ProgramTime& time = worst->program->time;
    const reg::CallPlace slowest = std::ranges::max_element(time.lines, {}, &reg::LineTime::cycles)->call;
    return Proposal{
        fmt::format("This vector function takes {} cycles, but its execution ports are busy for only {}, because its "
                    "instructions wait for one another. The longest wait is that of {} here. Unroll the loop {} times, "
                    "so that each iteration works on independent registers, such as several rows or partial sums, and "
                    "move any LocalMemBar out of the loop.",
                    grouped(time.body.value), grouped(time.least.value), slowest.name, ways_to_unroll(time)),
        launch.gain_of(*changed),
        {slowest.site, worst->site},
        true};
}

}  // namespace ascsim
