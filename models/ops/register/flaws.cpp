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
            if (call.op != RegisterOp::EndStream) check_store(step, *before);
        }
        if (!program_.is_last_part) return;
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

void check_accumulator(Program& program, LaneFlow& flow, std::size_t index) {
    const Step& step = program.steps[index];
    const RegisterCall& call = step.call;
    constexpr std::array kFolding{RegisterOp::Add, RegisterOp::Mul, RegisterOp::Max, RegisterOp::Min,
                                  RegisterOp::MulAdd};
    if (step.all_lanes || !flow.is_known(call.mask) || std::ranges::count(kFolding, call.op) == 0) return;
    if (has(call, kWithScalar) && call.op != RegisterOp::MulAdd) return;
    const int width = width_of(call.type);
    for (const RegisterValue source : {call.a, call.b, call.c}) {
        if (!is_result(source) || program.steps[producer_of(source)].site != step.site) continue;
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
        check_accumulator(program, flow, index);
    }
}

}  // namespace ascsim::reg
