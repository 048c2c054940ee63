#include "sim/advice/changes/dependence.h"

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <utility>

#include "models/isa/operation.h"

namespace ascsim {
namespace {

/// How a value was made.
struct Lineage {
    /// The instructions in the longest chain from a load. Zero for a value that no load feeds, such as an index.
    std::int64_t depth = 0;
    /// The position of the earliest instruction that feeds it, of those that are in a loop.
    std::size_t oldest = std::numeric_limits<std::size_t>::max();

    void merge(const Lineage& other) { *this = {std::max(depth, other.depth), std::min(oldest, other.oldest)}; }
};

/// The lineage of what a block has written. A write replaces every value that it overlaps.
class Lineages {
public:
    Lineage follow(const Entry& entry, const Instruction& shape, Lineage result) {
        for (const Access& access : shape.footprint) {
            if (access.writes()) continue;
            if (access.space == Space::Gm) result.merge({.depth = 1});
            const auto [first, last] = overlapping(entry.placed(access));
            std::for_each(first, last, [&](const auto& value) { result.merge(value.second.lineage); });
        }
        if (result.depth > 0) ++result.depth;
        for (const Access& each : shape.footprint) {
            const Access access = entry.placed(each);
            // The hulls of a matrix's tiles overlap, and the tiles do not.
            if (access.mode != AccessMode::Write || (access.space == Space::Gm && access.runs() > 1)) continue;
            const auto [first, last] = overlapping(access);
            Values& values = values_[index_of(access.space)];
            values.erase(first, last);
            values[access.hull().end] = {access.address, result};
        }
        return result;
    }

private:
    struct Value {
        Address begin;
        Lineage lineage;
    };
    /// By their ends.
    using Values = std::map<Address, Value>;

    std::pair<Values::iterator, Values::iterator> overlapping(const Access& access) {
        Values& values = values_[index_of(access.space)];
        const auto first = values.upper_bound(access.address);
        return {first, std::find_if(first, values.end(),
                                    [&](const auto& value) { return value.second.begin >= access.hull().end; })};
    }

    std::array<Values, kSpaceCount> values_;
};

/// Finds a result that the scalar unit reads and the pass has no use for. Only a later pass can need it.
class ScalarCarry {
public:
    /// Whether the entry is the first load after such a read.
    bool follow(const Record& record, const Entry& entry) {
        for (const Access& span : record.spans_of(entry)) {
            const auto holds_it = [&](Range result) { return result.overlaps(span.hull()); };
            unused_ |= span.space == Space::Ub && std::ranges::any_of(results_, holds_it);
        }
        if (std::ranges::any_of(record.spans_of(entry), &Access::writes)) unused_ = false;
        if (!entry.is_instruction()) return false;
        const Access* local = local_access(record.shape_of(entry));
        if (entry.pipe == Pipe::Vector && local != nullptr) {
            if (std::ranges::find(results_, local->hull()) == results_.end()) results_.push_back(local->hull());
            unused_ = false;
        }
        if (entry.pipe != Pipe::Mte2) return false;
        results_.clear();
        return std::exchange(unused_, false);
    }

private:
    /// What the vector unit has written since the last load.
    std::vector<Range> results_;
    bool unused_ = false;
};

/// Whether partial results of it can be combined afterwards.
bool accumulates(const Instruction& shape) {
    return shape.pipe != Pipe::Vector || shape.operation->has(Trait::Combinable);
}

double independent_share_of(const Record& record, const BlockRecord& block,
                            const std::vector<std::vector<std::size_t>>& iterations, SiteId site) {
    struct Seen {
        std::size_t position = 0;
        std::int64_t least_depth = 0;
    };
    const bool stores = record.gm_access(block.entries[iterations[index_of(site)].front()])->writes();
    Lineages lineages;
    ScalarCarry scalar;
    // Each site's first instruction since the copy of some earlier pass.
    std::map<SiteId, Seen> seen;
    std::set<Address> addresses;
    std::size_t last_copy = 0;
    bool carried = false;
    double independent = 0;
    // Whether some pass has needed an earlier one, and a later pass has begun afresh.
    bool chained = false;
    bool restarted = false;
    for (std::size_t position = 0; position < block.entries.size(); ++position) {
        const Entry& entry = block.entries[position];
        carried |= scalar.follow(record, entry) && stores;
        if (!entry.is_instruction()) continue;
        const Instruction& shape = record.shape_of(entry);
        const bool loops = iterations[index_of(entry.site)].size() > 1;
        const Lineage lineage = lineages.follow(entry, shape, loops ? Lineage{0, position} : Lineage{});
        if (stores ? entry.site == site : !accumulates(shape)) {
            const auto [before, is_first] = seen.try_emplace(entry.site, Seen{position, lineage.depth});
            if (!is_first && before->second.position <= last_copy) {
                // A table that every pass reads is as old, but does not make the chain longer.
                carried |= lineage.depth > before->second.least_depth && lineage.oldest <= before->second.position;
                before->second = {position, std::min(lineage.depth, before->second.least_depth)};
            }
        }
        if (entry.site != site) continue;
        const bool is_new = addresses.insert(entry.gm).second || shape.modes.atomic != AtomicMode::None;
        if (is_new) {
            independent += carried ? 0 : 1;
            restarted |= chained && !carried;
            chained |= carried;
        }
        carried = false;
        last_copy = position;
    }
    if (chained && !restarted) return 0;
    return independent / static_cast<double>(iterations[index_of(site)].size());
}

}  // namespace

double independent_share(const Record& record, SiteId site) {
    for (const BlockRecord& block : record.blocks) {
        const std::vector<std::vector<std::size_t>> iterations = instructions_by_site(block);
        if (index_of(site) >= iterations.size() || iterations[index_of(site)].size() < 2) continue;
        if (record.gm_access(block.entries[iterations[index_of(site)].front()]) == nullptr) continue;
        return independent_share_of(record, block, iterations, site);
    }
    return 1;
}

}  // namespace ascsim
