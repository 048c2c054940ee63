// Runs a record on the chip model, timing only.
#pragma once

#include <optional>

#include "sim/advice/record/record.h"

namespace ascsim {

class Board;

/// The cycles until the last core ends, or nothing if the record hangs or faults. The chip is between launches, and is
/// left as it is: the replay runs in a forked process.
std::optional<Cycles> replay(Board& board, const Record& record);

}  // namespace ascsim
