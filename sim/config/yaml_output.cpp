// Writes trees of values as YAML.
#include <yaml-cpp/yaml.h>

#include <algorithm>

#include "sim/config/yaml.h"

namespace ascsim {
namespace {

bool fits_one_line(const Value& value) {
    return std::ranges::all_of(value.items, [](const Value& item) { return !item.is_map() && fits_one_line(item); });
}

void emit_value(YAML::Emitter& out, const Value& value, bool top) {
    if (value.is_null()) {
        out << YAML::Null;
    } else if (value.is_scalar()) {
        if (value.quoted) out << YAML::DoubleQuoted;
        out << value.text;
    } else {
        if (!top && fits_one_line(value)) out << YAML::Flow;
        out << (value.is_map() ? YAML::BeginMap : YAML::BeginSeq);
        for (const Value& item : value.items) {
            if (value.is_map()) out << YAML::Key << item.name << YAML::Value;
            emit_value(out, item, false);
        }
        out << (value.is_map() ? YAML::EndMap : YAML::EndSeq);
    }
}

}  // namespace

std::string one_line_yaml(const Value& value) {
    YAML::Emitter out;
    emit_value(out, value, false);
    return out.c_str();
}

std::string format_yaml(const Value& document) {
    YAML::Emitter out;
    emit_value(out, document, true);
    return std::string(out.c_str()) + "\n";
}

}  // namespace ascsim
