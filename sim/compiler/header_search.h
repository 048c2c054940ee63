// The places where a build may have looked for a header. If a file appears or disappears at one, the build is stale,
// although no file that it read has changed.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

namespace ascsim {

/// The folders that a compiler searches by itself, missing ones included, from what it prints for -v.
std::vector<std::filesystem::path> folders_in_search_list(const std::string& verbose_output);

/// Whether only the system's packages put files there.
bool is_system_header_path(const std::string& path);

struct HeaderSearch {
    std::vector<std::filesystem::path> folders;
    /// Every file that was read.
    std::vector<std::string> files;
    /// The texts of those that are the user's, by path.
    const std::map<std::string, std::string>& texts;
    /// From the command line.
    const std::map<std::string, std::string>& defines;
};

/// It errs on the side of too many. Of a path through a missing folder it gives that folder.
std::set<std::string> places_searched(const HeaderSearch& search);

}  // namespace ascsim
