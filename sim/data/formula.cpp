#include "sim/data/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <utility>

#include "sim/config/expression.h"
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
        : source_(std::move(source)), count_(input.elements()) {
        auto own = input.shape.rbegin();
        std::int64_t stride = 1;
        for (auto extent = output.shape.rbegin(); extent != output.shape.rend(); ++extent) {
            const std::int64_t own_extent = own == input.shape.rend() ? 1 : *own++;
            if (own_extent != 1 && own_extent != *extent) refuse(input, output, place);
            if (*extent != 1) axes_.push_back({*extent, own_extent == 1 ? 0 : stride});
            stride *= own_extent;
        }
        if (stride != count_) refuse(input, output, place);
    }

    void operator()(std::int64_t first, std::int64_t count, std::byte* out) {
        const std::int64_t width = element_bytes(source_.dtype);
        if (stored_.empty()) {
            stored_.resize(static_cast<std::size_t>(count_ * width));
            source_.read(0, count_, stored_.data());
        }
        const Axis row = axes_.front();
        for (const std::int64_t end = first + count; first < end;) {
            const std::byte* from = stored_.data() + source_position(first) * width;
            const std::int64_t run = std::min(end - first, row.extent - first % row.extent);
            if (row.stride != 0) {
                out = std::copy_n(from, run * width, out);
            } else {
                for (std::int64_t i = 0; i < run; ++i) out = std::copy_n(from, width, out);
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

    Elements source_;
    std::int64_t count_;
    /// The output's axes, fastest first, without those of extent one.
    std::vector<Axis> axes_;
    std::vector<std::byte> stored_;
};

/// A name in a formula, with its values for one chunk.
struct FormulaOperand {
    /// Without a reader for a constant and for the position.
    Elements source;
    bool is_position = false;
    std::vector<double> column = std::vector<double>(kChunkElements);

    void load(std::int64_t first, std::int64_t count) {
        if (is_position) {
            for (std::int64_t i = 0; i < count; ++i) column[i] = static_cast<double>(first + i);
        } else if (source.read) {
            std::array<std::byte, kChunkElements * sizeof(double)> raw;
            source.read(first, count, raw.data());
            to_doubles(source.dtype, raw.data(), std::span(column).first(static_cast<std::size_t>(count)));
        }
    }
};

FormulaOperand constant_operand(double value) { return {.column = std::vector<double>(kChunkElements, value)}; }

FormulaOperand tensor_operand(const RunSpec& run, const TensorSpec& input, const TensorSpec& output,
                              const Value& place) {
    if (input.contents == Contents::Junk) {
        throw place.error(fmt::format("{} is an output, with no values before the launch", input.name),
                          "a formula computes from the inputs");
    }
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

class FormulaValues {
public:
    FormulaValues(Expression expression, std::vector<FormulaOperand> operands)
        : expression_(std::move(expression)), operands_(std::move(operands)) {}

    void operator()(std::int64_t first, std::int64_t total, std::byte* out) {
        std::array<double, kChunkElements> results;
        std::vector<const double*> columns(operands_.size());
        std::ranges::transform(operands_, columns.begin(), [](const auto& each) { return each.column.data(); });
        for_each_chunk(total, kChunkElements, [&](std::int64_t done, std::int64_t count) {
            const std::span values(results.data(), static_cast<std::size_t>(count));
            for (FormulaOperand& operand : operands_) operand.load(first + done, count);
            expression_.evaluate(columns, values);
            std::memcpy(out + done * element_bytes(DType::Double), values.data(), values.size_bytes());
        });
    }

private:
    Expression expression_;
    std::vector<FormulaOperand> operands_;
};

}  // namespace

std::vector<const Value*> named_values(const RunSpec& run) {
    std::vector<const Value*> values;
    for (const Value* group : {&run.args, &run.attrs, &run.tiling, &run.params}) {
        for (const Value& value : group->items) values.push_back(&value);
    }
    return values;
}

Elements formula_elements(const RunSpec& run, const TensorSpec& output) {
    const Value& place = output.source.at("formula");
    std::vector<std::string> names;
    std::map<std::string, const TensorSpec*> tensors;
    std::map<std::string, double> constants;
    for (const TensorSpec* tensor : run.all_tensors()) {
        tensors[tensor->name] = tensor;
        names.push_back(tensor->name);
    }
    for (const Value* value : named_values(run)) {
        const std::optional<double> number = numeric_value(*value);
        if (number && constants.try_emplace(value->name, *number).second) names.push_back(value->name);
    }
    names.emplace_back(kPositionName);

    Expression expression(output.formula, names, place);
    std::vector<FormulaOperand> operands;
    for (const std::string& name : expression.variables()) {
        if (tensors.contains(name)) {
            operands.push_back(tensor_operand(run, *tensors[name], output, place));
        } else if (constants.contains(name)) {
            operands.push_back(constant_operand(constants[name]));
        } else {
            operands.emplace_back().is_position = true;
        }
    }
    return {DType::Double, FormulaValues(std::move(expression), std::move(operands))};
}

}  // namespace ascsim
