#include "sim/explore/bench/baseline.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/report/json.h"
#include "sim/report/json_string.h"

namespace ascsim {
namespace {

constexpr int kBaselineVersion = 1;
/// Of a case that names none.
constexpr std::int64_t kFirstTimingModel = 1;
constexpr std::size_t kMaxBaselineBytes = std::size_t{16} << 20;

Error bad_baseline(const std::filesystem::path& file, std::string_view problem, int line = 0) {
    return {Code::InvalidInput,
            fmt::format("not a usable baseline: {}", problem),
            {{file, line}},
            "fix it, or remove it and record a new one with --update"};
}

Baseline baseline_of(const Json& json, const std::filesystem::path& file) {
    if (!json.contains("version") || !json.contains("cases") || !json["cases"].is_object()) {
        throw bad_baseline(file, "it needs a \"version\" and a map of \"cases\"");
    }
    if (json["version"] != kBaselineVersion) {
        throw bad_baseline(file, fmt::format("this ascsim reads only version {} of the format", kBaselineVersion));
    }
    Baseline baseline;
    for (const auto& entry : json["cases"].items()) {
        const Json& figures = entry.value();
        const auto is_number = [&](const char* key) {
            return figures.contains(key) && figures[key].is_number() && figures[key] >= 0;
        };
        if (!is_number("cycles") || !is_number("duration_us")) {
            throw bad_baseline(
                file, fmt::format("the case '{}' needs numbers for \"cycles\" and \"duration_us\"", entry.key()));
        }
        if (figures.contains("model") && !figures["model"].is_number_unsigned())
            throw bad_baseline(file, fmt::format("the case '{}' needs a whole number for \"model\"", entry.key()));
        baseline[entry.key()] = {figures.value("chip", ""), figures["cycles"].get<std::int64_t>(),
                                 figures["duration_us"].get<double>(), figures.value("chip_changes", ""),
                                 figures.value("model", kFirstTimingModel)};
    }
    return baseline;
}

}  // namespace

Baseline read_baseline(const std::filesystem::path& file) {
    const std::string text = read_text_file(file, kMaxBaselineBytes);
    if (trim(text).empty()) return {};
    // A merge can leave a case twice, and the parser would keep the last.
    std::set<std::string> names;
    const auto is_sound = [&](int depth, Json::parse_event_t event, Json& value) {
        constexpr int kMaxDepth = 16;
        if (depth > kMaxDepth) throw bad_baseline(file, "it is nested too deeply");
        if (depth == 2 && event == Json::parse_event_t::key && !names.insert(value.get<std::string>()).second)
            throw bad_baseline(file, fmt::format("it has the case '{}' twice", value.get<std::string>()));
        return true;
    };
    try {
        return baseline_of(Json::parse(text, is_sound), file);
    } catch (const Json::parse_error& error) {
        throw bad_baseline(file, "it is not valid JSON",
                           1 + static_cast<int>(std::ranges::count(text.substr(0, error.byte - 1), '\n')));
    } catch (const Json::exception& error) {
        throw bad_baseline(file, error.what());
    }
}

std::string format_baseline(const Baseline& baseline) {
    std::vector<std::string> lines;
    for (const auto& [name, figures] : baseline) {
        const std::string changes =
            figures.chip_changes.empty() ? "" : R"(, "chip_changes": )" + json_string(figures.chip_changes);
        lines.push_back(fmt::format(R"(    {}: {{"chip": {}{}, "model": {}, "cycles": {}, "duration_us": {}}})",
                                    json_string(name), json_string(figures.chip), changes, figures.model,
                                    figures.cycles, figures.duration_us));
    }
    return fmt::format("{{\n  \"version\": {},\n  \"cases\": {{\n{}\n  }}\n}}\n", kBaselineVersion, join(lines, ",\n"));
}

std::string case_name(const std::filesystem::path& run_file, const std::filesystem::path& baseline) {
    const auto folder_of = [](const std::filesystem::path& file) {
        std::error_code error;
        const std::filesystem::path folder = std::filesystem::absolute(file, error).parent_path();
        const std::filesystem::path real = std::filesystem::weakly_canonical(folder, error);
        return error ? folder : real;
    };
    std::string name = (folder_of(run_file) / run_file.filename()).lexically_relative(folder_of(baseline));
    // JSON could not tell two such names apart.
    if (!is_utf8(name)) {
        throw Error(Code::InvalidInput, "this path is not UTF-8, so a baseline cannot name it", {{run_file.string()}},
                    "rename the file or its folder");
    }
    return name;
}

}  // namespace ascsim
