// Puts a launch's critical path and its distance from the roofline into a report's figures and sentences.
#pragma once

#include "sim/advice/path/path.h"
#include "sim/advice/record/launch_totals.h"
#include "sim/base/sites.h"
#include "sim/report/launch_report.h"

namespace ascsim {

/// Everything but the advice.
Analysis describe_bound(const ChipSpec& chip, const Path& path, const LaunchTotals& totals, SiteTable& sites);

}  // namespace ascsim
