// A run file, typed and validated. Paths are absolute, and `$N` and `$(N / 8)` are already replaced by their values.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/isa/dtype.h"
#include "sim/base/findings.h"
#include "sim/config/value.h"

namespace ascsim {

constexpr std::string_view kDefaultChip = "910B1";
constexpr std::int64_t kMaxBlockDim = 65535;
/// For one tensor, and for the workspace.
constexpr std::int64_t kMaxTensorBytes = std::int64_t{16} << 30;

/// What a tensor holds at the launch.
enum class Contents : std::uint8_t {
    /// An output with neither `init` nor `file`.
    Uninit,
    Random,
    Arange,
    /// `zeros`, `ones` or a number.
    Constant,
    Values,
    File,
    /// Those of the tensor that `same_as` names.
    Shared,
};

struct TensorSpec {
    /// Its key; for a member of a list, the key and the position: x[0].
    std::string name;
    DType dtype = DType::None;
    /// Empty for a scalar. An extent may be zero.
    std::vector<std::int64_t> shape;
    /// Only an operator's output may leave out its shape, or its dtype. Planning the launch fills them in.
    bool shape_is_open = false;
    /// What host code is told about the layout, in capitals.
    std::string format = "ND";
    /// Set by `output`, and implied by `expect` and `formula`. An output with contents is changed in place.
    bool output = false;
    /// An output that some modes of the kernel do not write.
    bool optional = false;

    Contents contents = Contents::Uninit;
    /// One for Constant, one per element for Values, and none or [low, high] for Random.
    std::vector<Value> values;
    std::filesystem::path file;
    /// A copy of the tensor whose memory it has, from the first byte on. Null if it has its own.
    std::shared_ptr<const TensorSpec> same_as;

    std::filesystem::path expect;
    std::string formula;
    std::optional<double> rtol;
    std::optional<double> atol;
    /// Relative to the output folder, and inside it.
    std::filesystem::path save;

    /// The tensor's map in the run file, for the places of errors.
    Value source;

    std::int64_t elements() const {
        std::int64_t count = 1;
        for (const std::int64_t extent : shape) count *= extent;
        return count;
    }
    Bytes size() const { return size_of(dtype, elements()); }
    bool is_open() const { return shape_is_open || dtype == DType::None; }
    /// Throws `invalid-input` if it is open.
    void require_complete() const;
    /// A complex tensor as a real one, with a last axis for the two parts. Any other tensor as it is.
    TensorSpec parts() const;
    /// For messages: z[2, 998].
    std::string element_name(std::int64_t position) const;
};

/// An entry of `tensors`: one tensor, an absent optional input, or a tensor list.
struct TensorArgument {
    std::string name;
    Location where;
    bool is_list = false;
    /// Exactly one, unless it is absent or a list.
    std::vector<TensorSpec> tensors;

    bool absent() const { return !is_list && tensors.empty(); }
    bool output() const { return !tensors.empty() && tensors.front().output; }
};

struct Define {
    std::string name;
    std::string value;
};

struct RunSpec {
    /// The run file itself, or the folder of an operator project that runs without one.
    std::filesystem::path file;
    /// Sentences about where the run comes from, for its report.
    std::vector<std::string> notes;
    /// A source file or an operator project's folder. It exists, as do the next two.
    std::filesystem::path kernel;
    std::vector<std::filesystem::path> include_dirs;
    std::vector<std::filesystem::path> host_sources;
    /// Empty if not given.
    std::string entry;

    /// A name, or a chip file's absolute path. load_chip(run) loads it.
    std::string chip{kDefaultChip};
    /// Changes to that chip, each named by its dotted path in the chip file.
    std::vector<Value> chip_changes;

    std::optional<std::int64_t> block_dim;
    /// Of each block of a pure SIMT kernel.
    std::optional<std::array<std::uint32_t, 3>> threads;
    std::optional<Bytes> dynamic_ub;
    std::optional<std::uint64_t> tiling_key;
    /// Empty for the type that the source declares, or else the deduced one.
    std::string kernel_type;
    std::optional<Bytes> workspace;
    bool warm_l2 = false;
    bool auto_sync = true;
    /// Whether ascsim chose the tensors and attributes, so that a failure may be no fault of the kernel.
    bool guessed = false;
    std::uint64_t seed = 1;

    /// As the file gives them, without the DTYPE_ macros. A define with no value is 1, as with -D.
    std::vector<Define> defines;
    /// Maps, or null if not given. Members of `tiling` may be maps (structs) and lists (arrays), to any depth.
    /// `attrs` may be a list, until planning the launch names its members.
    Value params, tiling, args, attrs;
    /// The operator's defaults for the attributes that `attrs` leaves out, once the launch is planned.
    std::vector<Value> default_attrs;
    std::vector<Suppression> suppress;
    /// Empty if not given.
    std::filesystem::path reference;
    /// In file order.
    std::vector<TensorArgument> tensors;

    /// The file with overrides applied and paths made absolute, but with `$N` still in it.
    Value document;

    /// The place of a top-level key, or of the file if it lacks that key.
    Location where(std::string_view key) const;
    /// Every tensor, members of lists included, in file order.
    std::vector<const TensorSpec*> all_tensors() const;
};

/// Overrides apply in order, and a path in one is relative to the current folder. --chip X is {"chip", "X"}.
/// Like everything in this folder, it throws Error with `invalid-input` or `limit`.
RunSpec load_run_file(const std::filesystem::path& file, const std::vector<Override>& overrides = {});

/// The same for a document that is already parsed (sim/config/yaml.h). Its paths are relative to `file`.
RunSpec read_run(Value document, const std::filesystem::path& file, const std::vector<Override>& overrides = {});

/// Text that a run file takes as it is, with no `$NAME` replaced.
std::string escape_dollars(const std::string& text);

/// A run file that gives the same run from any folder, overrides included.
std::string format_run_file(const RunSpec& run);

/// Ascend C and NumPy spellings, in any letter case.
std::optional<DType> parse_dtype(std::string_view name);
/// As a run file spells it: half, bfloat16, int32.
std::string_view run_file_name(DType type);

}  // namespace ascsim
