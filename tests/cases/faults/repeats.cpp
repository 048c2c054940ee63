// One line that runs many times. The simulator prepares its instruction once, and must notice whatever changes.
#include "bench.h"

/// Four rounds of 64 floats, which differ in the way that `fixed` picks.
KERNEL(one_thing_changes) {
    Bench b(x, z, workspace);
    const auto in = b.Local(64), out = b.Local(64);
    Duplicate(out, 1000.0f, 64);
    Order<HardEvent::V_MTE3>();
    DataCopy(b.w, out, 64);
    for (uint32_t round = 0; round < 4; ++round) {
        const bool odd = round % 2 == 1;
        PipeBarrier<PIPE_ALL>();
        DataCopy(in, fixed == 0 && odd ? b.w : b.x[round * 64], 64);
        Duplicate(out, 0.0f, 64);
        PipeBarrier<PIPE_ALL>();
        SetVectorMask<float>(fixed == 1 && odd ? 8 : 64);
        Adds<float, false>(out, in, fixed == 2 && odd ? 2.0f : 1.0f, MASK_PLACEHOLDER, 1, {});
        ResetMask();
        for (uint32_t store = 0; store < 2; ++store) {
            PipeBarrier<PIPE_ALL>();
            if (fixed == 3 && odd && store == 1) SetAtomicAdd<float>();
            DataCopy(b.z[round * 64], out, 64);
            SetAtomicNone();
        }
    }
}

KERNEL(last_round_strays) {
    Bench b(x, z, workspace);
    const auto local = b.Local(64);
    for (uint32_t round = 0; round < 4; ++round) {
        PipeBarrier<PIPE_ALL>();
        DataCopy(local, b.x[round < 3 ? round * 64 : fixed], 64);  // @stray
    }
}
