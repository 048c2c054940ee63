// Arithmetic as users write it in `$(N / 8)` and in formulas, evaluated in double over columns of values.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/ambiguity.h"
#include "sim/config/expression_steps.h"
#include "sim/config/value.h"

namespace ascsim {

/// Whether a double may have lost an integer's low bits, as it does from 2^53 on.
inline bool is_inexact_integer(double value) { return std::isfinite(value) && std::abs(value) >= 0x1p53; }

class Expression {
public:
    /// Any name that is no function is a variable, but for `pi`, `e`, `inf` and `nan`. Throws at `place` for bad
    /// syntax, for a variable that is not among `names`, and for text that can be read in two ways.
    Expression(std::string_view text, const std::vector<std::string>& names, const Value& place,
               const NameKinds& kinds = {});

    /// The names that it uses.
    const std::vector<std::string>& variables() const { return variables_; }

    /// Sees the column of each number and each operation before it is used, and may change it.
    using StepVisitor = std::function<void(std::span<double>)>;

    /// There is a column for each of variables(), as long as `results`. Keep them short enough to stay in the cache.
    void evaluate(std::span<const double* const> columns, std::span<double> results, const StepVisitor& visit = {});

private:
    void compile(mu::Parser& parser, const std::string& text, const std::vector<std::string>& names,
                 const Value& place);

    std::vector<std::string> variables_;
    std::vector<ExpressionStep> steps_;
    std::vector<double> scratch_;
};

}  // namespace ascsim
