#include "models/ops/register/rows.h"

#include <algorithm>
#include <cstring>

#include "models/ops/elements.h"

namespace ascsim::reg {
namespace {

/// The bytes of a register that are valid and have this value.
ByteSet bytes_equal(const Register& source, std::byte value) {
    ByteSet found;
    for (int byte = 0; byte < kRegisterBytes; ++byte) {
        if (source.bytes[byte] == value) found.add(byte);
    }
    return found & ~source.uninit;
}

/// Kernels clear a register by an operation on itself, and cut off a tail with And.
ByteSet uninit_of_result(const Operands& each, int width) {
    const ByteSet any = each.a.uninit | each.b.uninit | each.c.uninit;
    if (!any.any()) return any;
    const RegisterCall& call = each.step.call;
    const bool on_integers = !is_real(call.type);
    if (call.a == call.b && (call.op == RegisterOp::Xor || (call.op == RegisterOp::Sub && on_integers))) return {};
    if (call.op == RegisterOp::And || call.op == RegisterOp::Or) {
        const std::byte decides = call.op == RegisterOp::And ? std::byte{0} : std::byte{0xff};
        return any & ~(bytes_equal(each.a, decides) | bytes_equal(each.b, decides));
    }
    if (call.op == RegisterOp::Mul && on_integers && !has(call, kWithScalar)) {
        const auto not_zero = [&](const Register& x) { return (~bytes_equal(x, std::byte{0})).lanes_touched(width); };
        return any.lanes_touched(width) & not_zero(each.a) & not_zero(each.b);
    }
    return row_of(call.op).flow == Flow::Bytes ? any : any.lanes_touched(width);
}

void zero_disabled(Register& result, const ByteSet& enabled, const ByteSet& unknown) {
    (~enabled).for_each_run([&](int begin, int end) { std::fill_n(&result.bytes[begin], end - begin, std::byte{0}); });
    result.uninit = (result.uninit & enabled) | unknown;
}

}  // namespace

const Row& row_of(RegisterOp op) {
    static const auto rows = [] {
        std::array<const Row*, index_of(RegisterOp::CountLanes) + 1> gathered{};
        for (const auto family : {arithmetic_rows, conversion_rows, movement_rows, reduction_rows, memory_rows}) {
            for (const Row& row : family()) gathered[index_of(row.op)] = &row;
        }
        return gathered;
    }();
    return *rows[index_of(op)];
}

void compute(const Operands& operands) {
    const RegisterCall& call = operands.step.call;
    const Row& row = row_of(call.op);
    row.compute(operands);
    if (row.flow != Flow::Lanes && row.flow != Flow::Bytes) return;
    const int width = width_of(call.type);
    const bool has_two = call.op == RegisterOp::AddCarry || call.op == RegisterOp::MulWide;
    operands.out.uninit = uninit_of_result(operands, width);
    if (has_two) operands.second.uninit = operands.out.uninit;
    if (operands.step.all_lanes) return;
    const ByteSet enabled = operands.enabled(width);
    const ByteSet unknown = operands.mask.uninit.lanes_on(width);
    zero_disabled(operands.out, enabled, unknown);
    if (has_two) zero_disabled(operands.second, enabled, unknown);
}

std::uint8_t access_kind(RegisterOp op) {
    if (op == RegisterOp::ScalarLoad) return kScalarLoad;
    if (op == RegisterOp::ScalarStore) return kScalarStore;
    if (op >= RegisterOp::Load && op <= RegisterOp::BeginStream) return kVectorLoad;
    return op >= RegisterOp::Store && op <= RegisterOp::EndStream ? kVectorStore : 0;
}

ByteSet Operands::mask_bits() const { return bits_of_mask(mask); }

ByteSet bits_of_mask(const Register& mask) {
    ByteSet bits;
    for (int group = 0; group < kRegisterBytes / 8; ++group) {
        // The product gathers the lowest bit of each byte in its top byte.
        const std::uint64_t lowest = element_at<std::uint64_t>(mask.bytes.data(), group) & 0x0101010101010101;
        bits.words[group / 8] |= (lowest * 0x0102040810204080 >> 56) << (group % 8 * 8);
    }
    return bits;
}

Register mask_of_bits(const ByteSet& bits) {
    Register mask;
    bits.for_each_run([&](int begin, int end) { std::fill_n(&mask.bytes[begin], end - begin, std::byte{0xff}); });
    return mask;
}

bool has_flaw(const std::vector<Flaw>& flaws, Flaw::Kind kind, bool is_error, SiteId site, SiteId other) {
    return std::ranges::any_of(flaws, [&](const Flaw& each) {
        return each.kind == kind && each.site == site && each.other == other && (each.is_error || !is_error);
    });
}

void add_flaw(std::vector<Flaw>& flaws, Flaw flaw) {
    if (has_flaw(flaws, flaw.kind, flaw.is_error, flaw.site, flaw.other)) return;
    std::erase_if(flaws, [&](const Flaw& milder) {
        return milder.kind == flaw.kind && milder.site == flaw.site && milder.other == flaw.other;
    });
    flaws.push_back(std::move(flaw));
}

}  // namespace ascsim::reg
