#include "sim/report/formats/text_timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ascsim {
namespace {

/// With more rounds than this a tile would be only a few columns wide.
constexpr std::size_t kMostRounds = 8;
constexpr std::size_t kWindowRounds = 6;
constexpr std::size_t kFewestRounds = 4;
constexpr int kMargin = 12;

struct Window {
    Cycles start;
    Cycles end;
    int columns = 0;

    /// In columns, with a fraction.
    double place_of(Cycles time) const {
        return static_cast<double>((time - start).value) * columns / static_cast<double>((end - start).value);
    }
};

/// When each round of the main loop starts. Each pipe's most frequent line runs at least once a round, so the rarest of
/// those lines marks the rounds; lines that run only a few times are set-up.
std::vector<Cycles> round_starts(const Timeline& timeline) {
    std::array<std::map<std::uint32_t, std::vector<Cycles>>, kPipeCount> starts;
    for (const Slice& slice : timeline.slices) {
        if (!slice.wait && slice.pipe != Pipe::Scalar) starts[index_of(slice.pipe)][slice.line].push_back(slice.start);
    }
    const auto fewer = [](const auto& a, const auto& b) { return a.second.size() < b.second.size(); };
    std::vector<Cycles> rounds;
    for (const auto& lines : starts) {
        if (lines.empty()) continue;
        const std::vector<Cycles>& frequent = std::max_element(lines.begin(), lines.end(), fewer)->second;
        if (frequent.size() >= kFewestRounds && (rounds.empty() || frequent.size() < rounds.size())) rounds = frequent;
    }
    return rounds;
}

Window choose_window(const Timeline& timeline, int columns) {
    const std::vector<Cycles> rounds = round_starts(timeline);
    if (rounds.size() > kMostRounds) {
        const std::size_t first = (rounds.size() - kWindowRounds) / 2;
        if (rounds[first] < rounds[first + kWindowRounds])
            return {rounds[first], rounds[first + kWindowRounds], columns};
    }
    return {Cycles(0), timeline.until, columns};
}

/// Marks the columns whose middle the interval covers, or one column if it covers none.
void draw(std::string& row, const Window& window, Cycles start, Cycles end, char mark) {
    if (end <= window.start || start >= window.end) return;
    const double from = window.place_of(std::max(start, window.start));
    const double to = window.place_of(std::min(end, window.end));
    auto first = static_cast<std::size_t>(std::lround(from));
    auto last = static_cast<std::size_t>(std::lround(to));
    if (first == last) {
        first = std::min(static_cast<std::size_t>((from + to) / 2), row.size() - 1);
        last = first + 1;
    }
    for (std::size_t column = first; column < last; ++column) {
        if (row[column] == ' ') row[column] = mark;
    }
}

char mark_of(const Slice& slice) {
    constexpr int kLargestDigit = 9;
    if (slice.pipe == Pipe::Scalar) return '-';
    return slice.slot >= 1 && slice.slot <= kLargestDigit ? static_cast<char>('0' + slice.slot) : '#';
}

/// From the instructions' exact times, since sharing a column does not make two of them overlap.
std::string overlap_row(const std::vector<Slice>& visible, const Window& window) {
    std::string row(window.columns, ' ');
    std::array<Cycles, 2> busy_until{};
    for (const Slice& slice : visible) {
        if (slice.pipe == Pipe::Scalar) continue;
        const std::size_t side = computes(slice.pipe) ? 1 : 0;
        const Cycles together_until = std::min(slice.end, busy_until[1 - side]);
        if (together_until > slice.start) draw(row, window, slice.start, together_until, '^');
        busy_until[side] = std::max(busy_until[side], slice.end);
    }
    return row.erase(row.find_last_not_of(' ') + 1);
}

std::vector<Slice> visible_work(const Timeline& timeline, const Window& window) {
    std::vector<Slice> visible;
    for (const Slice& slice : timeline.slices) {
        if (!slice.wait && slice.end > window.start && slice.start < window.end) visible.push_back(slice);
    }
    std::stable_sort(visible.begin(), visible.end(), [](const Slice& a, const Slice& b) { return a.start < b.start; });
    return visible;
}

}  // namespace

Colour colour_of(Pipe pipe) {
    constexpr std::array<Colour, kPipeCount> kColours{Colour::Dim,  Colour::Cyan,  Colour::Yellow, Colour::Red,
                                                      Colour::Blue, Colour::Green, Colour::Magenta};
    return kColours[index_of(pipe)];
}

std::string text_timeline(const LaunchReport& launch, const CoreReport& core, const Style& style) {
    const Window window = choose_window(core.timeline, style.width - kMargin);
    if (window.end <= window.start) return {};
    const std::vector<Slice> visible = visible_work(core.timeline, window);

    const bool whole = window.start == Cycles(0) && window.end >= core.finish;
    const std::string part = whole ? "all"
                                   : fmt::format("{} to {} of", time_text(launch.microseconds(window.start)),
                                                 time_text(launch.microseconds(window.end)));
    const bool digits = std::any_of(visible.begin(), visible.end(), [](const Slice& slice) { return slice.slot > 0; });
    std::string text = fmt::format("  {}, {} {}{}\n", core.name, part, time_text(launch.microseconds(core.finish)),
                                   style.paint(Colour::Dim, digits ? " (digits: which buffer of the queue)" : ""));
    for (const Pipe pipe : core.pipes) {
        if (core.usage.of(pipe).busy == Cycles(0)) continue;
        std::string row(window.columns, ' ');
        for (const Slice& slice : visible) {
            if (slice.pipe == pipe) draw(row, window, slice.start, slice.end, mark_of(slice));
        }
        text += fmt::format("  {:<8}|{}|\n", name_of(pipe), style.paint(colour_of(pipe), row));
    }
    const std::string overlap = overlap_row(visible, window);
    return text + fmt::format("  overlap  {}\n", overlap.empty() ? "none" : style.paint(Colour::Bold, overlap));
}

}  // namespace ascsim
