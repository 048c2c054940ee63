// What a block's SIMT functions share: its __ubuf__ variables, and the threads' data cache.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "models/isa/body.h"
#include "models/simt/thread_cache.h"
#include "sim/runtime/launch_state.h"

namespace ascsim {

/// Static variables lie below the reserved top of UB. Dynamic memory starts at zero, as TPipe's buffers do.
class ThreadMemory {
public:
    struct Variable {
        const char* name;
        Range range;
        bool is_dynamic;
    };

    explicit ThreadMemory(const LaunchState& state);

    /// Throws Error if there is no room.
    const Variable& variable(const char* name, Bytes size, Bytes alignment);
    /// Null if none lies there.
    const Variable* variable_at(Address address) const;
    Bytes static_size() const { return top_ - floor_; }
    Address floor() const { return floor_; }
    /// What a kernel with threads may declare in all.
    Bytes limit() const { return (top_ - Address{0}) - state_.spec.threads.least_cache; }

    ThreadCache cache;
    /// Those that have been issued, oldest first.
    std::deque<std::unique_ptr<Body>> functions;
    std::size_t finished_functions = 0;

private:
    const LaunchState& state_;
    Address top_;
    Address floor_;
    std::deque<Variable> variables_;
};

}  // namespace ascsim
