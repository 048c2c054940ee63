#include "sim/report/output_folder.h"

#include "sim/base/files.h"
#include "sim/report/html.h"
#include "sim/report/summary.h"
#include "sim/report/vendor_csv.h"

namespace ascsim {

void write_reports(const RunResult& result, const std::filesystem::path& folder) {
    std::error_code ignored;
    if (!result.trace) std::filesystem::remove(folder / kTraceFile, ignored);
    write_atomically(folder / kSummaryFile, summary_json(result));
    write_atomically(folder / kHtmlFile, report_html(result));
    write_atomically(folder / kBasicInfoFile, basic_info_csv(result.launches));
    write_atomically(folder / kPipeUtilizationFile, pipe_utilization_csv(result.launches));
}

}  // namespace ascsim
