#include "sim/explore/sweep/plot_scales.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ascsim {
namespace {

/// 1, 2 or 5 times a power of ten, giving about five grid lines.
double grid_step(double highest) {
    const double power = std::pow(10, std::floor(std::log10(highest / 5)));
    for (const double factor : {1, 2, 5}) {
        if (highest <= 6 * factor * power) return factor * power;
    }
    return 10 * power;
}

std::vector<double> logarithmic_ticks(double fastest, double slowest) {
    const std::vector<double> factors = slowest > 1000 * fastest ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
    std::vector<double> ticks;
    for (auto exponent = static_cast<int>(std::floor(std::log10(fastest))) - 1;; ++exponent) {
        for (const double factor : factors) {
            const double tick = factor * std::pow(10, exponent);
            if (tick < fastest) ticks.clear();
            ticks.push_back(tick);
            if (tick >= slowest) return ticks;
        }
    }
}

}  // namespace

KeyScale::KeyScale(const Axis& axis) : order(axis.values.size()) {
    constexpr double kWideRange = 16;
    for (const std::string& text : axis.values) {
        const std::optional<double> number = Value{.kind = Value::Kind::Scalar, .text = text}.number();
        if (number && std::isfinite(*number)) places.push_back(*number);
    }
    if (places.size() < axis.values.size()) {
        places.resize(axis.values.size());
        std::iota(places.begin(), places.end(), 0.0);
    }
    logarithmic = std::ranges::min(places) > 0 && std::ranges::max(places) >= kWideRange * std::ranges::min(places);
    for (double& place : places) place = logarithmic ? std::log(place) : place;
    const auto [low, high] = std::ranges::minmax(places);
    for (double& place : places) place = high > low ? (place - low) / (high - low) : 0.5;
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, {}, [&](std::size_t position) { return places[position]; });
}

DurationScale::DurationScale(double fastest, double slowest) : logarithmic(fastest > 0 && slowest >= 5 * fastest) {
    if (logarithmic) {
        ticks = logarithmic_ticks(fastest, slowest);
        return;
    }
    const double step = grid_step(slowest > 0 ? slowest : 1);
    while (ticks.size() < 2 || ticks.back() < slowest) ticks.push_back(step * static_cast<double>(ticks.size()));
}

double DurationScale::place_of(double duration) const {
    return logarithmic ? std::log(duration / ticks.front()) / std::log(ticks.back() / ticks.front())
                       : duration / ticks.back();
}

}  // namespace ascsim
