#include "sim/run/reported_run.h"

#include <algorithm>

#include "sim/base/files.h"
#include "sim/report/output_folder.h"
#include "sim/report/summary.h"

namespace ascsim {

RunResult run_with_reports(const std::filesystem::path& folder, const RunStep& step) {
    make_folder(folder);
    std::error_code ignored;
    for (const std::string_view name : {kSummaryFile, kTraceFile, kHtmlFile, kBasicInfoFile, kPipeUtilizationFile}) {
        if (is_regular_file(folder / name, ignored)) remove(folder / name, ignored);
    }
    RunResult result = guarded(step);
    try {
        write_reports(result, folder);
    } catch (const Error& error) {
        result.diagnostics.push_back(error.diagnostic);
        result.status = std::max(result.status, status_of(error.diagnostic.code));
        // The summary is small and may still fit. It must agree with the exit code, or be absent.
        if (is_regular_file(folder / kSummaryFile, ignored)) remove(folder / kSummaryFile, ignored);
        guarded([&] {
            write_atomically(folder / kSummaryFile, summary_json(result));
            return RunResult{};
        });
    }
    return result;
}

}  // namespace ascsim
