// Keep a vector instruction's operands out of one another's banks: pad rows that are a power of two apart, and move
// buffers by half a round of the bank groups or into the next layer of banks.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/timing/vector_timing.h"
#include "sim/advice/rules/rules.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

/// The search tries every gap on this many instructions: those that take most time.
constexpr std::size_t kShapesWeighed = 12;
constexpr int kMostGaps = 3;

struct Weighed {
    std::uint32_t shape = 0;
    std::int64_t count = 0;
    VectorTime time;
};

std::vector<Weighed> heaviest_vector_shapes(const Record& record, VectorTiming& timing) {
    std::vector<Weighed> shapes(record.shapes.size());
    for (const BlockRecord& block : record.blocks) {
        for (const Entry& entry : block.entries) {
            if (!entry.is_instruction() || entry.pipe != Pipe::Vector) continue;
            shapes[entry.shape].shape = entry.shape;
            ++shapes[entry.shape].count;
        }
    }
    std::erase_if(shapes, [](const Weighed& each) { return each.count == 0; });
    const auto keep_heaviest = [&](std::size_t most, auto weight) {
        std::stable_sort(shapes.begin(), shapes.end(),
                         [&](const Weighed& a, const Weighed& b) { return weight(a) > weight(b); });
        shapes.resize(std::min(shapes.size(), most));
    };
    keep_heaviest(kShapesWeighed * kShapesWeighed,
                  [&](const Weighed& each) { return record.shapes[each.shape].repeats * each.count; });
    for (Weighed& each : shapes) each.time = timing.of(record.shapes[each.shape]);
    keep_heaviest(kShapesWeighed, [](const Weighed& each) { return each.time.repeats * each.count; });
    return shapes;
}

/// Whether the blocks of one repeat come round to the same bank group.
bool collides_with_itself(const Operand& operand, const BankSpec& banks) {
    return operand.space == Space::Ub && operand.block_stride > 0 &&
           operand.block_stride * (kBlocksPerRepeat / 2) % banks.groups == 0;
}

class BankSearch {
public:
    explicit BankSearch(const Evidence& launch)
        : launch_(launch),
          timing_(launch.chip),
          weighed_(heaviest_vector_shapes(launch.record, timing_)),
          placements_(launch.buffers.regions().size()) {}

    /// The part of the vector pipe's time that conflicts take.
    double conflict_share() const {
        double conflicts = 0;
        double all = 1;
        for (const Weighed& each : weighed_) {
            conflicts += static_cast<double>(each.time.conflicts.value * each.count);
            all +=
                static_cast<double>((each.time.repeats + launch_.chip.vector_pipe.issue_interval).value * each.count);
        }
        return conflicts / all;
    }

    SiteId worst_site() const {
        const auto lost = [](const Weighed& each) { return each.time.conflicts * each.count; };
        return launch_.record.shapes[std::ranges::max_element(weighed_, {}, lost)->shape].site;
    }

    /// Says what it changes, and adds the sites concerned.
    std::vector<std::string> improve(std::vector<SiteId>& sites) {
        std::vector<std::string> steps;
        if (const std::int32_t stride = pad_rows()) {
            steps.push_back(fmt::format("pad each row by {} bytes, so that the block stride is {} instead of {}",
                                        kBlockBytes, stride + 1, stride));
        }
        for (int gaps = 0; gaps < kMostGaps && add_gap();) ++gaps;
        for (std::size_t each = 0; each < placements_.size(); ++each) {
            if (placements_[each].gap == Bytes(0)) continue;
            const Region& region = launch_.buffers.regions()[each];
            sites.push_back(region.site);
            steps.push_back(fmt::format("leave {} bytes free before the buffer that is now at UB address {}",
                                        placements_[each].gap.value, region.range.begin.value));
        }
        return steps;
    }

