// Run-file values become the bytes of the kernel's types.
#include "sim/driver/pipeline/packing.h"

#include <array>

#include "sim/config/yaml.h"
#include "tests/support/catch.h"

namespace ascsim {
namespace {

Value value_of(const std::string& yaml) { return parse_yaml_stream(yaml, "test.yaml").front(); }

TypeLayout number_layout(DType type) {
    return {.kind = TypeLayout::Kind::Number, .size = static_cast<std::size_t>(size_of(type).value), .dtype = type};
}

/// struct { uint8_t low : 3; uint16_t high : 9; int16_t pair[2]; }
std::array<std::uint8_t, 6> packed(const std::string& yaml) {
    const TypeLayout pair{
        .kind = TypeLayout::Kind::Array, .size = 4, .members = {{"", 0, number_layout(DType::Int16)}}, .length = 2};
    const TypeLayout type{.kind = TypeLayout::Kind::Struct,
                          .size = 6,
                          .members = {{"low", 0, number_layout(DType::Uint8), 3, 0},
                                      {"high", 0, number_layout(DType::Uint16), 9, 3},
                                      {"pair", 2, pair}}};
    std::array<std::uint8_t, 6> bytes{0xff, 0xff, 0xff, 0xff, 0xff, 0xff};
    pack_value(value_of(yaml), type, reinterpret_cast<std::byte*>(bytes.data()));
    return bytes;
}

TEST_CASE("packing changes only the members and elements that are given", "[driver]") {
    CHECK(packed("{low: 2, pair: [258]}") == std::array<std::uint8_t, 6>{0xfa, 0xff, 2, 1, 0xff, 0xff});
    CHECK(packed("{high: 0x101}") == std::array<std::uint8_t, 6>{0x0f, 0xf8, 0xff, 0xff, 0xff, 0xff});
}

TEST_CASE("packing refuses what does not fit", "[driver]") {
    CHECK_THROWS_WITH(packed("{low: 8}"), ContainsSubstring("3 bits"));
    CHECK_THROWS_WITH(packed("{pair: [1, 2, 3]}"), ContainsSubstring("holds 2"));
    CHECK_THROWS_AS(packed("{pair: {a: 1}}"), Error);
}

TEST_CASE("a generated tiling field has the narrowest usual type that holds its value", "[driver]") {
    const std::vector<TilingField> fields = tiling_fields_of(
        value_of("{a: 4294967295, b: 4294967296, c: -1, d: -2147483649, e: 1.0, f: true, g: [1, -2], h: {i: 1e-5}}"));
    std::vector<std::string> types;
    types.reserve(fields.size());
    for (const TilingField& field : fields) types.push_back(field.fields.empty() ? field.type : field.fields[0].type);
    CHECK(types ==
          std::vector<std::string>{"uint32_t", "uint64_t", "int32_t", "int64_t", "float", "bool", "int32_t", "float"});
    CHECK(fields[6].length == 2);
}

}  // namespace
}  // namespace ascsim
