// The chains of causes that lead up to each thing that a chip is waiting for or working on. They share their
// beginnings, so they form a tree. Only the sum of each kind of step matters, which lets a long chain shrink to a few
// nodes.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

class PathTree {
public:
    /// A kind of step. Keys are small numbers.
    using Key = std::uint32_t;

    /// The end of a chain, which accounts for all the time up to `time`.
    struct Tip {
        std::uint32_t node = 0;
        Cycles time;

        Tip() = default;
        Tip(std::uint32_t last, Cycles end) : node(last), time(end) {}
        Tip(const Tip& other) = default;
        /// Member by member, since one wide load of a tip that has just been made would stall.
        Tip& operator=(const Tip& other) {  // NOLINT(modernize-use-equals-default)
            node = other.node;
            time = other.time;
            return *this;
        }
    };

    /// Forgets every chain, and gives the tip of an empty one.
    Tip restart(Cycles time);

    /// The chain with one more step, which lasts until `time`; the same chain if it is that long already.
    [[gnu::always_inline]] Tip extend(Tip tip, Key key, Cycles time) {
        if (time <= tip.time) return tip;
        if (size_ == capacity_) [[unlikely]]
            reserve(2 * capacity_);
        nodes_[size_] = {tip.node, key, time - tip.time};
        return {static_cast<std::uint32_t>(size_++), time};
    }

    bool crowded() const { return size_ >= limit_; }

    /// Keeps only the chains that `for_each_tip` shows to its argument, and updates their tips.
    template <class ForEachTip>
    void compact(ForEachTip&& for_each_tip) {
        marks_.assign(size_, Mark::Dead);
        marks_[0] = Mark::Joint;
        for_each_tip([this](Tip& tip) { marks_[tip.node] = Mark::Joint; });
        mark_ancestors();
        shrink();
        for_each_tip([this](Tip& tip) { tip.node = moved_to_[tip.node]; });
    }

    /// A chain's time by key.
    std::vector<std::pair<Key, Cycles>> totals(Tip tip);

private:
    struct Node {
        std::uint32_t parent = 0;
        Key key = 0;
        Cycles length;
    };
    /// A joint is a tip or a fork. The links between two joints can be summed.
    enum class Mark : std::uint8_t { Dead, Link, Joint };

    void reserve(std::size_t capacity);
    void mark_ancestors();
    void shrink();
    void add_to_sums(const Node& node);

    /// A parent comes before its children. The root is the first.
    std::vector<Node> nodes_;
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
    std::size_t limit_ = 0;

    std::vector<Mark> marks_;
    std::vector<std::uint32_t> moved_to_;
    std::vector<Node> shrunk_;
    std::vector<Cycles> sums_;
    std::vector<Key> summed_;
};

}  // namespace ascsim
