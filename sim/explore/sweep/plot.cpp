#include "sim/explore/sweep/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "sim/explore/sweep/plot_scales.h"
#include "sim/explore/xml.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kLineColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000"};
constexpr const char* kLeftOutColour = "#888888";
constexpr double kPlotWidth = 800;
constexpr double kPlotLeft = 70;
constexpr double kPlotRight = 760;
constexpr double kPlotTop = 40;
constexpr double kPlotBottom = 360;
constexpr double kCrossRowHeight = 10;
constexpr double kLegendRowHeight = 18;
constexpr double kCharacterWidth = 7;
constexpr std::size_t kLongestCaption = 96;
constexpr std::size_t kLongestValue = 16;

struct Series {
    std::string label;
    /// By position on the horizontal axis.
    std::map<std::size_t, const Measurement*> rows;
    double fastest = std::numeric_limits<double>::infinity();
    std::size_t failed = 0;

    bool all_failed() const { return failed == rows.size(); }
};

/// The fastest first.
std::vector<Series> series_of(const Grid& grid, const Measurements& rows, std::size_t across) {
    std::map<PointNumber, Series> by_first_point;
    for (const auto& [point, row] : rows) {
        std::vector<std::size_t> positions = grid.positions_of(point);
        const std::size_t position = std::exchange(positions[across], 0);
        Series& series = by_first_point[grid.point_at(positions)];
        Settings others = grid.settings_of(point);
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(across));
        series.label = settings_text(others);
        series.rows[position] = &row;
        if (row.correct()) {
            series.fastest = std::min(series.fastest, row.duration_us);
        } else {
            ++series.failed;
        }
    }
    std::vector<Series> all;
    all.reserve(by_first_point.size());
    for (auto& [point, series] : by_first_point) all.push_back(std::move(series));
    std::ranges::stable_sort(all, {}, &Series::fastest);
    return all;
}

std::string failure_of(const Measurement& row) { return row.ok() ? "wrong values" : row.cause; }

/// Cut between characters, with `...` for the rest.
std::string shortened(const std::string& text, std::size_t most) {
    if (text.size() <= most) return text;
    std::size_t cut = most - 3;
    while (cut > 0 && (text[cut] & 0xC0) == 0x80) --cut;
    return text.substr(0, cut) + "...";
}

std::string svg_label(double x, double y, std::string_view anchor, const std::string& text) {
    const std::string shown = shortened(text, kLongestCaption);
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}{}</text>\n", x, y, anchor,
                       xml_text(shown), shown == text ? "" : "<title>" + xml_text(text) + "</title>");
}

std::string svg_cross(double x, double y, std::string_view colour, const std::string& title) {
    return fmt::format(
        "<path class=\"failed\" d=\"M{:.1f} {:.1f}l6 6m0 -6l-6 6\" stroke=\"{}\" stroke-width=\"1.5\">"
        "<title>{}</title></path>\n",
        x - 3, y - 3, colour, xml_text(title));
}

std::string svg_diamond(double x, double y) {
    return fmt::format(
        "<path class=\"best\" d=\"M{:.1f} {:.1f}l8 8l-8 8l-8 -8z\" fill=\"none\" stroke=\"black\" "
        "stroke-width=\"2\"/>\n",
        x, y - 8);
}

class Chart {
public:
    Chart(const Grid& grid, const Measurements& rows, std::size_t across)
        : grid_(grid),
          rows_(rows),
          across_(across),
          axis_(grid.axes()[across]),
          keys_(axis_),
          series_(series_of(grid, rows, across)),
          shown_(std::min(series_.size(), kLineColours.size())) {
        double slowest = 0;
        for (std::size_t i = 0; i < shown_; ++i) {
            for (const auto& [position, row] : series_[i].rows)
                slowest = std::max(slowest, row->correct() ? row->duration_us : 0);
        }
        if (has_times()) durations_ = DurationScale(series_.front().fastest, slowest);
    }

