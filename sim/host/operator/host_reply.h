// What the forked process that ran an operator's host code tells its parent.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "models/isa/dtype.h"
#include "sim/base/diagnostic.h"
#include "sim/runtime/launch.h"

namespace ascsim {

/// What one of the entry's pointers gets, the last two apart.
struct OperatorSlot {
    /// The name of one of the run file's tensors. Empty for null, unless there are `scratch_bytes`.
    std::string tensor;
    /// The number that the framework fills it with before the launch, if it does.
    std::string preset;
    /// The size of the area in which the kernel reports its outputs' shapes.
    std::int64_t scratch_bytes = 0;
};

struct TilingResult {
    std::string operator_type;
    std::string kernel_source;
    /// With its template arguments.
    std::string entry;
    std::map<std::string, std::string> macros;
    /// The text that goes before the kernel's own.
    std::string prelude;
    std::string tiling_struct;
    /// If the tiling key decides it.
    std::optional<KernelType> type;

    std::uint64_t key = 0;
    std::int64_t block_dim = 0;
    std::vector<std::byte> data;
    /// With the system's part.
    std::uint64_t workspace = 0;
    std::vector<OperatorSlot> slots;
    /// Whether SetScheduleMode has asked for all blocks to start together.
    bool batch_mode = false;
};

struct TensorOutline {
    std::string name;
    DType dtype = DType::Half;
    /// An output may have the name of an input, which it then changes in place.
    bool input = false;
    bool output = false;
    bool optional = false;
    bool list = false;
    bool scalar = false;
    bool read_by_host = false;
};

struct AttributeOutline {
    std::string name;
    /// As in messages: "a list of integers".
    std::string type;
    /// As YAML: the default, or else a guess.
    std::string value;
    bool has_default = false;
};

/// An operator, as `ascsim init` shows it.
struct OperatorOutline {
    std::string type;
    /// The operators that could have been meant, this one included.
    std::vector<std::string> project_types;
    std::vector<std::string> socs;
    std::vector<std::string> combinations;
    /// With the types of the first combination that can be simulated.
    std::vector<TensorOutline> tensors;
    std::vector<AttributeOutline> attributes;
};

/// What another build of the host code could add.
enum class HostWish : std::uint8_t {
    None,
    /// The definition of the reply's symbol.
    Definition,
    /// The header that declares the kernel's template parameters.
    KeyHeader,
    /// The lines that name a failing status.
    FailureLines,
};

struct HostReply {
    /// It stands if the wish cannot be met.
    std::optional<Diagnostic> failure;
    HostWish wish = HostWish::None;
    std::string symbol;
    TilingResult tiling;
    OperatorOutline outline;
};

std::string encode_reply(HostReply reply);
HostReply decode_reply(const std::string& bytes);

}  // namespace ascsim
