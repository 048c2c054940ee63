#include "sim/explore/progress.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace ascsim {
namespace {

constexpr const char* kEraseLine = "\r\033[K";

bool can_redraw_a_line() {
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

Progress::Progress(std::string label, std::uint64_t total, double budget)
    : label_(std::move(label)), total_(total), budget_(budget), shown_(can_redraw_a_line() && total > 0) {
    draw();
}

Progress::~Progress() {
    if (shown_) std::fputs(kEraseLine, stderr);
}

void Progress::advance() {
    ++done_;
    draw();
}

void Progress::draw() const {
    if (!shown_) return;
    constexpr int kBarWidth = 30;
    const double elapsed = clock_.seconds();
    const double share = std::min(
        1.0, std::max(static_cast<double>(done_) / static_cast<double>(total_), budget_ > 0 ? elapsed / budget_ : 0));
    const std::string bar(static_cast<std::size_t>(share * kBarWidth), '#');
    const std::string left = done_ > 0 ? fmt::format(", {:.0f} s left", elapsed / share - elapsed) : "";
    std::fputs(fmt::format("{}{} [{:-<{}}] {}/{}{}", kEraseLine, label_, bar, kBarWidth, done_, total_, left).c_str(),
               stderr);
}

}  // namespace ascsim
