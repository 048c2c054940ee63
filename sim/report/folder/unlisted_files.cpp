#include "sim/report/folder/unlisted_files.h"

#include <algorithm>
#include <chrono>
#include <fstream>

#include "sim/base/text.h"
#include "sim/data/data_file.h"
#include "sim/report/folder/output_folder.h"
#include "sim/report/json.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

std::string opening_of(const fs::path& file) {
    if (std::error_code ignored; !fs::is_regular_file(file, ignored)) return {};
    std::string text(4096, 0);
    text.resize(std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text)).gcount());
    return text;
}

/// A command writes its files together, and so does a copy of their folder. A later one is the user's.
bool is_as_old_as(const fs::path& file, const fs::path& witness) {
    constexpr std::chrono::seconds kTimeToCopy{5};
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) &&
           fs::last_write_time(file, ignored) <= fs::last_write_time(witness, ignored) + kTimeToCopy;
}

/// msprof's has the same columns, but a process id.
bool is_simulated_basic_info(const fs::path& file) {
    const std::vector<std::string> lines = split(trim(opening_of(file)), '\n');
    return !lines.empty() && lines[0].starts_with("Op Name,Op Type,") && lines[0].ends_with(",Rated Freq") &&
           (lines.size() == 1 || lines[1].find(",0,NA,") != std::string::npos);
}

bool is_tensor_file(const fs::path& file) { return has_npy_extension(file) || file.extension() == ".bin"; }

/// Whether the file can hold the elements that the summary gives for an output of this name, if it has one.
bool fits_output(const fs::path& file, const Json& outputs, const std::string& name) {
    if (has_npy_extension(file)) return opening_of(file).starts_with("\x93NUMPY");
    if (!outputs.contains(name)) return true;
    const std::uintmax_t elements = outputs[name].value("elements", std::uintmax_t{0});
    const std::uintmax_t size = fs::file_size(file);
    return size == (elements + 1) / 2 || (elements > 0 && size > 0 && size % elements == 0);
}

/// In a folder that holds nothing else, the tensors are those of all the runs that shared it.
std::vector<std::string> tensors_if_nothing_else(const OwnedFolder& folder) {
    const std::vector<std::string> reports = folder.listed();
    std::vector<std::string> tensors;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder.path(), error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = entry->path().lexically_relative(folder.path());
        if (name.starts_with('.') || exists(entry->path() / kSummaryFile, error)) {
            entry.disable_recursion_pending();
        } else if (is_tensor_file(name)) {
            tensors.push_back(name);
        } else if (!entry->is_directory(error) && !name.starts_with("sweep.") && name != kWinnerFile &&
                   std::ranges::count(reports, name) == 0) {
            return {};
        }
    }
    return tensors;
}

void adopt_tensors(OwnedFolder& folder, const Json& outputs, const std::vector<const TensorSpec*>& saved) {
    std::map<std::string, std::string> tensors;
    for (const std::string& name : tensors_if_nothing_else(folder)) tensors[name] = fs::path(name).stem();
    for (const auto& output : outputs.items()) {
        for (const char* extension : {".bin", ".npy"}) tensors[output.key() + extension] = output.key();
    }
    for (const TensorSpec* tensor : saved) {
        if (!tensor->output || outputs.contains(tensor->name)) tensors[tensor->save] = tensor->name;
    }
    for (const auto& [name, tensor] : tensors) {
        const fs::path file = folder.path() / name;
        if (is_as_old_as(file, folder.path() / kSummaryFile) && fits_output(file, outputs, tensor)) folder.adopt(name);
    }
}

}  // namespace

bool opens_with_mark(const fs::path& file, std::string_view mark) {
    return opening_of(file).find(mark) != std::string::npos;
}

void adopt_run_files(OwnedFolder& folder, const std::vector<const TensorSpec*>& saved) {
    if (folder.list_covers({kSummaryFile, kHtmlFile})) return;
    const auto at = [&](std::string_view name) { return folder.path() / name; };
    if (opens_with_mark(at(kHtmlFile), "\n<title>ascsim report</title>\n")) folder.adopt(kHtmlFile);
    if (opening_of(at(kTraceFile))
            .starts_with("{\"profilingType\":\"op\",\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"))
        folder.adopt(kTraceFile);
    const bool has_basic_info = is_simulated_basic_info(at(kBasicInfoFile));
    if (has_basic_info && opens_with_mark(at(kPipeUtilizationFile), ",aiv_scalar_wait_time(us)\n") &&
        is_as_old_as(at(kPipeUtilizationFile), at(kBasicInfoFile))) {
        folder.adopt(kPipeUtilizationFile);
        folder.adopt(kBasicInfoFile);
    }

    if (!opens_with_mark(at(kSummaryFile), ",\n  \"ascsim\": \"")) return;
    const Json summary = Json::parse(std::ifstream(at(kSummaryFile)), nullptr, false);
    if (!summary.contains("outputs")) return;
    folder.adopt(kSummaryFile);
    if (has_basic_info) folder.adopt(kBasicInfoFile);
    adopt_tensors(folder, summary["outputs"], saved);
}

void adopt_sweep_files(OwnedFolder& folder) {
    if (folder.list_covers({kSweepTableFile, kSweepPlotFile})) return;
    const auto at = [&](std::string_view name) { return folder.path() / name; };
    if (opens_with_mark(at(kSweepPlotFile), "font-family=\"sans-serif\" font-size=\"12\">\n<rect width=\"100%\""))
        folder.adopt(kSweepPlotFile);
    if (!opens_with_mark(at(kSweepTableFile), ",status,cycles,duration_us,bound,codes\n")) return;
    folder.adopt(kSweepTableFile);
    if (opens_with_mark(at(kWinnerFile), "kernel: ") && is_as_old_as(at(kWinnerFile), at(kSweepTableFile)))
        folder.adopt(kWinnerFile);
}

}  // namespace ascsim
