// The cases of the vendor's test kit ATK: the arguments of an aclnn call, and a function of PyTorch or an executor that
// computes its result.
#include <fmt/core.h>

#include <algorithm>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/shipped/project_files.h"
#include "sim/shipped/readers/json_cases.h"
#include "sim/shipped/readers/literals.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

/// `range_values` is one value, a list of one, a range, or a normal distribution whose mean and deviation have ranges.
std::vector<Value> atk_bounds(const Value& entry) {
    Value range = member_at(entry, "range_values");
    if (range.quoted && range.text.starts_with('(')) range = parse_python_literal(range.text);
    if (range.is_list()) return range.items;
    if (!range.is_map()) return {range};
    const auto end_of = [&](const char* key, bool high) {
        const Value& ends = member_at(range, key);
        return number_in(ends.items.empty() ? ends : high ? ends.items.back() : ends.items.front()).value_or(1);
    };
    const long double mean = (end_of("mean", false) + end_of("mean", true)) / 2;
    return {number_value(mean - end_of("std", true)), number_value(mean + end_of("std", true))};
}

bool atk_leaves_out(const Value& entry) {
    const std::vector<Value> bounds = atk_bounds(entry);
    const bool tensor = text_at(entry, "type").starts_with("tensor");
    if (tensor && member_at(entry, "shape").is_null()) return true;
    if (bounds.size() != 1) return false;
    return bounds[0].text == "null" || (!tensor && (bounds[0].is_null() || bounds[0].text == "default"));
}

StatedTensor atk_tensor(const Value& entry) {
    StatedTensor tensor{text_at(entry, "dtype"), extents_in(member_at(entry, "shape")), text_at(entry, "format")};
    const std::vector<Value> bounds = atk_bounds(entry);
    for (const Value& bound : bounds) {
        if (const auto number = number_in(bound))
            (bounds.size() == 2 ? tensor.range : tensor.values).push_back(*number);
    }
    return tensor;
}

/// ATK draws a value from the range, so any will do. The high end is seldom a trivial one.
Value atk_value(const Value& entry) {
    const std::vector<Value> bounds = atk_bounds(entry);
    if (bounds.empty()) return {};
    const std::string type = text_at(entry, "dtype");
    const auto number = type == "string" ? std::nullopt : number_in(bounds.back());
    if (!number) return bounds.back();
    if (type.ends_with("bool")) return scalar_value(*number != 0 ? "true" : "false");
    if (type.find("int") != std::string::npos) return shipped_tensor({.dtype = "int64", .values = {*number}}).values[0];
    Value real = number_value(*number);
    if (real.text.find_first_of(".e") == std::string::npos) real.text += ".0";
    return real;
}

StatedArgument atk_argument(const Value& input) {
    using Kind = StatedArgument::Kind;
    const std::vector<Value> entries = input.is_list() ? input.items : std::vector{input};
    StatedArgument argument{.role = StatedArgument::Role::Input};
    if (entries.empty()) return argument;
    argument.name = text_at(entries[0], "name");
    const std::string type = text_at(entries[0], "type");
    if (!type.starts_with("tensor") && !type.starts_with("attr") && !type.starts_with("scalar"))
        throw Error(Code::InvalidInput,
                    fmt::format("an input's type is '{}', not tensor, scalar or attr", to_utf8(type)));
    if (atk_leaves_out(entries[0])) return argument;
    const bool tensors = type.starts_with("tensor");
    argument.kind = !tensors ? Kind::Value : input.is_list() ? Kind::List : Kind::Tensor;
    std::vector<Value> values;
    for (const Value& entry : entries) {
        if (tensors) argument.tensors.push_back(atk_tensor(entry));
        if (!tensors) values.push_back(atk_value(entry));
    }
    if (!tensors) argument.value = input.is_list() ? list_value(values) : values[0];
    return argument;
}

/// The executors lie beside the cases. Each registers a class under the name that a case gives as its `api_type`.
class AtkExecutors {
public:
    explicit AtkExecutors(const std::filesystem::path& folder) {
        for (const std::filesystem::path& file : project_files(folder)) {
            if (file.extension() == ".py") sources_.emplace_back(file, read_file(file));
        }
    }

    ShippedReference reference_for(const Value& entry) const {
        ShippedReference reference{.name = text_at(entry, "api_type")};
        if (text_at(entry, "name").starts_with("torch.")) reference.torch_function = text_at(entry, "name");
        for (const auto& [file, text] : sources_) {
            for (const char quote : {'"', '\''}) {
                if (text.find(fmt::format("({0}{1}{0})", quote, reference.name)) != std::string::npos)
                    reference.file = file;
            }
        }
        if (!reference.file.empty() || !reference.torch_function.empty()) reference.kind = ShippedReference::Kind::Atk;
        return reference;
    }

private:
    std::vector<std::pair<std::filesystem::path, std::string>> sources_;
};

}  // namespace

void read_atk_cases(const std::filesystem::path& file, const Value& cases, StatedCases& found) {
    const AtkExecutors executors(file.parent_path());
    for (std::size_t i = 0; i < cases.items.size(); ++i) {
        const Value& entry = cases.items[i];
        if (!text_at(entry, "expected_error_msg").empty()) continue;
        std::string function = text_at(entry, "aclnn_name");
        if (function.empty()) function = file.parent_path().filename();
        if (!function.starts_with("aclnn")) function.insert(0, "aclnn");
        const std::string id = text_at(entry, "id");
        const StatedCase stated{fmt::format("{}.{}", function, id.empty() ? std::to_string(i) : id),
                                {file, entry.where.line},
                                CaseLevel::Interface,
                                function};
        add_case(found, stated, [&](StatedCase& each) {
            if (!member_at(entry, "inputs").is_list()) throw Error(Code::InvalidInput, "it has no list of inputs");
            each.reference = executors.reference_for(entry);
            for (const Value& input : member_at(entry, "inputs").items) {
                // Such a setting is for the executor alone.
                if (text_at(input, "dtype") == "non_param") {
                    each.reference.arguments.push_back({text_at(input, "name"), {}, atk_value(input)});
                } else {
                    each.arguments.push_back(atk_argument(input));
                }
            }
        });
    }
}

}  // namespace ascsim
