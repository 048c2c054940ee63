// Turns one preprocessed Ascend C source into C++, and learns its entries on the way.
#pragma once

#include <string>
#include <vector>

#include "sim/compiler/build_options.h"
#include "sim/compiler/entry_outline.h"
#include "sim/compiler/token_list.h"

namespace ascsim {

struct RewriteOptions {
    OwnFolders ours;
    /// A program keeps its host code, and its entries launch themselves when that calls them. Otherwise host code is
    /// dropped, and each entry gets a thunk.
    bool program = false;
    /// The number that the first entry goes by in ascsim_launch.
    std::size_t first_entry = 0;
    /// The entry that will run, without template arguments. Empty for any.
    std::string entry;
    TilingOptions tiling;
};

struct RewrittenSource {
    std::string text;
    std::vector<EntryOutline> entries;
    /// Whether anything in it can run on a core.
    bool has_device_code = false;
    /// Whether the text serves only this entry with these tiling fields.
    bool specific = false;
};

/// Follows the source in a request for a template's instance: the marker, then the template arguments.
constexpr std::string_view kInstanceMarker = "__ascsim_instance";

/// Throws Error for a malformed launch or qualifier; what else is wrong is left for the compiler to say.
RewrittenSource rewrite_source(std::string preprocessed, const RewriteOptions& options);

/// The linker name of an entry's thunk, `void thunk(const void* arguments)`. Its local `entry` points to the entry.
std::string thunk_name(const EntryOutline& entry);

/// The text of aclrtlaunch_NAME.h, for a program that launches the entry through ACLRT_LAUNCH_KERNEL.
std::string launch_header(const EntryOutline& entry);

}  // namespace ascsim
