#include "sim/report/profile.h"

#include <fmt/core.h>

#include "sim/base/files.h"
#include "sim/report/json.h"
#include "sim/report/msprof.h"
#include "sim/report/output_folder.h"
#include "sim/report/summary.h"

namespace ascsim {
namespace {

KindProfile kind_from_summary(const Json& json) {
    KindProfile kind{json.at("core_time_us").get<double>()};
    for (const Pipe pipe : kPipes) {
        const auto found = json.at("pipes").find(std::string(name_of(pipe)));
        if (found != json.at("pipes").end()) kind.busy[index_of(pipe)] = found->at("busy_us").get<double>();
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
    return launch;
}

Profile profile_from_summary(const std::filesystem::path& file) {
    const auto invalid = [&](const std::string& message) {
        return Error(Code::InvalidInput, message, {{file.string()}}, "run the kernel again with `ascsim run`");
    };
    Profile profile;
    try {
        const Json json = Json::parse(read_file(file));
        if (const int schema = json.at("schema").get<int>(); schema != kSummarySchema) {
            throw invalid(fmt::format("this summary has schema {}, and this ascsim reads {}", schema, kSummarySchema));
        }
        profile.chip = json.at("chip").get<std::string>();
        profile.status = json.at("status").get<std::string>();
        for (const Json& launch : json.at("launches")) profile.launches.push_back(launch_from_summary(launch));
    } catch (const Json::exception& error) {
        const std::string_view what = error.what();
        throw invalid(fmt::format("this is not a summary from ascsim:{}", what.substr(what.find(']') + 1)));
    }
    if (profile.launches.empty()) {
        throw invalid(fmt::format("this run has no launch to compare; its status is {}", profile.status));
    }
    return profile;
}

}  // namespace

Profile load_profile(const std::filesystem::path& path) {
    std::error_code ignored;
    if (!std::filesystem::exists(path, ignored)) {
        throw Error(Code::InvalidInput, "there is no such folder", {{path.string()}});
    }
    const std::filesystem::path summary = path.extension() == ".json" ? path : path / kSummaryFile;
    Profile profile;
    if (std::filesystem::is_regular_file(summary, ignored)) {
        profile = profile_from_summary(summary);
    } else {
        profile.measured = true;
        profile.launches = read_msprof(path);
    }
    profile.name = path.string();
    return profile;
}

}  // namespace ascsim
