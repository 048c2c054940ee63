#include "sim/driver/pipeline/packing.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "sim/base/text.h"
#include "sim/data/tensor_data.h"

namespace ascsim {
namespace {

void pack_enum(const Value& value, const TypeLayout& type, std::byte* object) {
    if (value.integer()) return store_value(value, type.dtype, object);
    const std::string& text = value.as_text();
    std::vector<std::string> names;
    for (const auto& [name, number] : type.enumerators) {
        if (text == name || text.ends_with("::" + name)) {
            std::memcpy(object, &number, std::min(type.size, sizeof number));
            return;
        }
        names.push_back(name);
    }
    throw value.error(fmt::format("{} has no value '{}'", type.name, text), suggest_name(text, names));
}

void pack_array(const Value& value, const TypeLayout& type, std::byte* object) {
    const std::vector<Value>& elements = value.as_list();
    if (elements.size() > type.length) {
        throw value.error(fmt::format("{} values are given, but the array holds {}", elements.size(), type.length));
    }
    for (std::size_t i = 0; i < elements.size(); ++i) {
        const TypeLayout& element = type.members.front().type;
        pack_value(elements[i], element, object + i * element.size);
    }
}

void pack_bit_field(const Value& value, const MemberLayout& member, std::byte* first_byte) {
    std::uint64_t bits = 0;
    pack_value(value, member.type, reinterpret_cast<std::byte*>(&bits));
    const bool is_signed = is_signed_integer(member.type.dtype);
    const int value_bits = member.bit_count - (is_signed ? 1 : 0);
    const std::int64_t rest = value_bits < 64 ? value.integer().value_or(0) >> value_bits : 0;
    if (rest != 0 && rest != -1)
        throw value.error(fmt::format("it does not fit in {} {}bits", member.bit_count, is_signed ? "signed " : ""));
    for (int i = 0; i < member.bit_count; ++i) {
        std::byte& target = first_byte[(member.first_bit + i) / 8];
        const std::byte mask = std::byte{1} << ((member.first_bit + i) % 8);
        target = ((bits >> i) & 1U) != 0 ? target | mask : target & ~mask;
    }
}

void pack_member(const Value& value, const MemberLayout& member, std::byte* object) {
    if (member.bit_count > 0) return pack_bit_field(value, member, object + member.offset);
    pack_value(value, member.type, object + member.offset);
}

void pack_struct(const Value& value, const TypeLayout& type, std::byte* object) {
    std::vector<std::string> names;
    names.reserve(type.members.size());
    for (const MemberLayout& member : type.members) names.push_back(member.name);
    for (const Value& field : value.as_map()) {
        const auto found = std::find(names.begin(), names.end(), field.name);
        if (found == names.end()) {
            throw field.error(fmt::format("the struct {} has no member '{}'", type.name, field.name),
                              suggest_name(field.name, names));
        }
        pack_member(field, type.members[static_cast<std::size_t>(found - names.begin())], object);
    }
}

std::string type_to_hold(const std::vector<Value>& values) {
    if (!values.empty() &&
        std::ranges::all_of(values, [](const Value& each) { return !each.number() && each.boolean(); })) {
        return "bool";
    }
    std::int64_t low = 0;
    std::uint64_t high = 0;
    for (const Value& value : values) {
        const bool whole = value.integer() || value.unsigned_integer();
        if (!whole || value.text.find('.') != std::string::npos) return "float";
        low = std::min(low, value.integer().value_or(0));
        high = std::max(high, value.unsigned_integer().value_or(0));
    }
    if (low == 0) return high <= UINT32_MAX ? "uint32_t" : "uint64_t";
    return low >= INT32_MIN && high <= INT32_MAX ? "int32_t" : "int64_t";
}

}  // namespace

void pack_value(const Value& value, const TypeLayout& type, std::byte* object) {
    switch (type.kind) {
        case TypeLayout::Kind::Number: return store_value(value, type.dtype, object);
        case TypeLayout::Kind::Enum: return pack_enum(value, type, object);
        case TypeLayout::Kind::Array: return pack_array(value, type, object);
        case TypeLayout::Kind::Struct: return pack_struct(value, type, object);
        case TypeLayout::Kind::Pointer:
        case TypeLayout::Kind::Opaque: break;
    }
    throw value.error(fmt::format("a run file cannot set a value of type '{}'", type.name));
}

std::vector<TilingField> tiling_fields_of(const Value& tiling) {
    std::vector<TilingField> fields;
    for (const Value& member : tiling.as_map()) {
        if (!is_identifier(member.name)) throw member.error("a tiling field's name must be a C identifier");
        TilingField& field = fields.emplace_back(TilingField{.name = member.name});
        const std::vector<Value> values = member.is_list() ? member.items : std::vector{member};
        if (member.is_list()) field.length = std::max<std::size_t>(values.size(), 1);
        if (!values.empty() && values.front().is_map()) {
            field.fields = tiling_fields_of(values.front());
        } else {
            field.type = type_to_hold(values);
        }
    }
    return fields;
}

}  // namespace ascsim
