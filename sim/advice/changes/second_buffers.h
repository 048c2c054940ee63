// Finds the single buffers, and rewrites a record as if each had a second one.
//
// A pipe that waits until a buffer is free again then waits for the use before last, whether a TQue's flags say so or
// the kernel's own.
#pragma once

#include <map>
#include <set>
#include <utility>
#include <vector>

#include "sim/advice/evidence.h"

namespace ascsim {

/// The waits of one queue's AllocTensor, or of one WaitFlag or Lock in the source.
using Chain = std::pair<QueueId, SiteId>;
/// With the regions that each guards.
using Chains = std::map<Chain, std::set<std::size_t>>;

/// The chains that guard a single buffer.
Chains single_buffers(const Evidence& launch);

/// Drops the queues whose tiles use what an earlier one left in the buffer, such as a sum or padding. A second buffer
/// lacks that.
void drop_chains_that_keep_data(const Evidence& launch, Chains& chains);

/// `record` with the chains' regions laid out twice by `moves`, and used in turn.
Record with_second_buffers(Record record, const Chains& chains, const BufferMap& buffers,
                           const std::vector<Move>& moves);

}  // namespace ascsim
