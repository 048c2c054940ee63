// L1 as the Matmul object uses it: slots that hold pieces of A, of B and of the bias until others need the room.
#pragma once

#include "ascsim/matmul/fence.h"
#include "ascsim/matmul/fetch.h"

namespace ascsim_matmul {

/// A piece of a matrix, by the element at which it starts.
struct PieceId {
    int64_t owner = 0;
    int64_t serial = 0;
    int64_t outer = 0;
    int64_t k = 0;

    ASCSIM_FN bool is(const PieceId& other) const {
        return k == other.k && outer == other.outer && serial == other.serial && owner == other.owner;
    }
};

struct Slot {
    PieceId piece;
    int64_t address = 0;
    Fence::Mark loaded = 0;
    Fence::Mark last_use = 0;
};

/// Equal slots, refilled in turn.
class Slots {
public:
    static constexpr int64_t kMost = 32;

    ASCSIM_FN bool has_shape(int64_t address, int64_t count, int64_t bytes) const {
        return count == count_ && bytes == bytes_ && address == slots_[0].address;
    }
    ASCSIM_FN void reshape(int64_t address, int64_t count, int64_t bytes) {
        count_ = count;
        bytes_ = bytes;
        next_ = 0;
        for (int64_t each = 0; each < kMost; ++each) slots_[each] = {{}, address + each * bytes};
    }

    ASCSIM_FN int64_t count() const { return count_; }
    ASCSIM_FN Tensor tensor(const Slot& slot) const { return local(TPosition::A1, slot.address, bytes_); }

    ASCSIM_FN Slot* find(const PieceId& piece) {
        for (int64_t each = 0; each < count_; ++each) {
            if (slots_[each].piece.is(piece)) return &slots_[each];
        }
        return nullptr;
    }

    /// The slot that was filled longest ago, other than `in_use`. MTE2 waits until it is free.
    ASCSIM_FN Slot& claim(const PieceId& piece, Fence& freed, const Slot* in_use = nullptr) {
        if (&slots_[next_ % count_] == in_use) ++next_;
        Slot& slot = slots_[next_++ % count_];
        freed.await(slot.last_use);
        slot.piece = piece;
        return slot;
    }

private:
    Slot slots_[kMost];
    int64_t count_ = 0;
    int64_t bytes_ = 0;
    int64_t next_ = 0;
};

/// How much of a factor one slot holds, in elements, and how many slots it would like.
struct SlotShape {
    int64_t outer = 0;
    int64_t k = 0;
    int64_t count = 0;
    bool sparse = false;

    /// Without the indices of a sparse piece, which follow its values.
    ASCSIM_FN int64_t value_bytes(int64_t bits) const {
        return padded(outer, square_of(bits)) * padded(sparse ? pieces(k, kSparseShare) : k, square_of(bits)) * bits /
               8;
    }
    ASCSIM_FN int64_t bytes(int64_t bits) const {
        return value_bytes(bits) + (sparse ? padded(value_bytes(bits) / kValuesPerIndexByte, kFractalBytes) : 0);
    }
    ASCSIM_FN int64_t total(int64_t bits) const { return count * bytes(bits); }

    /// Gives up depth first, then length. False if it is down to one base block.
    ASCSIM_FN bool shrink(int64_t base_outer, int64_t base_k) {
        if (count > 2 || (count == 2 && outer == base_outer && k == base_k)) return --count != 0;
        if (outer > base_outer) return (outer -= base_outer) != 0;
        return k > base_k && (k -= base_k) != 0;
    }
};

ASCSIM_FN SlotShape slot_shape(const Factor& factor, int64_t extent, int64_t base, const Job& job, bool packs,
                               const Loader& loader) {
    if (loader.load != nullptr) return {base, job.base.k, 0};
    if (factor.tensor.space == Space::L1) return {extent, job.single.k, 0};
    if (!packs) return {base, job.base.k, least(factor.depth, Slots::kMost), factor.sparse};
    const int64_t k = least(factor.k_step, pieces(job.single.k, job.base.k)) * job.base.k;
    const bool several = k >= job.single.k && base % square_of(job.bits) == 0;
    const int64_t count = most(factor.depth / (factor.outer_step * factor.k_step), 1);
    return {several ? least(factor.outer_step, pieces(extent, base)) * base : base, k, least(count, Slots::kMost),
            factor.sparse};
}

/// The same for a factor's MX scales, of which a plain factor has none.
ASCSIM_FN SlotShape scale_slot_shape(const Factor& factor, int64_t base, const Job& job) {
    const Space space = factor.scales.tensor.space;
    if (space == Space::None || space == Space::L1) return {};
    const int64_t steps = least(factor.scales.steps * factor.k_step, pieces(job.single.k, job.base.k));
    return {base, steps * padded(job.base.k, kTermsOfPair), 2};
}
ASCSIM_FN int64_t scale_slot_bytes(const SlotShape& shape) {
    return padded(shape.outer, kSide) * shape.k / kTermsOfPair * 2;
}

/// It lies at the top of L1, above whatever InitBuffer has given out.
struct L1Cache {
    Fence loaded{Pipe::Mte2, Pipe::Mte1};
    Fence freed{Pipe::Mte1, Pipe::Mte2};
    SlotShape a_shape;
    SlotShape b_shape;
    Slots a;
    Slots b;
    Slots bias;
    Slots scales;
    SlotShape a_scales_shape;
    SlotShape b_scales_shape;
    Slots a_scales;
    Slots b_scales;

