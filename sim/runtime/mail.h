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

class Issuer;

struct Mail {
    struct Request {
        std::vector<std::byte> bytes;
        SiteId site = SiteId::None;
    };
    struct Outbox {
        std::deque<Request> requests;
        /// How many of the first ones the cube core has been signalled about.
        std::size_t arrived = 0;
        /// How many objects the vector core has registered at present.
        int objects = 0;
    };

    std::map<CoreId, Outbox> outboxes;
    /// By core and purpose. The last of each is the largest; the others may still be in use.
    std::map<std::pair<CoreId, int>, std::vector<Range>> staging;
};

/// Reports a cross-core flag that the core is setting, if the vendor's Matmul objects would send their replies on it.
void check_flag_against_matmul(Issuer& issuer, int id);

}  // namespace ascsim
