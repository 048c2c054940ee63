// A listener that also hears what only the runtime knows: launches, buffers and queues.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "models/isa/events.h"
#include "models/isa/rule.h"
#include "sim/runtime/hooks.h"
#include "sim/runtime/launch.h"
#include "sim/runtime/thread_events.h"

namespace ascsim {

/// A TQue, numbered from 1 in each block. A TBuf has none.
enum class QueueId : std::uint16_t { None = 0 };

struct LaunchStart {
    const Launch& launch;
    /// The cores that take part, in rising order.
    const std::vector<CoreId>& cores;
    /// The chip's clock runs on from one launch to the next, and includes their overheads.
    Cycles time;
};

enum class LaunchOutcome : std::uint8_t {
    Completed,
    /// A fatal diagnostic ended it. The device cannot launch again.
    Stopped,
    /// The kernel read tensor data on a device without values. Only a new process with values can run it.
    NeedsValues,
};

struct LaunchEnd {
    LaunchOutcome outcome = LaunchOutcome::Completed;
    /// When the last core finished, or when the launch was stopped.
    Cycles time;
    /// What the launch takes beyond the time of its cores.
    Cycles overhead;
};

/// A wait that a deadlock keeps from ever ending.
struct HungWait {
    CoreId core;
    Pipe pipe;
    SiteId site;
    /// The pipe comes to it at this time, or when its earlier work is done.
    Cycles issued;
};

/// A buffer from InitBuffer, numbered from 1 in each block.
struct Buffer {
    BufferId id = BufferId::None;
    QueueId queue = QueueId::None;
    Space space = Space::None;
    Range range;
    /// The length that the kernel asked for, before rounding.
    Bytes requested;
    SiteId site = SiteId::None;
    /// Whether it was cut from a TBufPool.
    bool pooled = false;
};

struct QueueCall {
    enum class Kind : std::uint8_t { Alloc, EnQue, DeQue, Free };

    CoreId core;
    Kind kind;
    QueueId queue;
    BufferId buffer;
    /// The queue's ready event; its free event is the reverse.
    Pipe producer;
    Pipe consumer;
    SiteId site;
    Cycles time;
};

/// A scalar access as the kernel wrote it, with the tensor that it went through. The chip's own event follows.
struct ElementAccess {
    CoreId core;
    const char* call;
    const Operand& tensor;
    AccessMode mode;
    Range range;
    SiteId site;
};

/// Accesses of one call site to elements that follow each other, or to one element again and again. They have taken
/// effect, and have no other events. The runs of a loop come together, in the order of their last accesses.
struct ElementRun {
    /// All their bytes, and the time of the last.
    ScalarAccess whole;
    std::int64_t count;
    Bytes element;
    /// Where their time ends, if the loop's time is sorted by call site.
    Cycles charged_until;
};

/// The scalar unit has run the kernel's own code at a line, or waited for code to reach the instruction cache.
struct ScalarWork {
    enum class Kind : std::uint8_t { Code, Fetch, FirstFetch };

    CoreId core;
    Kind kind;
    SiteId site;
    Cycles start;
    Cycles end;
};

/// The scalar unit reads a register that vector instructions write.
struct ResultRead {
    CoreId core;
    SiteId site;
    std::uint64_t& value;
    std::uint64_t uninit_bits;
};

/// The kernel's own code has come to a value that C++ does not define. It goes on with `bits`.
struct UndefinedValue {
    SiteId site;
    UndefinedCause cause;
    std::uint64_t& bits;
};

/// The source of a library call whose rule allows only some values. The call's instructions follow.
struct LimitedElements {
    CoreId core;
    SiteId site;
    const CallRule* rule;
    const char* call;
    Operand source;
    std::int64_t count;
};

class RuntimeListener : public Listener {
public:
    virtual void launch_started(const LaunchStart& /*event*/) {}
    virtual void launch_finished(const LaunchEnd& /*event*/) {}
    /// Each pipe that is stuck, just before the `launch_finished` of a deadlock.
    virtual void wait_hung(const HungWait& /*wait*/) {}

    virtual void buffer_declared(CoreId /*core*/, const Buffer& /*buffer*/, Cycles /*time*/) {}
    /// A TPipe or a pool was reset or destroyed, and the buffer's space is free again.
    virtual void buffer_released(CoreId /*core*/, const Buffer& /*buffer*/, Cycles /*time*/) {}
    /// Comes before the `issued` event of the flag that the call lowers to, if it has one.
    virtual void queue_called(const QueueCall& /*call*/) {}
    virtual void scalar_worked(const ScalarWork& /*work*/) {}
    virtual void element_accessed(const ElementAccess& /*access*/) {}
    /// Whether accesses within this window may come late and as one ElementRun. Loads find only valid data there.
    virtual bool allows_run(const ScalarAccess& /*window*/) { return true; }
    virtual void elements_accessed(const ElementRun& run) { scalar_accessed(run.whole); }
    virtual void result_read(const ResultRead& /*read*/) {}
    virtual void undefined_value_made(const UndefinedValue& /*value*/) {}
    /// The kernel makes a call of the vendor's library, for which code of our own stands in.
    virtual void library_called(std::string_view /*name*/) {}
    virtual void elements_limited(const LimitedElements& /*elements*/) {}
    /// The core's next load is of this word of GM, in the loop of one of our own software barriers.
    virtual void library_waits(CoreId /*core*/, Range /*word*/) {}

    /// The vector pipe has reached a SIMT function. Its `dispatched` comes only at its end.
    virtual void threads_started(CoreId /*core*/, const Command& /*command*/) {}
    virtual void warp_ran(const WarpRound& /*round*/) {}
    virtual void thread_strayed(const StrayAccess& /*stray*/) {}
    virtual void threads_touched(const ThreadFootprint& /*footprint*/) {}
    virtual void threads_finished(const ThreadsFinished& /*event*/) {}
};

}  // namespace ascsim
