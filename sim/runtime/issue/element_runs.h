// The quick way for GetValue and SetValue in a loop.
//
// When a call site goes on from one element to the next, or stays at one, it gets a window of bytes in which nothing
// but the values and the time can be at stake. Its accesses there only move bytes and spend cycles. The scalar unit and
// the listeners learn of them as one run, before anything else happens on the core. The kernel is never suspended while
// a run is open, so no other core or pipe can tell the difference.
#pragma once

#include <array>
#include <cstdint>

#include "sim/include/ascsim/abi.h"
#include "sim/runtime/issue/issuer.h"

namespace ascsim {

class ElementRuns {
public:
    explicit ElementRuns(Issuer& issuer) : issuer_(issuer) {}

    /// Spends the time of an access and of the code before it, and gives the place of its bytes. Null if it is no part
    /// of a run: the caller then settles the meter, and makes the access in full.
    std::byte* take(const ascsim_abi::Tensor& tensor, std::int64_t offset, std::uint32_t bytes, AccessMode mode);
    /// After an access in full. Its site's next may start a run.
    void follow(const ascsim_abi::Tensor& tensor, std::int64_t offset, const Operand& operand, Range range,
                AccessMode mode);
    /// Announces the open runs. The next access must be made in full.
    void end();

private:
    /// The latest access of a call site, and its run if one is open.
    struct Site {
        SiteId id = SiteId::None;
        AccessMode mode = AccessMode::Read;
        ascsim_abi::Space tensor_space = ascsim_abi::Space::None;
        std::uint32_t bytes = 0;
        /// As the kernel's tensor has them.
        std::int64_t origin = 0;
        std::int64_t capacity = 0;
        std::int64_t address = 0;
        std::int64_t step = 0;
        /// The tensor's place in the model, and what turns the kernel's address into the model's.
        Space space = Space::None;
        Range bounds;
        std::int64_t to_model = 0;

        /// Null unless a run is open.
        Storage* held_in = nullptr;
        Address held_at;
        Range window;
        std::int64_t count = 0;
        Cycles busy;
        Cycles last_time;
        std::uint64_t last_turn = 0;
    };

    bool open(Site& site);
    void note_outcome(bool paid_off);
    Range window_for(const Site& site) const;
    ScalarAccess access_of(const Site& site, Range range) const;

    Issuer& issuer_;
    std::array<Site, 16> sites_;
    std::array<Site*, 16> open_{};
    std::size_t open_count_ = 0;
    /// When the latest access in full ended, and the first time at which a pipe could change UB.
    Cycles began_;
    Cycles undisturbed_until_;
    std::uint64_t turns_ = 0;
    /// In a loop that other accesses keep interrupting, no run is tried for a while.
    int failures_ = 0;
    int rest_ = 0;
};

}  // namespace ascsim
