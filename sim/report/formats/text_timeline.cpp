#include "sim/report/formats/text_timeline.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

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

/// A few rounds from the middle. Nothing if there are so few that all can be shown.
std::optional<Window> middle_rounds(const Timeline& timeline, int columns) {
    const std::vector<Cycles> rounds = round_starts(timeline);
    if (rounds.size() <= kMostRounds) return std::nullopt;
    const std::size_t first = (rounds.size() - kWindowRounds) / 2;
    if (rounds[first] >= rounds[first + kWindowRounds]) return std::nullopt;
    return Window{rounds[first], rounds[first + kWindowRounds], columns};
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

bool is_pipe_work(const Slice& slice) { return !slice.wait && slice.pipe != Pipe::Scalar; }

/// The rounds of the slowest loop during which every core works, or else all that the cores' slices cover.
Window shared_window(const std::vector<const CoreReport*>& cores, int columns) {
    Cycles known;
    for (const CoreReport* core : cores) known = std::max(known, core->finish);
    for (const CoreReport* core : cores) {
        if (core->timeline.until < core->finish) known = std::min(known, core->timeline.until);
    }
    std::optional<Window> best;
    for (const CoreReport* core : cores) {
        const std::optional<Window> window = middle_rounds(core->timeline, columns);
        if (!window || window->end > known) continue;
        const auto takes_part = [&](const CoreReport* other) {
            return std::ranges::none_of(other->timeline.slices, is_pipe_work) ||
                   std::ranges::any_of(visible_work(other->timeline, *window), is_pipe_work);
        };
        if (std::ranges::all_of(cores, takes_part) && (!best || window->end - window->start > best->end - best->start))
            best = window;
    }
    return best.value_or(Window{Cycles(0), known, columns});
}

/// The heading, a row for each of the pipes, and the overlap.
std::string pipe_rows(const std::string& heading, const Timeline& timeline, const std::vector<Pipe>& pipes,
                      const Window& window, const Style& style) {
    const std::vector<Slice> visible = visible_work(timeline, window);
    const bool digits = std::any_of(visible.begin(), visible.end(), [](const Slice& slice) { return slice.slot > 0; });
    std::string text = fmt::format("  {}{}\n", heading,
                                   style.paint(Colour::Dim, digits ? " (digits: which buffer of the queue)" : ""));
    for (const Pipe pipe : pipes) {
        std::string row(window.columns, ' ');
        for (const Slice& slice : visible) {
            if (slice.pipe == pipe) draw(row, window, slice.start, slice.end, mark_of(slice));
        }
        text += fmt::format("  {:<8}|{}|\n", name_of(pipe), style.paint(colour_of(pipe), row));
    }
    const std::string overlap = overlap_row(visible, window);
    return text + fmt::format("  overlap  {}\n", overlap.empty() ? "none" : style.paint(Colour::Bold, overlap));
}

/// Ticks at round numbers of nanoseconds, with their times in microseconds.
std::string time_axis(const Window& window) {
    constexpr std::int64_t kLeastColumns = 10;
    constexpr std::array<std::int64_t, 3> kDigits{1, 2, 5};
    std::int64_t step = 1;
    for (std::int64_t power = 1, i = 0; step * window.columns < kLeastColumns * window.end.value; ++i) {
        if (i > 0 && i % 3 == 0) power *= 10;
        step = kDigits[i % 3] * power;
    }
    std::string row;
    for (Cycles tick; tick < window.end; tick += Cycles(step)) {
        const std::string label = fmt::format("|{:g} us", static_cast<double>(tick.value) / 1000);
        const auto column = static_cast<std::size_t>(std::lround(window.place_of(tick)));
        if (column >= row.size() && std::cmp_less_equal(column + label.size(), window.columns + 2))
            row += std::string(column - row.size(), ' ') + label;
    }
    return fmt::format("  {:<8}{}\n", "time", row);
}

}  // namespace

Colour colour_of(Pipe pipe) {
    constexpr std::array<Colour, kPipeCount> kColours{Colour::Dim,  Colour::Cyan,  Colour::Yellow, Colour::Red,
                                                      Colour::Blue, Colour::Green, Colour::Magenta};
    return kColours[index_of(pipe)];
}

std::string launch_timeline(const LaunchReport& launch, const Style& style) {
    std::vector<const CoreReport*> cores;
    for (const CoreKind kind : {CoreKind::Cube, CoreKind::Vector}) {
        const auto first = std::ranges::find(launch.cores, kind, &CoreReport::kind);
        if (first != launch.cores.end()) cores.push_back(&*first);
    }
    const Window window = shared_window(cores, style.width - kMargin);
    if (window.end <= window.start) return {};

    std::string text;
    for (const CoreReport* core : cores) {
        const bool whole = cores.size() == 1 && window.start == Cycles(0) && window.end >= core->finish;
        const std::string part = whole ? "all"
                                       : fmt::format("{} to {}{}", time_text(launch.microseconds(window.start)),
                                                     time_text(launch.microseconds(window.end)),
                                                     window.end <= core->finish ? " of" : "; it ends at");
        std::vector<Pipe> pipes = core->pipes;
        std::erase_if(pipes, [&](Pipe pipe) { return core->usage.of(pipe).busy == Cycles(0); });
        text += pipe_rows(fmt::format("{}, {} {}", core->name, part, time_text(launch.microseconds(core->finish))),
                          core->timeline, pipes, window, style);
    }
    return text;
}

std::string stacked_timelines(const std::vector<TitledTimeline>& timelines, const Style& style) {
    Window window{Cycles(0), Cycles(1), style.width - kMargin};
    for (const TitledTimeline& each : timelines) {
        const std::vector<Cycles> rounds = round_starts(each.timeline);
        window.end = std::max(window.end, rounds.size() > kMostRounds ? rounds[kMostRounds] : each.timeline.until);
    }
    std::string text;
    for (const TitledTimeline& each : timelines) {
        std::vector<Pipe> pipes(kPipes.begin(), kPipes.end());
        std::erase_if(pipes,
                      [&](Pipe pipe) { return std::ranges::count(each.timeline.slices, pipe, &Slice::pipe) == 0; });
        text += "\n" + pipe_rows(each.title, each.timeline, pipes, window, style);
    }
    return text + time_axis(window);
}

}  // namespace ascsim
