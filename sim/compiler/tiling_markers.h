// What the rewriter does with the markers that ascsim/core/tiling_macros.h leaves in a kernel.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/compiler/build_options.h"
#include "sim/compiler/declarations.h"

namespace ascsim {

/// The struct that is made from a run file's fields.
constexpr std::string_view kGeneratedTilingStruct = "RunFileTiling";

/// Empties each `if (TILING_KEY_IS(n)) {...}` of another key. A production kernel has dozens, all full of templates.
void drop_branches_of_other_keys(TokenList& tokens);

class TilingMarkers {
public:
    TilingMarkers(TokenList& tokens, const Declarations& declarations, const TilingOptions& options);

    /// Whether some GET_TILING_DATA has no struct but the generated one.
    bool needs_generated_struct() const;
    /// For EntryOutline, given the names that an entry can reach.
    std::vector<std::string> structs_among(std::span<const std::size_t> names) const;
    std::vector<std::string> members_among(std::span<const std::size_t> names) const;
    std::vector<std::uint64_t> keys_for(std::span<const std::size_t> names) const;

    /// Gives each GET_TILING_DATA its struct, and generates that if need be.
    void apply();

private:
    std::string registered_in(TokenRange range) const;
    std::string declared_for(const Declaration& reader) const;
    bool is_class(std::string_view name) const;
    std::string generated_struct() const;

    TokenList& tokens_;
    const Declarations& declarations_;
    const TilingOptions& options_;
    /// The type that each `__ascsim_default_tiling` stands for.
    std::map<std::size_t, std::string> defaults_;
};

}  // namespace ascsim
