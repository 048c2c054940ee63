// A tree of values from a YAML file. Each keeps its place, so that a later step can say where a bad one was written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/diagnostic.h"

namespace ascsim {

struct Value {
    enum class Kind : std::uint8_t { Null, Scalar, List, Map };

    Kind kind = Kind::Null;
    /// Its key, if it is a member of a map.
    std::string name;
    /// A scalar as written.
    std::string text;
    /// The elements of a list or the members of a map, in file order.
    std::vector<Value> items;
    /// For messages: tensors.x.shape[0].
    std::string path;
    /// The file is empty for a value from the command line.
    Location where;
    /// Whether a scalar was in quotes, which marks "1" or "true" as a string where either would do.
    bool quoted = false;

    bool is_null() const { return kind == Kind::Null; }
    bool is_scalar() const { return kind == Kind::Scalar; }
    bool is_list() const { return kind == Kind::List; }
    bool is_map() const { return kind == Kind::Map; }
    /// A member of a map, or null.
    const Value* find(std::string_view key) const;
    Value* find(std::string_view key);
    /// As find(), but a member whose value is null counts as absent.
    const Value* given(std::string_view key) const;
    void erase(std::string_view key);

    /// Empty unless it is a scalar of that sort. Integers may be hexadecimal, or whole numbers such as 1e6.
    std::optional<std::int64_t> integer() const;
    std::optional<std::uint64_t> unsigned_integer() const;
    std::optional<double> number() const;
    std::optional<bool> boolean() const;

    /// As those, but anything else throws `invalid-input` with the value's name and place.
    std::int64_t as_integer(std::int64_t low = INT64_MIN, std::int64_t high = INT64_MAX) const;
    std::uint64_t as_unsigned() const;
    double as_number() const;
    bool as_boolean() const;
    const std::string& as_text() const;
    /// A count of bytes: 4096, or 4 KiB.
    std::int64_t as_size(std::int64_t low, std::int64_t high) const;
    /// Null counts as empty.
    const std::vector<Value>& as_list() const;
    const std::vector<Value>& as_map() const;
    /// The position of the word among the choices, whatever its letter case.
    std::size_t as_choice(const std::vector<std::string>& choices) const;

    /// Throws for a member that is none of these, and names the nearest.
    void allow_keys(const std::vector<std::string>& keys) const;
    /// Throws if the member is absent or null.
    const Value& at(std::string_view key) const;

    /// An error at this value, whose message is "PATH: problem".
    Error error(std::string_view problem, std::string hint = {}, Code code = Code::InvalidInput) const;
    /// "PATH: expected WHAT, but found ...".
    Error expected(std::string_view what) const;
};

/// One --set KEY=VALUE. The key is a dotted path and the value is YAML.
struct Override {
    std::string key;
    std::string value;
};

/// Splits KEY=VALUE.
Override parse_override(std::string_view assignment);

}  // namespace ascsim
