// The contents of the Matmul object's mailboxes in one launch. Their timing and ordering are the chip's: see
// models/isa/mail_lines.h.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "models/isa/units.h"

namespace ascsim {

struct Mail {
    struct Request {
        std::vector<std::byte> bytes;
        SiteId site = SiteId::None;
    };
    struct Outbox {
        std::deque<Request> requests;
        /// How many of the first ones the cube core has been signalled about.
        std::size_t arrived = 0;
    };

    std::map<CoreId, Outbox> outboxes;
    /// By core and purpose. The last of each is the largest; the others may still be in use.
    std::map<std::pair<CoreId, int>, std::vector<Range>> staging;
};

}  // namespace ascsim
