#include "sim/report/compare/msprof.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "sim/base/diagnostic.h"
#include "sim/base/text.h"
#include "sim/report/compare/csv_table.h"
#include "sim/report/formats/vendor_csv.h"

namespace ascsim {
namespace {

/// The rows that belong to one launch.
struct RowSpan {
    const CsvTable* table = nullptr;
    std::vector<std::size_t> rows;

    /// Of the first of the columns that has a number in any row.
    std::optional<double> mean(const std::vector<std::string>& columns) const {
        for (const std::string& column : columns) {
            double sum = 0;
            int count = 0;
            for (const std::size_t row : rows) {
                const std::optional<double> value = table->number(row, column);
                sum += value.value_or(0);
                count += value ? 1 : 0;
            }
            if (count > 0) return sum / count;
        }
        return std::nullopt;
    }
};

/// What the columns of one kind of core are called.
struct KindColumns {
    std::vector<std::string> core_time;
    std::vector<std::string> prefixes;
};

/// A coupled chip's core is of kind Vector. Its columns have no prefix, or the one that others give their cube cores.
KindColumns kind_columns(const CsvTable& table, CoreKind kind) {
    const bool coupled = !table.has_prefix("aiv_") &&
                         (table.has_prefix("vec_") || table.has_prefix("aic_vec_") || table.has("total_cycles"));
    const KindColumns ai_core{{"aic_time(us)", "aicore_time(us)"}, {"aic_", ""}};
    if (coupled) return kind == CoreKind::Vector ? ai_core : KindColumns{};
    return kind == CoreKind::Vector ? KindColumns{{"aiv_time(us)"}, {"aiv_"}} : ai_core;
}

std::vector<std::string> pipe_columns(const KindColumns& kind, Pipe pipe, std::string_view figure) {
    std::vector<std::string> names;
    for (const std::string& prefix : kind.prefixes) {
        for (const std::string_view name : {column_name(pipe), pipe == Pipe::Cube ? "mac" : column_name(pipe)}) {
            names.push_back(fmt::format("{}{}_{}", prefix, name, figure));
            names.push_back(fmt::format("{}{}_exe_{}", prefix, name, figure));
        }
    }
    return names;
}

/// A whole application's profile has zeros, not NA, for what was not measured or not used.
std::optional<double> unless_zero(std::optional<double> value) { return value == 0.0 ? std::nullopt : value; }

KindProfile read_kind(const RowSpan& rows, CoreKind kind) {
    const KindColumns columns = kind_columns(*rows.table, kind);
    KindProfile profile{unless_zero(rows.mean(columns.core_time))};
    for (const Pipe pipe : kPipes) {
        const std::optional<double> share = rows.mean(pipe_columns(columns, pipe, "ratio"));
        profile.share[index_of(pipe)] = share;
        if (!profile.core_time) continue;
        std::optional<double>& busy = profile.busy[index_of(pipe)];
        busy = rows.mean(pipe_columns(columns, pipe, "time(us)"));
        if (share && !unless_zero(busy)) busy = *share * *profile.core_time;
    }
    const auto is_busy = [](std::optional<double> share) { return share > 0.0; };
    return profile.core_time || std::ranges::any_of(profile.share, is_busy) ? profile : KindProfile{};
}

void read_kinds(const RowSpan& rows, LaunchProfile& launch) {
    for (const CoreKind kind : {CoreKind::Vector, CoreKind::Cube}) launch.kinds[index_of(kind)] = read_kind(rows, kind);
}

/// PyTorch's list of allocations has a Name and a Duration too.
bool lists_launches(const CsvTable& table) {
    return (table.has("Op Name") && table.has("Task Duration(us)")) ||
           (table.has("Name") && table.has("Duration(us)") && !table.has("Size(KB)"));
}

/// The other per-block files, such as Memory.csv, repeat the core's time and a few ratios, but not the scalar unit's.
bool lists_pipes(const CsvTable& table) {
    const std::vector<std::string> marks{"aiv_scalar_ratio",    "aic_scalar_ratio", "aiv_scalar_time(us)",
                                         "aic_scalar_time(us)", "aiv_vec_time(us)", "aiv_mte2_time(us)"};
    return table.has("block_id") &&
           std::any_of(marks.begin(), marks.end(), [&](const auto& mark) { return table.has(mark); });
}

/// An application's tasks also run on the AI CPU and on the engines for communication.
bool ran_elsewhere(const CsvTable& table, std::size_t row) {
    constexpr std::array kOtherEngines{"AI_CPU", "AICPU", "HCCL", "COMMUNICATION", "DVPP", "DSA"};
    const std::string engine = to_upper(table.text(row, "Task Type") + table.text(row, "Accelerator Core"));
    return std::ranges::any_of(kOtherEngines, [&](const char* other) { return engine.starts_with(other); });
}

void add_launches(const CsvTable& table, std::vector<LaunchProfile>& launches) {
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (ran_elsewhere(table, row)) continue;
        const RowSpan own{&table, {row}};
        LaunchProfile launch{table.text(row, table.has("Op Name") ? "Op Name" : "Name"),
                             unless_zero(own.mean({"Task Duration(us)", "Duration(us)"})),
                             unless_zero(own.mean({"Block Dim", "Block Num"}))};
        launch.clock_mhz = unless_zero(own.mean({"Current Freq"}));
        // In OpBasicInfo the type is the kind of core.
        if (!table.has("Current Freq")) launch.type = table.text(row, table.has("Op Type") ? "Op Type" : "Type");
        // A spreadsheet's row of totals has no name.
        if (launch.kernel.empty() && launch.type.empty()) continue;
        std::vector<std::string> inputs{table.text(row, "Input Shapes"), table.text(row, "Input Data Types")};
        std::erase_if(inputs, CsvTable::is_missing);
        launch.inputs = join(inputs, " ");
        std::erase(launch.inputs, '"');
        if (table.text(row, "Pid") == "NA") {
            launch.caveats.emplace_back(
                "Like the CSV files that ascsim writes, the profile has no process id, so it may come from a "
                "simulation.");
        }
        read_kinds(own, launch);
        launches.push_back(std::move(launch));
    }
}

/// The next launch begins where a block comes a second time.
void add_spans(const CsvTable& table, std::vector<RowSpan>& spans) {
    std::set<std::pair<std::string, std::string>> seen;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const std::pair block{table.text(row, "block_id"), table.text(row, "sub_block_id")};
        // A spreadsheet's row of totals or means is no block.
        if (block.first.find_first_of("0123456789") != 0) continue;
        if (seen.empty() || seen.contains(block)) {
            seen.clear();
            spans.push_back({&table});
        }
        seen.insert(block);
        spans.back().rows.push_back(row);
    }
}

}  // namespace

