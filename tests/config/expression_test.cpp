// The expected values are C's for the conditional, and Python's for the rest.
#include "sim/config/expression.h"

#include "tests/support/catch.h"
#include "tests/support/errors.h"

namespace ascsim {

TEST_CASE("an expression gives each element its own value", "[config]") {
    using Column = std::vector<double>;
    const auto [text, expected] = GENERATE(table<std::string, Column>({
        {"x", {-2, 0, 3}},
        {"0", {0, 0, 0}},
        {"np.negative(x) + 1", {3, 1, -2}},
        {"-x ** 2 - -1", {-3, 1, -8}},
        {"2 ** x ** 2", {16, 1, 512}},
        {"7 - x - 1 + 8 / 4 / 2", {9, 7, 4}},
        {"x % 3 * 2 + x // 2", {1, 0, 1}},
        {"x < 0 || x > 1 && x != 3", {1, 0, 0}},
        {"x < 0 ? 1 : x > 0 ? 2 : 3", {1, 3, 2}},
        {"x ? x < 0 ? 1 : 2 : 3", {1, 3, 2}},
        {"max(x ? 5 : 6, (x > 0 ? 7 : x) + 1)", {5, 6, 8}},
    }));
    INFO(text);
    const Column x{-2, 0, 3};
    Column results(x.size());
    Expression expression(text, {"x"}, {});
    expression.evaluate(std::vector(expression.variables().size(), x.data()), results);
    CHECK(results == expected);
}

TEST_CASE("a malformed expression is refused", "[config]") {
    const char* text = GENERATE("x ? 1", "x : 1", "x ? (1 : 2)", "x = 1", "x, 1", "x +", "max(x)");
    INFO(text);
    CHECK(test::error_from([&] { Expression(text, {"x"}, {}); }).code == Code::InvalidInput);
}

}  // namespace ascsim
