// One candidate for an operator's tensors and attributes.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/base/archive.h"
#include "sim/host/operator/process/host_reply.h"

namespace ascsim {

using Extents = std::vector<std::int64_t>;

struct GuessedTensor {
    DType dtype = DType::None;
    Extents shape;
    /// Empty for the one that the OpDef wants.
    std::string format;
    /// None, or the two ends for random values.
    std::vector<std::string> range;
    /// None, one for all elements, or one for each.
    std::vector<std::string> values;
    bool arange = false;

    bool has_contents() const { return arange || !range.empty() || !values.empty(); }
    void reshape(Extents extents);
};

/// Where an output's shape comes from.
enum class ShapeSource : std::uint8_t {
    /// The operator's inference is asked first.
    Open,
    Inferred,
    /// The operator infers none, or is not asked.
    Own,
};

/// What an output holds before the launch, and why.
enum class OutputStart : std::uint8_t {
    Unwritten,
    /// Zeros, since the kernel adds to it.
    Cleared,
    /// Zeros, since the kernel does not use it in this mode.
    Idle,
};

struct GuessedArgument {
    /// None for an optional one that is left out.
    std::vector<GuessedTensor> tensors;
    ShapeSource source = ShapeSource::Open;
    /// Whether a shipped case gives its shape.
    bool shipped = false;
    /// Whether one gives its dtype.
    bool typed = false;
    /// For an output: the input whose memory it has.
    std::string same_as;
    OutputStart start = OutputStart::Unwritten;
};

/// The ways to fill integer inputs whose values nothing states, in the order in which they are tried.
enum class IntegerStyle : std::uint8_t { Natural, Other, Least };

struct GuessedCall {
    /// These two are in the order of the operator's outline. An attribute is YAML, or empty for its default.
    std::vector<GuessedArgument> arguments;
    std::vector<std::string> attributes;
    IntegerStyle style = IntegerStyle::Natural;
    /// The shipped case that it started from. The file is empty if there is none.
    Location origin;
    /// Whether all its inputs' shapes and dtypes, and its attributes, are that case's.
    bool exact = false;

    /// Of all its tensors.
    double elements() const;
    /// Equal for calls that give the same run.
    std::string identity() const;
};

/// It saturates, so any extents will do.
std::int64_t count_of(const Extents& shape);

/// The integers in a YAML scalar or flat list, and such a list.
Extents integers_in(const std::string& yaml);
std::string yaml_list(const Extents& integers);
std::vector<std::string> as_texts(const Extents& integers);

void archive_members(Archive& archive, GuessedTensor& one);
void archive_members(Archive& archive, GuessedArgument& one);
void archive_members(Archive& archive, GuessedCall& one);

}  // namespace ascsim
