#include "sim/host/operator/process/comparison_log.h"

#include <algorithm>
#include <array>

#include "sim/host/host_log.h"

namespace ascsim {
namespace {

/// Of a fixed size, since host code may be abandoned at any point.
struct ComparisonRecord {
    static constexpr std::size_t kSites = 16381;
    static constexpr std::size_t kRecent = 256;

    bool recording = false;
    std::int64_t progress = 0;
    std::array<std::uint8_t, kSites> visits{};
    std::array<HostComparison, kRecent> recent{};
    std::size_t count = 0;
} comparison_record;

}  // namespace

void restart_comparison_log() {
    comparison_record = {.recording = true};
    forget_host_log();
}

ComparisonLog comparison_log() {
    constexpr std::size_t kKept = 10;
    const ComparisonRecord& record = comparison_record;
    ComparisonLog log{record.progress};
    for (std::size_t back = 1; back <= std::min(record.count, record.kRecent) && log.last.size() < kKept; ++back) {
        const HostComparison& each = record.recent[(record.count - back) % record.kRecent];
        if (std::ranges::count(log.last, each) == 0) log.last.push_back(each);
    }
    return log;
}

}  // namespace ascsim

extern "C" [[gnu::visibility("default")]] void ascsim_host_compares(std::int64_t left, std::int64_t right,
                                                                    std::int64_t ordered) {
    constexpr int kCountedVisits = 6;
    constexpr int kFirstVisit = 16;
    auto& record = ascsim::comparison_record;
    if (!record.recording || !ascsim::logged_errors().empty()) return;
    const auto site = reinterpret_cast<std::uintptr_t>(__builtin_return_address(0));
    std::uint8_t& visits = record.visits[site % record.kSites];
    if (visits < kCountedVisits) record.progress += visits++ == 0 ? kFirstVisit : 1;
    if (left != 0 || right != 0 || ordered != 0)
        record.recent[record.count++ % record.kRecent] = {left, right, ordered};
}
