#include "sim/data/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <map>
#include <optional>
#include <utility>

#include "sim/config/expression.h"
#include "sim/data/lazy_bytes.h"
#include "sim/data/npy.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

/// The name of an element's flat position.
constexpr std::string_view kPositionName = "i";

/// Repeats a smaller tensor along the axes that it lacks or has only one of, as NumPy does.
class Broadcast {
public:
    Broadcast(const TensorSpec& input, const TensorSpec& output, Elements source, const Value& place)
        : width_(element_bytes(source.dtype)),
          stored_(input.elements() * width_,
                  [from = std::move(source), count = input.elements()](std::byte* out) { from.read(0, count, out); }) {
        auto own = input.shape.rbegin();
        std::int64_t stride = 1;
        for (auto extent = output.shape.rbegin(); extent != output.shape.rend(); ++extent) {
            const std::int64_t own_extent = own == input.shape.rend() ? 1 : *own++;
            if (own_extent != 1 && own_extent != *extent) refuse(input, output, place);
            if (*extent != 1) axes_.push_back({*extent, own_extent == 1 ? 0 : stride});
            stride *= own_extent;
        }
        if (stride != input.elements()) refuse(input, output, place);
    }

    void operator()(std::int64_t first, std::int64_t count, std::byte* out) const {
        const std::byte* const stored = stored_.get();
        const Axis row = axes_.front();
        for (const std::int64_t end = first + count; first < end;) {
            const std::byte* from = stored + source_position(first) * width_;
            const std::int64_t run = std::min(end - first, row.extent - first % row.extent);
            if (row.stride != 0) {
                out = std::copy_n(from, run * width_, out);
            } else {
                for (std::int64_t i = 0; i < run; ++i) out = std::copy_n(from, width_, out);
            }
            first += run;
        }
    }

private:
    struct Axis {
        std::int64_t extent;
        std::int64_t stride;
    };

    [[noreturn]] static void refuse(const TensorSpec& input, const TensorSpec& output, const Value& place) {
        throw place.error(fmt::format("{} has the shape {}, which does not broadcast to {}", input.name,
                                      format_shape(input.shape), format_shape(output.shape)),
                          "a formula works element by element; for anything else, use expect or reference");
    }

    std::int64_t source_position(std::int64_t position) const {
        std::int64_t result = 0;
        for (const Axis axis : axes_) {
            result += position % axis.extent * axis.stride;
            position /= axis.extent;
        }
        return result;
    }

    std::int64_t width_;
    LazyBytes stored_;
    /// The output's axes, fastest first, without those of extent one.
    std::vector<Axis> axes_;
};

/// A name in a formula, with its values for one chunk.
struct FormulaOperand {
    /// Without a reader for a constant and for the position.
    Elements source;
    bool is_position = false;
    /// Sees the values of each chunk.
    Expression::StepVisitor visit;
    std::vector<double> column = std::vector<double>(kChunkElements);

    void load(std::int64_t first, std::int64_t count) {
        if (is_position) {
            for (std::int64_t i = 0; i < count; ++i) column[i] = static_cast<double>(first + i);
        } else if (source.read) {
            read_doubles(source, first, std::span(column).first(static_cast<std::size_t>(count)));
        }
        if (visit) visit(std::span(column).first(static_cast<std::size_t>(count)));
    }
};

FormulaOperand constant_operand(double value) { return {.column = std::vector<double>(kChunkElements, value)}; }

void refuse_complex(const TensorSpec& tensor, const Value& place) {
    if (!is_complex(tensor.dtype)) return;
    throw place.error(fmt::format("{} is complex, but a formula computes with real numbers", tensor.name),
                      "check the output with expect or reference");
}

FormulaOperand tensor_operand(const RunSpec& run, const TensorSpec& input, const TensorSpec& output,
                              const Value& place) {
    if (input.contents == Contents::Uninit) {
        throw place.error(fmt::format("{} is an output, with no values before the launch", input.name),
                          "a formula computes from the inputs");
    }
    refuse_complex(input, place);
    FormulaOperand operand{initial_contents(input, run.seed)};
    if (input.elements() == 1) {
        operand.load(0, 1);
        return constant_operand(operand.column[0]);
    }
    if (input.elements() != output.elements())
        operand.source = {input.dtype, Broadcast(input, output, std::move(operand.source), place)};
    return operand;
}

std::optional<double> numeric_value(const Value& value) {
    if (const std::optional<bool> truth = value.boolean()) return *truth ? 1 : 0;
    return value.number();
}

/// What a name in a formula stands for: a tensor, a number, or else the position.
struct FormulaName {
    const TensorSpec* tensor = nullptr;
    std::optional<double> number;
    /// For messages.
    std::string title;
    NameKind kind = NameKind::Integers;
};

/// Every meaning of each name. Equal numbers are one meaning.
std::map<std::string, std::vector<FormulaName>> formula_names(const RunSpec& run) {
    std::map<std::string, std::vector<FormulaName>> names;
    for (const TensorSpec* tensor : run.all_tensors()) {
        names[tensor->name].push_back(
            {tensor, std::nullopt, "a tensor", is_real(tensor->dtype) ? NameKind::Real : NameKind::Integers});
    }
    for (const Value* value : named_values(run)) {
        const std::optional<double> number = numeric_value(*value);
        if (!number || std::ranges::count(names[value->name], number, &FormulaName::number) > 0) continue;
        const bool whole = value->integer() && value->text.find('.') == std::string::npos;
        names[value->name].push_back({nullptr, number, fmt::format("{} ({})", value->path, value->text),
                                      whole ? NameKind::WholeNumber : NameKind::Real});
    }
    names[std::string(kPositionName)].push_back({.title = "the element's position"});
    return names;
}

