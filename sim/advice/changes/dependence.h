// Whether the passes of a loop need one another's results.
#pragma once

#include "sim/advice/record/record.h"

namespace ascsim {

/// The share of a site's copies that begin work which another core could do: on new addresses, and without a result of
/// the pass before. A sum or a maximum over the passes can be split, and does not count as such a result unless each
/// pass stores it. It is 0 if the passes form one chain, and 1 for a site that is not in the record.
double independent_share(const Record& record, SiteId site);

}  // namespace ascsim
