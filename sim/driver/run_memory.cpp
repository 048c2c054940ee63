#include "sim/driver/run_memory.h"

#include <filesystem>

#include "sim/base/inputs.h"
#include "sim/compiler/build/build_cache.h"
#include "sim/config/chip_file.h"
#include "sim/report/result.h"

namespace ascsim {

RunMemory::RunMemory() { keep_cache_entries_in_memory(); }

ChipSpec RunMemory::chip_of(const RunSpec& run) {
    if (std::error_code ignored; std::filesystem::exists(run.chip, ignored) || !run.chip_changes.empty())
        return load_chip(run);
    if (!chips_.contains(run.chip)) chips_.emplace(run.chip, load_chip(run));
    return chips_.at(run.chip);
}

std::string RunMemory::key_of(LaunchReport launch) const {
    launch.analysis.advice.clear();
    return hash_of(settings_ + encode_launch(std::move(launch)));
}

bool RunMemory::recall_advice(LaunchReport& launch) const {
    const auto found = advice_.find(key_of(launch));
    if (found != advice_.end()) launch.analysis.advice = found->second;
    return found != advice_.end();
}

void RunMemory::keep_advice(const LaunchReport& launch) {
    constexpr std::size_t kMostLaunches = 64;
    if (advice_.size() == kMostLaunches) advice_.erase(advice_.begin());
    advice_[key_of(launch)] = launch.analysis.advice;
}

}  // namespace ascsim