struct ParsedFormula {
    Expression expression;
    /// For each of its variables.
    std::vector<FormulaName> meanings;
};

ParsedFormula parse_formula(const RunSpec& run, const TensorSpec& output) {
    const Value& place = output.source.at("formula");
    const auto meanings = formula_names(run);
    std::vector<std::string> names;
    NameKinds kinds;
    for (const auto& [name, each] : meanings) {
        names.push_back(name);
        kinds[name] = each.front().kind;
    }
    ParsedFormula formula{Expression(output.formula, names, place, kinds)};
    for (const std::string& name : formula.expression.variables()) {
        const std::vector<FormulaName>& each = meanings.at(name);
        if (each.size() > 1) {
            throw place.error(fmt::format("'{}' is both {} and {}", name, each[0].title, each[1].title),
                              "rename one of them, or write the number itself; $NAME is always a parameter");
        }
        formula.meanings.push_back(each.front());
    }
    return formula;
}

/// An integer output is compared to the last bit, so the integers that lead to it must be exact.
Expression::StepVisitor refusing_inexact_integers(const Value& place) {
    return [place](std::span<double> values) {
        const auto found = std::ranges::find_if(values, is_inexact_integer);
        if (found == values.end()) return;
        throw place.error(fmt::format("it reaches {:.3g}, but a formula's integers are exact only below 2^53", *found),
                          "check this output with expect or reference");
    };
}

/// Only the precision is the type's, not the range: a step that overflows or underflows is no excuse for a result.
/// Whole numbers stay, since a kernel counts positions in integers.
Expression::StepVisitor rounding_to_precision(DType type) {
    const int bits =
        type == DType::Double ? std::numeric_limits<double>::digits : float_format_of(type).fraction_bits + 1;
    return [bits](std::span<double> values) {
        for (double& value : values) {
            if (value == std::trunc(value) || std::isnan(value)) continue;
            int exponent = 0;
            const double fraction = std::frexp(value, &exponent);
            value = std::ldexp(std::nearbyint(std::ldexp(fraction, bits)), exponent - bits);
        }
    };
}

class FormulaValues {
public:
    FormulaValues(const RunSpec& run, const TensorSpec& output, bool stepwise) : formula_(parse_formula(run, output)) {
        const Value& place = output.source.at("formula");
        refuse_complex(output, place);
        bool has_real_tensor = false;
        for (const FormulaName& name : formula_.meanings) {
            FormulaOperand& operand = operands_.emplace_back();
            if (name.tensor != nullptr) operand = tensor_operand(run, *name.tensor, output, place);
            if (name.number) operand = constant_operand(*name.number);
            if (name.number && stepwise) rounding_to_precision(output.dtype)(operand.column);
            operand.is_position = name.tensor == nullptr && !name.number;
            has_real_tensor = has_real_tensor || (name.tensor != nullptr && name.kind == NameKind::Real);
            if (!is_real(output.dtype) && name.kind != NameKind::Real) operand.visit = refusing_inexact_integers(place);
        }
        if (stepwise) visit_step_ = rounding_to_precision(output.dtype);
        if (!is_real(output.dtype) && !has_real_tensor) visit_step_ = refusing_inexact_integers(place);
    }

    void operator()(std::int64_t first, std::int64_t total, std::byte* out) {
        std::array<double, kChunkElements> results;
        std::vector<const double*> columns(operands_.size());
        std::ranges::transform(operands_, columns.begin(), [](const auto& each) { return each.column.data(); });
        for_each_chunk(total, kChunkElements, [&](std::int64_t done, std::int64_t count) {
            const std::span values(results.data(), static_cast<std::size_t>(count));
            for (FormulaOperand& operand : operands_) operand.load(first + done, count);
            formula_.expression.evaluate(columns, values, visit_step_);
            std::memcpy(out + done * element_bytes(DType::Double), values.data(), values.size_bytes());
        });
    }

private:
    ParsedFormula formula_;
    Expression::StepVisitor visit_step_;
    std::vector<FormulaOperand> operands_;
};

}  // namespace

std::vector<const Value*> named_values(const RunSpec& run) {
    std::vector<const Value*> values;
    for (const Value* group : {&run.args, &run.attrs, &run.tiling, &run.params}) {
        for (const Value& value : group->items) values.push_back(&value);
    }
    // A default gives way to any other meaning of its name.
    for (const Value& value : run.default_attrs) {
        if (std::ranges::count(values, value.name, &Value::name) == 0 &&
            std::ranges::count(run.tensors, value.name, &TensorArgument::name) == 0 && value.name != kPositionName &&
            value.name != "e")
            values.push_back(&value);
    }
    return values;
}

Elements formula_elements(const RunSpec& run, const TensorSpec& output) {
    return {DType::Double, FormulaValues(run, output, false)};
}

Elements stepwise_formula_elements(const RunSpec& run, const TensorSpec& output) {
    return {DType::Double, FormulaValues(run, output, true)};
}

bool formulas_use(const RunSpec& run, const std::string& name) {
    return std::ranges::any_of(run.all_tensors(), [&](const TensorSpec* tensor) {
        if (tensor->formula.empty()) return false;
        const ParsedFormula formula = parse_formula(run, *tensor);
        return std::ranges::count(formula.expression.variables(), name) > 0;
    });
}

}  // namespace ascsim
