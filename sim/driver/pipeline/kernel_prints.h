// What kernels print. The first lines go to standard output, and a flood goes to a file, so that the report stays in
// view.
#pragma once

#include <sys/types.h>
#include <unistd.h>

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace ascsim {

class KernelPrints {
public:
    /// With no file, everything goes to standard output.
    explicit KernelPrints(std::filesystem::path file) : path_(std::move(file)) {}

    void add(std::string_view text);
    /// Ends an unfinished line. Gives a note for the report if some text is only in the file.
    std::optional<std::string> finish();

private:
    void show(std::string_view text);
    void keep(std::string_view text);

    std::filesystem::path path_;
    /// A forked copy, in which a check tries something out, must not add to the file.
    pid_t owner_ = getpid();
    std::string shown_;
    bool line_is_open_ = false;
    std::int64_t lines_ = 0;
    bool flooded_ = false;
    std::ofstream file_;
    std::size_t kept_bytes_ = 0;
};

}  // namespace ascsim
