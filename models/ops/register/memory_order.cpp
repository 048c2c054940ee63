#include "models/ops/register/memory_order.h"

#include <fmt/core.h>

#include <algorithm>

#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

class MemoryOrder {
public:
    MemoryOrder(const Program& program, Range hull, std::vector<Flaw>& flaws)
        : program_(program),
          flaws_(flaws),
          hull_(hull),
          stores_(static_cast<std::size_t>(hull.size().value)),
          loads_(stores_.size()) {}

    void add(const Touch& touch) {
        for (; passed_ < touch.step; ++passed_) pass(program_.steps[passed_].call);
        const bool stores = is_store(kind_at(touch.step));
        const auto offset = static_cast<std::size_t>((touch.range.begin - hull_.begin).value);
        const auto length = static_cast<std::size_t>(touch.range.size().value);
        meet(touch, std::span(stores_).subspan(offset, length));
        if (stores) meet(touch, std::span(loads_).subspan(offset, length));
        std::fill_n(&(stores ? stores_ : loads_)[offset], length, touch.step + 1);
    }

private:
    static bool is_store(unsigned kind) { return (kind & (kVectorStore | kScalarStore)) != 0; }
    static const char* name_of_kind(unsigned kind) {
        return std::array{"VEC_STORE", "VEC_LOAD", "SCALAR_STORE", "SCALAR_LOAD"}[std::countr_zero(kind)];
    }
    unsigned kind_at(std::size_t step) const { return access_kind(program_.steps[step].call.op); }

    void pass(const RegisterCall& call) {
        if (call.op != RegisterOp::Barrier) return;
        for (unsigned pair = 0; pair < 16; ++pair) {
            if ((call.mode >> (pair / 4) & call.slot >> (pair % 4) & 1) != 0) barriers_[pair] = passed_;
        }
    }

    bool has_barrier(std::size_t earlier, unsigned first, unsigned second) const {
        return barriers_[4 * std::countr_zero(first) + std::countr_zero(second)] > earlier;
    }

    /// Whether registers, or the unit that both go through, keep two accesses in order.
    bool stays_in_order(std::size_t earlier, std::size_t later) const {
        const Step& first = program_.steps[earlier];
        const Step& second = program_.steps[later];
        const unsigned kinds = kind_at(earlier) | kind_at(later);
        if ((kinds & (kVectorStore | kVectorLoad)) == 0 || kind_at(earlier) == kScalarLoad) return true;
        if (kinds == kVectorStore) {
            // Loads start in order, and so do the stores that wait for them.
            return first.site == second.site || first.call.a == second.call.a || second.after_load >= first.after_load;
        }
        if (kind_at(earlier) == kVectorLoad && second.after_load > earlier) return true;
        // A load waits until its destination has been stored.
        const RegisterValue replaced = has(second.call, kInStream) ? kUnwritten : second.call.link;
        if (is_result(replaced) && (replaced == first.call.a || replaced == first.call.b)) return true;
        return kind_at(earlier) == kVectorLoad && static_cast<std::int64_t>(later - earlier) > program_.reach;
    }

    void meet(const Touch& touch, std::span<const std::uint32_t> latest) {
        const auto found = std::ranges::max_element(latest);
        if (*found == 0 || *found - 1 == touch.step) return;
        const std::size_t earlier = *found - 1;
        const unsigned first = kind_at(earlier);
        const unsigned second = kind_at(touch.step);
        if (has_barrier(earlier, first, second) || stays_in_order(earlier, touch.step)) return;
        const bool near = static_cast<std::int64_t>(touch.step - earlier) <= program_.reach;
        if (!near && is_store(second)) return;

        // A store has to wait for its data, so it is far less likely to overtake than a load is.
        const Step& before = program_.steps[earlier];
        const Step& step = program_.steps[touch.step];
        // Shipped gradients of pooling add into a buffer with a gather and a scatter, again and again with no barrier.
        const bool accumulates = before.call.op == RegisterOp::Scatter && step.call.op == RegisterOp::Gather;
        const bool is_error = near && !is_store(second) && !accumulates;
        if (has_flaw(flaws_, Flaw::Kind::Race, is_error, step.site, before.site)) return;
        const char* verb = is_store(first) ? "writes" : "reads";
        add_flaw(flaws_,
                 {Flaw::Kind::Race, is_error, step.site,
                  fmt::format("{} {} UB address {}, which {} {} {} instructions earlier in the same vector function: "
                              "LocalMemBar<{}, {}> is missing",
                              step.name, is_store(second) ? "writes" : "reads",
                              touch.range.begin.value + (found - latest.begin()), before.name, verb,
                              touch.step - earlier, name_of_kind(first), name_of_kind(second)),
                  "the loads and stores of a vector function can run out of order: put that barrier between the two "
                  "accesses",
                  before.site, fmt::format("{} {} it here", before.name, verb)});
    }

    const Program& program_;
    std::vector<Flaw>& flaws_;
    Range hull_;
    /// For each byte, one past the latest step that stored or loaded it.
    std::vector<std::uint32_t> stores_;
    std::vector<std::uint32_t> loads_;
    /// The latest barrier from each kind of access to each kind.
    std::array<std::size_t, 16> barriers_{};
    std::size_t passed_ = 0;
};

}  // namespace

void check_memory_order(const Program& program, std::span<const Touch> touches, std::vector<Flaw>& flaws) {
    // Only bytes that are stored can be raced on.
    std::optional<Range> hull;
    for (const Touch& touch : touches) {
        if ((access_kind(program.steps[touch.step].call.op) & (kVectorStore | kScalarStore)) == 0) continue;
        hull =
            hull ? Range{std::min(hull->begin, touch.range.begin), std::max(hull->end, touch.range.end)} : touch.range;
    }
    if (!hull) return;
    MemoryOrder order(program, *hull, flaws);
    for (const Touch& touch : touches) {
        if (!touch.range.overlaps(*hull)) continue;
        order.add({touch.step, {std::max(touch.range.begin, hull->begin), std::min(touch.range.end, hull->end)}});
    }
}

}  // namespace ascsim::reg
