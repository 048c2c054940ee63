// Our own header, under a name for which ascsim has a stand-in.
#pragma once

namespace Ops::Base {
struct ReduceTilingKey {
    unsigned patternID = 5;
};
}  // namespace Ops::Base