    /// Lays the slots out for a job. They keep their contents if the last job's lay in the same places.
    ASCSIM_FN void arrange(const Job& job, const Options& options) {
        const int64_t bits = job.bits;
        Tensor spare;
        ascsim_spare_buffer(Space::L1, &spare);
        const int64_t columns = padded(job.base.n, square_of(4));
        const int64_t bias_bytes =
            ASCSIM_SPLIT_CORES && job.bias.space != Space::None ? columns * kAccumulatorBytes : 0;
        const int64_t scale_bytes = job.quantisation == Quantisation::Vector ? columns * sizeof(uint64_t) : 0;
        a_shape = slot_shape(job.a, job.single.m, job.base.m, job, options.packs, options.a);
        b_shape = slot_shape(job.b, job.single.n, job.base.n, job, options.packs, options.b);
        int64_t room = spare.size - 2 * bias_bytes - scale_bytes;
        if constexpr (kReachesUb) {
            a_scales_shape = scale_slot_shape(job.a, job.base.m, job);
            b_scales_shape = scale_slot_shape(job.b, job.base.n, job);
            room -= most(job.l1_floor - spare.address, 0) +
                    2 * (scale_slot_bytes(a_scales_shape) + scale_slot_bytes(b_scales_shape));
        }
        fit(job, bits, room);

        const int64_t a_at = spare.address + spare.size - a_shape.total(bits);
        const int64_t b_at = a_at - b_shape.total(bits);
        const int64_t bias_at = b_at - 2 * bias_bytes;
        if (a.has_shape(a_at, a_shape.count, a_shape.bytes(bits)) &&
            b.has_shape(b_at, b_shape.count, b_shape.bytes(bits)) && bias.has_shape(bias_at, 2, bias_bytes) &&
            scales.has_shape(bias_at - scale_bytes, 1, scale_bytes) && has_mx_shapes(bias_at - scale_bytes)) {
            return;
        }
        freed.await_all();
        if (scales.count() != 0 && scales.tensor({}).size != 0) ascsim_order(Pipe::Fixpipe, Pipe::Mte2);
        a.reshape(a_at, a_shape.count, a_shape.bytes(bits));
        b.reshape(b_at, b_shape.count, b_shape.bytes(bits));
        bias.reshape(bias_at, 2, bias_bytes);
        scales.reshape(bias_at - scale_bytes, 1, scale_bytes);
        if constexpr (kReachesUb) reshape_mx(bias_at - scale_bytes);
    }

private:
    /// The slots of MX scales lie below `top`.
    ASCSIM_FN bool has_mx_shapes(int64_t top) const {
        const int64_t of_a = scale_slot_bytes(a_scales_shape);
        const int64_t of_b = scale_slot_bytes(b_scales_shape);
        return !kReachesUb ||
               (a_scales.has_shape(top - 2 * of_a, 2, of_a) && b_scales.has_shape(top - 2 * (of_a + of_b), 2, of_b));
    }
    ASCSIM_FN void reshape_mx(int64_t top) {
        const int64_t of_a = scale_slot_bytes(a_scales_shape);
        const int64_t of_b = scale_slot_bytes(b_scales_shape);
        a_scales.reshape(top - 2 * of_a, 2, of_a);
        b_scales.reshape(top - 2 * (of_a + of_b), 2, of_b);
    }

    /// Host code that edits a tiling may count on depths of the vendor's choosing, so too much is no error.
    ASCSIM_FN void fit(const Job& job, int64_t bits, int64_t room) {
        while (a_shape.total(bits) + b_shape.total(bits) > room) {
            const auto shrink_a = [&] { return a_shape.count != 0 && a_shape.shrink(job.base.m, job.base.k); };
            const auto shrink_b = [&] { return b_shape.count != 0 && b_shape.shrink(job.base.n, job.base.k); };
            const bool shrank =
                a_shape.total(bits) > b_shape.total(bits) ? shrink_a() || shrink_b() : shrink_b() || shrink_a();
            hold(rules::kMatmulBaseFits, "Matmul", shrank,
                 "one base block of A and one of B take %ld bytes of L1, which has %ld",
                 a_shape.total(bits) + b_shape.total(bits), most(room, 0));
            ascsim_note(
                "The Matmul tiling's depthA1 and depthB1 need more space in L1 than is free, so ascsim used smaller "
                "depths. On the chip, the tiling must fit.");
        }
    }
};

}  // namespace ascsim_matmul
