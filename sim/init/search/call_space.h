// The calls that an operator's OpDef allows, and what the project suggests about them.
#pragma once

#include <optional>
#include <vector>

#include "sim/init/search/name_rules.h"
#include "sim/init/search/project_hints.h"

namespace ascsim {

class CallSpace {
public:
    CallSpace(OperatorOutline outline, ProjectHints hints);

    const OperatorOutline& outline() const { return outline_; }
    const ProjectHints& hints() const { return hints_; }
    /// The OpDef's combinations whose types are all simulated, plainest first.
    const std::vector<std::size_t>& combinations() const { return combinations_; }

    bool allows(std::size_t tensor, std::size_t combination, DType dtype) const;
    DType dtype_in(std::size_t tensor, std::size_t combination) const;
    /// The first one that allows most of the call's dtypes and formats.
    std::size_t combination_of(const GuessedCall& call) const;
    /// Gives each tensor a dtype of the combination, unless it has one.
    void apply_combination(GuessedCall& call, std::size_t combination) const;

    TensorRole role(std::size_t tensor, DType dtype) const;
    bool is_positive(std::size_t tensor) const { return positive_[tensor]; }
    /// The shape of the first input that holds data, from which the others are guessed.
    Extents main_shape(const GuessedCall& call) const;
    /// Of its first list of tensors. Zero if it has none.
    std::size_t list_length(const GuessedCall& call) const;
    /// Whether the call needs the run file's `count_absent`: an input follows an absent one, under a generated
    /// interface.
    bool counts_absent(const GuessedCall& call) const;
    /// A value for an optional tensor that the call has left out.
    GuessedArgument argument_for(const GuessedCall& call, std::size_t tensor) const;
    /// As YAML, with the default for one that the call leaves out.
    const std::string& attribute(const GuessedCall& call, std::size_t position) const;
    /// Its key and its value in a run file's `attrs`. The key is empty if they form a list.
    std::pair<std::string, std::string> written_attribute(const GuessedCall& call, std::size_t position) const;

private:
    OperatorOutline outline_;
    ProjectHints hints_;
    std::vector<std::size_t> combinations_;
    /// For each tensor, if it is floating or narrow, and if it is a wide integer.
    std::vector<std::pair<TensorRole, TensorRole>> roles_;
    std::vector<bool> positive_;
};

/// A shape of several tiles, whose extents differ so that a comparison in the host code tells them apart.
Extents plain_shape(std::size_t rank);
/// What another tensor could be beside one of this shape: the same, a part of it, or a reduction of it.
std::vector<Extents> related_shapes(const Extents& shape);

}  // namespace ascsim
