#include "sim/explore/sweep/journal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>

#include "sim/base/files.h"
#include "sim/base/text.h"
#include "sim/report/folder/unlisted_files.h"
#include "sim/report/json.h"

namespace ascsim {
namespace {

constexpr const char* kJournalFile = "sweep.journal";
constexpr int kJournalVersion = 1;

std::string header_line(const SweepRecord& record) {
    Json axes = Json::array();
    for (const Axis& axis : record.grid.axes()) axes.push_back({{"key", axis.key}, {"values", axis.values}});
    return json_text({{"version", kJournalVersion},
                      {"fingerprint", record.fingerprint},
                      {"shard", record.shard.number},
                      {"shards", record.shard.count},
                      {"edges", record.has_edges},
                      {"axes", axes},
                      {"host", record.host_fingerprint},
                      {"shortcut", record.shortcut}}) +
           "\n";
}

std::optional<SweepRecord> record_of_header(const Json& header) {
    if (header.at("version") != kJournalVersion) return std::nullopt;
    std::vector<Axis> axes;
    for (const Json& axis : header.at("axes")) axes.push_back({axis.at("key"), axis.at("values")});
    if (axes.empty()) return std::nullopt;
    const Shard shard = parse_shard(header.at("shard").dump() + "/" + header.at("shards").dump());
    SweepRecord record{header.at("fingerprint"), Grid(std::move(axes)), header.at("edges"), shard};
    record.host_fingerprint = header.value("host", "");
    record.shortcut = header.value("shortcut", "");
    return record;
}

std::string row_line(PointNumber point, const Measurement& row) {
    return json_text({{"point", point},
                      {"exit_code", static_cast<int>(row.status)},
                      {"cycles", row.cycles ? Json(*row.cycles) : Json()},
                      {"duration_us", row.duration_us},
                      {"bound", row.bound},
                      {"codes", row.codes},
                      {"cause", row.cause},
                      {"problem", row.problem},
                      {"values_checked", row.values_checked},
                      {"values_wrong", row.values_wrong},
                      {"caveats", row.caveats}}) +
           "\n";
}

std::string inputs_line(const std::vector<KnownInput>& inputs) {
    Json list = Json::array();
    for (const KnownInput& input : inputs) list.push_back({input.name, static_cast<int>(input.aspect), input.digest});
    return inputs.empty() ? "" : json_text({{"inputs", list}}) + "\n";
}

void read_line(const Json& line, SweepRecord& record) {
    if (line.contains("inputs")) {
        for (const Json& each : line["inputs"])
            record.inputs.push_back({each.at(0), static_cast<Aspect>(each.at(1).get<int>()), each.at(2)});
        return;
    }
    if (line.contains("failures")) {
        for (const Json& each : line["failures"]) {
            record.failures.push_back({each.at("cause"), each.at("size"), each.at("problem"), each.at("command")});
        }
        record.finished = true;
        return;
    }
    const auto point = line.at("point").get<PointNumber>();
    if (point >= record.grid.size() || !record.shard.has(point)) return;
    const Json& cycles = line.at("cycles");
    record.rows[point] = {static_cast<Status>(line.at("exit_code").get<int>()),
                          cycles.is_null() ? std::nullopt : std::optional(cycles.get<std::int64_t>()),
                          line.at("duration_us"),
                          line.at("bound"),
                          line.at("codes"),
                          line.at("cause"),
                          line.at("problem"),
                          line.at("values_checked"),
                          line.value("values_wrong", false),
                          line.value("caveats", std::vector<std::string>{})};
}

}  // namespace

std::optional<SweepRecord> read_journal(const std::filesystem::path& folder) {
    std::optional<SweepRecord> record;
    try {
        for (const std::string& line : split(read_own_file(folder / kJournalFile), '\n')) {
            if (record) {
                read_line(Json::parse(line), *record);
            } else if (record = record_of_header(Json::parse(line)); !record) {
                break;
            }
        }
    } catch (const Json::exception&) {
        return record;
    } catch (const Error&) {
        return std::nullopt;
    }
    return record;
}

Journal::Journal(const std::filesystem::path& folder, const SweepRecord& record) : file_(folder / kJournalFile) {
    std::error_code ignored;
    if (exists(file_, ignored) && !is_empty(file_, ignored) && !opens_with_mark(file_, ",\"fingerprint\":\""))
        throw cannot_replace(file_, "--out");
    std::string lines = header_line(record) + inputs_line(record.inputs);
    for (const auto& [point, row] : record.rows) lines += row_line(point, row);
    write_atomically(file_, lines);
    descriptor_ = open(file_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor_ < 0) throw write_error(file_, errno);
}

Journal::~Journal() { close(descriptor_); }

void Journal::add(PointNumber point, const Measurement& row, const std::vector<KnownInput>& inputs) {
    append(inputs_line(inputs) + row_line(point, row));
}

void Journal::finish(const std::vector<ShrunkFailure>& failures) {
    Json list = Json::array();
    for (const ShrunkFailure& each : failures) {
        list.push_back(
            {{"cause", each.cause}, {"size", each.size}, {"problem", each.problem}, {"command", each.command}});
    }
    append(json_text({{"failures", list}}) + "\n");
}

void Journal::append(const std::string& lines) { write_all(descriptor_, lines, file_); }

}  // namespace ascsim
