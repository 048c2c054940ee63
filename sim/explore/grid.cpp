#include "sim/explore/grid.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <optional>
#include <set>
#include <utility>

#include "sim/base/text.h"

namespace ascsim {
namespace {

/// Far enough from the ends of int64_t that no step overflows.
constexpr std::int64_t kLargestBound = std::int64_t{1} << 60;

std::optional<std::int64_t> whole_number(std::string_view text) {
    text = trim(text);
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool fits = error == std::errc() && number >= -kLargestBound && number <= kLargestBound;
    return fits && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

Error bad_values(std::string_view option, std::string_view given, std::string_view problem,
                 Code code = Code::InvalidInput) {
    return {code,
            fmt::format("{} {}: {}", option, given, problem),
            {},
            option == "--vary"
                ? "VALUES is a list (1,2,4), a range with a step (256..4096:256) or a doubling range (128..16384:x2)"
                : "for example: --edges params.N=1..100000"};
}

/// Commas inside brackets or quotes belong to a value: `[8,16],[16,8]` and `add<half,2>,add<float,2>` are two each.
std::vector<std::string> split_values(std::string_view text) {
    std::vector<std::string> items(1);
    int depth = 0;
    char quote = 0;
    for (const char c : text) {
        if (quote != 0) {
            if (c == quote) quote = 0;
        } else if (c == '"' || c == '\'') {
            quote = c;
        } else if (c == ',' && depth <= 0) {
            items.emplace_back();
            continue;
        } else if (std::string_view("([{<").find(c) != std::string_view::npos) {
            ++depth;
        } else if (std::string_view(")]}>").find(c) != std::string_view::npos) {
            --depth;
        }
        items.back() += c;
    }
    return items;
}

/// A path such as ../chip.yaml is no range.
bool is_range(std::string_view item) {
    return item.find("..") != std::string_view::npos && item.find('/') == std::string_view::npos;
}

void append_range(std::vector<std::string>& values, std::string_view range, std::string_view assignment) {
    const std::size_t dots = range.find("..");
    const std::size_t colon = std::min(range.find(':', dots), range.size());
    std::string_view stride = colon < range.size() ? trim(range.substr(colon + 1)) : "1";
    const bool multiplies = stride.starts_with('x') || stride.starts_with('X');
    if (multiplies) stride.remove_prefix(1);
    const std::optional<std::int64_t> low = whole_number(range.substr(0, dots));
    const std::optional<std::int64_t> high = whole_number(range.substr(dots + 2, colon - dots - 2));
    const std::optional<std::int64_t> step = whole_number(stride);
    if (!low || !high || !step) throw bad_values("--vary", assignment, "a range's ends and step must be whole numbers");
    if (*high < *low) throw bad_values("--vary", assignment, "the range ends before it starts");
    if (*step < 1) throw bad_values("--vary", assignment, "the step must be at least 1");
    if (multiplies && (*step < 2 || *low < 1)) {
        throw bad_values("--vary", assignment,
                         "a range that multiplies needs a start of 1 or more and a factor of 2 or more");
    }
    for (std::int64_t value = *low; value <= *high; value = multiplies ? value * *step : value + *step) {
        if (values.size() == kMaxAxisValues) {
            throw bad_values("--vary", assignment, fmt::format("a key can take at most {} values", kMaxAxisValues),
                             Code::Limit);
        }
        values.push_back(std::to_string(value));
        if (multiplies && value > *high / *step) break;
    }
}

Override split_assignment(std::string_view option, std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string_view::npos || trim(assignment.substr(0, equals)).empty()) {
        throw bad_values(option, assignment, "expected a key, '=' and its values");
    }
    return {std::string(trim(assignment.substr(0, equals))), std::string(assignment.substr(equals + 1))};
}

}  // namespace

Axis parse_axis(std::string_view assignment) {
    const Override given = split_assignment("--vary", assignment);
    Axis axis{given.key};
    for (const std::string& item : split_values(given.value)) {
        if (trim(item).empty()) throw bad_values("--vary", assignment, "a value is empty");
        if (is_range(item)) {
            append_range(axis.values, item, assignment);
        } else {
            axis.values.emplace_back(trim(item));
        }
    }
    std::set<std::string> seen;
    std::erase_if(axis.values, [&](const std::string& value) { return !seen.insert(value).second; });
    return axis;
}

SizeRange parse_size_range(std::string_view assignment) {
    const Override given = split_assignment("--edges", assignment);
    const std::size_t dots = given.value.find("..");
    const std::optional<std::int64_t> low = whole_number(given.value.substr(0, dots));
    const std::optional<std::int64_t> high =
        dots == std::string::npos ? std::nullopt : whole_number(given.value.substr(dots + 2));
    if (!low || !high || *low < 0 || *high < *low) {
        throw bad_values("--edges", assignment, "expected LOW..HIGH, two sizes in increasing order");
    }
    return {given.key, *low, *high};
}

Grid::Grid(std::vector<Axis> axes) : axes_(std::move(axes)) {
    std::set<std::string> keys;
    for (const Axis& axis : axes_) {
        if (!keys.insert(axis.key).second) {
            throw Error(Code::InvalidInput, fmt::format("{} is varied twice", axis.key), {},
                        "give all its values in one list");
        }
        if (axis.values.empty()) throw Error(Code::InvalidInput, fmt::format("{} has no values", axis.key));
        if (size_ > kLargestBound / axis.values.size()) throw Error(Code::Limit, "there are more than 2^60 points");
        size_ *= axis.values.size();
    }
}

std::vector<std::size_t> Grid::positions_of(PointNumber point) const {
    std::vector<std::size_t> positions(axes_.size());
    for (std::size_t i = axes_.size(); i-- > 0;) {
        positions[i] = point % axes_[i].values.size();
        point /= axes_[i].values.size();
    }
    return positions;
}

PointNumber Grid::point_at(const std::vector<std::size_t>& positions) const {
    PointNumber point = 0;
    for (std::size_t i = 0; i < axes_.size(); ++i) point = point * axes_[i].values.size() + positions[i];
    return point;
}

std::vector<Override> Grid::settings_of(PointNumber point) const {
    const std::vector<std::size_t> positions = positions_of(point);
    std::vector<Override> settings;
    for (std::size_t i = 0; i < axes_.size(); ++i) settings.push_back({axes_[i].key, axes_[i].values[positions[i]]});
    return settings;
}

std::string settings_text(const std::vector<Override>& settings) {
    std::vector<std::string> parts;
    parts.reserve(settings.size());
    for (const Override& setting : settings) parts.push_back(setting.key + "=" + setting.value);
    return join(parts, " ");
}

Shard parse_shard(std::string_view text) {
    constexpr std::int64_t kMostShards = 100'000;
    const std::vector<std::string> parts = split(text, '/');
    const std::int64_t number = parts.size() == 2 ? whole_number(parts[0]).value_or(0) : 0;
    const std::int64_t count = parts.size() == 2 ? whole_number(parts[1]).value_or(0) : 0;
    if (number < 1 || number > count || count > kMostShards) {
        throw Error(Code::InvalidInput,
                    fmt::format("--shard {}: expected K/N, with K from 1 to N and N up to {}", text, kMostShards));
    }
    return {static_cast<std::uint64_t>(number), static_cast<std::uint64_t>(count)};
}

}  // namespace ascsim
