// The commented run file that `ascsim init` prints.
#pragma once

#include <string>
#include <vector>

#include "models/isa/dtype.h"

namespace ascsim {

struct DraftTensor {
    std::string name;
    DType dtype = DType::Half;
    bool output = false;
    bool optional = false;
    bool is_list = false;
    std::string comment;
    /// An output that starts with contents.
    bool in_place = false;
    std::string shape = "[$N]";
};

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
    std::vector<DraftValue> defines, tiling, args, attrs;
    std::vector<DraftTensor> tensors;
    /// The chip that suits it better than the default, if one does.
    std::string chip;
};

std::string format_draft(const RunFileDraft& draft);

/// A text as one YAML scalar, quoted if it has to be.
std::string yaml_scalar(const std::string& text);

}  // namespace ascsim
