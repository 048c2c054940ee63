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
constexpr std::size_t kMaxYamlValues = 100'000;

/// Every document of a stream, in UTF-8 or UTF-16. Comments may hold any bytes. `file` is for the locations.
std::vector<Value> parse_yaml_stream(std::string_view bytes, const std::string& file);
/// A file with one document.
Value load_yaml_file(const std::filesystem::path& file, const Location& named_at = {});

/// The override's value, whose name is the dotted path. Text that opens with no bracket or quote is one scalar.
Value value_of(const Override& change);
/// Puts a value at the dotted path that is its name, creating maps on the way. A number picks an element of a list.
void set_at_path(Value& document, Value value);

/// YAML that parses back to the same tree.
std::string format_yaml(const Value& document);
/// The same for a scalar, or for lists of them.
std::string one_line_yaml(const Value& value);

}  // namespace ascsim
