// Cross-core counters beyond the kernel's own. They stand for the mailboxes through which the Matmul object's
// vector cores talk to their cube core: each joins one core to one other, and none can overflow.
#pragma once

#include <cstdint>

#include "models/isa/pipe.h"

namespace ascsim::mail {

/// The cube core's counter, which either of its vector cores raises alone.
constexpr std::uint8_t kRequests = CrossCoreFlag::kAllIds;
/// Each vector core has this many counters for replies.
constexpr int kChannels = 8;
constexpr int kClients = 2;
/// Every id that a command can name is below this.
constexpr std::uint8_t kCounters = kRequests + 1 + kClients * kChannels;

constexpr bool is_line(std::uint8_t id) { return id >= kRequests; }

/// A client is a vector core's position in its group.
constexpr std::uint8_t reply_line(int client, int channel) {
    return static_cast<std::uint8_t>(kRequests + 1 + client * kChannels + channel);
}
constexpr int client_of(std::uint8_t reply) { return (reply - kRequests - 1) / kChannels; }

}  // namespace ascsim::mail
