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

enum class AttributeType : std::uint8_t { Bool, Int, Float, String, ListBool, ListInt, ListFloat, ListListInt };

/// How an aclnn interface takes an input.
enum class Passing : std::uint8_t { Tensor, Scalar, ScalarList, HostArray };

struct AttributeOutline {
    std::string name;
    /// As in messages: "a list of integers".
    std::string type;
    /// As YAML: the default, or else a guess.
    std::string value;
    bool has_default = false;
    AttributeType kind = AttributeType::Int;
    bool required = false;
    /// The first version of the aclnn interface that has it.
    std::uint32_t version = 0;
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
    /// From SetLocalMemorySize, or zero.
    std::uint64_t dynamic_ub = 0;
    std::vector<AttributeOutline> attributes;
};

/// What the operator's own functions make of one of the run file's outputs.
struct InferredOutput {
    /// As TensorSpec::name.
    std::string tensor;
    DType dtype = DType::None;
    /// Nothing if they do not say. An extent that depends on the data is negative.
    std::optional<std::vector<std::int64_t>> shape;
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
    /// For each of the OpDef's combinations, the simulated types that it may have there. None stands for any.
    std::vector<std::vector<DType>> dtypes;
    /// For each combination, the first format that it may have there, or ND if that is allowed.
    std::vector<std::string> formats;
    /// Whether the kernel decides its shape.
    bool shaped_by_kernel = false;
    Passing passing = Passing::Tensor;
    /// Whether aclnn takes a view that is not contiguous for it.
    bool takes_views = false;
    std::uint32_t version = 0;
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
    /// The inference functions under op_graph/. The reply is usable without them, unless it has a failure.
    GraphSources,
};

struct HostReply {
    /// It stands if the wish cannot be met.
    std::optional<Diagnostic> failure;
    HostWish wish = HostWish::None;
    std::string symbol;
    /// Which of the loaded libraries lacks that symbol.
    std::size_t library = 0;
    TilingResult tiling;
    std::vector<InferredOutput> inferred;
    /// What other work has to say, in its own form.
    std::string answer;
    OperatorOutline outline;
};

std::string encode_reply(HostReply reply);
HostReply decode_reply(const std::string& bytes);

}  // namespace ascsim
