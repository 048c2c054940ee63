// A temporary copy of a project's folders, made of links, in which CMake runs with our harness loaded.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "sim/base/diagnostic.h"
#include "sim/base/files.h"

namespace ascsim {

class CMakeMirror {
public:
    /// Only these folders are entered: where a folder above adds one, or else after that folder's last command. The
    /// first holds the others. Throws Error for a CMakeLists.txt that is no text.
    explicit CMakeMirror(const std::vector<std::filesystem::path>& folders);

    /// For files of CMake's own.
    const std::filesystem::path& scratch() const { return temporary_.path(); }
    std::filesystem::path mirrored(const std::filesystem::path& path) const;
    /// With each path in it as the user knows it.
    std::string original(std::string text) const;
    Location original(const Location& place) const;

    /// Takes a command out of the copy; a condition becomes false. False if that cannot be done.
    bool skip_command(const Location& place, const std::string& name);
    bool empty_file(const std::filesystem::path& file);

private:
    void open_folder(const std::filesystem::path& folder) const;
    bool replace(const std::filesystem::path& file, const std::string& text) const;

    TemporaryFolder temporary_;
    std::string prefix_;
    std::filesystem::path top_;
    /// For each changed file, the lines that were added to it.
    std::map<std::string, std::vector<int>> added_lines_;
};

}  // namespace ascsim
