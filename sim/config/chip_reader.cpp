#include "sim/config/chip_reader.h"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>
#include <utility>

#include "sim/base/text.h"
#include "sim/config/retired_keys.h"
#include "sim/config/yaml.h"

namespace ascsim {
namespace {

/// These keep sums of times, and sizes divided by rates, far inside 64 bits.
constexpr std::int64_t kMaxChipCycles = 10'000'000;
constexpr double kLeastRate = 0.01;
constexpr double kGreatestRate = 1e6;

const Value* find_chip_key(const Value& document, const std::string& key) {
    const Value* found = &document;
    for (const std::string& step : split(key, '.')) {
        if (is_annotated(*found)) throw found->error("expected a group of keys, but found one value");
        found->as_map();
        found = found->given(step);
        if (found == nullptr) break;
    }
    return found;
}

}  // namespace

bool is_annotated(const Value& value) {
    return value.find("value") != nullptr || value.find("documented") != nullptr || value.find("fitted") != nullptr ||
           value.find("assumed") != nullptr;
}

ChipReader::ChipReader(Value document, const Value& default_chip)
    : document_(std::move(document)), default_chip_(default_chip), retired_(take_retired_keys(document_)) {}

bool ChipReader::has(const std::string& key) {
    known_.insert(key);
    return find_chip_key(document_, key) != nullptr;
}

void ChipReader::require(const std::string& key) {
    if (!has(key)) missing_.push_back(key);
}

const Value& ChipReader::value(const std::string& key) {
    if (!has(key)) {
        const Value* fallback = find_chip_key(default_chip_, key);
        if (fallback == nullptr) throw default_chip_.error(fmt::format("the key '{}' is missing", key));
        Value copy = *fallback;
        copy.name = key;
        set_at_path(document_, std::move(copy));
    }
    const Value& found = *find_chip_key(document_, key);
    if (!is_annotated(found)) return found;
    found.allow_keys({"value", "documented", "fitted", "assumed"});
    return found.at("value");
}

double ChipReader::clock_ghz() { return value("clock_mhz").as_number() / 1000; }

std::optional<std::int64_t> ChipReader::in_unit(const std::string& key, std::string_view unit, double scale, double low,
                                                double high) {
    Value number = value(key);
    if (!to_lower(number.as_text()).ends_with(to_lower(unit))) return std::nullopt;
    number.text = trim(std::string_view(number.text).substr(0, number.text.size() - unit.size()));
    const double scaled = number.as_number() * scale;
    if (!(low <= scaled && scaled <= high)) {
        throw value(key).expected(fmt::format("{:g} to {:g} {}", low / scale, high / scale, unit));
    }
    return std::llround(scaled);
}

Cycles ChipReader::cycles(const std::string& key) {
    const std::optional<std::int64_t> converted = in_unit(key, "ns", clock_ghz(), 0, kMaxChipCycles);
    return Cycles(converted ? *converted : value(key).as_integer(0, kMaxChipCycles));
}

Rate ChipReader::rate(const std::string& key) {
    const std::optional<std::int64_t> converted =
        in_unit(key, "GB/s", Rate::kScale / clock_ghz(), kLeastRate * Rate::kScale, kGreatestRate * Rate::kScale);
    return {converted ? *converted : fixed_point(key, Rate::kScale, kLeastRate, kGreatestRate)};
}

Bytes ChipReader::size(const std::string& key, std::int64_t low, std::int64_t high, std::int64_t multiple) {
    const std::int64_t bytes = value(key).as_size(low, high);
    if (bytes % multiple != 0) throw value(key).expected(fmt::format("a multiple of {} bytes", multiple));
    return Bytes(bytes);
}

int ChipReader::integer(const std::string& key, int low, int high) {
    return static_cast<int>(value(key).as_integer(low, high));
}

std::int64_t ChipReader::fixed_point(const std::string& key, std::int64_t scale, double low, double high) {
    const double number = value(key).as_number();
    if (!(low <= number && number <= high)) throw value(key).expected(fmt::format("a number from {} to {}", low, high));
    return std::llround(number * static_cast<double>(scale));
}

bool ChipReader::boolean(const std::string& key) { return value(key).as_boolean(); }

std::vector<Cycles> ChipReader::cycle_list(const std::string& key, std::size_t length) {
    const Value& list = value(key);
    if (!list.is_list() || list.items.size() != length)
        throw list.error(fmt::format("expected a list of {} numbers of cycles", length));
    std::vector<Cycles> times;
    times.reserve(length);
    for (const Value& item : list.items) times.emplace_back(item.as_integer(0, kMaxChipCycles));
    return times;
}

std::vector<std::string> ChipReader::default_keys(const std::string& group) const {
    std::vector<std::string> keys;
    if (const Value* found = find_chip_key(default_chip_, group)) {
        for (const Value& member : found->items) keys.push_back(member.name);
    }
    return keys;
}

void ChipReader::refuse_unknown(const Value& group, const std::string& prefix) const {
    std::vector<std::string> names;
    for (auto key = known_.lower_bound(prefix); key != known_.end() && key->starts_with(prefix); ++key) {
        const std::string name = split(key->substr(prefix.size()), '.').front();
        if (names.empty() || names.back() != name) names.push_back(name);
    }
    group.allow_keys(names);
    for (const Value& member : group.items) {
        if (!known_.contains(prefix + member.name)) refuse_unknown(member, prefix + member.name + ".");
    }
}

void ChipReader::finish() const {
    refuse_unknown(document_, "");
    if (missing_.empty()) return;
    throw document_.error(fmt::format("the key '{}' is missing", missing_.front()),
                          "to change only a few values of a chip, start the file with 'extends: 910B1'");
}

}  // namespace ascsim
