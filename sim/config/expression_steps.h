// The functions and operators of expressions, and the steps that an expression comes to.
//
// muparser evaluates each expression once, on placeholders. Our functions compute nothing then: each notes a step, and
// returns a placeholder for its result. The steps then run on whole columns. That is several times quicker than asking
// muparser for each element, and its bulk mode starts OpenMP threads, which hang in a forked process.
#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace mu {
class Parser;
}  // namespace mu

namespace ascsim {

/// Fills one column. An expression's variables are its first columns, and each step adds the next.
struct ExpressionStep {
    using Arguments = std::array<const double*, 3>;

    /// Null for a constant.
    void (*function)(const Arguments& arguments, double* results, std::size_t count) = nullptr;
    /// The numbers of the arguments' columns.
    std::array<std::size_t, 3> arguments{};
    double constant = 0;
};

/// Replaces the parser's functions and constants with ours. It can then check an expression's syntax.
void define_expression_functions(mu::Parser& parser);

/// What to give a variable as its value. It is negative, and so differs from any number in the text, whose sign is an
/// operator.
inline double placeholder_for(std::size_t column) { return -1 - static_cast<double>(column); }

/// For a parser whose expression has passed the syntax check. The last column is the result. Throws mu::ParserError.
std::vector<ExpressionStep> record_steps(mu::Parser& parser, std::size_t variables);

}  // namespace ascsim
