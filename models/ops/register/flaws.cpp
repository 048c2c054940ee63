#include "models/ops/register/flaws.h"

#include <fmt/core.h>

#include "models/ops/register/rows.h"

namespace ascsim::reg {
namespace {

class StreamCheck {
public:
    explicit StreamCheck(Program& program) : program_(program), continued_(program.steps.size()) {}

    void run() {
        for (const Step& step : program_.steps) {
            const RegisterCall& call = step.call;
            if (call.op == RegisterOp::Squeeze && call.mode != 0) add_squeeze(step);
            if (call.op == RegisterOp::StoreSqueezed) take_squeeze(step);
            if (!has(call, kInStream)) continue;
            const Step* before = is_result(call.link) ? &program_.steps[producer_of(call.link)] : nullptr;
            if (call.op == RegisterOp::Load) check_load(step, before);
            if (before == nullptr || access_kind(call.op) != kVectorStore) continue;
            continued_[producer_of(call.link)] = true;
            call.op == RegisterOp::EndStream ? check_post(step, *before) : check_store(step, *before);
        }
        find_flushes();
        for (const AccessKind kind : {kVectorLoad, kVectorStore}) count_registers(kind);
        if (!program_.is_last_part) return;
        if (squeezes_ == 1 && !has_doubled_)
            report(*last_squeeze_, false, "with STORE_REG has no store after it", kAlternate);
        for (std::size_t index = 0; index < program_.steps.size(); ++index) {
            if (!continued_[index]) check_end(program_.steps[index]);
        }
    }

private:
    void report(const Step& step, bool is_error, const std::string& what, const char* hint) {
        add_flaw(program_.flaws,
                 {Flaw::Kind::Stream, is_error, step.site, fmt::format("{} {}", step.name, what), hint});
    }

    /// The bytes of a store that wait in the stream's register for the rest of their block.
    static int held_back(const Step& store) {
        const RegisterCall& call = store.call;
        if (!has(call, kInStream) || (call.op != RegisterOp::Store && call.op != RegisterOp::StoreMask)) return 0;
        return static_cast<int>((store.address + call.length) % kBlockBytes);
    }

    void check_load(const Step& load, const Step* before) {
        if (load.address % kBlockBytes == 0) return;
        constexpr const char* kHint =
            "call LoadUnAlignPre at this address first, and again whenever a load does not continue from the previous "
            "one";
        if (before == nullptr || access_kind(before->call.op) != kVectorLoad) {
            return report(load, true,
                          fmt::format("reads from UB address {} without a preceding LoadUnAlignPre", load.address),
                          kHint);
        }
        const std::int64_t expected = before->address + static_cast<std::int64_t>(before->call.scalar);
        if (expected / kBlockBytes == load.address / kBlockBytes || has(before->call, kLooseStream)) return;
        report(load, false,
               fmt::format("reads from UB address {}, but its unaligned register was filled for address {}",
                           load.address, expected),
               kHint);
    }

    void check_store(const Step& store, const Step& before) {
        const std::int64_t expected = before.address + before.call.length;
        if (held_back(before) == 0 || has(before.call, kLooseStream) || store.call.op == RegisterOp::StoreSqueezed ||
            store.address / kBlockBytes == expected / kBlockBytes) {
            return;
        }
        report(store, true,
               fmt::format("writes at UB address {}, while its unaligned register still holds the {} bytes before "
                           "address {}",
                           store.address, held_back(before), expected),
               "call StoreUnAlignPost before a store that does not continue from the previous one");
    }

    /// A Post is given its address only in the forms that have `scalar` set.
    void check_post(const Step& post, const Step& before) {
        const std::int64_t expected = before.address + before.call.length;
        if (post.call.scalar == 0 || held_back(before) == 0 || has(before.call, kLooseStream) ||
            post.address == expected)
            return;
        report(post, false,
               fmt::format("is given UB address {}, but its unaligned register holds the bytes before address {}",
                           post.address, expected),
               "pass the pointer that StoreUnAlign has advanced");
    }

    /// Held bytes are written by the Post, or by the first store that completes their block.
    void find_flushes() {
        for (std::size_t index = program_.steps.size(); index-- > 0;) {
            const Step& next = program_.steps[index];
            if (!continues_stream(next, kVectorStore)) continue;
            Step& store = program_.steps[producer_of(next.call.link)];
            if (held_back(store) == 0) continue;
            const bool holds_them_too = held_back(next) > next.call.length;
            store.detail = holds_them_too ? next.detail : static_cast<std::uint32_t>(index);
        }
    }

    /// Whether it needs what an earlier step left in its unaligned register.
    bool continues_stream(const Step& step, AccessKind kind) const {
        const RegisterCall& call = step.call;
        if (!has(call, kInStream) || access_kind(call.op) != kind || call.op == RegisterOp::BeginStream) return false;
        return is_result(call.link) && program_.steps[producer_of(call.link)].call.op != RegisterOp::EndStream;
    }

