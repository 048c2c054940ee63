// The cases of msopst, the system test tool of custom operator projects. A list of types or formats makes several
// cases.
#include <fmt/core.h>

#include <algorithm>

#include "sim/shipped/readers/json_cases.h"
#include "sim/shipped/readers/literals.h"
#include "sim/shipped/readers/readers.h"

namespace ascsim {
namespace {

const Value& msopst_choice(const Value& choices, std::size_t variant) {
    if (!choices.is_list() || choices.items.empty()) return choices;
    return choices.items[std::min(variant, choices.items.size() - 1)];
}

void add_numbers(const Value& value, std::vector<long double>& numbers) {
    for (const Value& each : value.items) add_numbers(each, numbers);
    if (const auto number = number_in(value)) numbers.push_back(*number);
}

StatedArgument msopst_tensor(const Value& entry, StatedArgument::Role role, std::size_t variant) {
    StatedArgument argument{.name = text_at(entry, "name"), .role = role};
    StatedTensor tensor{.dtype = msopst_choice(member_at(entry, "type"), variant).text,
                        .format = msopst_choice(member_at(entry, "format"), variant).text};
    // This is how it leaves out an optional input.
    if (tensor.dtype == "UNDEFINED" || tensor.format == "RESERVED") return argument;
    const Value& typical = member_at(entry, "typical_shape");
    const Value& shape = typical.is_null() ? member_at(entry, "shape") : typical;
    const bool several = !shape.items.empty() && shape.items[0].is_list();
    if (!shape.is_null()) tensor.shape = extents_in(several ? msopst_choice(shape, variant) : shape);
    const Value& range = member_at(entry, "value_range");
    add_numbers(!range.items.empty() && range.items[0].is_list() ? msopst_choice(range, variant) : range, tensor.range);
    const Value& values = member_at(entry, "value");
    if (values.quoted) throw Error(Code::Unsupported, fmt::format("its data is in the file {}", values.text));
    add_numbers(values, tensor.values);
    argument.kind = StatedArgument::Kind::Tensor;
    argument.tensors = {tensor};
    return argument;
}

/// "path/to/file.py:function", where the function has the file's name if it is left out.
ShippedReference msopst_reference(const std::filesystem::path& case_file, const std::string& place) {
    if (place.empty()) return {};
    const std::size_t colon = place.find(".py:");
    const std::filesystem::path stated = colon == std::string::npos ? place : place.substr(0, colon + 3);
    std::filesystem::path file = case_file.parent_path() / stated;
    // The path is often one on its author's machine.
    if (std::error_code ignored; !is_regular_file(file, ignored)) file = case_file.parent_path() / stated.filename();
    return {ShippedReference::Kind::ExpectFunction, file,
            colon == std::string::npos ? stated.stem().string() : place.substr(colon + 4)};
}

}  // namespace

void read_msopst_cases(const std::filesystem::path& file, const Value& cases, StatedCases& found) {
    using Role = StatedArgument::Role;
    for (const Value& entry : cases.items) {
        if (text_at(entry, "expect") == "failed") continue;
        std::size_t variants = 1;
        for (const Value& input : member_at(entry, "input_desc").items)
            variants =
                std::max({variants, member_at(input, "type").items.size(), member_at(input, "format").items.size()});
        for (std::size_t variant = 0; variant < variants; ++variant) {
            const std::string name =
                text_at(entry, "case_name") + (variants > 1 ? fmt::format(".{}", variant + 1) : "");
            add_case(found, {name, {file, entry.where.line}, CaseLevel::Kernel, text_at(entry, "op")},
                     [&](StatedCase& each) {
                         for (const Value& input : member_at(entry, "input_desc").items)
                             each.arguments.push_back(msopst_tensor(input, Role::Input, variant));
                         for (const Value& output : member_at(entry, "output_desc").items)
                             each.arguments.push_back(msopst_tensor(output, Role::Output, variant));
                         for (const Value& attribute : member_at(entry, "attr").items) {
                             each.arguments.push_back({text_at(attribute, "name"),
                                                       StatedArgument::Kind::Value,
                                                       Role::Attribute,
                                                       {},
                                                       member_at(attribute, "value")});
                         }
                         each.flat = true;
                         each.reference = msopst_reference(file, text_at(entry, "calc_expect_func_file"));
                     });
        }
    }
}

}  // namespace ascsim
