// What a compiler's command line asks for, as far as it changes what a source means.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/compiler/build/build_options.h"

namespace ascsim {

/// What a build file says about automatic synchronisation.
struct SyncChoice {
    bool on = true;
    Location at;
};

/// Options as a build file lists them.
struct OptionList {
    std::vector<std::string> words;
    Location at;
    /// What relative paths start from.
    std::filesystem::path folder;

    /// The last --cce-auto-sync counts.
    std::optional<SyncChoice> sync_choice() const;
};

/// The header that an -include names.
struct ForcedInclude {
    /// Absolute if it exists, and otherwise as the option has it.
    std::filesystem::path file;
    bool exists = false;
    Location at;
};

struct CompileOptions {
    std::map<std::string, std::string> defines;
    /// They exist, and none holds the toolkit's own headers.
    std::vector<std::filesystem::path> include_dirs;
    std::vector<ForcedInclude> forced_includes;

    /// Takes -D, -U, -I, -isystem and -include. Later ones win.
    void add(const OptionList& options);
    /// What the build already has wins.
    void apply_to(BuildOptions& build) const;
};

}  // namespace ascsim