    Record changed_record() const {
        Record changed = launch_.record;
        const std::vector<Move> moves = launch_.buffers.arrange(placements_);
        for (Instruction& shape : changed.shapes) change(shape, moves);
        // Under a TPipe, each gap is a buffer that has to be set up.
        const auto gaps = std::ranges::count_if(placements_, [](const Placement& each) { return each.gap > Bytes(0); });
        for (BlockRecord& block : changed.blocks) {
            if (!changed.buffers.empty()) block.entries.front().lead += launch_.chip.scalar.init_buffer * gaps;
        }
        return changed;
    }

private:
    void change(Instruction& shape, const std::vector<Move>& moves) const {
        launch_.buffers.relocate(shape, moves);
        for (Operand& operand : shape.operands) {
            if (rows_padded_ && shape.pipe == Pipe::Vector && collides_with_itself(operand, launch_.chip.banks))
                ++operand.block_stride;
        }
    }

    /// Nothing if the buffers do not fit.
    std::optional<Cycles> vector_time() {
        const std::vector<Move> moves = launch_.buffers.arrange(placements_);
        if (!launch_.buffers.fits(moves)) return std::nullopt;
        Cycles total;
        for (const Weighed& each : weighed_) {
            Instruction shape = launch_.record.shapes[each.shape];
            change(shape, moves);
            total += timing_.of(shape).repeats * each.count;
        }
        return total;
    }

    /// The stride that it fixes, or zero.
    std::int32_t pad_rows() {
        std::int32_t stride = 0;
        for (const Weighed& each : weighed_) {
            const Instruction& shape = launch_.record.shapes[each.shape];
            for (const Access& access : shape.footprint) {
                const Operand& operand = shape.operand_of(access);
                if (each.time.conflicts == Cycles(0) || !collides_with_itself(operand, launch_.chip.banks)) continue;
                stride = std::max(stride, operand.block_stride);
                placements_[launch_.buffers.region_of(access)].scale = 1 + 1.0 / operand.block_stride;
            }
        }
        rows_padded_ = stride > 0 && vector_time().has_value();
        if (!rows_padded_) placements_.assign(placements_.size(), {});
        return rows_padded_ ? stride : 0;
    }

    /// Adds the gap that helps most, if any saves a tenth.
    bool add_gap() {
        const BankSpec& banks = launch_.chip.banks;
        const std::vector<Region>& regions = launch_.buffers.regions();
        const std::vector<Move> moves = launch_.buffers.arrange(placements_);
        const Bytes half_round(banks.groups * kBlockBytes / 2);
        Cycles least(vector_time().value_or(Cycles(0)).value * 9 / 10);
        std::optional<std::pair<std::size_t, Bytes>> best;
        for (std::size_t each = 1; each < regions.size(); ++each) {
            // One InitBuffer lays a queue's buffers end to end.
            const bool is_second_buffer =
                regions[each].queue != QueueId::None && regions[each].queue == regions[each - 1].queue;
            if (regions[each].space != Space::Ub || is_second_buffer || placements_[each].gap > Bytes(0)) continue;
            const Bytes to_layer(round_up(moves[each].begin.value, banks.layer.value) - moves[each].begin.value);
            for (const Bytes gap : {half_round, to_layer, to_layer + half_round}) {
                placements_[each].gap = gap;
                if (const std::optional<Cycles> time = vector_time(); time && *time < least) {
                    least = *time;
                    best = {each, gap};
                }
            }
            placements_[each].gap = Bytes(0);
        }
        if (best) placements_[best->first].gap = best->second;
        return best.has_value();
    }

    const Evidence& launch_;
    VectorTiming timing_;
    std::vector<Weighed> weighed_;
    std::vector<Placement> placements_;
    bool rows_padded_ = false;
};

}  // namespace

std::optional<Proposal> advise_bank_conflict(Evidence& launch) {
    const double vector_share = launch.path.share(resource_of(Pipe::Vector));
    if (vector_share < kLeastGain || launch.chip.banks.groups == 0 || !launch.has_headroom()) return std::nullopt;
    BankSearch search(launch);
    if (vector_share * search.conflict_share() < kLeastGain) return std::nullopt;
    std::vector<SiteId> sites{search.worst_site()};
    const std::vector<std::string> steps = search.improve(sites);
    if (steps.empty()) return std::nullopt;
    return Proposal{fmt::format("This instruction's operands are in the same banks of UB, and bank conflicts take "
                                "{:.0f}% of the vector unit's time. To avoid the conflicts, {}.",
                                100 * search.conflict_share(), join(steps, ", and ")),
                    launch.gain_of(search.changed_record()), sites};
}

}  // namespace ascsim
