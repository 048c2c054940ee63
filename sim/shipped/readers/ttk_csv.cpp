// The tables of the vendor's test kit TTK. A row is a case for the kernel or for its interface, and a cell is a Python
// literal with one item for each tensor.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sim/base/text.h"
#include "sim/report/compare/csv_table.h"
#include "sim/shipped/project_files.h"
#include "sim/shipped/readers/literals.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

/// What an earlier version of the kit calls some columns.
constexpr std::pair<std::string_view, std::string_view> kOlderColumns[] = {{"input_shapes", "stc_inputs"},
                                                                           {"output_shapes", "stc_outputs"},
                                                                           {"input_dtypes", "stc_input_dtypes"},
                                                                           {"input_formats", "stc_input_formats"}};

class TtkRow {
public:
    TtkRow(const CsvTable& table, std::size_t row) : table_(table), row_(row) {}

    std::string text(std::string_view column) const {
        for (const auto& [name, older] : kOlderColumns) {
            if (name == column && !table_.has(name)) return table_.text(row_, older);
        }
        return table_.text(row_, column);
    }

    /// Whether each member of a list has an item of its own.
    bool is_flat() const { return !table_.has("input_shapes") && table_.has("stc_input_as_list_distribution"); }

    Value cell(const std::string& column) const {
        try {
            return parse_python_literal(text(column));
        } catch (const Error& error) {
            throw Error(Code::InvalidInput, fmt::format("{}: {}", column, error.what()));
        }
    }

    /// One argument for each item of the column of shapes.
    std::vector<StatedArgument> tensors(const std::string& shapes, const std::string& prefix, bool with_ranges) const {
        const Value dtypes = cell(prefix + "_dtypes");
        const Value formats = cell(prefix + "_formats");
        Value ranges = with_ranges ? cell("input_data_ranges") : Value{};
        if (!ranges.items.empty() && ranges.items[0].is_scalar()) ranges = list_value({ranges});
        Value all = cell(shapes);
        // The shape of an only output may lack the outer brackets.
        if (!with_ranges && !all.items.empty() && std::ranges::all_of(all.items, &Value::is_scalar))
            all = list_value({all});
        std::vector<StatedArgument> arguments;
        std::size_t earlier = 0;
        for (const Value& shape : all.items) {
            const std::size_t position = arguments.size();
            StatedArgument& argument = arguments.emplace_back();
            const bool list = !shape.items.empty() && shape.items[0].is_list();
            if (!shape.is_null()) argument.kind = list ? StatedArgument::Kind::List : StatedArgument::Kind::Tensor;
            for (const Value& member : list ? shape.items : std::vector{shape}) {
                const std::size_t index = argument.tensors.size();
                // A column with more items than there are arguments has one for each member of a list.
                const auto own = [&, flat = earlier++](const Value& column) -> const Value& {
                    return item(column, column.items.size() > all.items.size() ? flat : position);
                };
                if (shape.is_null()) continue;
                StatedTensor tensor{item(own(dtypes), index).text, extents_in(member), item(own(formats), index).text};
                const Value& range = own(ranges);
                const bool nested = !range.items.empty() && range.items[0].is_list();
                tensor.range = bounds(nested ? item(range, index) : range);
                argument.tensors.push_back(tensor);
            }
        }
        return arguments;
    }

    /// The first number of an output's pair is relative. The second, a share of elements that may differ, is not taken.
    void add_tolerances(std::vector<StatedArgument>& arguments) const {
        const Value relative = cell("precision_tolerances");
        const Value absolute = cell("absolute_precision");
        std::size_t position = 0;
        for (StatedArgument& argument : arguments) {
            if (argument.role != StatedArgument::Role::Output) continue;
            const bool nested = !relative.items.empty() && relative.items[0].is_list();
            for (StatedTensor& tensor : argument.tensors) {
                tensor.rtol = item(nested ? item(relative, position) : relative, 0).number().value_or(0);
                tensor.atol = item(absolute, position).number().value_or(0);
            }
            ++position;
        }
    }

private:
    /// The last item also serves for those that follow it, and a scalar for all.
    static const Value& item(const Value& list, std::size_t position) {
        return list.items.empty() ? list : list.items[std::min(position, list.items.size() - 1)];
    }

    /// None leaves an end open.
    static std::vector<long double> bounds(const Value& range) {
        const auto low = number_in(item(range, 0));
        const auto high = number_in(item(range, 1));
        if (!low && !high) return {};
        return {low.value_or(-HUGE_VALL), high.value_or(HUGE_VALL)};
    }

    const CsvTable& table_;
    std::size_t row_;
};

void fill_kernel_row(const TtkRow& row, StatedCase& stated) {
    for (const bool input : {true, false}) {
        const std::string side = input ? "input" : "output";
        std::string shapes = side + "_shapes";
        if (row.text(shapes).empty()) shapes = side + "_ori_shapes";
        for (StatedArgument& each : row.tensors(shapes, side, input)) {
            each.role = input ? StatedArgument::Role::Input : StatedArgument::Role::Output;
            stated.arguments.push_back(each);
        }
    }
    if (stated.arguments.empty()) throw Error(Code::InvalidInput, "it gives no shapes");
    stated.flat = row.is_flat();
}

void fill_interface_row(const TtkRow& row, StatedCase& stated) {
    stated.arguments = row.tensors("tensor_view_shapes", "tensor", true);
    if (stated.arguments.empty()) throw Error(Code::InvalidInput, "it gives no shapes");
    for (StatedArgument& each : stated.arguments) each.role = StatedArgument::Role::Input;
    const Value outputs = row.cell("output_tensor_indexes");
    for (std::int64_t index : outputs.is_null() ? std::vector<std::int64_t>{-1} : extents_in(outputs)) {
        if (index < 0) index += std::ssize(stated.arguments);
        // The first tensor is an output only if it is changed in place.
        if (index > 0 && index < std::ssize(stated.arguments))
            stated.arguments[index].role = StatedArgument::Role::Output;
    }
}

}  // namespace

void read_ttk_csv(const std::filesystem::path& file, StatedCases& found) {
    const CsvTable table(file, {"testcase_name"});
    const bool for_interface = table.has("tensor_view_shapes");
    if (!for_interface && !table.has("input_shapes") && !table.has("input_ori_shapes") && !table.has("stc_inputs"))
        throw Error(table.has("testcase_name") || file.filename().string().starts_with("ttk") ? Code::InvalidInput
                                                                                              : Code::Unsupported,
                    "it has no header with the columns testcase_name and input_shapes");
    for (std::size_t index = 0; index < table.size(); ++index) {
        const TtkRow row(table, index);
        if (number_in(scalar_value(row.text("is_enabled"))) == 0) continue;
        const StatedCase stated{to_utf8(row.text("testcase_name")),
                                {file, table.line(index)},
                                for_interface ? CaseLevel::Interface : CaseLevel::Kernel,
                                row.text(for_interface ? "api_name" : "op_name"),
                                chips_named_in(row.text("soc_series"))};
        add_case(found, stated, [&](StatedCase& each) {
            (for_interface ? fill_interface_row : fill_kernel_row)(row, each);
            row.add_tolerances(each.arguments);
            for (const Value& attribute : row.cell("attributes").items) {
                each.arguments.push_back(
                    {attribute.name, StatedArgument::Kind::Value, StatedArgument::Role::Attribute, {}, attribute});
            }
        });
    }
}

}  // namespace ascsim
