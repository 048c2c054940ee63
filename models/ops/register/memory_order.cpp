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
        if (!stores) meet_in_streams(touch);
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

    /// The latest store in a part of the hull, if any.
    std::optional<std::size_t> latest_store(Address begin, Address end) const {
        if (begin >= end) return {};
        const std::uint32_t latest = *std::max_element(stores_.begin() + (begin - hull_.begin).value,
                                                       stores_.begin() + (end - hull_.begin).value);
        return latest == 0 ? std::nullopt : std::optional<std::size_t>(latest - 1);
    }

    /// An unaligned store writes its last partial block later, and an unaligned load has read its first one earlier.
    void meet_in_streams(const Touch& touch) {
        const Step& load = program_.steps[touch.step];
        if (const auto store = latest_store(touch.range.begin, touch.range.end)) {
            const Step& held = program_.steps[*store];
            const bool is_held = touch.range.end.value > (held.address + held.call.length) / kBlockBytes * kBlockBytes;
            if (has(held.call, kInStream) && held.detail != 0 && is_held)
                meet_at(*store, held.detail, touch.step, touch);
        }
        if (!has(load.call, kInStream) || load.address % kBlockBytes == 0 || !is_result(load.call.link)) return;
        const std::size_t pre = producer_of(load.call.link);
        const Address end = std::min(touch.range.end, Address{round_up(load.address, kBlockBytes)});
        const auto store = latest_store(touch.range.begin, end);
        if (store && program_.steps[pre].call.op == RegisterOp::BeginStream) meet_at(*store, *store, pre, touch);
    }

    /// The store's bytes reach UB at the step `written`, and the load takes them from UB at the step `read`.
    void meet_at(std::size_t store, std::size_t written, std::size_t read, const Touch& touch) {
        const Step& writer = program_.steps[written];
        const Step& reader = program_.steps[read];
        if (read < written) {
            if (has_flaw(flaws_, Flaw::Kind::Stream, true, reader.site, writer.site)) return;
            return add_flaw(flaws_, {Flaw::Kind::Stream, true, reader.site,
                                     fmt::format("{} reads the block at UB address {} before {} writes it", reader.name,
                                                 touch.range.begin.value / kBlockBytes * kBlockBytes, writer.name),
                                     "StoreUnAlignPost writes the last partial block, and LoadUnAlignPre reads the "
                                     "first: store, Post, LocalMemBar, Pre and load must come in this order",
                                     writer.site, fmt::format("{} writes it here", writer.name)});
        }
        // Without any barrier after the store itself, `meet` has judged the pair.
        if (!has_barrier(store, kind_at(store), kind_at(touch.step)) || stays_in_order(store, touch.step) ||
            static_cast<std::int64_t>(read - written) > program_.reach) {
            return;
        }
        const auto orders = [&](const Step& step) {
            return step.call.op == RegisterOp::Barrier && (step.call.mode & kind_at(store)) != 0 &&
                   (step.call.slot & kind_at(touch.step)) != 0;
        };
        if (std::ranges::none_of(std::span(program_.steps).subspan(written, read - written), orders))
            report(written, read, touch.range.begin, true);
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
        // Shipped gradients of pooling add into a buffer with a gather and a scatter, again and again with no barrier.
        const bool accumulates = program_.steps[earlier].call.op == RegisterOp::Scatter &&
                                 program_.steps[touch.step].call.op == RegisterOp::Gather;
        const bool is_error = near && !is_store(second) && !accumulates;
        report(earlier, touch.step, touch.range.begin + Bytes(found - latest.begin()), is_error);
    }

    void report(std::size_t earlier, std::size_t later, Address address, bool is_error) {
        const unsigned first = kind_at(earlier);
        const unsigned second = kind_at(later);
        const Step& before = program_.steps[earlier];
        const Step& step = program_.steps[later];
        if (has_flaw(flaws_, Flaw::Kind::Race, is_error, step.site, before.site)) return;
        const char* verb = is_store(first) ? "writes" : "reads";
        add_flaw(flaws_,
                 {Flaw::Kind::Race, is_error, step.site,
                  fmt::format("{} {} UB address {}, which {} {} {} instructions earlier in the same vector function: "
                              "LocalMemBar<{}, {}> is missing",
                              step.name, is_store(second) ? "writes" : "reads", address.value, before.name, verb,
                              later - earlier, name_of_kind(first), name_of_kind(second)),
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
