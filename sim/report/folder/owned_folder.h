// An output folder that one command has to itself. A hidden list names the files that commands wrote there, each with a
// digest, and no other file is ever replaced or removed. Nor is one that is an input (sim/base/inputs.h).
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/base/files.h"

namespace ascsim {

/// Keeps other processes from holding a file of the same name, until this one ends in any way.
class LockFile {
public:
    /// Throws `busy` if another process holds it.
    LockFile(const std::filesystem::path& path, const Error& busy);
    ~LockFile();
    LockFile(const LockFile&) = delete;
    LockFile& operator=(const LockFile&) = delete;

private:
    std::optional<TemporaryName> name_;
    int descriptor_ = -1;
};

/// The error for a file that a command would write, if it is an input or else the user's.
Error cannot_replace(const std::filesystem::path& file, std::string_view option);

class OwnedFolder {
public:
    /// Creates the folder. `writer` is `run` or `sweep`: the two write different files, and may share a folder.
    /// Throws if another such writer is at work there.
    OwnedFolder(const std::filesystem::path& path, std::string_view writer);

    /// Absolute, since a program may change the current folder.
    const std::filesystem::path& path() const { return path_; }
    /// Files are written here, and then published.
    const std::filesystem::path& staging() const { return staging_.path(); }

    /// False for a folder that is new or was copied without its list, and where all of these files are other than
    /// listed: an ascsim that keeps no list has then written them.
    bool list_covers(const std::vector<std::string>& names) const;
    /// Lists a file that is known to be an earlier command's.
    void adopt(const std::string& name);
    std::vector<std::string> listed() const;

    /// A kept file is no longer only the latest command's result: something else has come to depend on it.
    void keep(const std::string& name);
    bool is_kept(const std::string& name) const;

    /// Removes those that may be replaced.
    void remove(const std::vector<std::string>& names);
    /// Throws if a file has the name, and may not be replaced.
    void require_replaceable(const std::string& name) const;
    /// Moves those that are staged into the folder. Throws for the first that cannot be, after moving the others.
    void publish(const std::vector<std::string>& names);

private:
    struct Entry {
        std::string digest;
        bool kept = false;
    };

    bool is_as_listed(const std::string& name) const;
    bool is_replaceable(const std::string& name) const;
    void write_list() const;

    std::filesystem::path path_;
    std::filesystem::path list_;
    LockFile lock_;
    TemporaryName staging_;
    std::map<std::string, Entry> entries_;
    bool has_list_ = false;
};

}  // namespace ascsim
