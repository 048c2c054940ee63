#include "sim/explore/tune/unused_keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// What a run did, as far as a key can change it.
struct Behaviour {
    std::string digest;
    bool completed = false;
    /// Why it was refused before the kernel could say anything about the value.
    std::optional<Diagnostic> refusal;
};

Behaviour behaviour_of(const RunResult& result) {
    Behaviour behaviour{
        hash_of(encode_result({.status = result.status, .launches = result.launches}) + result.tensor_digest),
        !result.launches.empty() && result.launches.front().completed};
    const auto refusal = std::ranges::find(result.diagnostics, Code::InvalidInput, &Diagnostic::code);
    if (result.launches.empty() && refusal != result.diagnostics.end()) behaviour.refusal = *refusal;
    return behaviour;
}

bool is_for_the_kernel(const Axis& axis) {
    constexpr std::array kSections{"defines.", "tiling.", "args.", "attrs.", "params.", "argv."};
    return std::ranges::any_of(kSections, [&](const char* section) { return axis.key.starts_with(section); });
}

/// A key is still used if the kernel clamps all the grid's values to one, or compares them with a distant limit.
std::vector<std::string> distant_values(const Axis& axis) {
    const Value first{.kind = Value::Kind::Scalar, .text = axis.values.front()};
    if (!first.number()) return {};
    const std::string point = first.text.find('.') == std::string::npos ? "" : ".0";
    std::vector<std::string> values;
    for (const char* number : {"1", "0", "2", "32", "127", "32767", "1048576"}) values.push_back(number + point);
    return values;
}

/// Both ends first, since they differ most.
std::vector<std::string> spread_values(const Axis& axis) {
    constexpr std::size_t kMost = 16;
    std::vector<std::string> values{axis.values.front(), axis.values.back()};
    const std::size_t step = (axis.values.size() + kMost - 1) / kMost;
    for (std::size_t i = step; i + 1 < axis.values.size(); i += step) values.push_back(axis.values[i]);
    return values;
}

class KeyTrial {
public:
    KeyTrial(const Experiment& experiment, const Grid& grid) : experiment_(experiment), grid_(grid) {}

    void require_effect(std::size_t axis) {
        const Axis& varied = grid_.axes()[axis];
        const std::vector<Settings> surroundings = surroundings_of(axis);
        const Settings* working = nullptr;
        for (const Settings& others : surroundings) {
            // The first that works is tried with many values, and the others with the ends.
            std::vector<std::string> values = spread_values(varied);
            if (working != nullptr) values.resize(2);
            if (changes_with(others, axis, values)) return;
            if (working == nullptr && at(others).completed) working = &others;
        }
        if (working == nullptr) return require_acceptance(surroundings);
        const std::vector<std::string> distant = distant_values(varied);
        if ((varied.values.size() == 1 && distant.empty()) || changes_with(*working, axis, distant)) return;
        throw Error(Code::InvalidInput,
                    fmt::format("the kernel never uses {}: no value of it changes what the kernel does", varied.key),
                    {}, "check its spelling, and that the source does not redefine it; or remove it from --vary");
    }

private:
    /// Points with the axis at its first value. A key may matter only with certain values of the others.
    std::vector<Settings> surroundings_of(std::size_t axis) const {
        constexpr std::uint64_t kMost = 64;
        std::vector<Axis> axes = grid_.axes();
        axes[axis].values.resize(1);
        const Grid others(std::move(axes));
        if (others.size() > kMost) return sample_of(others);
        std::vector<Settings> points;
        for (PointNumber point = 0; point < others.size(); ++point) points.push_back(others.settings_of(point));
        return points;
    }

    bool changes_with(const Settings& start, std::size_t axis, const std::vector<std::string>& values) {
        const Behaviour* first = at(start).refusal ? nullptr : &at(start);
        Settings changed = start;
        for (const std::string& value : values) {
            changed[axis].value = value;
            const Behaviour& other = at(changed);
            if (other.refusal) continue;
            if (first == nullptr || first->digest != other.digest) return true;
        }
        return false;
    }

    /// For a key that the kernel's struct or parameters lack.
    void require_acceptance(const std::vector<Settings>& points) {
        const std::optional<Diagnostic>& first = at(points.front()).refusal;
        if (!first) return;
        for (const Settings& point : points) {
            const std::optional<Diagnostic>& refusal = at(point).refusal;
            if (!refusal || refusal->message != first->message) return;
        }
        throw Error(*first);
    }

    const Behaviour& at(const Settings& settings) {
        const auto [known, is_new] = seen_.try_emplace(settings_text(settings));
        if (is_new) known->second = behaviour_of(experiment_.run(settings));
        return known->second;
    }

    const Experiment& experiment_;
    const Grid& grid_;
    std::map<std::string, Behaviour> seen_;
};

}  // namespace

void reject_unused_keys(Experiment experiment, const Grid& grid) {
    RunOptions& options = experiment.options;
    options.digest_tensors = true;
    options.timing_only = options.checks = options.strict = false;
    KeyTrial trial(experiment, grid);
    for (std::size_t axis = 0; axis < grid.axes().size(); ++axis) {
        if (is_for_the_kernel(grid.axes()[axis])) trial.require_effect(axis);
    }
}

}  // namespace ascsim
