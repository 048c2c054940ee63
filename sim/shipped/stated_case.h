// A case in the words of its own file, before it is matched with the OpDef.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/shipped/shipped_case.h"

namespace ascsim {

struct StatedTensor {
    /// In any tool's spelling. Empty if it is not stated.
    std::string dtype;
    std::optional<std::vector<std::int64_t>> shape;
    std::string format;
    /// None, or two.
    std::vector<long double> range;
    std::vector<long double> values;
    double rtol = 0;
    double atol = 0;
};

struct StatedArgument {
    enum class Kind : std::uint8_t { Absent, Tensor, List, Value };
    enum class Role : std::uint8_t { Unknown, Input, Output, Attribute };

    /// Empty if it goes by position.
    std::string name;
    Kind kind = Kind::Absent;
    Role role = Role::Unknown;
    std::vector<StatedTensor> tensors;
    /// Null if it cannot be known.
    Value value;

    bool has_tensors() const { return kind == Kind::Tensor || kind == Kind::List; }
};

struct StatedCase {
    std::string name;
    Location where;
    CaseLevel level = CaseLevel::Kernel;
    /// The operator's type, or at the level of the interface its function: aclnnAdd. Empty if it is not stated.
    std::string subject;
    /// Names of chips or of their families, if it is meant only for some.
    std::vector<std::string> chips;
    /// At the level of the interface they are in the call's order. Otherwise each has its role, and tensors are in the
    /// OpDef's order.
    std::vector<StatedArgument> arguments;
    /// Whether each member of a list is an argument of its own, so that the lists' lengths must be worked out.
    bool flat = false;
    ShippedReference reference;
};

struct StatedCases {
    std::vector<StatedCase> cases;
    std::vector<UnusableCase> unusable;
};

Value scalar_value(std::string text, bool quoted = false);
Value number_value(long double number);
Value list_value(std::vector<Value> items);
/// Also 1 and 0 for true and false.
std::optional<long double> number_in(const Value& value);
/// Throws Error unless it is a list of integers.
std::vector<std::int64_t> extents_in(const Value& value);

/// Throws Error for a dtype that is not simulated, or a shape that no tensor has.
ShippedTensor shipped_tensor(const StatedTensor& stated);
/// As the attribute's type wants it. Nothing if it cannot be of that type, which is given as in AttributeOutline.
std::optional<Value> attribute_value(const Value& stated, const std::string& type);

}  // namespace ascsim