    /// Unaligned registers are never spilled. One is in use from a step to the next step that needs its contents.
    void count_registers(AccessKind kind) {
        constexpr std::size_t kUnalignedRegisters = 4;
        std::vector<RegisterValue> in_use;
        for (std::size_t index = program_.steps.size(); index-- > 0;) {
            const Step& step = program_.steps[index];
            std::erase(in_use, result_of(index));
            if (!continues_stream(step, kind) || std::ranges::count(in_use, step.call.link) != 0) continue;
            in_use.push_back(step.call.link);
            if (in_use.size() <= kUnalignedRegisters) continue;
            return add_flaw(
                program_.flaws,
                {Flaw::Kind::Refused, true, step.site,
                 fmt::format("{} runs while {} unaligned registers for {} are in use, but the chip has {}", step.name,
                             in_use.size(), kind == kVectorLoad ? "loads" : "stores", kUnalignedRegisters),
                 "finish one stream before the next one starts, or split the loop"});
        }
    }

    void check_end(Step& store) {
        constexpr const char* kHint = "call StoreUnAlignPost after the last StoreUnAlign";
        if (store.call.op == RegisterOp::StoreSqueezed)
            return report(store, true,
                          "keeps its last partial block in the unaligned register, and that block is never stored",
                          kHint);
        const int lost = std::min<int>(held_back(store), store.call.length);
        if (lost == 0) return;
        report(store, true,
               fmt::format("keeps its last {} bytes in the unaligned register, and they are never stored", lost),
               kHint);
        store.call.length = static_cast<std::uint16_t>(store.call.length - lost);
    }

    void add_squeeze(const Step& squeeze) {
        last_squeeze_ = &squeeze;
        has_doubled_ = has_doubled_ || squeezes_ > 0;
        if (++squeezes_ > 1)
            report(squeeze, false, "with STORE_REG follows another one, with no store between them", kAlternate);
    }

    void take_squeeze(const Step& store) {
        if (squeezes_ == 0)
            return report(store, true, "has no count: no Squeeze with STORE_REG comes before it", kAlternate);
        --squeezes_;
    }

    static constexpr const char* kAlternate = "Squeeze with STORE_REG and StoreUnAlign must alternate";

