#include "sim/driver/pipeline/kernel_prints.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "sim/report/style.h"

namespace ascsim {
namespace {

constexpr std::int64_t kShownLines = 100;
constexpr std::size_t kShownBytes = 32 << 10;
/// For a kernel that prints in an endless loop.
constexpr std::size_t kKeptBytes = std::size_t{256} << 20;

}  // namespace

void KernelPrints::add(std::string_view text) {
    if (getpid() != owner_ || text.empty()) return;
    if (path_.empty()) return show(text);
    while (!flooded_ && !text.empty()) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        if (lines_ == kShownLines || shown_.size() + line.size() > kShownBytes) {
            flooded_ = true;
            show(fmt::format("{}[ascsim: the rest is in {}]\n", line_is_open_ ? "\n" : "", path_.filename().string()));
            file_.open(path_, std::ios::binary);
            keep(shown_);
            break;
        }
        show(line);
        shown_ += line;
        lines_ += static_cast<std::int64_t>(line.ends_with('\n'));
        text.remove_prefix(line.size());
    }
    lines_ += std::ranges::count(text, '\n');
    if (flooded_) keep(text);
}

void KernelPrints::show(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
    line_is_open_ = !text.ends_with('\n');
}

/// Flushed, since the last lines before a crash are the ones that matter.
void KernelPrints::keep(std::string_view text) {
    if (kept_bytes_ < kKeptBytes) file_ << text << std::flush;
    kept_bytes_ += text.size();
}

std::optional<std::string> KernelPrints::finish() {
    if (line_is_open_) show("\n");
    if (!flooded_) return std::nullopt;
    const std::string name = path_.filename();
    const std::string rest = !file_                     ? fmt::format("{} could not be written", name)
                             : kept_bytes_ > kKeptBytes ? fmt::format("{} has the first {} MiB", name, kKeptBytes >> 20)
                                                        : fmt::format("{} in the output folder has all of them", name);
    return fmt::format("The kernel printed {}, and only the first are shown: {}. --all-prints shows them all.",
                       counted(lines_, "line"), rest);
}

}  // namespace ascsim
