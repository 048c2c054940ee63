#include "sim/report/caveats.h"

#include <fmt/core.h>

#include <cmath>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// A whole chip file of an earlier release differs in dozens of values.
std::string first_changes(const std::string& changes) {
    constexpr std::size_t kEnoughText = 160;
    const std::size_t next_value = changes.find(": ", kEnoughText);
    const std::size_t end = next_value == std::string::npos ? next_value : changes.rfind(", ", next_value);
    return end == std::string::npos ? changes : changes.substr(0, end) + ", and more";
}

LaunchClass class_of(const LaunchReport& launch, bool calls_library) {
    if (calls_library) return LaunchClass::Library;
    const Usage usage = launch.group().usage;
    if (launch.group(CoreKind::Cube).cores > 0 || usage.of(Pipe::Cube).instructions > 0) return LaunchClass::Cube;
    const Pipe busiest = std::ranges::max(kPipes, {}, [&](Pipe pipe) { return usage.of(pipe).busy; });
    if (busiest == Pipe::Scalar) return LaunchClass::Scalar;
    return busiest == Pipe::Vector ? LaunchClass::Vector : LaunchClass::Copy;
}

/// Two significant digits.
std::string rough_text(double value, double (*round)(double)) {
    const int exponent = static_cast<int>(std::floor(std::log10(value))) - 1;
    const double unit = std::pow(10.0, exponent);
    const double rounded = round(value / unit) * unit;
    if (rounded >= 10) return grouped(std::llround(rounded));
    return fmt::format("{:.{}f}", rounded, -exponent);
}

}  // namespace

void judge_time(LaunchReport& launch, const ChipSpec& chip, const std::vector<std::string>& library_calls) {
    std::vector<std::string>& caveats = launch.caveats;
    if (!chip.calibrated) {
        caveats.push_back(
            fmt::format("The chip {} is uncalibrated, so its times are only rough estimates.", chip.name));
    }
    if (!chip.timing_changes.empty()) {
        caveats.push_back(fmt::format("The chip {} is uncalibrated with these changes to its timing: {}.", chip.name,
                                      first_changes(chip.timing_changes)));
    }
    caveats.insert(caveats.end(), chip.retired_keys.begin(), chip.retired_keys.end());
    if (!library_calls.empty()) {
        caveats.push_back(
            fmt::format("The time of {} comes from ascsim's own implementation, and not from the vendor's.",
                        some_names(library_calls)));
    }
    launch.launch_class = class_of(launch, !library_calls.empty());
    const std::int64_t spread = chip.ranges[static_cast<std::size_t>(launch.launch_class)];
    if (launch.completed && chip.timing_changes.empty()) launch.spread = static_cast<double>(spread) / Rate::kScale;
}

std::string range_text(const LaunchReport& launch) {
    const auto range = launch.duration_range_us();
    if (!range || range->first <= 0) return {};
    return fmt::format("{} to {}", rough_text(range->first, std::floor), rough_text(range->second, std::ceil));
}

std::string caveat_lines(const std::vector<std::string>& caveats, const Style& style) {
    std::string text;
    for (const std::string& caveat : caveats) text += wrapped("caveat: " + printable(caveat), "", style.width);
    return text;
}

}  // namespace ascsim
