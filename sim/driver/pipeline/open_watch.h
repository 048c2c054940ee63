// Sees whether any process opens some files, for code that does not note its inputs.
#pragma once

#include <filesystem>
#include <map>

namespace ascsim {

class OpenWatch {
public:
    OpenWatch() = default;
    ~OpenWatch();
    OpenWatch(const OpenWatch&) = delete;
    OpenWatch& operator=(const OpenWatch&) = delete;

    void add(const std::filesystem::path& file);
    /// Notes those that were opened as inputs. False if the system could not watch them all.
    bool note_opened();

private:
    int events_ = -1;
    std::map<int, std::filesystem::path> files_;
};

}  // namespace ascsim
