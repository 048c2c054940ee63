#include "sim/advice/path/path_tree.h"

#include <algorithm>
#include <utility>

namespace ascsim {
namespace {

constexpr std::size_t kFewestNodes = 1 << 15;
/// The tree may grow to this many times what survives, so that shrinking it costs little for each node.
constexpr std::size_t kGrowth = 4;

}  // namespace

PathTree::Tip PathTree::restart(Cycles time) {
    constexpr std::size_t kFirstCapacity = 256;
    reserve(kFirstCapacity);
    size_ = 1;
    limit_ = kFewestNodes;
    return {0, time};
}

[[gnu::noinline]] void PathTree::reserve(std::size_t capacity) {
    capacity_ = std::max(capacity_, capacity);
    nodes_.resize(capacity_);
}

void PathTree::mark_ancestors() {
    // One sweep from children to parents: following each chain instead would wait for memory at every node.
    Mark* const marks = marks_.data();
    const Node* const nodes = nodes_.data();
    for (std::size_t node = size_ - 1; node > 0; --node) {
        Mark& parent = marks[nodes[node].parent];
        const bool promotes = (marks[node] != Mark::Dead) > (parent == Mark::Joint);
        parent = static_cast<Mark>(index_of(parent) + (promotes ? 1 : 0));
    }
}

[[gnu::always_inline]] inline void PathTree::add_to_sums(const Node& node) {
    if (node.key >= sums_.size()) sums_.resize(node.key + 1);
    if (sums_[node.key] == Cycles(0)) summed_.push_back(node.key);
    sums_[node.key] += node.length;
}

void PathTree::shrink() {
    moved_to_.resize(size_);
    shrunk_.assign(1, Node{});
    for (std::uint32_t joint = 1; joint < size_; ++joint) {
        if (marks_[joint] != Mark::Joint) continue;
        std::uint32_t node = joint;
        do {
            add_to_sums(nodes_[node]);
            node = nodes_[node].parent;
        } while (marks_[node] != Mark::Joint);

        std::uint32_t last = moved_to_[node];
        for (const Key key : summed_) {
            shrunk_.push_back({last, key, std::exchange(sums_[key], Cycles(0))});
            last = static_cast<std::uint32_t>(shrunk_.size() - 1);
        }
        summed_.clear();
        moved_to_[joint] = last;
    }
    std::ranges::copy(shrunk_, nodes_.begin());
    size_ = shrunk_.size();
    limit_ = std::max(kFewestNodes, size_ * kGrowth);
}

std::vector<std::pair<PathTree::Key, Cycles>> PathTree::totals(Tip tip) {
    for (std::uint32_t node = tip.node; node != 0; node = nodes_[node].parent) add_to_sums(nodes_[node]);
    std::vector<std::pair<Key, Cycles>> result;
    result.reserve(summed_.size());
    for (const Key key : summed_) result.emplace_back(key, std::exchange(sums_[key], Cycles(0)));
    summed_.clear();
    return result;
}

}  // namespace ascsim
