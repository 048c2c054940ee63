// Operators on whole tensors, as in `dst = src0 + src1`.
#pragma once

#include "ascsim/vector/selection.h"

namespace ascsim_api {

/// What an operator gives. Assigning it to a LocalTensor issues the instruction.
template <typename U>
struct TensorExpression {
    template <typename T>
    ASCSIM_FN void assign_to(const AscendC::LocalTensor<T>& dst) const {
        if (relation < 0)
            return issue_vector(api, {opcode}, by_count(dst.GetSize()), dense_operands(dst, left, &right));
        AscendC::Compare(dst, left, right, static_cast<AscendC::CMPMODE>(relation), left.GetSize());
    }

    const AscendC::LocalTensor<U>& left;
    const AscendC::LocalTensor<U>& right;
    const char* api;
    Opcode opcode;
    /// A CMPMODE, or negative for arithmetic.
    int relation;
};

}  // namespace ascsim_api

#define ASCSIM_TENSOR_OPERATOR(symbol, Name, relation)                                       \
    template <typename T>                                                                    \
    ASCSIM_FN ascsim_api::TensorExpression<T> operator symbol(const LocalTensor<T>& left,    \
                                                              const LocalTensor<T>& right) { \
        return {left, right, #Name, ascsim::Opcode::Name, static_cast<int>(relation)};       \
    }

namespace AscendC {

ASCSIM_TENSOR_OPERATOR(+, Add, -1)
ASCSIM_TENSOR_OPERATOR(-, Sub, -1)
ASCSIM_TENSOR_OPERATOR(*, Mul, -1)
ASCSIM_TENSOR_OPERATOR(/, Div, -1)
ASCSIM_TENSOR_OPERATOR(&, And, -1)
ASCSIM_TENSOR_OPERATOR(|, Or, -1)
ASCSIM_TENSOR_OPERATOR(<, Compare, CMPMODE::LT)
ASCSIM_TENSOR_OPERATOR(>, Compare, CMPMODE::GT)
ASCSIM_TENSOR_OPERATOR(==, Compare, CMPMODE::EQ)
ASCSIM_TENSOR_OPERATOR(<=, Compare, CMPMODE::LE)
ASCSIM_TENSOR_OPERATOR(>=, Compare, CMPMODE::GE)
ASCSIM_TENSOR_OPERATOR(!=, Compare, CMPMODE::NE)

}  // namespace AscendC

#undef ASCSIM_TENSOR_OPERATOR
