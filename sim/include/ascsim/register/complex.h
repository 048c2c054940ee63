// Complex arithmetic on registers, which the chip does on the real and the imaginary parts in turn.
#pragma once

#include "ascsim/register/steps.h"

namespace ascsim_reg {

template <typename U>
class ComplexSteps {
public:
    ASCSIM_FN ComplexSteps(const char* api, vector_bool mask) : api_(api), mask_(mask.value) {
        if constexpr (kParts<U> == 1)
            mask_ = shuffle(api, LanePattern::Split, kWidth, mask_, kZeros, ascsim::kOnMasks).of[0];
    }

    ASCSIM_FN Two parts(const U& source) const {
        if constexpr (kParts<U> == 2) return {{held(source), held(source, 1)}};
        return shuffle(api_, LanePattern::Split, kWidth, held(source), kZeros);
    }
    ASCSIM_FN Two parts(Element<U> scalar) const {
        const auto fill = [this](auto part) {
            return step(
                api_,
                {.op = Op::Duplicate, .type = kPart, .flags = ascsim::kFree, .scalar = ascsim_api::bits_of(part)});
        };
        return {{fill(scalar.real), fill(scalar.imag)}};
    }

    template <MaskMergeMode mode>
    ASCSIM_FN void set(U& dst, Two result) const {
        if constexpr (mode == MaskMergeMode::MERGING) result = each(Op::Select, result, parts(dst));
        if constexpr (kParts<U> == 1) result = shuffle(api_, LanePattern::Zip, kWidth, result.of[0], result.of[1]);
        for (int part = 0; part < kParts<U>; ++part) held(dst, part) = result.of[part];
    }

    ASCSIM_FN Two apply(Op op, Two x, Two y) const {
        if (op == Op::Mul) return product(x, y, Op::Sub, Op::Add);
        if (op != Op::Div) return each(op, x, y);
        const Value norm = squared_size(y);
        return each(Op::Div, product(x, y, Op::Add, Op::Sub), {{norm, norm}});
    }
    ASCSIM_FN Value size(Two x) const { return one(Op::Sqrt, squared_size(x), kZeros); }

private:
    static constexpr size_t kWidth = sizeof(Element<U>) / 2;
    static constexpr DType kPart = kWidth == 2 ? DType::Half : DType::Float;

    ASCSIM_FN Value one(Op op, Value a, Value b) const { return step(api_, {op, kPart, a, b, kZeros, mask_}); }
    ASCSIM_FN Two each(Op op, Two x, Two y) const { return {{one(op, x.of[0], y.of[0]), one(op, x.of[1], y.of[1])}}; }
    ASCSIM_FN Value squared_size(Two x) const {
        const Two squares = each(Op::Mul, x, x);
        return one(Op::Add, squares.of[0], squares.of[1]);
    }
    ASCSIM_FN Two product(Two x, Two y, Op for_real, Op for_imaginary) const {
        const Two straight = each(Op::Mul, x, y);
        const Two crossed = each(Op::Mul, {{x.of[1], x.of[0]}}, y);
        return {{one(for_real, straight.of[0], straight.of[1]), one(for_imaginary, crossed.of[0], crossed.of[1])}};
    }

    const char* api_;
    Value mask_;
};

}  // namespace ascsim_reg
