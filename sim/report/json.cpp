#include "sim/report/json.h"

#include <cmath>
#include <limits>

#include "sim/report/json_string.h"

namespace ascsim {

std::string json_text(const Json& value, int indent) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

double json_number(double value) {
    constexpr double kScale = 1e6;
    if (!std::isfinite(value * kScale)) return std::numeric_limits<double>::max();
    return std::round(value * kScale) / kScale;
}

std::string json_string(std::string_view text) { return json_text(text); }

}  // namespace ascsim
