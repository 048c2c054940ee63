// The counter tracks of one core: its use of UB, and its share of GM's bandwidth.
#pragma once

#include <optional>
#include <vector>

#include "sim/report/collect/trace_counter.h"
#include "sim/runtime/runtime_listener.h"

namespace ascsim {

class CoreCounters {
public:
    explicit CoreCounters(int clock_mhz) : clock_mhz_(clock_mhz) {}

    void declare(const Buffer& buffer, Cycles time);
    void release(const Buffer& buffer, Cycles time);
    void add(const Step& step);
    /// Writes the block's samples.
    void end_block(TraceFile& file, int process, Cycles time);

private:
    /// A buffer is live from a write until the last read before its next write. The calls that take and free it say
    /// nothing about that, since the scalar unit runs far ahead of the pipes.
    struct Use {
        Bytes size;
        std::optional<Cycles> reserved_since;
        Cycles live_from;
        Cycles live_until;
        bool read = false;
    };

    void touch(Use& use, const Step& step, bool reads);

    int clock_mhz_;
    /// By BufferId. Buffers outside UB have no size.
    std::vector<Use> uses_;
    TraceCounter reserved_{"UB reserved", "bytes"};
    TraceCounter live_{"UB live", "bytes"};
    TraceCounter gm_read_{"GM read", "GB/s", 1000};
    TraceCounter gm_write_{"GM write", "GB/s", 1000};
};

}  // namespace ascsim
