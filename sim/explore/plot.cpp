#include "sim/explore/plot.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include "sim/explore/xml.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
constexpr std::array kLineColours{"#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000"};
constexpr double kPlotWidth = 800;
constexpr double kPlotLeft = 70;
constexpr double kPlotRight = 760;
constexpr double kPlotTop = 20;
constexpr double kPlotBottom = 340;
constexpr double kCrossRowHeight = 9;
constexpr double kLegendRowHeight = 18;

struct Series {
    std::string label;
    /// By position on the horizontal axis.
    std::map<std::size_t, const Measurement*> rows;
    double fastest = std::numeric_limits<double>::infinity();
};

/// Where each value lies, from 0 to 1: by its number, by the logarithm for a wide range, or evenly if any is no number.
std::vector<double> places_of(const Axis& axis) {
    constexpr double kWideRange = 16;
    std::vector<double> places;
    for (const std::string& text : axis.values) {
        const std::optional<double> number = Value{.kind = Value::Kind::Scalar, .text = text}.number();
        if (number && std::isfinite(*number)) places.push_back(*number);
    }
    if (places.size() < axis.values.size()) {
        places.clear();
        while (places.size() < axis.values.size()) places.push_back(static_cast<double>(places.size()));
    }
    if (std::ranges::min(places) > 0 && std::ranges::max(places) >= kWideRange * std::ranges::min(places)) {
        for (double& place : places) place = std::log(place);
    }
    const auto [low, high] = std::ranges::minmax(places);
    for (double& place : places) place = high > low ? (place - low) / (high - low) : 0.5;
    return places;
}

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
        if (row.ok()) series.fastest = std::min(series.fastest, row.duration_us);
    }
    std::vector<Series> all;
    all.reserve(by_first_point.size());
    for (auto& [point, series] : by_first_point) all.push_back(std::move(series));
    std::ranges::stable_sort(all, {}, &Series::fastest);
    return all;
}

/// 1, 2 or 5 times a power of ten, giving about five grid lines.
double grid_step(double highest) {
    const double power = std::pow(10, std::floor(std::log10(highest / 5)));
    for (const double factor : {1, 2, 5}) {
        if (highest <= 6 * factor * power) return factor * power;
    }
    return 10 * power;
}

std::string svg_label(double x, double y, std::string_view anchor, std::string_view text) {
    return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y, anchor, xml_text(text));
}

class Chart {
public:
    Chart(const Axis& axis, std::vector<Series> series)
        : axis_(axis), places_(places_of(axis)), series_(std::move(series)) {
        hidden_ = series_.size() - std::min(series_.size(), kLineColours.size());
        series_.resize(series_.size() - hidden_);
        double highest = 0;
        for (const Series& each : series_) {
            for (const auto& [position, row] : each.rows) {
                highest = std::max(highest, row->ok() ? row->duration_us : 0);
                if (!row->ok()) cross_rows_ = series_.size();
            }
        }
        step_ = grid_step(highest > 0 ? highest : 1);
        steps_ = std::max(1, static_cast<int>(std::ceil(highest / step_)));
    }

    std::string svg() const {
        const double labels_at = kPlotBottom + kCrossRowHeight * static_cast<double>(cross_rows_) + 20;
        std::string body =
            grid_lines() + value_labels(labels_at) + svg_label(x_at(0.5), labels_at + 20, "middle", axis_.key);
        double y = labels_at + 26;
        for (std::size_t i = 0; i < series_.size(); ++i) {
            body += line_of(i);
            if (series_[i].label.empty()) continue;
            y += kLegendRowHeight;
            body += fmt::format("<path d=\"M{} {}h22\" stroke=\"{}\" stroke-width=\"3\"/>\n", kPlotLeft, y - 4,
                                kLineColours[i]);
            body += svg_label(kPlotLeft + 30, y, "start", series_[i].label);
        }
        if (hidden_ > 0)
            body += svg_label(kPlotLeft, y += kLegendRowHeight, "start",
                              fmt::format("{} slower lines are left out", hidden_));
        if (cross_rows_ > 0)
            body += svg_label(kPlotLeft, y += kLegendRowHeight, "start", "A cross marks a point that is not ok");
        return fmt::format(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
            "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\" height=\"100%\" "
            "fill=\"white\"/>\n{2}</svg>\n",
            kPlotWidth, y + 14, body);
    }

private:
    static double x_at(double place) { return kPlotLeft + 12 + place * (kPlotRight - kPlotLeft - 24); }
    double y_at(double duration) const { return kPlotBottom - duration / (step_ * steps_) * (kPlotBottom - kPlotTop); }

