// The commented run file that `ascsim init` prints.
#pragma once

#include <string>
#include <vector>

namespace ascsim {

/// The value of the parameter N.
constexpr int kDraftLength = 16384;

struct DraftValue {
    std::string name;
    /// As YAML, on one line.
    std::string value;
    std::string comment;
};

struct RunFileDraft {
    /// Lines for the opening comment.
    std::vector<std::string> remarks;
    /// The keys before `params`: kernel, entry, block_dim and the like.
    std::vector<DraftValue> settings;
    std::vector<DraftValue> defines, tiling, args, attrs, tensors;
    /// Whether anything uses the parameter N.
    bool has_length = true;
    bool guessed = true;
};

std::string format_draft(const RunFileDraft& draft);

/// A text as one YAML scalar, quoted if it has to be.
std::string yaml_scalar(const std::string& text);

}  // namespace ascsim
