// Replace PipeBarrier<PIPE_ALL> by flags between the pipes that share data, or by nothing if none are needed.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "sim/advice/changes/flag_budget.h"
#include "sim/advice/changes/pipe_order.h"
#include "sim/advice/rules/rules.h"
#include "sim/base/text.h"
#include "sim/checks/context.h"

namespace ascsim {
namespace {

/// From the pipe that sets to the pipe that waits. With one pipe it is a barrier on that pipe.
using PipePairs = std::set<std::pair<Pipe, Pipe>>;

bool is_own_barrier(const Entry& entry) { return entry.is_full_barrier() && entry.cause == Cause::Kernel; }

/// The nearest barriers before and after a scalar access or a signal between cores. What these order is not for flags
/// between pipes to replace.
void add_guarding_barriers(const BlockRecord& block, std::set<SiteId>& kept) {
    SiteId previous = SiteId::None;
    bool opaque = false;
    for (const Entry& entry : block.entries) {
        opaque = opaque || entry.elements.count > 0 || entry.elements.cleans_cache || entry.may_signal ||
                 entry.kind == CommandKind::CrossCoreSet || entry.kind == CommandKind::CrossCoreWait;
        if (opaque) kept.insert(previous);
        if (!entry.is_full_barrier()) continue;
        if (std::exchange(opaque, false)) kept.insert(entry.site);
        previous = entry.site;
    }
}

/// A line goes only if it can go for each of its callers, and the record shows them all.
std::set<SiteId> droppable_barriers(const Evidence& launch) {
    std::set<SiteId> droppable;
    std::set<SiteId> kept;
    for (const BlockRecord& block : launch.record.blocks) {
        add_guarding_barriers(block, kept);
        for (const Entry& entry : block.entries) {
            if (is_own_barrier(entry)) droppable.insert(entry.site);
        }
    }
    std::vector<Location> kept_lines;
    for (std::size_t each = 0; each < launch.totals.sites.size(); ++each) {
        const auto site = static_cast<SiteId>(each);
        if (launch.totals.sites[each].full_barriers > 0 && (kept.contains(site) || !droppable.contains(site)))
            kept_lines.push_back(launch.sites.locate(site));
    }
    std::erase_if(droppable,
                  [&](SiteId site) { return std::ranges::count(kept_lines, launch.sites.locate(site)) > 0; });
    return droppable;
}

/// Rewrites one block in program order, and adds a flag wherever only a dropped barrier ordered two instructions that
/// touch the same bytes.
class BarrierRemover {
public:
    BarrierRemover(const Evidence& launch, const BlockRecord& block, const std::set<SiteId>& droppable)
        : block_(block), droppable_(droppable), order_(launch.record, block, launch.auto_sync), links_(block.links) {}

    /// The barriers that stood before an instruction, and what takes their place.
    std::vector<SiteId> dropped;
    PipePairs added;

    BlockRecord rewrite() {
        for (std::size_t position = 1; position <= block_.entries.size(); ++position) follow(position);
        BlockRecord result{block_.core, {}, links_, block_.whole, block_.index, block_.fetches};
        for (std::size_t position = 1; position <= block_.entries.size(); ++position) {
            Entry& entry = result.entries.emplace_back(block_.entries[position - 1]);
            if (drops(entry)) entry.blank(result.links++);
            const auto [first, last] = inserted_after_.equal_range(position);
            std::for_each(first, last, [&](const auto& item) { result.entries.push_back(item.second); });
        }
        return result;
    }

private:
    bool drops(const Entry& entry) const { return is_own_barrier(entry) && droppable_.contains(entry.site); }

    void follow(std::size_t position) {
        const Entry& entry = block_.entries[position - 1];
        if (drops(entry)) {
            last_dropped_ = position;
            unreported_.push_back(entry.site);
            return;
        }
        order_.pass(position);
        if (!entry.is_instruction()) return;
        dropped.insert(dropped.end(), unreported_.begin(), unreported_.end());
        unreported_.clear();

        std::array<std::size_t, kPipeCount> needed{};
        order_.for_each_rival(position, [&](Pipe pipe, std::size_t earlier) {
            if (earlier < last_dropped_) needed[index_of(pipe)] = std::max(needed[index_of(pipe)], earlier);
        });
        // The latest first, since waiting for it may cover the others.
        for (auto latest = std::ranges::max_element(needed); *latest > 0; latest = std::ranges::max_element(needed)) {
            const auto from = static_cast<Pipe>(latest - needed.begin());
            if (const std::size_t source = std::exchange(*latest, 0); !order_.knows(entry.pipe, from, source))
                connect(from, source, entry.pipe, position);
        }
        order_.remember(position);
    }

