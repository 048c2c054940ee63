#include "sim/shipped/readers/cpp_values.h"

#include <algorithm>

#include "models/isa/narrow_float.h"
#include "sim/shipped/cpp/library.h"

namespace ascsim {

Value value_of_object(const cpp::Object& object) {
    using Kind = cpp::Object::Kind;
    if (object.is_number()) return number_value(object.number);
    if (object.kind == Kind::Text) return scalar_value(object.text, true);
    if (!object.is_list() || object.size() > cpp::kMaxListItems) return {};
    std::vector<Value> items;
    for (std::size_t i = 0; i < object.size(); ++i) {
        items.push_back(value_of_object(object.item(i)));
        if (items.back().is_null()) return {};
    }
    return list_value(items);
}

std::string word_of(const cpp::Object& object) { return object.kind == cpp::Object::Kind::Word ? object.text : ""; }

void take_host_data(const cpp::Object& data, StatedTensor& tensor) {
    std::vector<long double> values;
    if (data.is_number()) values.push_back(data.number);
    for (const cpp::Ref& each : data.is_list() ? data.items : cpp::Refs{}) {
        if (!each->is_number()) return;
        values.push_back(each->number);
    }
    if (values.empty()) return;
    const bool constant = std::ranges::count(values, values[0]) == std::ssize(values);
    const DType type = shipped_tensor({.dtype = tensor.dtype}).dtype;
    if (is_real(type)) {
        // Examples hold 16-bit floating numbers as their bits.
        const bool bits = bits_of(type) == 16 && cpp::is_real_type(data.text) == false &&
                          std::ranges::any_of(values, [](long double each) { return each >= 1024; }) &&
                          std::ranges::all_of(values, [](long double each) { return each >= 0 && each <= UINT16_MAX; });
        for (long double& each : values) {
            if (!bits) break;
            const auto word = static_cast<std::uint16_t>(each);
            each = type == DType::Half ? half_to_float(word) : bfloat16_to_float(word);
        }
    }
    // A tensor of ones shows little. Values of the same sign and size are as valid.
    if (is_real(type) && constant && data.size() > 1) {
        if (values[0] != 0) tensor.range = {values[0] / 2, values[0]};
        return;
    }
    tensor.values = constant ? std::vector{values[0]} : values;
}

}  // namespace ascsim
