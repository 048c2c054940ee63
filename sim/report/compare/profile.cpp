#include "sim/report/compare/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/report/compare/msprof.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/formats/summary.h"
#include "sim/report/json.h"
#include "sim/report/style.h"

namespace ascsim {
namespace {

/// The vendor's deepest tree is <output>/OPPROF_*/<device>/<operator>/<launch>/.
constexpr int kDeepestFolder = 6;

KindProfile kind_from_summary(const Json& json) {
    KindProfile kind{json.at("core_time_us").get<double>()};
    for (const Pipe pipe : kPipes) {
        const auto found = json.at("pipes").find(std::string(name_of(pipe)));
        if (found == json.at("pipes").end()) continue;
        kind.busy[index_of(pipe)] = found->at("busy_us").get<double>();
        kind.share[index_of(pipe)] = found->at("ratio").get<double>();
    }
    return kind;
}

std::vector<LineProfile> lines_from_summary(const Json& json) {
    std::vector<LineProfile> lines;
    for (const Json& line : json) {
        const std::string place = fmt::format("{}:{}", line.at("file").get<std::string>(), line.at("line").get<int>());
        const auto pipe = line.at("pipe").get<std::string>();
        const auto name = line.at("name").get<std::string>();
        const auto busy = line.at("busy_us").get<double>();
        const auto waiting = line.at("wait_us").get<double>();
        if (busy > 0) lines.push_back({place, pipe, name.empty() ? "scalar" : name, busy});
        if (waiting > 0) lines.push_back({place, pipe, "wait", waiting});
    }
    return lines;
}

LaunchProfile launch_from_summary(const Json& json) {
    LaunchProfile launch{json.at("kernel").get<std::string>(), json.at("duration_us").get<double>(),
                         json.at("block_dim").get<double>(), json.at("overlap").get<double>()};
    if (json.contains("clock_mhz")) launch.clock_mhz = json["clock_mhz"].get<double>();
    if (json.value("bound", Json()).is_string()) launch.bound = json["bound"].get<std::string>();
    if (json.contains("core_kinds")) {
        launch.kinds[index_of(CoreKind::Cube)] = kind_from_summary(json["core_kinds"].at("aic"));
        launch.kinds[index_of(CoreKind::Vector)] = kind_from_summary(json["core_kinds"].at("aiv"));
    } else {
        const CoreKind kind = json.at("pipes").contains("VECTOR") ? CoreKind::Vector : CoreKind::Cube;
        launch.kinds[index_of(kind)] = kind_from_summary(json);
    }
    launch.lines = lines_from_summary(json.value("lines", Json::array()));
    launch.completed = json.value("completed", true);
    launch.caveats = json.value("caveats", std::vector<std::string>{});
    return launch;
}

Profile profile_from_summary(const std::filesystem::path& file) {
    const auto invalid = [&](const std::string& message) {
        return Error(Code::InvalidInput, message, {{file.string()}}, "run the kernel again with `ascsim run`");
    };
    Profile profile;
    try {
        const Json json = Json::parse(read_text_file(file));
        if (const int schema = json.at("schema").get<int>(); schema != kSummarySchema) {
            throw invalid(fmt::format("this summary has schema {}, and this ascsim reads {}", schema, kSummarySchema));
        }
        profile.chip = json.at("chip").get<std::string>();
        profile.status = json.at("status").get<std::string>();
        for (const Json& launch : json.at("launches")) profile.launches.push_back(launch_from_summary(launch));
        for (const auto& output : json.at("outputs").items()) {
            profile.elements += output.value().value("elements", std::int64_t{0});
            if (output.value().value("mismatches", 0.0) > 0) profile.wrong.push_back(output.key());
            if (!output.value().value("checked", false)) profile.unchecked.push_back(output.key());
        }
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw invalid(fmt::format("this is not a summary from ascsim:{}", what.substr(what.find(']') + 1)));
    }
    if (profile.launches.empty()) {
        throw invalid(fmt::format("this run has no launch to compare; its status is {}", profile.status));
    }
    return profile;
}

std::map<std::filesystem::path, std::vector<std::filesystem::path>> csv_files_by_folder(
    const std::filesystem::path& root) {
    std::error_code failed;
    if (std::filesystem::is_regular_file(root, failed)) return {{root.parent_path(), {root}}};
    std::map<std::filesystem::path, std::vector<std::filesystem::path>> folders;
    std::filesystem::recursive_directory_iterator entry(
        root, std::filesystem::directory_options::skip_permission_denied, failed);
    for (; !failed && entry != end(entry); entry.increment(failed)) {
        const std::filesystem::path& path = entry->path();
        // Archives from a Mac carry a hidden companion of each file.
        const bool hidden = path.filename().string().starts_with('.');
        if (hidden || entry.depth() >= kDeepestFolder) entry.disable_recursion_pending();
        std::error_code ignored;
        if (!hidden && to_lower(path.extension().string()) == ".csv" && entry->is_regular_file(ignored)) {
            folders[path.parent_path()].push_back(path);
        }
    }
    if (failed) throw Error(Code::InvalidInput, "cannot read this folder: " + failed.message(), {{root.string()}});
    for (auto& [folder, files] : folders) std::sort(files.begin(), files.end());
    return folders;
}

/// Whether a CSV file is one that a run of ours wrote beside its summary.
bool is_simulated_csv(const std::filesystem::path& file) {
    std::error_code ignored;
    return (file.filename() == kBasicInfoFile || file.filename() == kPipeUtilizationFile) &&
           std::filesystem::is_regular_file(file.parent_path() / kSummaryFile, ignored);
}

/// A measurement if there is one, or else the only simulated run.
Profile search_profile(const std::filesystem::path& path) {
    Profile profile{.name = path.string(), .measured = true};
    std::vector<std::string> runs;
    for (auto& [folder, files] : csv_files_by_folder(path)) {
        if (std::erase_if(files, is_simulated_csv) > 0) runs.push_back(folder.empty() ? "." : folder.string());
        std::ranges::move(read_msprof(files), std::back_inserter(profile.launches));
    }
    if (!profile.launches.empty()) return profile;
    if (runs.size() == 1) return load_profile(runs.front());
    if (runs.size() > 1) {
        throw Error(Code::InvalidInput,
                    fmt::format("this folder contains {} simulated runs: {}", runs.size(), some_names(runs)),
                    {{path.string()}}, "name one of them");
    }
    throw Error(Code::InvalidInput, "found neither a summary.json nor a launch in msprof's CSV files here",
                {{path.string()}},
                "give an output folder of `ascsim run`, or a folder with OpBasicInfo.csv and PipeUtilization.csv, "
                "op_summary*.csv or kernel_details.csv; these need the columns 'Op Name' and 'Task Duration(us)', or "
                "'Name' and 'Duration(us)'");
}

}  // namespace

Profile load_profile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        throw Error(Code::InvalidInput, "there is no such folder", {{path.string()}});
    }
    const std::filesystem::path summary = path.extension() == ".json" ? path : path / kSummaryFile;
    if (!std::filesystem::is_regular_file(summary, ignored)) return search_profile(path);
    Profile profile = profile_from_summary(summary);
    profile.name = path.string();
    return profile;
}

}  // namespace ascsim