    Program& program_;
    std::vector<bool> continued_;
    int squeezes_ = 0;
    const Step* last_squeeze_ = nullptr;
    bool has_doubled_ = false;
};

/// The width of the lanes that CreateMask or UpdateMask made it for. Zero for any other mask.
int made_width(RegisterValue mask) {
    const bool has_gaps = (mask >> 12 & 0xf) > 1;
    return (mask & kConstantBit) == 0 || has_gaps || (mask & 0xfff) < 2 ? 0 : static_cast<int>(mask >> 16 & 0xff);
}

/// Narrow elements often lie spread out in wide lanes, under a wide mask. They are not stored as they lie, though.
void check_mask_width(Program& program, const Step& store) {
    const RegisterCall& call = store.call;
    const int width = width_of(call.lane);
    if (call.op != RegisterOp::Store || call.mode != 0 || call.length != kRegisterBytes || has(call, kInStream)) return;
    const Step* culprit = &store;
    if (made_width(call.mask) <= width && is_result(call.a)) culprit = &program.steps[producer_of(call.a)];
    const bool same_lanes = row_of(culprit->call.op).flow == Flow::Lanes && width_of(culprit->call.type) == width;
    const int made = made_width(culprit->call.mask);
    if (made <= width || (culprit != &store && !same_lanes)) return;
    if (has_flaw(program.flaws, Flaw::Kind::Mask, false, culprit->site, SiteId::None)) return;
    add_flaw(program.flaws, {Flaw::Kind::Mask, false, culprit->site,
                             fmt::format("{} operates on {}-bit lanes with a mask that was created for {}-bit lanes, "
                                         "so only one lane in {} is enabled",
                                         culprit->name, 8 * width, 8 * made, made / width),
                             "give CreateMask or UpdateMask the element type of this call, or store with DIST_PACK"});
}

/// A bit for each width, in bytes, that the function's lanes have. A shuffle can give them any width.
unsigned lane_widths(const Program& program) {
    unsigned widths = 0;
    for (const Step& step : program.steps) {
        const RegisterCall& call = step.call;
        const Flow flow = row_of(call.op).flow;
        if (flow == Flow::Effect || (has(call, kOnMasks) && flow != Flow::Shuffle)) continue;
        const auto pattern = static_cast<LanePattern>(call.op == RegisterOp::Load ? call.mode : 0);
        if (flow == Flow::Shuffle || (pattern >= LanePattern::Twice && pattern <= LanePattern::Split)) return ~0U;
        widths |= static_cast<unsigned>(width_of(call.type) | width_of(call.lane));
    }
    return widths;
}

/// A mask for another width is common beside a Cast. Without any lanes of that width, it is a slip.
void check_foreign_mask(Program& program, const Step& step, unsigned widths) {
    const RegisterCall& call = step.call;
    const Flow flow = row_of(call.op).flow;
    const int made = made_width(call.mask);
    // A mask for bytes suits all elements, if its count is in bytes.
    if (made <= 1 || step.all_lanes || (widths & static_cast<unsigned>(made)) != 0) return;
    if (flow != Flow::Lanes && flow != Flow::Groups && flow != Flow::Store) return;
    if (std::ranges::count(program.flaws, Flaw::Kind::Mask, &Flaw::kind) != 0) return;
    const int width = width_of(call.lane);
    add_flaw(program.flaws,
             {Flaw::Kind::Mask, false, step.site,
              fmt::format("{} operates on {}-bit lanes with a mask that was created for {}-bit lanes, so {}", step.name,
                          8 * width, 8 * made,
                          made > width ? fmt::format("only one lane in {} is enabled", made / width)
                                       : fmt::format("its count of {} enables only {} lanes", call.mask & 0xfff,
                                                     divide_up((call.mask & 0xfff) * made, width))),
              "give CreateMask or UpdateMask the element type of this call"});
}

/// A widening Cast reads the mask at its source elements, and a mask for the results has no bits at the later ones.
void check_cast_mask(Program& program, const Step& step) {
    const RegisterCall& call = step.call;
    const int made = made_width(call.mask);
    if (call.op != RegisterOp::Cast || made == 0 || layout_of_cast(call).from % made == 0) return;
    if (has_flaw(program.flaws, Flaw::Kind::Mask, false, step.site, SiteId::None)) return;
    add_flaw(program.flaws,
             {Flaw::Kind::Mask, false, step.site,
              fmt::format("{} reads a mask that was created for {}-bit lanes at its {}-bit source elements, so with "
                          "this RegLayout every result is zero",
                          step.name, 8 * made, 8 * width_of(call.lane)),
              "give CreateMask or UpdateMask the source's element type"});
}

/// Whether the step adds to a result of the same call, or to the last result of a loop of such calls.
bool accumulates_into(const Program& program, const Step& step, RegisterValue source) {
    if (!is_result(source)) return false;
    const Step& before = program.steps[producer_of(source)];
    const auto is_own = [&](RegisterValue value) {
        return is_result(value) && program.steps[producer_of(value)].site == before.site;
    };
    const RegisterCall& call = before.call;
    return before.site == step.site ||
           (call.op == step.call.op && (is_own(call.a) || is_own(call.b) || is_own(call.c)));
}

void check_accumulator(Program& program, LaneFlow& flow, std::size_t index) {
    const Step& step = program.steps[index];
    const RegisterCall& call = step.call;
    constexpr std::array kFolding{RegisterOp::Add, RegisterOp::Mul, RegisterOp::Max, RegisterOp::Min,
                                  RegisterOp::MulAdd};
    if (step.all_lanes || !flow.is_known(call.mask) || std::ranges::count(kFolding, call.op) == 0) return;
    if (has(call, kWithScalar) && call.op != RegisterOp::MulAdd) return;
    const int width = width_of(call.type);
    for (const RegisterValue source : {call.a, call.b, call.c}) {
        if (!accumulates_into(program, step, source)) continue;
        const ByteSet before = flow.of(program.steps[producer_of(source)].call.mask).may.lanes_on(width);
        const ByteSet lost = before & ~flow.of(call.mask).may.lanes_on(width) & flow.of(result_of(index)).needed;
        if (!lost.any()) continue;
        add_flaw(program.flaws, {Flaw::Kind::Mask, false, step.site,
                                 fmt::format("{} accumulates with a shorter mask than in the previous iteration, which "
                                             "clears the lanes from {} onwards; a later call uses those lanes",
                                             step.name, lost.next(0) / width),
                                 "disabled lanes are set to zero: use MaskMergeMode::MERGING, or compute into another "
                                 "register and Move the result with the mask"});
    }
}

}  // namespace

void check_streams(Program& program) { StreamCheck(program).run(); }

void check_masks(Program& program, LaneFlow& flow) {
    for (std::size_t index = program.first; index < program.steps.size(); ++index) {
        if (!program.steps[index].runs) continue;
        check_mask_width(program, program.steps[index]);
        check_cast_mask(program, program.steps[index]);
        check_accumulator(program, flow, index);
    }
    const unsigned widths = lane_widths(program);
    for (const Step& step : std::span(program.steps).subspan(program.first)) {
        if (step.runs) check_foreign_mask(program, step, widths);
    }
}

}  // namespace ascsim::reg
