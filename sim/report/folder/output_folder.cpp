#include "sim/report/folder/output_folder.h"

#include "sim/base/files.h"
#include "sim/report/formats/summary.h"
#include "sim/report/formats/vendor_csv.h"
#include "sim/report/launch_store.h"
#include "sim/report/page/html.h"

namespace ascsim {
namespace {

/// `table` gives a header and then the rows of some launches. The launches go through it one at a time.
void write_launch_table(const std::filesystem::path& path, const RunResult& result,
                        std::string (*table)(std::span<const LaunchReport>)) {
    AtomicFile file(path);
    const std::string header = table({});
    file.write(header);
    for_each_launch(result, [&](const LaunchReport& launch) { file.write(table({&launch, 1}).substr(header.size())); });
    file.commit();
}

}  // namespace

void write_reports(const RunResult& result, const std::filesystem::path& folder) {
    AtomicFile summary(folder / kSummaryFile);
    write_summary(result, [&](std::string_view piece) { summary.write(piece); });
    summary.commit();
    write_atomically(folder / kHtmlFile, report_html(result));
    write_launch_table(folder / kBasicInfoFile, result, basic_info_csv);
    write_launch_table(folder / kPipeUtilizationFile, result, pipe_utilization_csv);
}

}  // namespace ascsim