    std::string grid_lines() const {
        std::string text = fmt::format(
            "<text transform=\"translate(16 {}) rotate(-90)\" text-anchor=\"middle\">duration (us)</text>\n",
            (kPlotTop + kPlotBottom) / 2);
        for (int i = 0; i <= steps_; ++i) {
            const double y = y_at(i * step_);
            text += fmt::format("<path d=\"M{} {:.1f}H{}\" stroke=\"{}\"/>\n", kPlotLeft, y, kPlotRight,
                                i == 0 ? "#444" : "#ddd");
            text += svg_label(kPlotLeft - 6, y + 4, "end", fmt::format("{:g}", i * step_));
        }
        return text;
    }

    std::vector<std::size_t> left_to_right() const {
        std::vector<std::size_t> order(places_.size());
        for (std::size_t i = 0; i < order.size(); ++i) order[i] = i;
        std::ranges::stable_sort(order, {}, [&](std::size_t position) { return places_[position]; });
        return order;
    }

    /// As many as fit side by side.
    std::string value_labels(double y) const {
        constexpr double kCharacterWidth = 7;
        std::string text;
        double taken_to = -kPlotWidth;
        for (const std::size_t position : left_to_right()) {
            const double x = x_at(places_[position]);
            const double half = kCharacterWidth * static_cast<double>(axis_.values[position].size() + 2) / 2;
            if (x - half < taken_to) continue;
            text += svg_label(x, y, "middle", axis_.values[position]);
            taken_to = x + half;
        }
        return text;
    }

    std::string line_of(std::size_t number) const {
        const Series& series = series_[number];
        std::string points;
        std::string marks;
        for (const std::size_t position : left_to_right()) {
            const auto found = series.rows.find(position);
            if (found == series.rows.end()) continue;
            const Measurement& row = *found->second;
            const double x = x_at(places_[position]);
            const std::string title =
                xml_text(fmt::format("{}={} {}: {}", axis_.key, axis_.values[position], series.label,
                                     row.ok() ? time_text(row.duration_us) : row.cause));
            if (row.ok()) {
                points += fmt::format("{:.1f},{:.1f} ", x, y_at(row.duration_us));
                marks += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"2.5\"><title>{}</title></circle>\n", x,
                                     y_at(row.duration_us), title);
            } else {
                marks += fmt::format("<path d=\"M{:.1f} {:.1f}l6 6m0 -6l-6 6\"><title>{}</title></path>\n", x - 3,
                                     kPlotBottom + 4 + kCrossRowHeight * static_cast<double>(number), title);
            }
        }
        return fmt::format(
            "<g fill=\"{0}\" stroke=\"{0}\" stroke-width=\"1.5\">\n<polyline points=\"{1}\" fill=\"none\"/>\n{2}</g>\n",
            kLineColours[number], points, marks);
    }

    const Axis& axis_;
    std::vector<double> places_;
    std::vector<Series> series_;
    std::size_t hidden_ = 0;
    std::size_t cross_rows_ = 0;
    double step_ = 1;
    int steps_ = 1;
};

}  // namespace

std::string sweep_plot(const Grid& grid, const Measurements& rows) {
    const auto longest = std::ranges::max_element(grid.axes(), {}, [](const Axis& axis) { return axis.values.size(); });
    return Chart(*longest, series_of(grid, rows, static_cast<std::size_t>(longest - grid.axes().begin()))).svg();
}

}  // namespace ascsim