    void connect(Pipe from, std::size_t source, Pipe to, std::size_t position) {
        order_.connect(source, to);
        added.insert({from, to});
        if (from == to) {
            inserted_after_.insert({position - 1, {.kind = CommandKind::Barrier, .pipe = to}});
            return;
        }
        const Flag flag{from, to};
        inserted_after_.insert({source, {.kind = CommandKind::SetFlag, .pipe = from, .flag = flag, .link = links_}});
        inserted_after_.insert(
            {position - 1, {.kind = CommandKind::WaitFlag, .pipe = to, .flag = flag, .link = links_}});
        ++links_;
    }

    const BlockRecord& block_;
    const std::set<SiteId>& droppable_;
    PipeOrder order_;
    std::uint32_t links_;
    std::size_t last_dropped_ = 0;
    std::vector<SiteId> unreported_;
    std::multimap<std::size_t, Entry> inserted_after_;
};

bool has_barrier_before_work(const BlockRecord& block) {
    return std::any_of(std::ranges::find_if(block.entries, is_own_barrier), block.entries.end(),
                       std::mem_fn(&Entry::is_instruction));
}

/// Whether the last barriers of the record's loop may order something that comes after the record's end.
bool may_order_later_work(const Evidence& launch) {
    const auto is_revisited = [](const TensorUse& tensor) {
        return tensor.written > Bytes(0) && tensor.read + tensor.written > tensor.touched.size();
    };
    return launch.has_unrecorded_work() || (!std::ranges::all_of(launch.record.blocks, &BlockRecord::whole) &&
                                            std::ranges::any_of(launch.totals.tensors, is_revisited));
}

std::string replacement_text(const Evidence& launch, const std::vector<SiteId>& sites, const PipePairs& added) {
    const std::string lines = launch.lines_text(sites);
    const bool keeps_one = may_order_later_work(launch);
    if (added.empty() && !keeps_one)
        return fmt::format("At {}, all dependent work is already synchronised without the barrier, so remove it.",
                           lines);
    if (added.empty())
        return fmt::format("Only later work may depend on the barrier, so move it from {} to after the loop.", lines);
    std::vector<std::string> flags;
    std::vector<std::string> parts;
    for (const auto& [from, to] : added) {
        if (from != to) flags.push_back(event_name(from, to));
        if (from == to) parts.push_back(fmt::format("PipeBarrier<{}>", barrier_name(from)));
    }
    if (!flags.empty()) {
        parts.push_back(fmt::format("SetFlag and WaitFlag{} for {}",
                                    launch.record.buffers.empty() ? "" : ", with ids from AllocEventID,", join(flags)));
    }
    return fmt::format(
        "At {}, synchronise only the instructions that access the same bytes, including those in consecutive "
        "iterations of a loop: use {}.{}",
        lines, join(parts, ", and "), keeps_one ? " Keep one full barrier after the loop." : "");
}

}  // namespace

std::optional<Proposal> advise_needless_barrier(Evidence& launch) {
    if (!launch.has_headroom() || std::ranges::none_of(launch.record.blocks, has_barrier_before_work))
        return std::nullopt;
    const std::set<SiteId> droppable = droppable_barriers(launch);
    if (droppable.empty()) return std::nullopt;
    Record changed = launch.record;
    std::set<SiteId> dropped;
    PipePairs added;
    for (BlockRecord& block : changed.blocks) {
        BarrierRemover remover(launch, block, droppable);
        block = remover.rewrite();
        dropped.insert(remover.dropped.begin(), remover.dropped.end());
        added.insert(remover.added.begin(), remover.added.end());
    }
    const IdUses ids = id_uses(changed);
    const auto lacks_ids = [&](const auto& pipes) {
        return ids[Flag{pipes.first, pipes.second}.pair()].total() > launch.chip.event_ids;
    };
    if (dropped.empty() || std::ranges::any_of(added, lacks_ids)) return std::nullopt;
    const std::vector<SiteId> sites(dropped.begin(), dropped.end());
    return Proposal{
        "PipeBarrier<PIPE_ALL> stalls every pipe until all pipes are idle. " + replacement_text(launch, sites, added),
        launch.gain_of(changed), sites};
}

}  // namespace ascsim
