#include "sim/report/msprof.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "sim/base/diagnostic.h"
#include "sim/base/text.h"
#include "sim/report/csv_table.h"
#include "sim/report/vendor_csv.h"

namespace ascsim {
namespace {

/// The vendor's deepest tree is <output>/OPPROF_*/<device>/<operator>/<launch>/.
constexpr int kDeepestFolder = 6;

/// The rows from `begin` up to `end` that belong to one launch.
struct RowSpan {
    const CsvTable* table = nullptr;
    std::size_t begin = 0;
    std::size_t end = 0;

    /// Of the first of the columns that has a number in any row.
    std::optional<double> mean(const std::vector<std::string>& columns) const {
        for (const std::string& column : columns) {
            double sum = 0;
            int count = 0;
            for (std::size_t row = begin; row < end; ++row) {
                const std::optional<double> value = table->number(row, column);
                sum += value.value_or(0);
                count += value ? 1 : 0;
            }
            if (count > 0) return sum / count;
        }
        return std::nullopt;
    }
};

/// A coupled chip's columns have no prefix, and its cores are of kind Vector.
KindProfile read_kind(const RowSpan& rows, CoreKind kind) {
    const bool coupled = !rows.table->has("aiv_time(us)") && rows.table->has("vec_ratio");
    if (coupled && kind == CoreKind::Cube) return {};
    const bool vector = kind == CoreKind::Vector && !coupled;
    KindProfile profile{vector ? rows.mean({"aiv_time(us)"}) : rows.mean({"aic_time(us)", "aicore_time(us)"})};
    // A whole application's profile has zeros, not NA, for the kind of core that a kernel did not use.
    const double core_time = profile.core_time.value_or(0);
    if (core_time == 0) return {};

    const std::string prefix = coupled ? "" : (vector ? "aiv_" : "aic_");
    for (const Pipe pipe : kPipes) {
        const std::string name = prefix + std::string(column_name(pipe));
        const std::string alias = pipe == Pipe::Cube ? prefix + "mac" : name;
        std::optional<double>& busy = profile.busy[index_of(pipe)];
        busy = rows.mean({name + "_time(us)", alias + "_time(us)"});
        if (busy) continue;
        if (const auto ratio = rows.mean({name + "_ratio", alias + "_ratio"})) busy = *ratio * core_time;
    }
    return profile;
}

void read_kinds(const RowSpan& rows, LaunchProfile& launch) {
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) launch.kinds[index_of(kind)] = read_kind(rows, kind);
}

bool lists_launches(const CsvTable& table) {
    return (table.has("Op Name") && table.has("Task Duration(us)")) || (table.has("Name") && table.has("Duration(us)"));
}

/// The other per-block files, such as Memory.csv, repeat the core's time and a few ratios, but not the scalar unit's.
bool lists_pipes(const CsvTable& table) {
    const std::vector<std::string> marks{"aiv_scalar_ratio",    "aic_scalar_ratio", "aiv_scalar_time(us)",
                                         "aic_scalar_time(us)", "aiv_vec_time(us)", "aiv_mte2_time(us)"};
    return table.has("block_id") &&
           std::any_of(marks.begin(), marks.end(), [&](const auto& mark) { return table.has(mark); });
}

void add_launches(const CsvTable& table, std::vector<LaunchProfile>& launches) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        const RowSpan own{&table, row, row + 1};
        LaunchProfile launch{table.text(row, table.has("Op Name") ? "Op Name" : "Name"),
                             own.mean({"Task Duration(us)", "Duration(us)"}), own.mean({"Block Dim", "Block Num"})};
        launch.clock_mhz = own.mean({"Current Freq"});
        read_kinds(own, launch);
        launches.push_back(std::move(launch));
    }
}

/// The next launch begins where a block comes a second time.
void add_spans(const CsvTable& table, std::vector<RowSpan>& spans) {
    std::set<std::pair<std::string, std::string>> seen;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::pair block{table.text(row, "block_id"), table.text(row, "sub_block_id")};
        if (row == 0 || seen.contains(block)) {
            seen.clear();
            spans.push_back({&table, row});
        }
        seen.insert(block);
        spans.back().end = row + 1;
    }
}

/// Files are known by their columns, since the profiler and its users rename them.
std::vector<LaunchProfile> read_folder(const std::vector<std::filesystem::path>& files) {
    const std::vector<CsvTable> tables(files.begin(), files.end());
    std::vector<LaunchProfile> launches;
    std::vector<RowSpan> spans;
    for (const CsvTable& table : tables) {
        if (lists_launches(table)) add_launches(table, launches);
        if (lists_pipes(table)) add_spans(table, spans);
    }
    if (launches.empty()) launches.resize(spans.size());
    if (!spans.empty() && spans.size() != launches.size()) {
        throw Error(
            Code::InvalidInput,
            fmt::format("this holds the pipes of {} launches, but its folder lists {}", spans.size(), launches.size()),
            {{spans[0].table->path()}}, "keep each profile's files in a folder of their own");
    }
    for (std::size_t i = 0; i < spans.size(); ++i) read_kinds(spans[i], launches[i]);
    std::erase_if(launches, [](const LaunchProfile& launch) {
        return !launch.duration && !launch.kinds[0].core_time && !launch.kinds[1].core_time;
    });
    return launches;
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
        // Archives from a Mac carry a hidden twin of each file.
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

}  // namespace

std::vector<LaunchProfile> read_msprof(const std::filesystem::path& path) {
    std::vector<LaunchProfile> launches;
    for (const auto& [folder, files] : csv_files_by_folder(path)) {
        for (LaunchProfile& launch : read_folder(files)) launches.push_back(std::move(launch));
    }
    if (launches.empty()) {
        throw Error(Code::InvalidInput, "found neither a summary.json nor a launch in msprof's CSV files here",
                    {{path.string()}},
                    "give an output folder of `ascsim run`, or a folder with OpBasicInfo.csv and PipeUtilization.csv, "
                    "op_summary*.csv or kernel_details.csv");
    }
    return launches;
}

}  // namespace ascsim
