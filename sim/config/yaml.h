// Between YAML text and trees of values, within limits that keep any input cheap.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/config/value.h"

namespace ascsim {

constexpr std::size_t kMaxYamlBytes = std::size_t{1} << 20;
constexpr std::size_t kMaxYamlDepth = 32;
/// Counted with every alias expanded.
constexpr std::size_t kMaxYamlValues = 200'000;

/// Every document of a stream, in any encoding that to_utf8 knows. `file` is for the locations.
std::vector<Value> parse_yaml_stream(std::string_view bytes, const std::string& file);
/// A file with one document.
Value load_yaml_file(const std::filesystem::path& file, const Location& named_at = {});

/// Sets the value at a dotted path, creating maps on the way. A number in the path picks an element of a list.
void apply_override(Value& document, const Override& change);

/// YAML that parses back to the same tree.
std::string format_yaml(const Value& document);

}  // namespace ascsim
