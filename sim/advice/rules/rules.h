// The advice rules. Each is a function in this folder, and a line in this list.
#pragma once

#include "sim/advice/evidence.h"
#include "sim/report/launch_report.h"

#define ASCSIM_ADVICE_RULES(RULE)                 \
    RULE("vectorise", advise_vectorise)           \
    RULE("more-cores", advise_more_cores)         \
    RULE("larger-copies", advise_larger_copies)   \
    RULE("strided-copy", advise_strided_copy)     \
    RULE("align-gm", advise_align_gm)             \
    RULE("double-buffer", advise_double_buffer)   \
    RULE("balance-cores", advise_balance_cores)   \
    RULE("larger-tiles", advise_larger_tiles)     \
    RULE("bank-conflict", advise_bank_conflict)   \
    RULE("fuse-functions", advise_fuse_functions) \
    RULE("dual-issue", advise_dual_issue)         \
    RULE("bypass-l2", advise_bypass_l2)           \
    RULE("block-for-l2", advise_block_for_l2)     \
    RULE("stagger-reads", advise_stagger_reads)   \
    RULE("needless-barrier", advise_needless_barrier)

// Only these apply if SIMT threads and copies use one tensor in GM, since the record lacks the order between those.
#define ASCSIM_THREAD_ADVICE_RULES(RULE) \
    RULE("coalesce", advise_coalesce)    \
    RULE("more-threads", advise_more_threads)

namespace ascsim {

// A rule first looks for its pattern, which must be cheap, and replays only if it finds it.
#define ASCSIM_DECLARE_RULE(name, function) std::optional<Proposal> function(Evidence& launch);
ASCSIM_ADVICE_RULES(ASCSIM_DECLARE_RULE)
ASCSIM_THREAD_ADVICE_RULES(ASCSIM_DECLARE_RULE)
#undef ASCSIM_DECLARE_RULE

/// The part of `more-cores` for a launch in which only threads reach GM.
std::optional<Proposal> advise_cores_for_threads(Evidence& launch);

/// What the rules propose that gains enough, the largest gain first.
std::vector<Advice> gather_advice(Evidence& launch);

}  // namespace ascsim
