// The folders that tests read and write.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace ascsim::test {

/// The root of the repository.
std::filesystem::path source_folder();
std::filesystem::path build_folder();

/// Throws if the file cannot be opened.
std::string contents_of(const std::filesystem::path& file);

/// An empty folder that is removed with the object.
class Scratch {
public:
    Scratch();
    ~Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Creates the file, and any folders in its name. Returns its full path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;
    std::string read(const std::filesystem::path& name) const { return contents_of(path_ / name); }

private:
    std::filesystem::path path_;
};

}  // namespace ascsim::test
