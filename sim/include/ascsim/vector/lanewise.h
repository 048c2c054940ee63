// The way from a call whose terms may be tensors or scalars to a Lanewise instruction, and to a rearrangement in UB.
#pragma once

#include "ascsim/vector/issue.h"

namespace ascsim_api {

using LaneFunction = ascsim::LanewiseParameters::Function;

template <typename T>
constexpr bool kIsTensor = std::is_base_of_v<TensorBase, T>;

struct LaneTerm {
    using From = ascsim::LanewiseParameters::From;

    LaneTerm() = default;
    ASCSIM_FN LaneTerm(Operand tensor, From how = From::Lane) : operand(tensor), from(how) {}
    template <typename T>
    ASCSIM_FN LaneTerm(const AscendC::LocalTensor<T>& tensor) : LaneTerm(ascsim_api::operand(tensor)) {}
    ASCSIM_FN LaneTerm(DType type, uint64_t bits, From how = From::Number)
        : operand{nullptr, type}, from(how), number(bits) {}

    Operand operand = {};
    From from = From::Nowhere;
    uint64_t number = 0;
};

/// A scalar as an element of T, or a tensor: lane by lane, or else its first element alone.
template <typename T, typename Given>
ASCSIM_FN LaneTerm term_of(const Given& given, bool is_scalar = false) {
    if constexpr (kIsTensor<Given>) {
        return {operand(given), is_scalar ? LaneTerm::From::FirstElement : LaneTerm::From::Lane};
    } else {
        return {kDType<T>, bits_of(static_cast<AscendC::PrimT<T>>(given))};
    }
}

/// With a count, the operands have no gaps. Otherwise they bring their strides.
ASCSIM_FN void issue_lanewise(const char* api, LaneFunction function, const LaneSpan& span, Operand dst,
                              const LaneTerm& a, const LaneTerm& b = {}, const LaneTerm& c = {}) {
    VectorOperands operands{{dst, a.operand, b.operand, c.operand}};
    const bool by_lane[] = {true, a.from == LaneTerm::From::Lane, b.from == LaneTerm::From::Lane,
                            c.from == LaneTerm::From::Lane};
    const auto bits_in = [&](int which) {
        return by_lane[which] ? ascsim::kDTypeRows[static_cast<int>(operands.all[which].dtype)].bits : 0;
    };
    int widest = 16;
    for (int each = 0; each < 4; ++each) widest = bits_in(each) > widest ? bits_in(each) : widest;
    for (int each = 0; each < 4 && span.form == MaskForm::Count; ++each)
        operands.all[each].repeat_stride = 8 * bits_in(each) / widest;
    const ascsim::LanewiseParameters parameters{function, {a.from, b.from, c.from}, {a.number, b.number, c.number}};
    Operation operation = with<Opcode::Lanewise>(parameters);
    if (function == LaneFunction::Divide || function == LaneFunction::ExpSub)
        operation.opcode = Opcode::LanewiseQuotient;
    if (function >= LaneFunction::Sin) operation.opcode = Opcode::LanewiseFunction;
    issue_vector(api, operation, span, operands);
}

/// Any number of axes, the innermost first. Strides count elements.
class Rearrangement {
public:
    ASCSIM_FN Rearrangement& along(int64_t size, int64_t src_stride, int64_t dst_stride) {
        Axis* last = count_ == 0 ? nullptr : &axes_[count_ - 1];
        if (last != nullptr && last->size * last->src_stride == src_stride &&
            last->size * last->dst_stride == dst_stride) {
            last->size *= size;
        } else if (size != 1) {
            axes_[count_++] = {size, src_stride, dst_stride};
        }
        return *this;
    }
    /// The offsets count elements too.
    ASCSIM_FN void issue(const char* api, Operand dst, Operand src, int64_t dst_offset = 0,
                         int64_t src_offset = 0) const {
        issue_axes(api, dst, src, dst_offset, src_offset, count_);
    }

private:
    struct Axis {
        int64_t size, src_stride, dst_stride;
    };

    ASCSIM_FN void issue_axes(const char* api, Operand dst, Operand src, int64_t to, int64_t from, int count) const {
        if (count > ascsim::StridedParameters::kAxes) {
            const Axis& outer = axes_[count - 1];
            for (int64_t each = 0; each < outer.size; ++each)
                issue_axes(api, dst, src, to + each * outer.dst_stride, from + each * outer.src_stride, count - 1);
            return;
        }
        ascsim::StridedParameters moved{{1, 1, 1, 1, 1}};
        for (int each = 0; each < count; ++each) {
            moved.sizes[each] = axes_[each].size;
            moved.src_strides[each] = axes_[each].src_stride;
            moved.dst_strides[each] = axes_[each].dst_stride;
        }
        const int64_t element = ascsim::kDTypeRows[static_cast<int>(dst.dtype)].bits / 8;
        Tensor target = *dst.tensor, source = *src.tensor;
        target.address += to * element;
        source.address += from * element;
        issue_vector(api, with<Opcode::Rearrange>(moved), by_repeats(1),
                     {Operand{&target, dst.dtype, 1, 8}, Operand{&source, src.dtype, 1, 8}});
    }

    Axis axes_[10] = {};
    int count_ = 0;
};

}  // namespace ascsim_api
