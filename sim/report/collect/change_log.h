// Changes of counters, which arrive in any order and are read back in the order of their times. All but the latest wait
// in a file, in sorted runs, so a long simulation takes next to no more memory than a short one.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

struct CounterChange {
    Cycles time;
    std::uint32_t counter = 0;
    std::int32_t by = 0;
};

/// Its calls throw Error if the file cannot be written or read.
class ChangeLog {
public:
    static constexpr std::size_t kRunLength = std::size_t{1} << 20;

    /// `scratch` names the file, which is removed at once.
    explicit ChangeLog(std::filesystem::path scratch, std::size_t run_length = kRunLength);
    ~ChangeLog();
    ChangeLog(const ChangeLog&) = delete;
    ChangeLog& operator=(const ChangeLog&) = delete;

    void add(const CounterChange& change) {
        latest_.push_back(change);
        if (latest_.size() == run_length_) store_run();
    }
    void for_each_in_order(const std::function<void(const CounterChange&)>& visit);

private:
    struct Run;

    void store_run();
    void refill(Run& run) const;

    std::filesystem::path path_;
    std::size_t run_length_;
    int file_;
    std::vector<CounterChange> latest_;
    /// The changes in the file. Every run but the last is whole.
    std::size_t stored_ = 0;
};

}  // namespace ascsim