    std::string svg() {
        add_grid();
        // The fastest line comes last, so that no other covers it.
        for (std::size_t i = shown_; i-- > 0;) add_line(series_[i], kLineColours[i]);
        add_best();
        add_crosses();
        add_value_labels();
        add_legend();
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
            "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" "
            "fill=\"white\"/>\n{2}</svg>\n",
            kPlotWidth, y_ + 14, body_);
    }

private:
    double x_at(std::size_t position) const {
        return kPlotLeft + 12 + keys_.places[position] * (kPlotRight - kPlotLeft - 24);
    }
    double y_at(double duration) const {
        return kPlotBottom - durations_.place_of(duration) * (kPlotBottom - kPlotTop);
    }
    bool has_times() const { return shown_ > 0 && !series_.front().all_failed(); }

    std::string name_of_point(const Series& series, std::size_t position) const {
        return fmt::format("{}={}{}{}", axis_.key, axis_.values[position], series.label.empty() ? "" : " ",
                           series.label);
    }

    void add_grid() {
        if (has_times()) {
            body_ += fmt::format(
                "<text transform=\"translate(16 {}) rotate(-90)\" text-anchor=\"middle\">duration (us{})</text>\n",
                (kPlotTop + kPlotBottom) / 2, durations_.logarithmic ? ", log scale" : "");
            for (const double tick : durations_.ticks) {
                body_ += fmt::format("<path class=\"grid\" d=\"M{} {:.1f}H{}\" stroke=\"#ddd\"/>\n", kPlotLeft,
                                     y_at(tick), kPlotRight);
                body_ += svg_label(kPlotLeft - 6, y_at(tick) + 4, "end", fmt::format("{:.10g}", tick));
            }
        }
        y_ = has_times() ? kPlotBottom : kPlotTop;
        body_ += fmt::format("<path d=\"M{} {}H{}\" stroke=\"#444\"/>\n", kPlotLeft, y_, kPlotRight);
    }

    void add_line(const Series& series, std::string_view colour) {
        std::string path;
        std::string dots;
        bool joined = false;
        for (const std::size_t position : keys_.order) {
            const auto found = series.rows.find(position);
            if (found == series.rows.end()) continue;
            const Measurement& row = *found->second;
            if (row.correct()) {
                const double x = x_at(position);
                const double y = y_at(row.duration_us);
                path += fmt::format("{}{:.1f} {:.1f}", joined ? 'L' : 'M', x, y);
                dots += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\"><title>{}: {}</title></circle>\n", x,
                                    y, xml_text(name_of_point(series, position)), time_text(row.duration_us));
            }
            joined = row.correct();
        }
        body_ += fmt::format(
            "<g fill=\"{0}\" stroke=\"{0}\" stroke-width=\"1.5\">\n<path class=\"line\" d=\"{1}\" "
            "fill=\"none\"/>\n{2}</g>\n",
            colour, path, dots);
    }

    /// Of equals the first, as in the terminal.
    void add_best() {
        constexpr double kBaseline = 22;
        const auto best = std::ranges::min_element(
            rows_, {}, [](const auto& entry) { return std::pair(!entry.second.correct(), entry.second.duration_us); });
        if (!has_times()) {
            body_ += svg_label(kPlotLeft, kBaseline, "start", "No point is correct, so there is no time to show");
            return;
        }
        const Measurement& row = best->second;
        body_ += svg_diamond(x_at(grid_.positions_of(best->first)[across_]), y_at(row.duration_us));
        body_ += svg_diamond(kPlotLeft + 11, kBaseline - 4);
        body_ += svg_label(kPlotLeft + 30, kBaseline, "start",
                           fmt::format("Fastest: {}{} at {}", time_text(row.duration_us),
                                       row.values_checked ? "" : " (values unchecked)",
                                       settings_text(grid_.settings_of(best->first))));
    }

    /// A row for each line that has any, and one for all the lines that are left out.
    void add_crosses() {
        const double top = y_;
        std::map<std::size_t, std::int64_t> left_out;
        for (std::size_t i = 0; i < series_.size(); ++i) {
            if (i < shown_ && series_[i].failed > 0) y_ += kCrossRowHeight;
            for (const auto& [position, row] : series_[i].rows) {
                if (row->correct()) continue;
                ++failures_[failure_of(*row)];
                if (i >= shown_) {
                    ++left_out[position];
                } else {
                    body_ += svg_cross(x_at(position), y_, kLineColours[i],
                                       name_of_point(series_[i], position) + ": " + failure_of(*row));
                }
            }
        }
        if (!left_out.empty()) y_ += kCrossRowHeight;
        for (const auto& [position, count] : left_out) {
            body_ += svg_cross(x_at(position), y_, kLeftOutColour,
                               fmt::format("{}={}: {} failed on the curves that are not drawn", axis_.key,
                                           axis_.values[position], counted(count, "point")));
        }
        if (y_ == top) return;
        body_ += svg_label(kPlotLeft - 6, (top + y_) / 2 + 11, "end", "failed");
        y_ += kCrossRowHeight / 2;
    }

    /// As many as fit side by side, each under a tick.
    void add_value_labels() {
        double taken_to = 0;
        for (const std::size_t position : keys_.order) {
            const std::string value = shortened(axis_.values[position], kLongestValue);
            const double x = x_at(position);
            const double half = kCharacterWidth * static_cast<double>(value.size() + 2) / 2;
            if (x - half < taken_to) continue;
            body_ += fmt::format("<path d=\"M{:.1f} {}v5\" stroke=\"#444\"/>\n", x, y_);
            body_ += svg_label(std::min(x, kPlotWidth - half), y_ + 18, "middle", value);
            taken_to = x + half;
        }
        body_ += svg_label((kPlotLeft + kPlotRight) / 2, y_ + 38, "middle",
                           axis_.key + (keys_.logarithmic ? " (log scale)" : ""));
        y_ += 44;
    }

    void add_legend() {
        const auto add_row = [&](const std::string& text) {
            y_ += kLegendRowHeight;
            body_ += svg_label(kPlotLeft + 30, y_, "start", text);
        };
        for (std::size_t i = 0; i < shown_; ++i) {
            if (series_[i].label.empty()) continue;
            add_row(series_[i].label + (series_[i].all_failed() ? " (every point failed)" : ""));
            body_ += fmt::format("<path d=\"M{} {}h22\" stroke=\"{}\" stroke-width=\"3\"/>\n", kPlotLeft, y_ - 4,
                                 kLineColours[i]);
        }
        const auto left_out = series_.begin() + static_cast<std::ptrdiff_t>(shown_);
        const auto failed =
            std::count_if(left_out, series_.end(), [](const Series& each) { return each.all_failed(); });
        if (const auto slower = series_.end() - left_out - failed; slower > 0)
            add_row(fmt::format("Not drawn: {} with no faster point", counted(slower, "line")));
        if (failed > 0) add_row(fmt::format("Not drawn: {} on which every point failed", counted(failed, "line")));
        for (const auto& [cause, count] : failures_) {
            add_row(fmt::format("{} failed: {}", counted(count, "point"), cause));
            body_ += fmt::format("<path d=\"M{} {}l6 6m0 -6l-6 6\" stroke=\"black\"/>\n", kPlotLeft + 8, y_ - 7);
        }
    }

    const Grid& grid_;
    const Measurements& rows_;
    std::size_t across_;
    const Axis& axis_;
    KeyScale keys_;
    std::vector<Series> series_;
    /// The first so many series get a line.
    std::size_t shown_;
    DurationScale durations_{0, 0};
    std::map<std::string, std::int64_t> failures_;
    std::string body_;
    /// How far down the drawing has come.
    double y_ = 0;
};

}  // namespace

std::string sweep_plot(const Grid& grid, const Measurements& rows) {
    const auto longest = std::ranges::max_element(grid.axes(), {}, [](const Axis& axis) { return axis.values.size(); });
    return Chart(grid, rows, static_cast<std::size_t>(longest - grid.axes().begin())).svg();
}

}  // namespace ascsim
