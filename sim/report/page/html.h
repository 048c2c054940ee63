// report.html: the page in sim/report/page with a run's data inside, as one file that works offline.
#pragma once

#include <string>

#include "sim/report/result.h"

namespace ascsim {

std::string report_html(const RunResult& result);

}  // namespace ascsim
