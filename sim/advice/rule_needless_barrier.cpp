// Replace PipeBarrier<PIPE_ALL> by flags between the pipes that share data, or by nothing if none are needed.
#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "sim/advice/rules.h"
#include "sim/base/text.h"

namespace ascsim {
namespace {

bool is_full_barrier(const Entry& entry) { return entry.kind == CommandKind::Barrier && entry.pipe == Pipe::Scalar; }

/// The kernel's full barriers that stay. The record does not say which bytes the scalar unit or another core touch, so
/// these are the ones next to such an access or signal.
std::set<SiteId> barriers_to_keep(const Record& record) {
    std::set<SiteId> kept;
    for (const BlockRecord& block : record.blocks) {
        SiteId previous = SiteId::None;
        bool opaque = false;
        for (const Entry& entry : block.entries) {
            opaque = opaque || entry.elements.count > 0 || entry.kind == CommandKind::CrossCoreSet ||
                     entry.kind == CommandKind::CrossCoreWait;
            if (opaque) kept.insert(previous);
            if (!is_full_barrier(entry)) continue;
            if (std::exchange(opaque, false)) kept.insert(entry.site);
            previous = entry.site;
        }
    }
    return kept;
}

/// Rewrites one block in program order. It follows what each pipe knows to be complete on the others, and adds a flag
/// wherever only a dropped barrier ordered two instructions that touch the same bytes.
class BarrierRemover {
public:
    BarrierRemover(const Record& record, const BlockRecord& block, const std::set<SiteId>& kept)
        : record_(record), block_(block), kept_(kept), links_(block.links), carried_(block.links) {}

    /// The barriers that stood before an instruction, and what takes their place.
    std::vector<SiteId> dropped;
    std::set<std::pair<Pipe, Pipe>> added;

    BlockRecord rewrite() {
        for (std::size_t position = 1; position <= block_.entries.size(); ++position) follow(position);
        BlockRecord result{block_.core, {}, links_, block_.whole};
        for (std::size_t position = 1; position <= block_.entries.size(); ++position) {
            Entry entry = block_.entries[position - 1];
            if (droppable(entry)) {
                // Half a flag is left out of a replay, but its lead is spent.
                entry.kind = CommandKind::SetFlag;
                entry.link = result.links++;
            }
            result.entries.push_back(entry);
            const auto [first, last] = inserted_after_.equal_range(position);
            std::for_each(first, last, [&](const auto& item) { result.entries.push_back(item.second); });
        }
        return result;
    }

private:
    /// For each pipe, the position up to which its instructions are complete. Positions count from 1.
    using Knowledge = std::array<std::size_t, kPipeCount>;

    struct Use {
        Space space;
        Range range;
        Pipe pipe;
        bool writes;
        std::size_t position;
    };

    bool droppable(const Entry& entry) const {
        return is_full_barrier(entry) && entry.cause == Cause::Kernel && !kept_.contains(entry.site);
    }

    static void learn(Knowledge& known, const Knowledge& more) {
        for (std::size_t pipe = 0; pipe < kPipeCount; ++pipe) known[pipe] = std::max(known[pipe], more[pipe]);
    }

    void follow(std::size_t position) {
        const Entry& entry = block_.entries[position - 1];
        Knowledge& known = known_[index_of(entry.pipe)];
        learn(known, known_[index_of(Pipe::Scalar)]);
        if (droppable(entry)) {
            last_dropped_ = position;
            unreported_.push_back(entry.site);
        } else if (is_full_barrier(entry)) {
            known.fill(position);
            uses_.clear();
        } else if (entry.kind == CommandKind::Barrier) {
            known[index_of(entry.pipe)] = position;
        } else if (entry.kind == CommandKind::SetFlag) {
            carried_[entry.link] = known;
            carried_[entry.link][index_of(entry.pipe)] = position;
        } else if (entry.kind == CommandKind::WaitFlag) {
            learn(known, carried_[entry.link]);
        } else if (entry.is_instruction()) {
            dropped.insert(dropped.end(), unreported_.begin(), unreported_.end());
            unreported_.clear();
            order(entry, position);
        }
    }

    std::vector<Use> uses_of(const Entry& entry, std::size_t position) const {
        std::vector<Use> uses;
        for (const Access& access : record_.shape_of(entry).footprint) {
            Range range = access.hull();
            if (access.space == Space::Gm) {
                const TensorUse& tensor = record_.tensors[record_.tensor_of(entry)];
                if (tensor.written == Bytes(0) || tensor.read == Bytes(0)) continue;
                range = {entry.gm + Bytes(range.begin.value), entry.gm + Bytes(range.end.value)};
            }
            uses.push_back({access.space, range, entry.pipe, access.writes(), position});
        }
        return uses;
    }