/// Files are known by their columns, since the profiler and its users rename them.
std::vector<LaunchProfile> read_msprof(const std::vector<std::filesystem::path>& files) {
    std::vector<CsvTable> tables;
    tables.reserve(files.size());
    for (const std::filesystem::path& file : files)
        tables.emplace_back(file, std::vector<std::string>{"Task Duration(us)", "Duration(us)", "block_id"});
    std::vector<LaunchProfile> launches;
    std::vector<RowSpan> spans;
    for (const CsvTable& table : tables) {
        if (lists_launches(table)) add_launches(table, launches);
        if (lists_pipes(table)) add_spans(table, spans);
    }
    if (launches.empty()) launches.resize(spans.size());
    if (!spans.empty() && spans.size() != launches.size()) {
        throw Error(Code::InvalidInput,
                    fmt::format("this file has the pipe times of {} launches, but its folder lists {}", spans.size(),
                                launches.size()),
                    {{spans[0].table->path()}}, "keep each profile's files in a separate folder");
    }
    for (std::size_t i = 0; i < spans.size(); ++i) read_kinds(spans[i], launches[i]);
    std::erase_if(launches, [](const LaunchProfile& launch) {
        return !launch.duration && !launch.kinds[0].used() && !launch.kinds[1].used();
    });
    return launches;
}

}  // namespace ascsim
