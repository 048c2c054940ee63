// Arithmetic as users write it in `$(N / 8)` and in formulas, evaluated in double over columns of values.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/value.h"

namespace ascsim {

class Expression {
public:
    /// Any name that is no function is a variable, but for `pi`, `e`, `inf` and `nan` unless they are among `names`.
    /// Throws at `place` for bad syntax, and for a variable that is not among `names`.
    Expression(std::string_view text, const std::vector<std::string>& names, const Value& place);

    /// The names that it uses.
    const std::vector<std::string>& variables() const { return variables_; }

    /// There is a column for each of variables(), as long as `results`. Keep them short enough to stay in the cache.
    void evaluate(std::span<const double* const> columns, std::span<double> results);

    /// Computes `count` results from as many values of each argument. The results may replace an argument.
    using ColumnFunction = void (*)(const double* const* arguments, double* results, std::size_t count);

private:
    /// A step in postfix order: a call, or else a variable, or else a constant.
    struct Step {
        ColumnFunction function = nullptr;
        std::size_t arguments = 0;
        int variable = -1;
        double constant = 0;
    };

    void compile(const std::string& text, const std::vector<std::string>& names, const Value& place);

    std::vector<std::string> variables_;
    std::vector<Step> steps_;
    std::vector<std::vector<double>> scratch_;
};

}  // namespace ascsim