    void order(const Entry& entry, std::size_t position) {
        const std::vector<Use> uses = uses_of(entry, position);
        Knowledge needed{};
        for (const Use& use : uses) {
            for (const Use& old : uses_) {
                const bool clash =
                    old.space == use.space && old.range.overlaps(use.range) && (old.writes || use.writes);
                std::size_t& latest = needed[index_of(old.pipe)];
                if (clash && old.position < last_dropped_) latest = std::max(latest, old.position);
            }
        }
        // The latest first, since waiting for it may cover the others.
        Knowledge& known = known_[index_of(entry.pipe)];
        for (auto latest = std::ranges::max_element(needed); *latest > 0; latest = std::ranges::max_element(needed)) {
            const auto from = static_cast<Pipe>(latest - needed.begin());
            if (const std::size_t source = std::exchange(*latest, 0); source > known[index_of(from)])
                connect(from, source, entry.pipe, position);
        }
        known_at_[position] = known;
        for (const Use& use : uses) remember(use);
    }

    void connect(Pipe from, std::size_t source, Pipe to, std::size_t position) {
        // The vector pipe keeps dependent instructions in order by itself.
        if (from == to && from == Pipe::Vector) return;
        Knowledge& known = known_[index_of(to)];
        learn(known, known_at_[source]);
        known[index_of(from)] = source;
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

    void remember(Use use) {
        // Beyond this many, a pipe's uses of one memory are taken together, which can only add flags.
        constexpr std::size_t kMostUses = 96;
        const bool crowded = uses_.size() > kMostUses;
        std::erase_if(uses_, [&](const Use& old) {
            if (old.space != use.space || old.pipe != use.pipe || old.writes != use.writes) return false;
            if (crowded)
                use.range = {std::min(use.range.begin, old.range.begin), std::max(use.range.end, old.range.end)};
            return use.range.contains(old.range);
        });
        uses_.push_back(use);
    }

    const Record& record_;
    const BlockRecord& block_;
    const std::set<SiteId>& kept_;
    std::uint32_t links_;
    std::array<Knowledge, kPipeCount> known_{};
    /// What each of the kernel's own sets passes on, by link, and what each instruction's pipe knew, by position.
    std::vector<Knowledge> carried_;
    std::vector<Knowledge> known_at_{block_.entries.size() + 1};
    std::vector<Use> uses_;
    std::size_t last_dropped_ = 0;
    std::vector<SiteId> unreported_;
    std::multimap<std::size_t, Entry> inserted_after_;
};

bool has_barrier_before_work(const BlockRecord& block) {
    const auto barrier = std::ranges::find_if(
        block.entries, [](const Entry& entry) { return is_full_barrier(entry) && entry.cause == Cause::Kernel; });
    return std::any_of(barrier, block.entries.end(), std::mem_fn(&Entry::is_instruction));
}

std::string replacement_text(const std::set<std::pair<Pipe, Pipe>>& added) {
    if (added.empty()) return "Nothing depends on it that is not ordered already, so remove it.";
    std::vector<std::string> names;
    names.reserve(added.size());
    for (const auto& [from, to] : added)
        names.push_back(from == to ? fmt::format("a barrier on {} alone", name_of(from)) : event_name(from, to));
    return fmt::format("Replace the loop's full barriers by SetFlag and WaitFlag for just what shares a buffer: {}.",
                       join(names, ", "));
}

}  // namespace

std::optional<Proposal> advise_needless_barrier(Evidence& launch) {
    if (!launch.has_headroom() || std::ranges::none_of(launch.record.blocks, has_barrier_before_work))
        return std::nullopt;
    const std::set<SiteId> kept = barriers_to_keep(launch.record);
    Record changed = launch.record;
    std::set<SiteId> sites;
    std::set<std::pair<Pipe, Pipe>> added;
    for (BlockRecord& block : changed.blocks) {
        BarrierRemover remover(launch.record, block, kept);
        block = remover.rewrite();
        sites.insert(remover.dropped.begin(), remover.dropped.end());
        added.insert(remover.added.begin(), remover.added.end());
    }
    if (sites.empty()) return std::nullopt;
    return Proposal{"PipeBarrier<PIPE_ALL> stops every pipe until all are empty. " + replacement_text(added),
                    launch.gain_of(changed),
                    {sites.begin(), sites.end()}};
}

}  // namespace ascsim
