// A progress bar on standard error, drawn only if that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace ascsim {

class Stopwatch {
public:
    double seconds() const { return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count(); }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

class Progress {
public:
    /// With a budget in seconds, the work ends when that does, even if it is not all done.
    Progress(std::string label, std::uint64_t total, double budget = 0);
    /// Erases the bar.
    ~Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;

    void advance();

private:
    void draw() const;

    std::string label_;
    std::uint64_t total_;
    std::uint64_t done_ = 0;
    double budget_;
    bool shown_;
    Stopwatch clock_;
};

}  // namespace ascsim
