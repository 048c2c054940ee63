#include "sim/shipped/stated_case.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>

#include "sim/base/text.h"
#include "sim/config/run_spec.h"

namespace ascsim {
namespace {

constexpr long double kLargestHalf = 65504;
constexpr long double kSmallestHalf = 0x1p-24;

struct RealLimits {
    DType type;
    long double lowest;
    long double largest;
};

constexpr std::array<RealLimits, 6> kTinyLimits{{{DType::Fp8E4M3, -448, 448},
                                                 {DType::Fp8E5M2, -57344, 57344},
                                                 {DType::Fp8E8M0, 0x1p-127L, 0x1p127L},
                                                 {DType::Hifloat8, -32768, 32768},
                                                 {DType::Fp4E2M1, -6, 6},
                                                 {DType::Fp4E1M2, -1.75, 1.75}}};

DType stated_dtype(const std::string& name) {
    std::string word = to_lower(name);
    if (word.empty() || word == "dt_undefined") return DType::None;
    if (word.starts_with("acl_")) word.erase(0, 4);
    if (const auto type = parse_dtype(word == "fp64" ? "double" : word)) return *type;
    throw Error(Code::Unsupported, fmt::format("the dtype {} is not simulated", name));
}

std::string stated_format(const std::string& name) {
    std::string word = to_upper(name);
    for (const std::string_view prefix : {"ACL_", "FORMAT_"}) {
        if (word.starts_with(prefix)) word.erase(0, prefix.size());
    }
    return word == "NZ" ? "FRACTAL_NZ" : word;
}

/// Nothing for a type that is not one of integers.
std::optional<std::pair<long double, long double>> integer_limits(DType type) {
    if (type == DType::Bool) return std::pair{0.0L, 1.0L};
    const long double count = std::ldexp(1.0L, bits_of(type));
    if (is_signed_integer(type)) return std::pair{-count / 2, count / 2 - 1};
    if (row_of(type).kind == DTypeRow::Kind::Unsigned) return std::pair{0.0L, count - 1};
    return std::nullopt;
}

long double fitted(long double number, DType type) {
    if (const auto limits = integer_limits(type))
        return std::isnan(number) ? 0 : std::clamp(std::trunc(number), limits->first, limits->second);
    if (!std::isfinite(number) || type == DType::Double || type == DType::None) return number;
    const auto* const tiny = std::ranges::find(kTinyLimits, type, &RealLimits::type);
    if (tiny != kTinyLimits.end()) return std::clamp(number, tiny->lowest, tiny->largest);
    const bool half = type == DType::Half;
    if (std::fabs(number) < (half ? kSmallestHalf : FLT_MIN)) return 0;
    const long double largest = half ? kLargestHalf : 0x1.fep127L;
    return std::clamp(number, -largest, largest);
}

/// Random values need two finite ends, so an infinite end moves near the other one.
void close_ends(long double& low, long double& high) {
    const auto width = [](long double end) { return std::max(std::fabs(end), 1.0L); };
    if (!(low < high)) return;
    if (std::isinf(low)) low = std::isinf(high) ? -1 : high - width(high);
    if (std::isinf(high)) high = std::max(low + width(low), 1.0L);
}

void add_contents(const StatedTensor& stated, std::size_t elements, ShippedTensor& tensor) {
    std::vector<long double> values = stated.values;
    std::vector<long double> range = stated.range;
    if (values.size() > elements) values.resize(elements);
    if (values.size() > 1 && values.size() < elements) {
        const auto [low, high] = std::ranges::minmax(values);
        range = {low, high};
        values.clear();
    }
    // A scale has no sign, so such a range was not written for it.
    if (tensor.dtype == DType::Fp8E8M0 && range.size() == 2 && range[0] <= 0) range.clear();
    if (values.empty() && range.size() == 2) {
        if (!integer_limits(tensor.dtype)) close_ends(range[0], range[1]);
        const auto [low, high] = std::minmax({fitted(range[0], tensor.dtype), fitted(range[1], tensor.dtype)});
        if (low < high && std::isfinite(low) && std::isfinite(high)) {
            tensor.range = {number_value(low), number_value(high)};
        } else {
            values = {std::isfinite(high) ? low : high};
        }
    }
    for (const long double each : values) tensor.values.push_back(number_value(fitted(each, tensor.dtype)));
}

std::optional<Value> attribute_element(const Value& stated, const std::string& type) {
    if (!stated.is_scalar()) return std::nullopt;
    const auto number = number_in(stated);
    if (type.find("string") != std::string::npos) return stated.quoted ? std::optional(stated) : std::nullopt;
    if (!number) return std::nullopt;
    if (type.find("true") != std::string::npos) return scalar_value(*number != 0 ? "true" : "false");
    const bool whole = *number == std::trunc(*number) && std::fabs(*number) <= INT64_MAX;
    if (type.find("integer") != std::string::npos && !whole) return std::nullopt;
    return number_value(*number);
}

std::optional<Value> nested_attribute(const Value& stated, const std::string& type, int depth) {
    if (depth == 0) {
        const bool wrapped = stated.is_list() && stated.items.size() == 1;
        return attribute_element(wrapped ? stated.items[0] : stated, type);
    }
    std::vector<Value> items;
    for (const Value& each : stated.is_list() ? stated.items : std::vector{stated}) {
        const auto item = nested_attribute(each, type, depth - 1);
        if (!item) return std::nullopt;
        items.push_back(*item);
    }
    return list_value(items);
}

}  // namespace

Value scalar_value(std::string text, bool quoted) {
    return {.kind = Value::Kind::Scalar, .text = std::move(text), .quoted = quoted};
}

Value number_value(long double number) {
    if (std::isnan(number)) return scalar_value(".nan");
    if (std::isinf(number)) return scalar_value(number < 0 ? "-.inf" : ".inf");
    if (number != std::trunc(number) || number > UINT64_MAX || number < INT64_MIN)
        return scalar_value(fmt::format("{}", static_cast<double>(number)));
    return scalar_value(number < 0 ? std::to_string(static_cast<std::int64_t>(number))
                                   : std::to_string(static_cast<std::uint64_t>(number)));
}

Value list_value(std::vector<Value> items) { return {.kind = Value::Kind::List, .items = std::move(items)}; }

std::optional<long double> number_in(const Value& value) {
    if (const auto whole = value.integer()) return *whole;
    if (const auto whole = value.unsigned_integer()) return *whole;
    if (const auto real = value.number()) return *real;
    if (const auto truth = value.boolean()) return *truth ? 1 : 0;
    return std::nullopt;
}

std::vector<std::int64_t> extents_in(const Value& value) {
    std::vector<std::int64_t> extents;
    for (const Value& each : value.is_list() ? value.items : std::vector{value}) {
        if (!each.integer()) throw Error(Code::InvalidInput, "a shape is not a list of integers");
        extents.push_back(*each.integer());
    }
    return extents;
}

ShippedTensor shipped_tensor(const StatedTensor& stated) {
    ShippedTensor tensor{stated_dtype(stated.dtype), stated.shape, stated_format(stated.format)};
    tensor.rtol = stated.rtol;
    tensor.atol = stated.atol;
    long double elements = 1;
    for (const std::int64_t extent : stated.shape.value_or(std::vector<std::int64_t>{})) {
        if (extent < 0) throw Error(Code::InvalidInput, "a shape has an unknown dimension");
        elements *= extent;
    }
    add_contents(stated, static_cast<std::size_t>(std::min<long double>(elements, INT64_MAX)), tensor);
    return tensor;
}

std::optional<Value> attribute_value(const Value& stated, const std::string& type) {
    const int depth = type.starts_with("a list of lists") ? 2 : static_cast<int>(type.starts_with("a list"));
    return nested_attribute(stated, type, depth);
}

}  // namespace ascsim
